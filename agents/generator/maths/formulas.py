"""Put a problem's measurements into a formula of agents/tables/formulas.txt.

The problem must name the quantity, and give exactly the measurements that its formula takes.
"""

from __future__ import annotations

import math
import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from agents.generator.maths.units import Unit, unit_named
from agents.generator.maths.working import (
    NUMBER,
    Solver,
    decimal,
    equals,
    exact,
    number,
    operand,
    rounded,
    worked,
)
from agents.generator.tables import Row, read_table
from utils.search.keys import keys
from utils.text.arithmetic import work_out
from utils.text.words import words

_INPUT = re.compile(r"[a-z]+")
_NAMED_LENGTHS = frozenset("radius diameter base side wavelength".split())  # which a bare "6 cm" is not
_LENGTHS = _NAMED_LENGTHS.union("length width height distance".split())
_UNIT = rf"(?!(?:in|by|and|{'|'.join(_LENGTHS)})\b)[a-zω][\w/²³^]*(?: per \w+)?"
_MEASUREMENT = re.compile(rf"(?:([a-z]+)(?: of| is| ?=|:)? )?(?<![\w^/.])({NUMBER}) ?({_UNIT})?")
# Each of these makes it a problem of more than one step.
_A_FURTHER_STEP = frozenset(
    """half quarter twice double doubles doubled halved each then back return more less extra change
    increases decreases remaining left friction against angle slant two three four both not""".split()
)


class Measurement(NamedTuple):
    label: str  # the word before it
    amount: Fraction
    unit: Unit | None

    def can_be(self, name: str) -> bool:
        measures = "length" if name in _LENGTHS else name
        if self.unit and self.unit.measures != measures:
            return False
        if self.label in _LENGTHS or name in _NAMED_LENGTHS:
            return self.label == name
        return self.label == name or self.unit is not None


def _measurements(problem: str) -> list[Measurement]:
    """None at all if one cannot be read, or if the problem asks for more than one step."""
    found = _MEASUREMENT.findall(problem)
    rest = words(_MEASUREMENT.sub(r" \1 ", problem))
    asks_for_a_unit = any(a == "in" and b != "a" and unit_named(b) for a, b in pairwise(rest))
    is_read = all(number(digits) > 0 and (not unit or unit_named(unit)) for _, digits, unit in found)
    if (
        asks_for_a_unit
        or not is_read
        or not _A_FURTHER_STEP.isdisjoint(rest)
        or re.search(r"\d", "".join(rest))
    ):
        return []
    return [Measurement(label, number(digits), unit_named(unit)) for label, digits, unit in found]


def _substituted(problem: str) -> str | None:
    given = _measurements(problem)
    answers = (
        _worked(row, working, inputs)
        for row in read_table("formulas").rows
        if given and row["working"] and _is_named(row, problem)
        for working in row["working"].split("; ")
        if (inputs := _paired(_INPUT.findall(working), given))
    )
    return next(filter(None, answers), None)


def _is_named(row: Row, problem: str) -> bool:
    """In so many words, and not as the start of another name: a "square pyramid" is no square."""
    said = f" {' '.join(keys(problem))} "
    follows = "|".join([r"\d", "$", *(key for name in _LENGTHS for key in keys(name))])
    return any(
        re.search(f" {' '.join(keys(name))} {f'(?:{follows})' if ' of ' in name else ''}", said)
        for name in row["quantity"].split("; ")
    )


def _paired(names: list[str], given: list[Measurement]) -> dict[str, Measurement]:
    """Empty unless each name has a measurement, and none is left over."""
    left, pairs = list(given), {}
    for name in sorted(names, key=lambda name: all(m.label != name for m in given)):
        fitting = sorted((m for m in left if m.can_be(name)), key=lambda m: m.label != name)
        if not fitting:
            return {}
        pairs[name] = fitting[0]
        left.remove(fitting[0])
    return {} if left else {name: pairs[name] for name in names}


def _worked(row: Row, working: str, inputs: dict[str, Measurement]) -> str | None:
    units = [m.unit for m in inputs.values() if m.unit]
    keeps_its_units = "{" in row["unit"]
    if 0 < len(units) < len(inputs) or len({u.measures for u in units}) < len(set(units)):
        return None  # a unit is missing, or two lengths are in different units
    values = {
        name: m.amount * (m.unit.size if m.unit and not keeps_its_units else 1) for name, m in inputs.items()
    }
    filled = _INPUT.sub(lambda name: operand(values[name[0]]), working)
    calculation = work_out(filled.replace("π", "1"))
    if calculation is None or calculation.value is None:
        return None
    value, quantity = calculation.value, row["quantity"].partition("; ")[0].removeprefix("the ")
    size = f"about {rounded(value * math.pi)}" if "π" in working else decimal(value)
    unit = f" {row['unit'].format(*units)}" if units else ""
    converted = [
        f"the {name} is {decimal(values[name])}" for name, m in inputs.items() if values[name] != m.amount
    ]
    return worked(
        f"The {quantity.partition(' of ')[0]} is {size}{unit}.",
        f"Use the formula: {quantity} = {working}.",
        f"In SI units, {' and '.join(converted)}." if converted else "",
        f"Put in the values: {filled} {f'= {exact(value)}π' if 'π' in working else equals(value)}.",
    )


SOLVERS: tuple[Solver, ...] = ((r"(.*\d.*)", _substituted),)
