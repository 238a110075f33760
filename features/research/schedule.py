"""Run each step as soon as the steps that it needs are answered."""

from __future__ import annotations

import time
from concurrent.futures import Future
from typing import Protocol

from features.research.plan import Step
from features.research.state import ResearchState, StepAnswer
from utils.parallel import DaemonThreads, first_done


class Worker(Protocol):
    def answer(self, step: Step, state: ResearchState) -> StepAnswer: ...


def answer_open_steps(state: ResearchState, worker: Worker) -> None:
    """After an error no step starts, but those under way are paid for and get to finish."""
    waiting = [step for step in state.steps if step.number not in state.answers]
    running: dict[Future[StepAnswer], Step] = {}
    errors: list[BaseException] = []

    def work(step: Step) -> StepAnswer:
        started = time.monotonic()
        state.task.call_log.budget.check_time()
        return worker.answer(step, state)._replace(seconds=round(time.monotonic() - started, 3))

    while running or (waiting and not errors):
        for step in [] if errors else [s for s in waiting if state.answers.keys() >= set(s.needs)]:
            waiting.remove(step)
            state.begin(step)
            running[DaemonThreads().submit(work, step)] = step
        for future in first_done(running):
            error = future.exception()
            state.end(running.pop(future), None if error else future.result())
            errors += [error] if error else []
    if errors:
        raise errors[0]
