"""The workers of a job that was given no executor: threads to wait for a server, processes to compute."""

from __future__ import annotations

import gc
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")


class DaemonThreads(Executor):
    """A thread for each task. Unlike a pool's threads, these do not keep Ctrl-C waiting."""

    def submit(self, function: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        future: Future[T] = Future()

        def work() -> None:
            try:
                future.set_result(function(*arguments, **named))
            except BaseException as error:
                future.set_exception(error)

        future.set_running_or_notify_cancel()
        threading.Thread(target=work, daemon=True).start()
        return future


@contextmanager
def own_pool(workers: int, waits: bool) -> Iterator[Executor]:
    if waits or workers == 1:
        yield DaemonThreads()
        return
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    pool = ProcessPoolExecutor(workers, get_context("spawn"), _follow_parent, (gc.get_threshold()[0],))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent(gc_threshold: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends when the parent does, even by SIGKILL."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(gc_threshold)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
