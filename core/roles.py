"""All that the loop needs of its three agents. Anything with these methods can take a role."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

from agents.checks.check import Check
from agents.critique import Critique
from agents.draft import Attempt, Draft
from agents.task import Task


class GeneratorRole(Protocol):
    mode: str  # "rule" or "api"

    def draft(self, task: Task) -> Draft: ...


class CriticRole(Protocol):
    mode: str

    def checks_for(self, prompt: str) -> tuple[Check, ...]: ...

    def review(self, text: str, task: Task) -> Critique: ...


class ImproverRole(Protocol):
    mode: str

    def revise(self, best: Attempt, task: Task, rejected: Sequence[Attempt]) -> list[Draft]: ...
