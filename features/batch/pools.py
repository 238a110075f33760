"""The workers of a job that was given no executor: threads to wait for a server, processes to compute."""

from __future__ import annotations

import gc
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager

from utils.parallel import DaemonThreads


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
