"""The critic scores a draft, says why each point was lost, and runs the checks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Protocol

from agents.checklist import ChecklistItem
from agents.checks.check import Check
from agents.checks.demands import read_checks
from agents.checks.own import own_checks
from agents.critic.rubric_file import load_rubric
from agents.critic.rule import Dimension
from agents.critic.rule_critic import RuleCritic
from agents.critique import Critique
from agents.mode import ModelChoice, uses_rules
from agents.prompt_files import Prompts
from agents.task import Task
from utils.arguments import listed, require_type

WEIGHTS = {
    "completeness": 0.30,
    "clarity": 0.25,
    "logic": 0.20,
    "specificity": 0.15,
    "tone": 0.10,
}


class Reviewer(Protocol):
    def review(self, text: str, task: Task) -> Critique: ...


class CriticAgent:
    def __init__(
        self,
        mode: str = "rule",
        *,
        model: ModelChoice = None,
        prompts: Prompts | None = None,
        rubric: str | Path | None = None,
        weights: Mapping[str, float] | None = None,
        dimensions: Iterable[Dimension] = (),
        checks: Iterable[Check | Callable[[str], bool | str | None]] = (),
        checklist: Sequence[ChecklistItem] = (),
        obey_comments: bool = False,
    ) -> None:
        """`obey_comments` lets a text switch rules off, so it is for a person's own files only."""
        self.mode = mode
        require_type("rubric", rubric, str | PathLike | None, "a path")
        require_type("weights", weights, Mapping | None, "a dict such as {'clarity': 0.5}")
        added = listed("dimensions", dimensions, Dimension, "Dimension objects")
        self.rubric = load_rubric(WEIGHTS, rubric, weights, added)
        self._own_checks = _as_checks(listed("checks", checks, object, "functions"))
        self._strategy: Reviewer
        if uses_rules(mode):
            self._own_checks += tuple(item.as_check(n) for n, item in enumerate(checklist, 1) if item.words)
            self._strategy = RuleCritic(self.rubric, obey_comments)
        else:
            from agents.critic.model_critic import ModelCritic

            self._strategy = ModelCritic(model, prompts, self.rubric, [item.question for item in checklist])

    def evaluate(self, response: str, prompt: str = "") -> Critique:
        """Score one text, outside any loop."""
        require_type("response", response, str, "a string")
        require_type("prompt", prompt, str, "a string")
        return self.review(response, Task(prompt, self.checks_for(prompt)))

    def checks_for(self, prompt: str) -> tuple[Check, ...]:
        return (*read_checks(prompt), *self._own_checks)

    def review(self, text: str, task: Task) -> Critique:
        return self._strategy.review(text, task)


def _as_checks(given: list[Check | Callable[[str], bool | str | None]]) -> tuple[Check, ...]:
    functions = [check for check in given if not isinstance(check, Check)]
    return (*(check for check in given if isinstance(check, Check)), *own_checks(functions=functions))
