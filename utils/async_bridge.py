"""Between asyncio and the loop, which is plain blocking code: each can wait for the other.

asyncio is slow to import, so it is imported only when it is used.
"""

from __future__ import annotations

import os
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from utils.errors import InputError
from utils.parallel import WAKE_SECONDS, DaemonThreads

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

T = TypeVar("T")


class Cancelled(BaseException):
    """Ends a run whose task was cancelled. Like Ctrl-C, it passes every `except Exception`."""


class _Caller(NamedTuple):
    """The asyncio task that awaits this thread's work."""

    event_loop: AbstractEventLoop
    gone: Future[None]


_caller: ContextVar[_Caller | None] = ContextVar("caller", default=None)
_starting = threading.Lock()


async def in_thread(function: Callable[[], T]) -> T:
    """Cancelling returns at once, and the thread ends at its next `stop_if_cancelled`."""
    import asyncio

    caller = _Caller(asyncio.get_running_loop(), Future())

    def work() -> T:
        _caller.set(caller)
        return function()

    try:
        return await asyncio.wrap_future(DaemonThreads().submit(work))
    finally:
        caller.gone.set_result(None)


async def each_in_thread(items: Iterator[T]) -> AsyncIterator[T]:
    """No work is done on an item before it is asked for."""
    while (item := await in_thread(lambda: next(items, None))) is not None:
        yield item


def stop_if_cancelled() -> None:
    if (caller := _caller.get()) and caller.gone.done():
        raise Cancelled


def awaited(value: T | Awaitable[T]) -> T:
    """What an async function returned, once it is there. Any other value is passed on."""
    if not isinstance(value, Awaitable):
        return value
    import asyncio

    async def outcome() -> T:
        _caller.set(None)  # on an event loop, cancelling is asyncio's job
        return await value

    caller = _caller.get() or _Caller(_spare_event_loop(), Future())
    with suppress(RuntimeError):  # this thread runs no event loop
        if asyncio.get_running_loop() is caller.event_loop:
            raise InputError("An async model or check cannot wait for run().", "Use await arun().")
    future = asyncio.run_coroutine_threadsafe(outcome(), caller.event_loop)
    caller.gone.add_done_callback(lambda _: future.cancel())
    try:
        while not future.done():
            wait([future], WAKE_SECONDS)
    finally:
        future.cancel()  # after Ctrl-C
    stop_if_cancelled()
    return future.result()


def _spare_event_loop() -> AbstractEventLoop:
    """For a caller without one. It is always the same, since an async client keeps to its first."""
    with _starting:
        return _event_loop_of(os.getpid())


@cache
def _event_loop_of(process: int) -> AbstractEventLoop:
    import asyncio

    event_loop = asyncio.new_event_loop()
    DaemonThreads().submit(event_loop.run_forever)
    return event_loop
