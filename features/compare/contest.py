"""One row of an experiment: every arm answers it, and then a judge scores the answers blind."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import Any, NamedTuple

from features.batch.fingerprint import digest
from features.batch.refine import cost_of
from features.batch.rows import Row
from features.batch.worker import Outcome, WorkerContext
from features.compare.arms import ArmAnswer, Experiment, Turn
from features.compare.judges import Hearing, Judge, Mark, by_own_critic
from utils.call_log import Call, CallLog


class Effort(NamedTuple):
    calls: Sequence[Call] = ()
    seconds: float = 0.0

    def as_json(self) -> dict[str, Any]:
        return {
            "calls": len(self.calls),
            "tokens": sum(call.input_tokens + call.output_tokens for call in self.calls),
            "cost": cost_of(self.calls),
            "seconds": round(self.seconds, 4),
        }


class Meter:
    """Measures what is spent from now on. A remembered call counts with the time that it first took."""

    def __init__(self, call_log: CallLog) -> None:
        self._call_log, self._calls_before, self._started = call_log, len(call_log.calls), time.perf_counter()

    def read(self, on_top_of: Effort | None = None) -> Effort:
        before = on_top_of or Effort()
        calls = [call for call in self._call_log.calls[self._calls_before :] if call.answered]
        seconds = time.perf_counter() - self._started + sum(call.seconds for call in calls if call.replayed)
        return Effort([*before.calls, *calls], before.seconds + seconds)


class Contest(NamedTuple):
    experiment: Experiment
    judges: tuple[Judge, ...]

    def inputs(self, row: Row) -> object:
        return row.cells  # a judge or an arm may read any of them

    def run(self, row: Row, bench: WorkerContext, call_log: CallLog) -> Outcome:
        answers: dict[str, ArmAnswer] = {}
        efforts: dict[str, Effort] = {}
        for arm in self.experiment.arms:
            meter, calls = Meter(call_log), {name: len(effort.calls) for name, effort in efforts.items()}
            answers[arm.name] = arm.answer(Turn(row, bench, call_log, answers, calls))
            efforts[arm.name] = meter.read(on_top_of=efforts.get(arm.starts_from))

        texts = sorted({answer.text for answer in answers.values() if answer.text.strip()}, key=digest)
        meter, hearing = Meter(call_log), Hearing(row, texts, bench, call_log)
        ruling = next(filter(None, (judge(hearing) for judge in (*self.judges, by_own_critic))))
        marks = dict(zip(texts, ruling.marks, strict=True))
        return {
            "judge": ruling.judge,
            "first_draft": next((a.first_draft for a in answers.values() if a.first_draft), None),
            "judging": meter.read().as_json(),
            "arms": {
                name: _entry(answer, marks.get(answer.text, Mark(0.0)), efforts[name])
                for name, answer in answers.items()
            },
        }


def _entry(answer: ArmAnswer, mark: Mark, effort: Effort) -> dict[str, Any]:
    figures = dict(answer.figures + mark.figures)
    return {"text": answer.text, "score": mark.score, "figures": figures, "error": answer.error} | (
        effort.as_json()
    )
