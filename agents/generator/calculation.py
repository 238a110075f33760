"""Answer a prompt that is only arithmetic."""

from __future__ import annotations

import re
from fractions import Fraction

from utils.text.arithmetic import Calculation, work_out
from utils.text.words import words

SHOWN_DIGITS = 10

_OPERATION_WORDS = frozenset(
    "plus minus times divided divide multiplied multiply add subtract sum product root squared cubed power "
    "percent half".split()
)
_OPENING = re.compile(
    r"(?:(?:please|pls|hey|can you|tell me|what(?:'?s| is| does| do)?|how much is|calculate|compute|solve"
    r"|evaluate|work out|find|simplify|the value of)\b[ ,:]*)*"
)
_ENDINGS = ("please", "equal to", "equals", "equal", "make", "is")
_DATE_OR_RANGE = re.compile(r"\d{4}[-–]\d{4}|\d\d?/\d\d?/\d{4}|\d{4}-\d\d-\d\d|9/11|24/7")


def calculated(prompt: str) -> str | None:
    """Such as "17 × 23 = 391.", or None if the prompt asks for anything else."""
    if not (any(map(str.isdigit, prompt)) or _OPERATION_WORDS.intersection(words(prompt))):
        return None
    expression = _expression(prompt)
    calculation = None if _DATE_OR_RANGE.fullmatch(expression) else work_out(expression)
    if calculation is None or not calculation.expression.strip("-0123456789.,"):
        return None
    return _sentence(calculation)


def _expression(prompt: str) -> str:
    text = _OPENING.sub("", " ".join(prompt.lower().replace("’", "'").split()), count=1)
    for ending in _ENDINGS:
        text = text.rstrip("?=., ").removesuffix(ending)
    return text.strip()


def _sentence(calculation: Calculation) -> str:
    expression, value, is_exact, obstacle = calculation
    if value is None:
        return f"{expression} cannot be worked out: {obstacle}."
    if is_exact and (decimal := _exact_decimal(value)):
        return f"{expression} = {decimal}."
    is_short_fraction = is_exact and value.denominator < 1000 and str(value) != expression.replace(" ÷ ", "/")
    mantissa, _, power = f"{float(value):,.{SHOWN_DIGITS}g}".partition("e")
    rounded = f"{mantissa} × 10^{int(power)}" if power else mantissa
    return (
        f"{expression} = {value}, which is about {rounded}."
        if is_short_fraction
        else f"{expression} is about {rounded}."
    )


def _exact_decimal(value: Fraction) -> str | None:
    scaled = abs(value) * 10**SHOWN_DIGITS
    if scaled.denominator != 1:
        return None
    whole, rest = divmod(scaled.numerator, 10**SHOWN_DIGITS)
    digits = f"{whole:,}" if whole >= 10_000 else str(whole)
    return f"{'-' if value < 0 else ''}{digits}.{rest:0{SHOWN_DIGITS}}".rstrip("0").rstrip(".")
