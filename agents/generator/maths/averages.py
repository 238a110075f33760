"""The mean, median, mode and range of a list of numbers."""

from __future__ import annotations

import re
import statistics
from fractions import Fraction

from agents.generator.maths.working import Solver, decimal, equals, exact, operand, worked

_VALUE = r"-?[0-9]{1,15}(?:\.[0-9]{1,10})?"
_OF_A_LIST = rf"(?: of)?(?: these numbers)?:? ({_VALUE}(?:(?:,? and |, ?| ){_VALUE})+)"
_THOUSANDS = re.compile(r"\d,\d{3}\b")


def _statistic(name: str, listed: str) -> str | None:
    if _THOUSANDS.search(listed) and " " in listed:  # "1,200 and 900" could be two numbers or three
        return None
    values = sorted(map(Fraction, re.findall(_VALUE, listed)))
    in_order = f"Put the values in order: {', '.join(map(exact, values))}."
    if name == "median":
        middle = "Take the middle one." if len(values) % 2 else "Take the mean of the middle two."
        return worked(f"The median is {decimal(statistics.median(values))}.", in_order, middle)
    if name == "range":
        step = f"Subtract the smallest from the largest: {exact(values[-1])} - {operand(values[0])}."
        return worked(f"The range is {exact(values[-1] - values[0])}.", in_order, step)
    if name == "mode":
        return _mode(values, in_order)
    total, mean = sum(values, Fraction()), statistics.mean(values)
    return worked(
        f"The mean is {decimal(mean)}.",
        f"Add the values to get {exact(total)}.",
        f"Divide by how many there are: {exact(total)} ÷ {len(values)} {equals(mean)}.",
    )


def _mode(values: list[Fraction], in_order: str) -> str:
    modes = statistics.multimode(values)
    if len(modes) == len(values):
        return "There is no mode, because no value occurs more than once."
    answer = f"The {'modes are' if modes[1:] else 'mode is'} {' and '.join(map(exact, modes))}."
    return worked(answer, in_order, f"Take what occurs most often, here {values.count(modes[0])} times.")


SOLVERS: tuple[Solver, ...] = ((rf"(mean|average|median|mode|range){_OF_A_LIST}", _statistic),)
