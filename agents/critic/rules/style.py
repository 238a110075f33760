"""Charge for the style issues that the improver knows how to mend."""

from __future__ import annotations

from collections.abc import Iterator

from agents.critic.analysis.reading import Reading
from agents.critic.rule import Flaw, Rule


def issue_rule(name: str, description: str, points: float, limit: float) -> Rule:
    def find(reading: Reading) -> Iterator[Flaw]:
        for issue in reading.style_issues:
            if issue.rule == name:
                yield Flaw(issue.reason or description, points, issue.start, issue.end)

    return Rule(name, description, find, limit)
