"""Answer rows with a given set of lessons, in steps that share one journal, budget and progress bar."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from agents.critic_agent import CriticAgent
from core.settings import Settings
from features.batch.fingerprint import digest
from features.batch.job import Job, Problem, Tally
from features.batch.rows import Row, Sheet
from features.batch.worker import Outcome, Work, WorkerContext
from features.compare.arms import Arm, ArmAnswer, Experiment, Turn, task_of
from features.compare.contest import Contest
from features.compare.judges import Hearing, Judge
from features.factory import build_critic
from features.lessons.generator import LearningGenerator
from features.lessons.lesson import Lesson
from utils.call_log import CallLog
from utils.errors import InputError
from utils.parallel import DaemonThreads
from utils.providers.base import UnusableReplyError

ARM = "with lessons"
FEWEST_ROWS = 4  # on each side of the split


class Answer(NamedTuple):
    row: Row
    text: str
    score: float  # from 0 to 1
    outcome: Outcome  # as `Contest` gives it


class _Step(NamedTuple):
    """The journal tells the steps of a job apart by their work."""

    work: Work

    def inputs(self, row: Row) -> object:
        return self.work, self.work.inputs(row)

    def run(self, row: Row, bench: WorkerContext, call_log: CallLog) -> Outcome:
        return self.work.run(row, bench, call_log)


class _SomeRows(Sheet):
    def __init__(self, sheet: Sheet, rows: Sequence[Row]) -> None:
        vars(self).update(vars(sheet))
        self._rows, self.size = rows, len(rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)


class Practice(Job):
    def __init__(
        self,
        sheet: Sheet,
        settings: Settings,
        judges: Sequence[Judge],
        workers: int,
        restart: bool,
        on_progress: Callable[[Tally], object] | None,
    ) -> None:
        self.judges, self.workers, self._on_progress = tuple(judges), workers, on_progress
        self.calls_spent = 0  # by every step, in this run or an earlier one
        self.own_drafts = 0  # rows that bring their first draft, which no lesson can change
        self._answers: dict[tuple[Lesson, ...], dict[int, Answer]] = {}
        super().__init__("learn", sheet, settings._replace(lessons=False), self._contest(()), restart)

    def split(self) -> tuple[list[Row], list[Row]]:
        """The rows to practise on and those to test on. A prompt stays on its side as the file grows."""
        rows: dict[str, Row] = {}
        for row in self.sheet:
            if row.draft is not None:
                self.own_drafts += 1
            elif problem := row.problem or self._problem_with(row):
                self.tally.problems.append(Problem(row.line, InputError(problem)))
            else:
                rows.setdefault(digest(" ".join(row.prompt.lower().split())), row)
        sides: tuple[list[Row], list[Row]] = [], []
        for key, row in sorted(rows.items()):
            named = row.text("split").lower()
            sides[named == "test" if named else int(key, 16) % 2].append(row)
        if min(map(len, sides)) < FEWEST_ROWS:
            first = "".join(f" Line {line}: {error}" for line, error in self.tally.problems[:1])
            raise InputError(
                f"{self.sheet.path} gives {len(sides[0])} rows to practise on and {len(sides[1])} "
                f"to test on, and each side needs {FEWEST_ROWS}.{first}",
                "Give 40 or more different prompts, with an answers or check column, or --judge MODEL.",
            )
        return sides

    def answers(self, lessons: Sequence[Lesson], rows: Sequence[Row]) -> list[Answer]:
        known = self._answers.setdefault(tuple(lessons), {})
        new = [row for row in rows if row.line not in known]
        for row, outcome in zip(new, self.do(self._contest(lessons), new), strict=True):
            arm = outcome["arms"][ARM]
            known[row.line] = Answer(row, arm["text"], arm["score"], outcome)
        return [known[row.line] for row in rows]

    def do(self, work: Work, rows: Sequence[Row]) -> list[Outcome]:
        """A step is whole or it raises, as a lesson must not be judged on the rows that happened to work."""
        self.sheet, self.work = _SomeRows(self.sheet, rows), _Step(work)
        known = len(self.tally.problems)
        self.run(self.workers, DaemonThreads(), self._on_progress, uses_a_model=True)
        for line, error in self.tally.problems[known:]:
            del self.tally.problems[known:]
            raise type(error)(f"Line {line}: {error.cause}", error.remedy)
        if self.tally.stopped_by:
            raise self.tally.stopped_by
        outcomes = [outcome or {} for _, outcome in self.outcomes()]
        self.calls_spent += sum(map(_calls_of, outcomes))
        return outcomes

    def expect(self, answers: int) -> None:
        """The progress bar counts down from the most that is left to do."""
        self.tally.rows = self.tally.done + len(self.tally.problems) + answers

    def _contest(self, lessons: Sequence[Lesson]) -> Contest:
        arm = Arm(ARM, partial(_first_draft, tuple(lessons)))
        return Contest(Experiment("learn", "", (arm,), ARM), self.judges)

    def _problem_with(self, row: Row) -> str:
        try:
            has_a_judge = any(judge(Hearing(row, (), self.bench, CallLog())) for judge in self.judges)
        except InputError as error:
            return error.cause
        return "" if has_a_judge else "This row has no judge."


def _first_draft(lessons: tuple[Lesson, ...], turn: Turn) -> ArmAnswer:
    bench = turn.bench
    generator = LearningGenerator(
        bench.loop.generator, bench.once(rule_critic), bench.settings.max_lessons, lessons
    )
    try:
        return ArmAnswer(generator.draft(task_of(turn)))
    except UnusableReplyError as error:
        return ArmAnswer(None, error=str(error))


def rule_critic(bench: WorkerContext) -> CriticAgent:
    return build_critic(bench.settings._replace(critic="rule"))


def _calls_of(outcome: Outcome) -> int:
    efforts = [outcome["judging"], *outcome["arms"].values()] if "arms" in outcome else [outcome]
    return sum(effort["calls"] for effort in efforts)
