"""Find the sums in a text, and work them out."""

from __future__ import annotations

import re
from collections.abc import Iterator

from utils.text.arithmetic import calculate
from utils.text.numbers import NUMBER_WORDS
from utils.text.words import words

_NUMBER = r"\d{1,15}(?:,\d{3}){0,4}(?:\.\d{1,15})?"
_SIGN = r"[-+*/×÷x]|plus|minus|times|multiplied by|divided by"
_SUM = rf"\$?{_NUMBER}(?: ?(?:{_SIGN}) ?\$?{_NUMBER}){{1,12}}"
_EQUATION = re.compile(
    rf"(?<![\w.,^)/$])({_SUM}) ?(?:=|equals|is) ?\$?(-?{_NUMBER})(?![\w%/^(]|[.,]\d| ?(?:{_SIGN}) ?[\d($])"
)
_QUESTION = re.compile(rf"(?:what is|what's|calculate|compute|how much is)? ?({_SUM})[ =?.]*")
_ANY_NUMBER = re.compile(rf"-?{_NUMBER}")
_SIGNS_OF_A_RESULT = re.compile(r"[0-9] ?(?:=|equals|is) ?\$?-?\d")


def wrong_sums(text: str) -> Iterator[tuple[int, int, float]]:
    """The start, the end and the true result of each. A rounded result is right."""
    if not _SIGNS_OF_A_RESULT.search(text):
        return
    for match in _EQUATION.finditer(text):
        before = text[max(0, match.start() - 6) : match.start()].rstrip()
        is_a_piece = before.endswith((*"+*/×÷^-−", " of", " x")) and not before.endswith(("\n-", "\n*"))
        is_a_range = "=" not in match[0] and not any(map(str.isalpha, match[1])) and " " not in match[1]
        result = _work_out(match[1])
        if not is_a_piece and not is_a_range and result is not None and not _agrees(match[2], result):
            yield match.start(), match.end(), result


def asked_sum(prompt: str) -> float | None:
    is_worth_a_look = len(prompt) < 200 and any(map(str.isdigit, prompt))
    match = _QUESTION.fullmatch(prompt.lower().strip()) if is_worth_a_look else None
    return _work_out(match[1]) if match else None


def has_number(text: str, value: float) -> bool:
    """A number that is spelled out gets the benefit of the doubt."""
    written = _ANY_NUMBER.findall(text)
    if not written:
        return any(
            word in NUMBER_WORDS or word.endswith(("ty", "hundred", "thousand")) for word in words(text)
        )
    return any(_agrees(number, value) for number in written)


def _agrees(written: str, value: float) -> bool:
    decimals = len(written.partition(".")[2])
    return bool(abs(float(written.replace(",", "")) - value) < max(10**-decimals * 0.999, abs(value) * 1e-9))


def _work_out(expression: str) -> float | None:
    return calculate(expression.replace("$", ""))
