"""A plan is a list of sub-questions, each of which may wait for the answers to others."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

MOST_STEPS = 8  # in a first plan
MOST_NEW_STEPS = 3  # in each later round
REFERENCE = re.compile(r"(?<!\w)#(\d{1,3})\b")  # "#2" stands for the answer to step 2


class Step(NamedTuple):
    number: int  # from 1
    question: str
    needs: tuple[int, ...] = ()
    is_hop: bool = False  # asks the same again, starting from the names found by the step that it needs

    @property
    def label(self) -> str:
        return f"Follow the names in #{self.needs[0]}" if self.is_hop else self.question


class Plan(NamedTuple):
    steps: list[Step]  # each comes after those that it needs
    repairs: tuple[str, ...] = ()


def repaired(proposed: Sequence[Step]) -> Plan:
    """A plan that can run: no cycle, no wait for a step that does not exist, and not too many steps."""
    steps = {step.number: step for step in proposed}
    repairs: list[str] = []
    ordered: dict[int, Step] = {}
    while len(ordered) < min(len(steps), MOST_STEPS):
        waits = {
            number: [need for need in _needs_of(step) if need in steps and need not in ordered]
            for number, step in steps.items()
            if number not in ordered
        }
        number = next((number for number in waits if not waits[number]), None) or _in_a_cycle(waits)
        step = steps[number]
        if waits[number]:
            repairs.append("The plan had steps that waited in a cycle, which was cut.")
        if any(need not in steps for need in step.needs):
            repairs.append("The plan had a wait for a step that does not exist, which was dropped.")
        ordered[number] = _renumbered(step, ordered)
    if len(steps) > MOST_STEPS:
        repairs.append(f"The plan had {len(steps)} steps, and only the first {MOST_STEPS} were kept.")
    return Plan(list(ordered.values()), tuple(dict.fromkeys(repairs)))


def references(question: str) -> list[int]:
    return [int(number) for number in REFERENCE.findall(question)]


def _needs_of(step: Step) -> list[int]:
    return list(dict.fromkeys([*step.needs, *references(step.question)]))


def _in_a_cycle(waits: dict[int, list[int]]) -> int:
    """When every step waits, following the waits must come back to a step."""
    number, seen = min(waits), set[int]()
    while number not in seen:
        seen.add(number)
        number = waits[number][0]
    return number


def _renumbered(step: Step, earlier: dict[int, Step]) -> Step:
    """A "#7" that is no earlier step is spelled out, so that it cannot be taken for one later."""
    new_numbers = {old: placed.number for old, placed in earlier.items()}
    question = REFERENCE.sub(
        lambda found: f"#{new_numbers[int(found[1])]}" if int(found[1]) in new_numbers else f"no. {found[1]}",
        step.question,
    )
    needs = tuple(new_numbers[need] for need in _needs_of(step) if need in new_numbers)
    return Step(len(earlier) + 1, question, needs, step.is_hop)
