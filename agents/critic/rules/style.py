"""Charge for the wording slips that the improver knows how to mend."""

from __future__ import annotations

from collections.abc import Iterator

from agents.critic.analysis.reading import Reading
from agents.critic.rule import Flaw, Rule


def slip_rule(name: str, description: str, points: float, limit: float) -> Rule:
    def find(reading: Reading) -> Iterator[Flaw]:
        for slip in reading.slips:
            if slip.rule == name:
                yield Flaw(slip.reason or description, points, slip.start, slip.end)

    return Rule(name, description, find, limit)
