"""The planner, worker, writer and critic of research in API mode."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from agents.critique import Critique, Finding
from agents.draft import Draft, Source
from agents.model_strategy import ModelStrategy, listed, shared_values
from features.research.gaps import an_answer_to
from features.research.plan import MOST_NEW_STEPS, MOST_STEPS, REFERENCE, Plan, Step, references, repaired
from features.research.rule_critic import critique_of
from features.research.rule_writer import declined
from features.research.state import ResearchState, StepAnswer
from features.research.support import checked
from utils.providers.base import Json, UnusableReplyError
from utils.providers.schema_parts import list_of, object_of, text_of
from utils.search.note import Passage

PASSAGES_READ = 5  # for each step
LONGEST_PASSAGE = 1500  # characters
LONGEST_QUESTION = 300
MOST_PROPOSED_STEPS = 5 * MOST_STEPS  # a longer plan is refused, not cut down

_NUMBERS = list_of({"type": "integer"}, MOST_STEPS)
_STEP = object_of(question=text_of(200), needs=_NUMBERS)
PLAN_SCHEMA = object_of(steps={"type": "array", "minItems": 1, "maxItems": MOST_STEPS, "items": _STEP})
ANSWER_SCHEMA = object_of(answer=text_of(240), passages=_NUMBERS, found={"type": "boolean"})
REVIEW_SCHEMA = object_of(
    gaps=list_of(text_of(200), MOST_NEW_STEPS),
    reason=text_of(240),
    completeness={"type": "integer", "minimum": 0, "maximum": 10},
)
_TAG = re.compile(r"<(?=\s*/?\s*(?:passages|draft|conversation)\b)", re.IGNORECASE)


class ModelPlanner(ModelStrategy):
    def plan(self, state: ResearchState) -> Plan:
        prompt = self.prompts.render("research_planner", question=state.question, most=str(MOST_STEPS))
        system = self.prompts.render("protocol")
        return self.model.ask_json(state.task.call_log, "planner", system, prompt, PLAN_SCHEMA, _read_plan)


class ModelWorker(ModelStrategy):
    def answer(self, step: Step, state: ResearchState) -> StepAnswer:
        earlier = {need: state.answers[need].text for need in step.needs}
        if not all(earlier.get(number, True) for number in references(step.question)):
            return StepAnswer()
        question = REFERENCE.sub(lambda found: earlier.get(int(found[1]), found[0]), step.question)
        query = ", ".join([*(text for text in earlier.values() if text not in question), question])
        found = state.searcher.search(query, PASSAGES_READ)
        nothing = StepAnswer(queries=(query,), errors=found.errors)
        if not found.passages and not any(earlier.values()):
            return nothing
        prompt = self.prompts.render(
            "research_worker",
            question=question,
            earlier=_findings(state, (state.steps[need - 1] for need in step.needs)),
            passages=_numbered(enumerate(found.passages, 1)),
        )
        try:
            text, numbers = self.model.ask_json(
                state.task.call_log,
                "worker",
                self.prompts.render("protocol"),
                prompt,
                ANSWER_SCHEMA,
                _read_answer,
            )
        except UnusableReplyError as error:
            return nothing._replace(errors=(*found.errors, f'"{question}" went unanswered. {error.cause}'))
        cited = [passage for number, passage in enumerate(found.passages, 1) if number in numbers]
        return nothing._replace(text=text, chains=(tuple(cited or found.passages[:2]),)) if text else nothing


class ModelWriter(ModelStrategy):
    def write(self, state: ResearchState, faults: Sequence[str]) -> Draft:
        found = (state.answers[step.number] for step in state.steps)
        passages = list(
            dict.fromkeys(passage for answer in found if answer.text for passage in answer.evidence)
        )
        if not passages:
            return declined([an_answer_to(state.question)])
        sources = list(dict.fromkeys(Source(p.title, p.location) for p in passages))
        prompt = self.prompts.render(
            "research_writer",
            question=state.task.prompt,
            findings=_findings(state, state.steps),
            passages=_numbered((sources.index(Source(p.title, p.location)) + 1, p) for p in passages),
            faults=listed("Avoid these faults of the last answer:", faults),
            requirements=shared_values(state.task)["requirements"],
        )
        reply = self.model.ask(state.task.call_log, "writer", self.prompts.render("protocol"), prompt)
        return checked(reply.strip(), sources, passages)


class ModelResearchCritic(ModelStrategy):
    def review(self, text: str, state: ResearchState) -> Critique:
        if state.drafts[text].origin == "declined":
            return critique_of(text, state, [])
        prompt = self.prompts.render(
            "research_critic", question=state.question, draft=_as_data(text), most=str(MOST_NEW_STEPS)
        )
        gaps, reason, score = self.model.ask_json(
            state.task.call_log,
            "critic",
            self.prompts.render("protocol"),
            prompt,
            REVIEW_SCHEMA,
            _read_review,
        )
        state.gaps[text] = [Step(0, gap) for gap in gaps]
        messages = [f"Gap: {gap}" for gap in gaps] or [reason or "The model gave no reason for its score."]
        findings = [
            Finding(f"gap-{number}", "completeness", message, points=(10 - score) / len(messages))
            for number, message in enumerate(messages, 1)
        ]
        return critique_of(text, state, findings if score < 10 else [])


def _as_data(text: str) -> str:
    """A source must not be able to close the tag that marks it as material."""
    return _TAG.sub("&lt;", text)


def _numbered(passages: Iterable[tuple[int, Passage]]) -> str:
    return _as_data("\n\n".join(f"[{n}] {p.title}: {p.text[:LONGEST_PASSAGE]}" for n, p in passages))


def _findings(state: ResearchState, steps: Iterable[Step]) -> str:
    lines = (f"#{s.number} {s.label} -> {state.answers[s.number].text or 'not found'}" for s in steps)
    return _as_data(listed("Sub-questions so far:", lines))


def _read_plan(reply: Json) -> Plan:
    entries = reply.get("steps")
    if not isinstance(entries, list) or not 0 < len(entries) <= MOST_PROPOSED_STEPS:
        raise ValueError(f'"steps" must be a list of 1 to {MOST_STEPS} steps')
    steps = []
    for number, entry in enumerate(entries, 1):
        if not isinstance(entry, dict) or not (question := _one_line(entry.get("question"))):
            raise ValueError(f'step {number} has no "question"')
        steps.append(Step(number, question, tuple(_whole_numbers(entry.get("needs")))))
    return repaired(steps)


def _read_answer(reply: Json) -> tuple[str, list[int]]:
    if not isinstance(reply.get("found"), bool):
        raise ValueError('"found" must be true or false')
    return _one_line(reply.get("answer")) if reply["found"] else "", _whole_numbers(reply.get("passages"))


def _read_review(reply: Json) -> tuple[list[str], str, float]:
    gaps, score = reply.get("gaps"), reply.get("completeness")
    if not isinstance(gaps, list):
        raise ValueError('"gaps" must be a list of questions')
    if isinstance(score, bool) or not isinstance(score, int | float) or not 0 <= score <= 10:
        raise ValueError('"completeness" must be a number from 0 to 10')
    questions = list(dict.fromkeys(filter(None, map(_one_line, gaps))))
    return questions[:MOST_NEW_STEPS], _one_line(reply.get("reason")), float(score)


def _one_line(value: object) -> str:
    return " ".join(value.split())[:LONGEST_QUESTION] if isinstance(value, str) else ""


def _whole_numbers(value: object) -> list[int]:
    numbers = (str(item).lstrip("#") for item in (value if isinstance(value, list) else []))
    return [int(number) for number in numbers if number.isdecimal()]
