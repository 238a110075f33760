"""What might help, given how the practice rows were answered. A trial decides whether it does."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from agents.model_strategy import inert, tagged
from agents.task import Task
from features.batch.fingerprint import digest
from features.batch.rows import Row
from features.batch.worker import Outcome, WorkerContext
from features.compare.judges import gold_answers
from features.factory import build_model, build_profile, build_prompts
from features.learning.practice import Answer, Practice, rule_critic
from features.lessons.examples import as_advice
from features.lessons.generator import can_be_mended
from features.lessons.grouping import advice_on_a_rule
from features.lessons.lesson import GENERATOR, Lesson
from features.lessons.page import one_line
from utils.call_log import CallLog
from utils.providers.base import Json, UnusableReplyError
from utils.providers.model import Model
from utils.providers.schema_parts import object_of, text_of

FAILURES_SHOWN = 3
LONGEST_EXAMPLE = 2000
LONGEST_ADVICE = 200
LONGEST_FAILURE = 3000


class Proposal(NamedTuple):
    lessons: tuple[Lesson, ...] = ()
    drawn_from: tuple[Row, ...] = ()


def propose(practice: Practice, answers: Sequence[Answer], round: int, known: set[str]) -> Proposal:
    """A model is offered examples and advice by turns. Rules can read neither, but can apply a fix."""
    failures = [answer for answer in answers if answer.score < 1]
    if practice.settings.mode_of(GENERATOR) == "rule":
        return _fix(practice.bench, failures, known)
    if round % 2 == 0 and (examples := _examples(answers, known)).lessons:
        return examples
    return _advice(practice, failures, round)


def _examples(answers: Sequence[Answer], known: set[str]) -> Proposal:
    """A row that the model got right, then one that it got wrong. One alone would be copied as the answer."""
    usable = []
    for row, text, score, _ in sorted(answers, key=lambda answer: answer.score):
        right = next(iter(gold_answers(row)), text if score == 1 else "").strip()
        lesson = _lesson(example_id(row), as_advice(row.prompt, right))
        if right and len(lesson.advice) <= LONGEST_EXAMPLE and lesson.id not in known:
            usable.append((lesson, row, right.casefold()))
    if not usable:
        return Proposal()
    hardest = usable[0]
    pair = [*[other for other in usable if other[2] != hardest[2]][-1:], hardest]
    return Proposal(tuple(lesson for lesson, _, _ in pair), tuple(row for _, row, _ in pair))


def example_id(row: Row) -> str:
    return f"{GENERATOR}/example-{digest(row.prompt)[:8]}"


def _advice(practice: Practice, failures: Sequence[Answer], round: int) -> Proposal:
    shown = sorted(failures, key=lambda answer: digest(round, answer.row.prompt))[:FAILURES_SHOWN]
    request = Row(shown[0].row.line, {}, "\n\n".join(map(_described, shown)))
    advice = one_line(practice.do(_Reflect(round), [request])[0]["advice"])
    lesson = _lesson(f"{GENERATOR}/advice-{digest(advice.lower())[:8]}", advice)
    return Proposal((lesson,) if advice else (), tuple(answer.row for answer in shown))


def _described(failure: Answer) -> str:
    request, answer = (inert(text[:LONGEST_FAILURE]) for text in (failure.row.prompt, failure.text))
    right = " or ".join(gold_answers(failure.row))
    verdict = f"Right answer: {right}" if right else f"The judge gave it {failure.score:.0%}."
    return "\n".join(
        [tagged("request", request), tagged("answer", answer or "(too long, or empty)"), verdict]
    )


class _Reflect(NamedTuple):
    round: int

    def inputs(self, row: Row) -> object:
        return row.prompt

    def run(self, row: Row, bench: WorkerContext, call_log: CallLog) -> Outcome:
        prompts = build_prompts(bench.settings, build_profile(bench.settings))
        prompt = prompts.render("lessons_reflect", failures=row.prompt)
        schema, advice = object_of(advice=text_of(LONGEST_ADVICE)), ""
        with suppress(UnusableReplyError):
            model = bench.once(_reflecting_model)
            advice = model.ask_json(call_log, f"reflector {self.round}", "", prompt, schema, _read_advice)
        is_an_echo = " ".join(advice.split()) in " ".join(
            prompt.split()
        )  # a weak model copies its instructions
        return {
            "advice": "" if is_an_echo else advice,
            "calls": sum(call.answered for call in call_log.calls),
        }


def _reflecting_model(bench: WorkerContext) -> Model:
    """The critic's model, if it has one. --max-tokens is for the answers, and would cut advice short."""
    settings = bench.settings
    name = settings.critic if settings.mode_of("critic") == "api" else settings.generator
    return build_model(settings._replace(max_tokens=None), name)


def _read_advice(reply: Json) -> str:
    if not isinstance(advice := reply.get("advice"), str):
        raise ValueError('"advice" must be a sentence')
    return advice


def _fix(bench: WorkerContext, failures: Sequence[Answer], known: set[str]) -> Proposal:
    """For the rule that the wrong answers break most often."""
    broken: dict[str, list[tuple[Row, str]]] = {}
    for rule, row, message in _findings(bench, failures):
        if can_be_mended(rule) and f"{GENERATOR}/{rule}" not in known:
            broken.setdefault(rule, []).append((row, message))
    if not broken:
        return Proposal()
    rule = max(broken, key=lambda rule: len(broken[rule]))
    advice = one_line(advice_on_a_rule(rule, Counter(message for _, message in broken[rule])))
    return Proposal((_lesson(f"{GENERATOR}/{rule}", advice),), (broken[rule][0][0],))


def _findings(bench: WorkerContext, failures: Sequence[Answer]) -> Iterator[tuple[str, Row, str]]:
    critic = bench.once(rule_critic)
    for row, text, _, _ in failures:
        for finding in critic.review(text, Task(row.prompt, critic.checks_for(row.prompt))).findings:
            yield finding.rule, row, finding.message


def _lesson(id: str, advice: str) -> Lesson:
    return Lesson(id, GENERATOR, advice, distilled=advice)
