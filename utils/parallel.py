"""Do several slow things at once, such as model calls."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextvars import copy_context
from typing import Any, TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

WAKE_SECONDS = 0.2  # Windows delivers Ctrl-C only between waits


class DaemonThreads(Executor):
    """A thread for each task, with the caller's context variables. None keeps Ctrl-C waiting."""

    def submit(self, function: Callable[..., Outcome], /, *arguments: Any, **named: Any) -> Future[Outcome]:
        future: Future[Outcome] = Future()

        def work() -> None:
            try:
                future.set_result(function(*arguments, **named))
            except BaseException as error:
                future.set_exception(error)

        future.set_running_or_notify_cancel()
        threading.Thread(target=copy_context().run, args=[work], daemon=True).start()
        return future


def first_done(futures: Collection[Future[Outcome]]) -> set[Future[Outcome]]:
    while not (done := wait(futures, WAKE_SECONDS, FIRST_COMPLETED).done):
        pass
    return done


def in_parallel(function: Callable[[Item], Outcome], items: Sequence[Item]) -> list[Outcome]:
    """The outcomes in the order of the items. One item needs no thread.

    An error waits for the other items, whose calls are paid for. Ctrl-C waits for nothing.
    """
    if len(items) <= 1:
        return [function(item) for item in items]
    futures = [DaemonThreads().submit(function, item) for item in items]
    for future in futures:
        first_done([future])
    return [future.result() for future in futures]
