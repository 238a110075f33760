"""Cut a sentence into words and marks, which the rules read and mend one after another."""

from __future__ import annotations

import re
from collections.abc import Sequence

from agents.style.issue import Issue
from utils.text.word_cache import word_cache
from utils.text.words import capitalized

_INSIDE = r"[^\s,;:!?()\[\]*\"“”—–.…]"
# Whatever is glued together stays one token, so that pool.close, f(x) and 1,000 are no words.
_TOKEN = re.compile(
    rf"(?:(?<!\S)\.)?{_INSIDE}+(?:(?:[.:]|(?<=\d),(?=\d)|[(\[](?=\S)){_INSIDE}+|\(\))*|\.\.+|[^\s*]"
)
_PLAIN_WORD = re.compile(r"[A-Za-z]+(?:['’-][A-Za-z]+)*")
_NO_FEATURES: frozenset[str] = frozenset()


class Token:
    __slots__ = ("end", "features", "is_plain", "start", "tag", "text", "word")

    def __init__(self, text: str, start: int, end: int) -> None:
        self.start, self.end = start, end
        self.text = text  # as written, or as mended so far
        self.word, self.is_plain = _read(text)  # in lower case; plain if it is made of letters
        self.tag = ""
        self.features = _NO_FEATURES  # all that a pattern may ask of it

    @property
    def is_a_guess(self) -> bool:
        """It is read as the word that was probably meant."""
        return self.word != _read(self.text)[0]


@word_cache
def _read(text: str) -> tuple[str, bool]:
    return text.lower().replace("’", "'"), bool(_PLAIN_WORD.fullmatch(text))


def tokenize(text: str, start: int, end: int) -> list[Token]:
    """With an empty token at each end, so that every word has neighbours."""
    found = [Token(match[0], *match.span()) for match in _TOKEN.finditer(text, start, end)]
    return [Token("", start, start), *found, Token("", end, end)]


def mend(tokens: Sequence[Token], rule: str, reason: str, choices: Sequence[str], is_sure: bool) -> Issue:
    """An issue with these tokens. If it is sure, later rules build on its result."""
    first = tokens[0]
    is_capital = first.text[0].isupper() and (first.word.partition("'")[0] != "i")
    choices = [capitalized(choice) if is_capital else choice for choice in choices]
    old = " ".join(token.text for token in tokens)
    if is_sure and len(tokens) == 1:
        first.text = choices[0]
    reason = reason.format(old=old, new=" or ".join(f'"{choice}"' for choice in choices))
    return Issue(first.start, tokens[-1].end, rule, reason, tuple(choices), is_sure)
