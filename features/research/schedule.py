"""Run each step as soon as the steps that it needs are answered."""

from __future__ import annotations

import threading
import time
from queue import Empty, SimpleQueue
from typing import Protocol

from features.research.plan import Step
from features.research.state import Answer, Inquiry

WAKE_SECONDS = 0.2  # Windows delivers Ctrl-C only between waits


class Worker(Protocol):
    def answer(self, step: Step, inquiry: Inquiry) -> Answer: ...


def answer_open_steps(inquiry: Inquiry, worker: Worker) -> None:
    """After an error no step starts, but those under way are paid for and get to finish."""
    waiting = [step for step in inquiry.steps if step.number not in inquiry.answers]
    finished: SimpleQueue[tuple[Step, Answer | BaseException]] = SimpleQueue()
    running, errors = 0, list[BaseException]()

    def work(step: Step) -> None:
        started = time.monotonic()
        try:
            inquiry.task.ledger.budget.check_time()
            answer = worker.answer(step, inquiry)
            finished.put((step, answer._replace(seconds=round(time.monotonic() - started, 3))))
        except BaseException as error:
            finished.put((step, error))

    while running or (waiting and not errors):
        for step in [] if errors else [s for s in waiting if inquiry.answers.keys() >= set(s.needs)]:
            waiting.remove(step)
            inquiry.begin(step)
            threading.Thread(target=work, args=(step,), daemon=True).start()
            running += 1
        try:
            step, outcome = finished.get(timeout=WAKE_SECONDS)
        except Empty:
            continue
        running -= 1
        inquiry.end(step, outcome if isinstance(outcome, Answer) else None)
        errors += [] if isinstance(outcome, Answer) else [outcome]
    if errors:
        raise errors[0]
