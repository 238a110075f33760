"""The improver revises the best draft so far, guided by its critique."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Protocol

from agents.draft import Attempt, Draft
from agents.improver.fix import Fix
from agents.improver.rule_improver import RuleImprover
from agents.mode import ModelChoice, uses_rules
from agents.prompt_files import Prompts
from agents.task import Task
from utils.arguments import listed


class Reviser(Protocol):
    def revise(self, best: Attempt, task: Task, rejected: Sequence[Attempt]) -> list[Draft]: ...


class ImproverAgent:
    def __init__(
        self,
        mode: str = "rule",
        *,
        model: ModelChoice = None,
        prompts: Prompts | None = None,
        candidates: int = 1,
        fixes: Iterable[Fix] = (),
    ) -> None:
        """A model writes `candidates` revisions a round. Rule mode adds `fixes` to its own."""
        self.mode = mode
        self._strategy: Reviser
        if uses_rules(mode):
            self._strategy = RuleImprover(tuple(listed("fixes", fixes, Fix, "Fix objects")))
        else:
            from agents.improver.model_improver import ModelImprover

            self._strategy = ModelImprover(model, prompts, candidates)

    def revise(self, best: Attempt, task: Task, rejected: Sequence[Attempt] = ()) -> list[Draft]:
        """Revisions to try. None at all means that nothing is left that helps."""
        if task.is_code and self.mode == "rule":
            return []  # every fix is made for prose
        return self._strategy.revise(best, task, rejected)
