"""The generator writes the first draft."""

from __future__ import annotations

from typing import Protocol

from agents.draft import NOT_AN_ANSWER, Draft
from agents.generator.rule_generator import RuleGenerator
from agents.generator.templates.filling import fill_template
from agents.mode import ModelChoice, uses_rules
from agents.prompt_files import Prompts
from agents.task import Task


class Drafter(Protocol):
    def draft(self, task: Task) -> Draft: ...


class GeneratorAgent:
    def __init__(
        self,
        mode: str = "rule",
        *,
        model: ModelChoice = None,
        prompts: Prompts | None = None,
        template: str = "",
    ) -> None:
        """`template` is what rule mode fills in when it has no source."""
        self.mode = mode
        self._template = template
        self._strategy: Drafter
        if uses_rules(mode):
            self._strategy = RuleGenerator()
        else:
            from agents.generator.model_generator import ModelGenerator

            self._strategy = ModelGenerator(model, prompts)

    def draft(self, task: Task) -> Draft:
        draft = self._strategy.draft(task)
        if self._template and draft.origin in (*NOT_AN_ANSWER, "template"):
            first_paragraph = task.prompt.partition("\n\n")[0]
            return Draft(fill_template(self._template, first_paragraph), "template")
        return draft
