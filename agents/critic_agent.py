"""The critic scores a draft, says why each point was lost, and runs the checks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from agents.checklist import ChecklistItem
from agents.checks.check import Check
from agents.checks.functions import CheckFunction
from agents.checks.own import for_one_run, own_checks
from agents.code_drafts import notice_code
from agents.critic.code_critic import critique_by_checks
from agents.critic.notes_check.check import check_against_notes
from agents.critic.rubric_file import load_rubric
from agents.critic.rule import Dimension
from agents.critic.rule_critic import RuleCritic
from agents.critic.sure_findings import sure_findings
from agents.critique import Critique, Finding
from agents.draft import Draft
from agents.mode import ModelChoice, uses_rules
from agents.prompt_files import Prompts
from agents.request.request import read_request
from agents.task import Task
from utils.arguments import listed, require_type
from utils.search.library import Sources, library_of

if TYPE_CHECKING:
    from agents.checks.schema import SchemaChoice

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
        checks: Iterable[Check | CheckFunction] = (),
        schema: SchemaChoice | None = None,
        prompt_checks: bool = True,
        checklist: Sequence[ChecklistItem] = (),
        obey_comments: bool = False,
    ) -> None:
        """`obey_comments` lets a text switch rules off, so it is for a person's own files only."""
        self.mode, self._reads_checks = mode, prompt_checks
        require_type("rubric", rubric, str | PathLike | None, "a path")
        require_type("weights", weights, Mapping | None, "a dict such as {'clarity': 0.5}")
        added = listed("dimensions", dimensions, Dimension, "Dimension objects")
        self.rubric = load_rubric(WEIGHTS, rubric, weights, added)
        self._own_checks = _as_checks(listed("checks", checks, object, "functions"))
        if schema is not None:
            from agents.checks.schema import schema_check

            self._own_checks += (schema_check(schema),)
        self._strategy: Reviewer
        self._model_critic = None
        if uses_rules(mode):
            self._own_checks += tuple(item.as_check(n) for n, item in enumerate(checklist, 1) if item.words)
            self._strategy = RuleCritic(self.rubric, obey_comments)
        else:
            from agents.critic.model_critic import ModelCritic

            questions = [item.question for item in checklist]
            self._strategy = self._model_critic = ModelCritic(model, prompts, self.rubric, questions)

    def evaluate(self, response: str, prompt: str = "", sources: Sources = None) -> Critique:
        """Score one text, outside any loop. With `sources`, it is also held against them."""
        require_type("response", response, str, "a string")
        require_type("prompt", prompt, str, "a string")
        task = Task(prompt, self.checks_for(prompt), library_of(sources))
        notice_code(task, Draft(response, "user"))
        return self.review(response, task)

    def checks_for(self, prompt: str) -> tuple[Check, ...]:
        from_prompt = read_request(prompt).checks if self._reads_checks else ()
        return (*from_prompt, *(for_one_run(check, prompt) for check in self._own_checks))

    def review(self, text: str, task: Task) -> Critique:
        """Code is scored by its checks. Only once they all pass does a model have its say."""
        if task.is_code:
            critique = critique_by_checks(
                tuple(check.run(text) for check in task.checks), self.rubric.weights
            )
            if critique.failed_checks or self._model_critic is None:
                return critique
        return self._strategy.review(text, task)._replace(notes=check_against_notes(text, task))

    def sure_findings(self, text: str, task: Task) -> list[Finding]:
        return sure_findings(text, task, self.rubric)

    def better_of(self, first: str, second: str, task: Task) -> str | None:
        """The text that a model prefers, blind. Rules have no view beyond their score."""
        return self._model_critic.better_of(first, second, task) if self._model_critic else None


def _as_checks(given: list[Check | CheckFunction]) -> tuple[Check, ...]:
    functions = [check for check in given if not isinstance(check, Check)]
    return (*(check for check in given if isinstance(check, Check)), *own_checks(functions=functions))
