"""Arithmetic. A sum of two fractions is worked as it is taught."""

from __future__ import annotations

import math
import re
from fractions import Fraction

from agents.generator.maths.working import (
    EXACT_PLACES,
    NUMBER,
    Solver,
    decimal,
    exact_decimal,
    number,
    rounded,
    worked,
)
from utils.text.arithmetic import work_out

_FRACTION = r"([0-9]{1,9})/([1-9][0-9]{0,8})"
_LOWEST_TERMS = r"(?:in|to) (?:its )?(?:simplest|lowest) (?:form|terms)"
_TWO_FRACTIONS = re.compile(rf"{_FRACTION} ([-+×÷]|of) \(?{_FRACTION}\)?")
_DATE_OR_RANGE = re.compile(r"\d{4}[-–]\d{4}|\d\d?/\d\d?/\d{4}|\d{4}-\d\d-\d\d|9/11|24/7")


def _arithmetic(text: str) -> str | None:
    calculation = None if _DATE_OR_RANGE.fullmatch(text) else work_out(text)
    if calculation is None or not calculation.expression.strip("-0123456789.,"):
        return None
    expression, value, is_exact, obstacle = calculation
    if value is None:
        return f"{expression} cannot be worked out: {obstacle}."
    if fractions := _TWO_FRACTIONS.fullmatch(expression):
        a, b, sign, c, d = fractions.groups()
        steps = _steps_for_fractions(int(a), int(b), sign, int(c), int(d))
        as_decimal = f", which is {decimal(value)}" if value.denominator > 1 else ""
        return worked(f"{expression} = {value}{as_decimal}.", *steps)
    if is_exact and (digits := exact_decimal(value)):
        return f"{expression} = {digits}."
    if is_exact and value.denominator < 1000 and str(value) != expression.replace(" ÷ ", "/"):
        return f"{expression} = {value}, which is about {rounded(value, EXACT_PLACES)}."
    return f"{expression} is about {rounded(value, EXACT_PLACES)}."


def _steps_for_fractions(a: int, b: int, sign: str, c: int, d: int) -> list[str]:
    if sign == "÷":
        flip = f"To divide by {c}/{d}, multiply by its reciprocal, {d}/{c}."
        return [flip, *_steps_for_fractions(a, b, "×", d, c)]
    if sign in ("×", "of"):
        product = f"Multiply the numerators, then the denominators, to get {a * c}/{b * d}."
        return [product, _cancelling(a * c, b * d)]
    common = math.lcm(b, d)
    first, second = a * common // b, c * common // d
    verb, total = ("Add", first + second) if sign == "+" else ("Subtract", first - second)
    return [
        f"Write both over the common denominator {common}: {first}/{common} and {second}/{common}."
        * (b != d),
        f"{verb} the numerators to get {total}/{common}.",
        _cancelling(total, common),
    ]


def _cancelling(top: int, bottom: int) -> str:
    factor = math.gcd(top, bottom)
    step = f"Divide the top and the bottom by their highest common factor, {factor}"
    return f"{step}, to get {Fraction(top, bottom)}." if factor > 1 else ""


def _simplified(top: str, bottom: str) -> str:
    if step := _cancelling(int(top), int(bottom)):
        return worked(f"{top}/{bottom} = {Fraction(int(top), int(bottom))}.", step)
    return f"{top}/{bottom} is already in its lowest terms, since its top and bottom share no factor but 1."


def _as_fraction(digits: str, percent: str) -> str:
    bottom = 10 ** len(digits.partition(".")[2]) * (100 if percent else 1)
    value = number(digits) / (100 if percent else 1)
    top = int(value * bottom)
    given = f"{digits}{'%' * bool(percent)}"
    return worked(f"{given} = {value}.", f"Write it over {bottom}: {top}/{bottom}.", _cancelling(top, bottom))


SOLVERS: tuple[Solver, ...] = (
    (rf"(?:simplify|reduce|cancel) (?:the fraction )?{_FRACTION}(?: {_LOWEST_TERMS})?", _simplified),
    (rf"{_FRACTION} (?:simplified|{_LOWEST_TERMS})", _simplified),
    (rf"({NUMBER}) ?(%|percent|) (?:as|to|into|in) (?:a )?fraction", _as_fraction),
    (r"(?:simplify )?(.+?)(?: (?:as|to|into|in) (?:a )?decimal)?", _arithmetic),
)
