"""All that the loop needs of its three agents. Anything with these methods can take a role."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from agents.checks.check import Check
from agents.critique import Critique, Finding
from agents.draft import Attempt, Draft
from agents.task import Task


class GeneratorRole(Protocol):
    mode: str  # "rule" or "api"

    def draft(self, task: Task) -> Draft: ...


class CriticRole(Protocol):
    mode: str

    def checks_for(self, prompt: str) -> tuple[Check, ...]: ...

    def review(self, text: str, task: Task) -> Critique: ...


@runtime_checkable
class ComparingCritic(Protocol):
    """What a critic in API mode adds, so that its scores need not be taken on trust."""

    def sure_findings(self, text: str, task: Task) -> list[Finding]: ...

    def better_of(self, first: str, second: str, task: Task) -> str | None: ...


class ImproverRole(Protocol):
    mode: str

    def revise(self, best: Attempt, task: Task, rejected: Sequence[Attempt]) -> list[Draft]: ...
