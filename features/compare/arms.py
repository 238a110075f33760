"""An experiment is data: arms, each a name and a way to answer a row. refinement.py is an example."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from agents.draft import Draft
from agents.task import Task
from core.events import Started
from core.result import Result
from features.batch.refine import first_draft_of
from features.batch.rows import Row
from features.batch.worker import Outcome, WorkerContext
from utils.call_log import CallLog

FIRST_SCORE, FINAL_SCORE, ROUNDS = "first score", "final score", "rounds"


class ArmAnswer(NamedTuple):
    draft: Draft | None  # None if the arm has nothing usable, which every judge scores 0
    figures: tuple[tuple[str, float], ...] = ()  # the report pairs those that two arms both give
    error: str = ""
    first_draft: Outcome | None = None  # of a run of the loop, for the journal alone

    @property
    def text(self) -> str:
        return self.draft.text if self.draft else ""


class Turn(NamedTuple):
    """What an arm has to work with. Its model calls must go through `call_log`, which counts them."""

    row: Row
    bench: WorkerContext  # .settings, .loop, .library, .models, and .once(build) for anything else
    call_log: CallLog
    answers: Mapping[str, ArmAnswer]  # of the arms before this one
    calls: Mapping[str, int]  # likewise


class Arm(NamedTuple):
    """`answer` must be picklable: a top-level function, or a `functools.partial` of one with plain values.

    Those values are part of the job's fingerprint, so put in them whatever should make rows run again.
    """

    name: str
    answer: Callable[[Turn], ArmAnswer]
    starts_from: str = ""  # an earlier arm whose answer this one builds on, and whose cost it bears


class Experiment(NamedTuple):
    name: str  # in the name of the journal
    question: str
    arms: tuple[Arm, ...]  # run in this order
    tested: str  # the arm that is compared with each of the others


def task_of(turn: Turn, first: Draft | None = None) -> Task:
    """The task as the loop sets it, with the same checks and sources."""
    started = next(turn.bench.loop.stream(turn.row.prompt, first, ledger=turn.call_log))
    assert isinstance(started, Started)
    return started.result.task


def answer_of(result: Result) -> ArmAnswer:
    """From a finished run. `features.batch.worker.finish` turns a stream of events into one."""
    if not result.attempts:
        return ArmAnswer(result.final_draft, error=result.stop_detail)
    figures = (
        (FIRST_SCORE, result.attempts[0].critique.overall_score),
        (FINAL_SCORE, result.best.critique.overall_score),
        (ROUNDS, result.rounds),
    )
    return ArmAnswer(result.final_draft, figures, result.stop_detail, first_draft_of(result))
