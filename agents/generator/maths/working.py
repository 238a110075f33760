"""How numbers are read from a problem, and how they and the steps are written."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction

# A pattern for the whole problem, and a function of its groups.
Solver = tuple[str, Callable[..., "str | None"]]

NUMBER = r"-?(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15}|(?=\.[0-9]))(?:\.[0-9]{1,10})?"
EXACT_PLACES, ROUNDED_DIGITS = 10, 6


def number(digits: str) -> Fraction:
    return Fraction(digits.replace(",", ""))


def worked(answer: str, *steps: str) -> str:
    """An empty step is one that this problem did not need."""
    lines = [f"{count}. {step}" for count, step in enumerate(filter(None, steps), 1)]
    return "\n\n".join([answer, "\n".join(lines) if len(lines) > 1 else "".join(steps)]).rstrip()


def exact_decimal(value: Fraction) -> str | None:
    scaled = abs(value) * 10**EXACT_PLACES
    if scaled.denominator != 1:
        return None
    whole, rest = divmod(scaled.numerator, 10**EXACT_PLACES)
    digits = f"{whole:,}" if whole >= 10_000 else str(whole)
    return f"{'-' if value < 0 else ''}{digits}.{rest:0{EXACT_PLACES}}".rstrip("0").rstrip(".")


def rounded(value: Fraction | float, digits: int = ROUNDED_DIGITS) -> str:
    mantissa, _, power = f"{float(value):,.{digits}g}".partition("e")
    return f"{mantissa} × 10^{int(power)}" if power else mantissa


def decimal(value: Fraction) -> str:
    """Such as "2.5" or "about 0.333333"."""
    return exact_decimal(value) or f"about {rounded(value)}"


def equals(value: Fraction) -> str:
    """Such as "= 2.5" or "≈ 0.333333"."""
    return f"= {exact}" if (exact := exact_decimal(value)) else f"≈ {rounded(value)}"


def exact(value: Fraction) -> str:
    """Such as "2.5" or "1/3"."""
    return exact_decimal(value) or str(value)


def operand(value: Fraction) -> str:
    """In brackets where it could be misread after a sign."""
    return f"({exact(value)})" if value < 0 or "/" in exact(value) else exact(value)
