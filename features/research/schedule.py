"""Run each step as soon as the steps that it needs are answered."""

from __future__ import annotations

import threading
import time
from queue import Empty, SimpleQueue
from typing import Protocol

from features.research.plan import Step
from features.research.state import ResearchState, StepAnswer

WAKE_SECONDS = 0.2  # Windows delivers Ctrl-C only between waits


class Worker(Protocol):
    def answer(self, step: Step, state: ResearchState) -> StepAnswer: ...


def answer_open_steps(state: ResearchState, worker: Worker) -> None:
    """After an error no step starts, but those under way are paid for and get to finish."""
    waiting = [step for step in state.steps if step.number not in state.answers]
    finished: SimpleQueue[tuple[Step, StepAnswer | BaseException]] = SimpleQueue()
    running, errors = 0, list[BaseException]()

    def work(step: Step) -> None:
        started = time.monotonic()
        try:
            state.task.call_log.budget.check_time()
            answer = worker.answer(step, state)
            finished.put((step, answer._replace(seconds=round(time.monotonic() - started, 3))))
        except BaseException as error:
            finished.put((step, error))

    while running or (waiting and not errors):
        for step in [] if errors else [s for s in waiting if state.answers.keys() >= set(s.needs)]:
            waiting.remove(step)
            state.begin(step)
            threading.Thread(target=work, args=(step,), daemon=True).start()
            running += 1
        try:
            step, outcome = finished.get(timeout=WAKE_SECONDS)
        except Empty:
            continue
        running -= 1
        state.end(step, outcome if isinstance(outcome, StepAnswer) else None)
        errors += [] if isinstance(outcome, StepAnswer) else [outcome]
    if errors:
        raise errors[0]
