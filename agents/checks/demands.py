"""Read checks from the prompt's own words. When unsure, make no check."""

from __future__ import annotations

from functools import lru_cache

from agents.checks.check import Check, with_unique_names
from agents.checks.families.readers import READERS
from agents.checks.instructions import Demand, Instructions
from agents.checks.subject import subject


def read_checks(prompt: str) -> tuple[Check, ...]:
    """In the order in which they are best repaired."""
    distinct = {(demand.check.name, demand.check.demand): demand.check for demand in _demands(prompt)}
    return with_unique_names(distinct.values())


def without_demands(prompt: str) -> str:
    """What the prompt is about: "Explain gravity in under 50 words, no commas" gives "Explain gravity"."""
    if not (demands := _demands(prompt)):
        return prompt
    return subject(prompt, demands)


@lru_cache(maxsize=16)
def _demands(prompt: str) -> tuple[Demand, ...]:
    instructions = Instructions(prompt)
    return tuple(demand for read in READERS for demand in read(instructions))
