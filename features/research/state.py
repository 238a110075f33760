"""What the research agents share for one question: the plan, what each step found, and the drafts."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from agents.draft import Draft
from agents.task import Task
from features.research.plan import Step
from utils.search.note import Passage
from utils.search.searcher import Searcher
from utils.text.words import words

FORMAT_VERSION = 1

Chain = tuple[Passage, ...]  # each passage leads to the next


class StepAnswer(NamedTuple):
    """What one step found."""

    text: str = ""  # empty if it found nothing
    chains: tuple[Chain, ...] = ()  # the evidence for it, then any runners-up
    queries: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()
    seconds: float = 0.0

    @property
    def evidence(self) -> Chain:
        return self.chains[0] if self.chains else ()


class ResearchState:
    """Every change lands in the task's details, and so in the history. One thread makes the changes."""

    def __init__(
        self, searcher: Searcher, on_change: Callable[[dict[str, Any]], object] | None = None
    ) -> None:
        self.searcher = searcher
        self.task: Task
        self.question = ""  # the prompt, less its demands on the answer's form
        self.steps: list[Step] = []
        self.answers: dict[int, StepAnswer] = {}
        self.drafts: dict[str, Draft] = {}  # by their text
        self.gaps: dict[str, list[Step]] = {}  # what the critic wants asked, by the text of the draft
        self._rounds: dict[int, int] = {}
        self._running: set[int] = set()
        self._repairs: list[str] = []
        self._on_change = on_change

    def take_up(self, task: Task) -> None:
        self.task, self.question = task, task.request.question

    @property
    def last_steps(self) -> list[Step]:
        """Those that no hop has carried further."""
        followed = {step.needs[0] for step in self.steps if step.is_hop and step.number in self.answers}
        return [step for step in self.steps if step.number not in followed]

    @property
    def errors(self) -> list[str]:
        answers = (self.answers[number] for number in sorted(self.answers))
        return list(dict.fromkeys(error for answer in answers for error in answer.errors))

    @property
    def latest_round(self) -> int:
        return max(self._rounds.values(), default=0)

    def was_planned(self, step: Step) -> bool:
        """Whether it asks something from the first plan."""
        return any(other.question == step.question for other in self.steps if not self._rounds[other.number])

    def has_asked(self, gap: Step) -> bool:
        return any((words(s.question), s.needs) == (words(gap.question), gap.needs) for s in self.steps)

    def add(self, steps: Iterable[Step], repairs: Iterable[str] = (), this_round: int = 0) -> None:
        for step in steps:
            self.steps.append(step._replace(number=len(self.steps) + 1))
            self._rounds[len(self.steps)] = this_round
        self._repairs += repairs
        self._publish()

    def begin(self, step: Step) -> None:
        self._running.add(step.number)
        self._publish()

    def end(self, step: Step, answer: StepAnswer | None) -> None:
        """With no answer, the step goes back to waiting."""
        self._running.discard(step.number)
        if answer:
            self.answers[step.number] = answer
        self._publish()

    def _publish(self) -> None:
        """A new dict each time, since another thread may be saving the old one."""
        answers = (self.answers[number] for number in sorted(self.answers))
        passages = list(dict.fromkeys(passage for answer in answers for passage in answer.evidence))
        record = self.task.details["research"] = {
            "format_version": FORMAT_VERSION,
            "plan": [self._entry(step, passages) for step in self.steps],
            "repairs": list(self._repairs),
            "evidence": [passage._asdict() for passage in passages],
        }
        if self._on_change:
            self._on_change(record)

    def _entry(self, step: Step, passages: list[Passage]) -> dict[str, Any]:
        answer = self.answers.get(step.number, StepAnswer())
        return {
            "number": step.number,
            "question": step.label,
            "needs": list(step.needs),
            "round": self._rounds[step.number],
            "status": self._status(step),
            "answer": answer.text,
            "queries": list(answer.queries),
            "evidence": [passages.index(passage) for passage in answer.evidence],
            "errors": list(answer.errors),
            "seconds": answer.seconds,
        }

    def _status(self, step: Step) -> str:
        if answer := self.answers.get(step.number):
            return "found" if answer.text else "failed" if answer.errors else "not found"
        return "running" if step.number in self._running else "waiting"
