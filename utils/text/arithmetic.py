"""Work out arithmetic written in digits or words, exactly where that is possible, and without `eval`."""

from __future__ import annotations

import math
import re
from fractions import Fraction
from typing import NamedTuple

from utils.text.number_phrases import symbols_for_words

MAX_CHARACTERS = 500
MAX_DIGITS = 300
MAX_DEPTH = 50

_TOKEN = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]+)?|[0-9]*\.[0-9]+|[0-9]+|of|mod|\S")
_ROOTS = {"√": Fraction(1, 2), "∛": Fraction(1, 3)}
_TOO_LARGE = f"the numbers would run to more than {MAX_DIGITS} digits"
_DIVISION_BY_ZERO = "division by zero is undefined, since no single number times 0 gives the number back"


class Calculation(NamedTuple):
    expression: str  # in symbols, as it was understood
    value: Fraction | None
    is_exact: bool = True
    obstacle: str = ""  # why there is no value


def calculate(expression: str) -> float | None:
    """The value, or None if the text is not arithmetic or has no value."""
    calculation = work_out(expression)
    return None if calculation is None or calculation.value is None else float(calculation.value)


def work_out(expression: str) -> Calculation | None:
    """None if the text is not arithmetic."""
    if len(expression) > MAX_CHARACTERS:
        return None
    tokens = _TOKEN.findall(symbols_for_words(expression))
    if not all(token[-1] in "0123456789+-×÷/^%!()√∛" or token in ("of", "mod") for token in tokens):
        return None
    reader = _Reader(tokens)
    try:
        value = reader.whole()
    except SyntaxError:
        return None
    except ArithmeticError as error:
        return Calculation(_shown(tokens), None, obstacle=str(error))
    return Calculation(_shown(tokens), value, reader.is_exact)


def _shown(tokens: list[str]) -> str:
    pieces = []
    for before, token in zip(["(", *tokens], tokens, strict=False):
        is_between = token in ("+", "-", "×", "÷", "of", "mod") and before[-1] in "0123456789)%!"
        pieces.append(f" {token} " if is_between else token)
    return "".join(pieces)


class _Reader:
    """One method for each level of precedence, loosest first."""

    def __init__(self, tokens: list[str]) -> None:
        self._tokens = ["", *reversed(tokens)]
        self._depth = 0
        self.is_exact = True

    def whole(self) -> Fraction:
        value = self._sum()
        if self._tokens[-1]:
            raise SyntaxError
        return value

    def _take(self, *wanted: str) -> str:
        return self._tokens.pop() if self._tokens[-1] in wanted else ""

    def _sum(self) -> Fraction:
        value = self._product()
        while sign := self._take("+", "-"):
            term = self._product()
            value = _bounded(value + term if sign == "+" else value - term)
        return value

    def _product(self) -> Fraction:
        value = self._signed()
        while operator := self._take("×", "of", "÷", "/", "mod") or self._tokens[-1] == "(":
            factor = self._signed()
            if operator in ("÷", "/", "mod") and factor == 0:
                raise ZeroDivisionError(_DIVISION_BY_ZERO)
            if operator == "mod":
                value %= factor
            else:
                value = _bounded(value / factor if operator in ("÷", "/") else value * factor)
        return value

    def _signed(self) -> Fraction:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise OverflowError(f"it is nested more than {MAX_DEPTH} deep")
        if sign := self._take("-", "+"):
            value = self._signed() * (-1 if sign == "-" else 1)
        elif root := self._take(*_ROOTS):
            value = self._power(self._signed(), _ROOTS[root])
        else:
            value = self._operand()
            if self._take("^"):
                value = self._power(value, self._signed())
        self._depth -= 1
        return value

    def _operand(self) -> Fraction:
        if self._take("("):
            value = self._sum()
            if not self._take(")"):
                raise SyntaxError
        elif self._tokens[-1][-1:].isdigit():
            value = _bounded(Fraction(self._take(self._tokens[-1]).replace(",", "")))
        else:
            raise SyntaxError
        if suffix := self._take("%", "!"):
            return value / 100 if suffix == "%" else _factorial(value)
        return value

    def _power(self, base: Fraction, exponent: Fraction) -> Fraction:
        if base == 0 and exponent < 0:
            raise ZeroDivisionError(_DIVISION_BY_ZERO)
        if base < 0 and exponent.denominator % 2 == 0:
            raise ArithmeticError("an even root of a negative number is not a real number")
        size = math.log10(max(abs(base.numerator), base.denominator))
        if exponent.denominator == 1 and size * abs(exponent) <= MAX_DIGITS:
            return base**exponent.numerator
        if abs(math.log10(abs(base) or 1) * exponent) > MAX_DIGITS:
            raise OverflowError(_TOO_LARGE)
        value = Fraction(math.pow(abs(base), exponent)) * (-1 if base < 0 and exponent.numerator % 2 else 1)
        neat = Fraction(f"{float(value):.13g}")
        is_small = max(abs(exponent.numerator), exponent.denominator) <= 12
        if is_small and neat**exponent.denominator == base**exponent.numerator:
            return neat
        self.is_exact = False
        return value


def _factorial(number: Fraction) -> Fraction:
    if number.denominator != 1 or number < 0:
        raise ArithmeticError("only the whole numbers from 0 up have a factorial")
    if number > MAX_DIGITS:
        raise OverflowError(_TOO_LARGE)
    return _bounded(Fraction(math.factorial(number.numerator)))


def _bounded(number: Fraction) -> Fraction:
    if max(abs(number.numerator), number.denominator) > 10**MAX_DIGITS:
        raise OverflowError(_TOO_LARGE)
    return number
