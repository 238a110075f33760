"""A critique from a model, which sees one draft and no earlier score. Code does the sums and the checks."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from agents.critic.model_reply import checklist_keys, critic_schema, read_critic_reply
from agents.critic.rubric import Rubric
from agents.critic.sure_findings import sure_findings
from agents.critique import Critique, Finding, explaining
from agents.evidence import Evidence
from agents.mode import ModelChoice
from agents.model_strategy import ModelStrategy, described, inert, listed, shared_values, tagged
from agents.prompt_files import Prompts
from agents.task import Task
from utils.providers.base import Json, UnusableReplyError
from utils.providers.schema_parts import choice_of, object_of, text_of

T = TypeVar("T")

MOST_QUESTIONS = 3
MOST_SURE_FINDINGS = 10  # in the request
UNEXPLAINED = "The critic took points from {dimension} and named no fault."
CHECKLIST_SCHEMA = object_of(
    questions={"type": "array", "minItems": 1, "maxItems": MOST_QUESTIONS, "items": text_of(160)}
)
COMPARISON_SCHEMA = object_of(better=choice_of("A", "B", "neither"))
# A small model asks "Is the request clear?", which no revision can change the answer to.
_ABOUT_THE_REQUEST = re.compile(r"\s*(?:is|does) the (?:request|question|prompt|user) (?!answered|met)", re.I)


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
        checks, sure = [check.run(text) for check in task.checks], sure_findings(text, task, self._rubric)
        known = [check.reason for check in checks if not check.passed]
        known += (described(finding, text) for finding in sure[:MOST_SURE_FINDINGS])
        prompt = self.prompts.render(
            "critic",
            draft=inert(text),
            passages=tagged("passages", Evidence(task).unnumbered),
            dimensions="\n".join(f"- {d.name}: {d.description}" for d in self._rubric.dimensions),
            known=listed("Code found these faults and deals with them. Do not list or count them:", known),
            checklist=listed(
                '"checklist": answer each question with true or false.',
                (f"{key}: {question}" for key, question in checklist_keys(questions).items()),
            ),
            **shared_values(task),
        )
        reply = self._ask(
            task,
            "critic",
            prompt,
            critic_schema(dimensions, questions),
            lambda reply: read_critic_reply(reply, text, dimensions, questions),
        )
        scores = {name: _less_sure_faults(score, name, sure) for name, score in reply.scores.items()}
        findings = explaining(scores, [*sure, *reply.findings], UNEXPLAINED)
        return Critique(scores, dict(self._rubric.weights), findings, (*checks, *reply.checklist))

    def better_of(self, first: str, second: str, task: Task) -> str | None:
        """The text that the model prefers, if either. It is not told which is the revision."""
        prompt = self.prompts.render(
            "comparison",
            first=inert(first),
            second=inert(second),
            passages=tagged("passages", Evidence(task).unnumbered),
            **shared_values(task),
        )
        choice = self._ask(task, "comparison", prompt, COMPARISON_SCHEMA, _read_choice)
        return {"A": first, "B": second}.get(choice)

    def _questions_about(self, task: Task) -> list[str]:
        """Written from the request alone, so that they cannot be fitted to a draft."""
        if not task.prompt or task.is_code or task.request.is_edit:
            return []
        prompt = self.prompts.render("checklist", **shared_values(task))
        return self._ask(task, "checklist", prompt, CHECKLIST_SCHEMA, _read_questions, system="protocol")

    def _ask(
        self,
        task: Task,
        role: str,
        prompt: str,
        schema: Json,
        read: Callable[[Json], T],
        system: str = "critic_system",
    ) -> T:
        try:
            return self.model.ask_json(task.call_log, role, self.prompts.render(system), prompt, schema, read)
        except UnusableReplyError as error:
            raise UnusableReplyError(
                f"The critic's reply was unusable, so the draft stays as it is. {error.cause}",
                "Use --critic rule, or a stronger model as critic.",
            ) from None


def _less_sure_faults(score: float, dimension: str, sure: list[Finding]) -> float:
    """Code takes these points itself, since a small model gives one score whatever it is told."""
    return max(0.0, score - sum(finding.points for finding in sure if finding.dimension == dimension))


def _read_choice(reply: Json) -> str:
    choice = str(reply.get("better")).upper().removeprefix("DRAFT").strip()
    if choice not in ("A", "B", "NEITHER"):
        raise ValueError('"better" must be "A", "B" or "neither"')
    return choice


def _read_questions(reply: Json) -> list[str]:
    questions = reply.get("questions")
    if not isinstance(questions, list) or not all(isinstance(question, str) for question in questions):
        raise ValueError('"questions" must be a list of strings')
    kept = (question.strip() for question in questions if not _ABOUT_THE_REQUEST.match(question))
    return list(dict.fromkeys(filter(None, kept)))[:MOST_QUESTIONS]
