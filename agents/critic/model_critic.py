"""A critique from a model, which sees one draft and no earlier score. Code does the sums and the checks."""

from __future__ import annotations

from collections.abc import Sequence

from agents.critic.model_reply import checklist_keys, object_of, read_critic_reply, text_of, verdict_schema
from agents.critic.rubric import Rubric
from agents.critique import Critique
from agents.evidence import Evidence
from agents.mode import ModelChoice
from agents.model_strategy import ModelStrategy, listed, shared_values, tagged
from agents.prompt_files import Prompts
from agents.task import Task
from utils.providers.base import Json

MOST_QUESTIONS = 5
CHECKLIST_SCHEMA = object_of(
    questions={"type": "array", "minItems": 1, "maxItems": MOST_QUESTIONS, "items": text_of(160)}
)


class ModelCritic(ModelStrategy):
    def __init__(
        self, model: ModelChoice, prompts: Prompts | None, rubric: Rubric, questions: Sequence[str]
    ) -> None:
        super().__init__(model, prompts)
        self._rubric = rubric
        self._standing_questions = questions

    def review(self, text: str, task: Task) -> Critique:
        if "checklist" not in task.details:
            task.details["checklist"] = [*self._standing_questions, *self._questions_about(task)]
        questions, dimensions = task.details["checklist"], list(self._rubric.weights)
        checks = [check.run(text) for check in task.checks]
        prompt = self.prompts.render(
            "critic",
            draft=text,
            passages=tagged("passages", Evidence(task).unnumbered),
            dimensions="\n".join(f"- {d.name}: {d.description}" for d in self._rubric.dimensions),
            checklist=listed(
                '"checklist": answer each question with true or false.',
                (f"{key}: {question}" for key, question in checklist_keys(questions).items()),
            ),
            **shared_values(task),
        )
        verdict = self.model.ask_json(
            task.call_log,
            "critic",
            self.prompts.render("critic_system"),
            prompt,
            verdict_schema(dimensions, questions),
            lambda reply: read_critic_reply(reply, text, dimensions, questions),
        )
        weights = dict(self._rubric.weights)
        return Critique(verdict.scores, weights, tuple(verdict.findings), (*checks, *verdict.checklist))

    def _questions_about(self, task: Task) -> list[str]:
        """Written from the request alone, so that they cannot be fitted to a draft."""
        if not task.prompt:
            return []
        system, prompt = (
            self.prompts.render("protocol"),
            self.prompts.render("checklist", **shared_values(task)),
        )
        return self.model.ask_json(
            task.call_log, "checklist", system, prompt, CHECKLIST_SCHEMA, _read_questions
        )


def _read_questions(reply: Json) -> list[str]:
    questions = reply.get("questions")
    if not isinstance(questions, list) or not all(isinstance(question, str) for question in questions):
        raise ValueError('"questions" must be a list of strings')
    return list(dict.fromkeys(filter(None, map(str.strip, questions))))[:MOST_QUESTIONS]
