"""Paired statistics: is one list of scores higher than another, on the same tasks, beyond chance?"""

from __future__ import annotations

import random
from collections.abc import Sequence
from math import fsum
from typing import Literal, NamedTuple

Significance = Literal["better", "worse", "no clear difference"]

CHANCE = 0.05  # so the interval is a 95% one
RESAMPLES = 2000
SAME = 1e-9  # a smaller difference is rounding error


class Paired(NamedTuple):
    wins: int
    draws: int
    losses: int
    difference: float  # the mean of tested minus baseline
    low: float
    high: float
    p_value: float  # of the sign test
    verdict: Significance


def compare_pairs(tested: Sequence[float], baseline: Sequence[float]) -> Paired:
    """Higher is better. The same scores give the same result, in whatever order the pairs come.

    A bootstrap alone is too sure when few pairs differ, so a verdict also needs the sign test to agree.
    """
    differences = [a - b if abs(a - b) > SAME else 0.0 for a, b in zip(tested, baseline, strict=True)]
    wins, losses = sum(d > 0 for d in differences), sum(d < 0 for d in differences)
    low, high = bootstrap_interval(differences)
    p_value = sign_test(wins, losses)
    verdict: Significance = "no clear difference"
    if p_value < CHANCE and low > 0 and wins > losses:
        verdict = "better"
    elif p_value < CHANCE and high < 0 and losses > wins:
        verdict = "worse"
    draws = len(differences) - wins - losses
    return Paired(wins, draws, losses, mean(differences), low, high, p_value, verdict)


def bootstrap_interval(differences: Sequence[float]) -> tuple[float, float]:
    """The middle 95% of the means of resamples, drawn with replacement from a fixed seed."""
    values = sorted(differences)
    if not values or values[0] == values[-1]:
        return mean(values), mean(values)
    draw = random.Random(0).choices
    means = sorted(mean(draw(values, k=len(values))) for _ in range(RESAMPLES))
    tail = int(RESAMPLES * CHANCE / 2)
    return means[tail], means[-1 - tail]


def sign_test(wins: int, losses: int) -> float:
    """The chance that a fair coin splits at least this unevenly, either way."""
    tosses, ways, total = wins + losses, 1, 0
    for heads in range(min(wins, losses) + 1):
        total += ways
        ways = ways * (tosses - heads) // (heads + 1)
    return min(1.0, 2 * total / (1 << tosses))


def mean(values: Sequence[float]) -> float:
    return fsum(values) / len(values) if values else 0.0
