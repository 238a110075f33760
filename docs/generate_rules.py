"""Write docs/rules.md from the rules themselves: python -m docs.generate_rules"""

from __future__ import annotations

import math
from collections.abc import Iterable
from pathlib import Path

from agents.critic.rubric_file import load_rubric
from agents.critic.rule import Rule
from agents.critic_agent import WEIGHTS
from utils.files import write_atomically

PAGE = Path(__file__).with_name("rules.md")
INTRODUCTION = """# Rules

Every rule of the rule-mode critic. [Scoring](scoring.md) explains how their points add up and how to switch
one off. The limit is the most that a rule's findings can cost together, of the dimension's 10 points.

This page is generated from the rules by `python -m docs.generate_rules`."""


def rule_reference() -> str:
    rubric = load_rubric(WEIGHTS)
    sections = [
        _section(f"{each.name.title()} ({rubric.weights[each.name]:.0%})", each.description, each.rules)
        for each in rubric.dimensions
    ]
    shared = _section("Every dimension", "These take their points from each dimension.", rubric.shared_rules)
    return "\n\n".join([INTRODUCTION, *sections, shared]) + "\n"


def _section(title: str, description: str, rules: Iterable[Rule]) -> str:
    rows = [
        f"| `{rule.name}` | {rule.description} | {f'{rule.limit:g}' if math.isfinite(rule.limit) else ''} |"
        for rule in rules
    ]
    return "\n".join([f"## {title}", "", description, "", "| Rule | Finds | Limit |", "|---|---|---|", *rows])


if __name__ == "__main__":
    write_atomically(PAGE, rule_reference())
