"""Read and write a polynomial in one letter. It is a list of coefficients, the constant first."""

from __future__ import annotations

import re
from fractions import Fraction

from agents.generator.maths.working import exact
from utils.text.arithmetic import work_out

Polynomial = list[Fraction]

HIGHEST_POWER = 12
LETTER = re.compile(r"(?<![a-z])[a-z](?![a-z])")

_FAR_POINT = Fraction(-1009, 7)
_POWERS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_RAISED = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_DIGITS = {raised: digit for digit, raised in _POWERS.items()}
_UNCLEAR = re.compile(r"(?<![a-z])[a-z] ?[\d.]|/ ?[\d.]+[a-z]\b|\^ ?\(?-?[\d.]*[a-z]\b|[%!]")  # "x2", "1/2x"


def value_at(expression: str, values: dict[str, Fraction]) -> Fraction | None:
    """With a number in the place of each letter. None if it has no exact value."""
    text = _RAISED.sub(lambda power: "^" + power[0].translate(_DIGITS), expression)
    if _UNCLEAR.search(text) or not values.keys() >= set(LETTER.findall(text)):
        return None
    calculation = work_out(LETTER.sub(lambda letter: f"({values[letter[0]]})", text))
    return calculation.value if calculation and calculation.is_exact else None


def read_polynomial(expression: str, letter: str) -> Polynomial | None:
    """Newton's interpolation through its values at 0, 1, 2 and so on, until it fits a far point too."""
    polynomial, basis = list[Fraction](), [Fraction(1)]
    far_value = value_at(expression, {letter: _FAR_POINT})
    for point in map(Fraction, range(HIGHEST_POWER + 1)):
        value = value_at(expression, {letter: point})
        if value is None:
            return None
        weight = (value - _evaluated(polynomial, point)) / _evaluated(basis, point)
        polynomial = [old + weight * part for old, part in zip([*polynomial, Fraction()], basis, strict=True)]
        if _evaluated(polynomial, _FAR_POINT) == far_value:
            return polynomial
        basis = [
            lower - point * same
            for lower, same in zip([Fraction(), *basis], [*basis, Fraction()], strict=True)
        ]
    return None


def _evaluated(polynomial: Polynomial, point: Fraction) -> Fraction:
    return sum((factor * point**power for power, factor in enumerate(polynomial)), Fraction())


def term(factor: Fraction, power: int, letter: str) -> str:
    if not (power and factor):
        return exact(factor)
    size = "" if abs(factor) == 1 else exact(abs(factor))
    raised = str(power).translate(_POWERS) if power > 1 else ""
    return f"{'-' * (factor < 0)}{f'({size})' if '/' in size else size}{letter}{raised}"


def written(polynomial: Polynomial, letter: str) -> str:
    terms = [term(factor, power, letter) for power, factor in enumerate(polynomial) if factor]
    return " + ".join(reversed(terms)).replace("+ -", "- ") or "0"
