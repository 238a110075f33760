"""Convert between the units in agents/tables/units.txt."""

from __future__ import annotations

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from agents.generator.maths.working import NUMBER, Solver, exact, exact_decimal, number, rounded, worked
from agents.generator.tables import read_table

_UNIT = r"([a-z°][a-z°/²³23 ]{0,24}?)"
_AMOUNT = rf"({NUMBER} ?|an? |one |)"


class Unit(NamedTuple):
    singular: str
    plural: str
    measures: str
    size: Fraction  # in the first unit of its kind
    zero: Fraction  # what it reads when that unit reads 0

    def of(self, amount: Fraction) -> str:
        digits = exact_decimal(amount) or f"about {rounded(amount)}"
        return f"{digits} {self.singular if amount == 1 else self.plural}"


@cache
def _units() -> dict[str, Unit]:
    units = {}
    for row in read_table("units").rows:
        names = row["unit"].split("; ")
        unit = Unit(names[0], names[1], row["measures"], Fraction(row["size"]), Fraction(row["zero"] or 0))
        units.update(dict.fromkeys(map(str.lower, names), unit))
    return units


def unit_named(name: str) -> Unit | None:
    name = name.replace("metre", "meter").replace("litre", "liter").removeprefix("degrees ").lstrip("° ")
    return _units().get(name)


def _converted(digits: str, old_name: str, new_name: str) -> str | None:
    old, new = unit_named(old_name), unit_named(new_name)
    if old is None or new is None or old == new:
        return None
    if old.measures != new.measures:
        return (
            f"That cannot be converted: {old.plural} measure {old.measures}, and {new.plural} {new.measures}."
        )
    is_given = any(map(str.isdigit, digits))
    amount, factor = number(digits) if is_given else Fraction(1), old.size / new.size
    answer = f"{old.of(amount)} is {new.of((amount - old.zero) * factor + new.zero)}."
    scale = f"Divide by {exact(1 / factor)}" if factor.numerator == 1 else f"Multiply by {_factor(factor)}"
    if old.zero or new.zero:
        return worked(
            answer,
            f"Subtract {exact(old.zero)}." if old.zero else "",
            f"{scale}." if factor != 1 else "",
            f"Add {exact(new.zero)}." if new.zero else "",
        )
    larger, smaller = (new, old) if factor.numerator == 1 else (old, new)
    reason = f"because 1 {larger.singular} is {smaller.of(larger.size / smaller.size)}"
    return answer if digits and amount == 1 else worked(answer, f"{scale}, {reason}.")


def _factor(factor: Fraction) -> str:
    return exact(factor) if factor.denominator < 20 else exact_decimal(factor) or rounded(factor)


SOLVERS: tuple[Solver, ...] = (
    (rf"(?:from )?{_AMOUNT}{_UNIT} (?:to|into|in|as|is how many) {_UNIT}", _converted),
    (
        rf"how many {_UNIT}(?: are| is)?(?: there)?(?: in| make| per)? {_AMOUNT}{_UNIT}",
        lambda new, digits, old: _converted(digits, old, new),
    ),
)
