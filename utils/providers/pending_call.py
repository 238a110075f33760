"""One call in flight: its text is shown as it arrives, and it ends when the run's time does."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Sequence
from queue import Empty, SimpleQueue

from utils.async_bridge import awaited, stop_if_cancelled
from utils.budget import Budget
from utils.call_log import CallLog
from utils.errors import ProviderError, SelfImproveError
from utils.parallel import WAKE_SECONDS, DaemonThreads
from utils.providers.base import ModelRequest, OnText, Provider, Reply, UnusableReplyError
from utils.providers.replies import StreamFilter, answer_in

MAX_REPLY_CHARACTERS = 2_000_000
LONGEST_CALL_SECONDS = 86_400


class PendingCall:
    def __init__(self, call_log: CallLog, role: str, request: ModelRequest, secrets: Sequence[str]) -> None:
        self.role = role
        self.request = request
        if call_log.budget.timeout is not None:
            self.request = request._replace(timeout=min(call_log.budget.seconds_left(), LONGEST_CALL_SECONDS))
        self._call_log = call_log
        self._filter = StreamFilter(secrets)
        self._chunks: list[str] = []
        self._length = 0
        self._showing = False
        self._started = time.perf_counter()

    @property
    def received(self) -> str:
        return "".join(self._chunks)

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    def run(self, provider: Provider) -> Reply:
        try:
            reply = self._complete(provider)
        except Exception as error:
            if self._showing:
                raise  # the display failed, which is no fault of the provider
            self._call_log.budget.check_time()
            if isinstance(error, SelfImproveError):
                raise
            raise ProviderError(f"The provider failed with {type(error).__name__}: {error}") from None
        if not self._chunks:
            self._receive(reply.text, answer_in(reply.text, self.request.prompt))
        self._show(self._filter.flush())
        return reply

    def _complete(self, provider: Provider) -> Reply:
        def complete(on_text: OnText) -> Reply:
            reply: object = awaited(provider.complete(self.request, on_text))
            if isinstance(reply, str):
                return Reply(reply)
            if not isinstance(reply, Reply):
                raise TypeError(f"complete must return a Reply or a str, not {type(reply).__name__}.")
            return reply

        if self._call_log.budget.timeout is None:
            return complete(self._receive)
        return _within_time(self._call_log.budget, complete, self._receive)

    def _receive(self, chunk: str, shown: str | None = None) -> None:
        stop_if_cancelled()
        self._length += len(chunk)
        if self._length > MAX_REPLY_CHARACTERS:
            raise UnusableReplyError(f"The reply ran past {MAX_REPLY_CHARACTERS:,} characters.")
        self._chunks.append(chunk)
        self._show(self._filter.feed(chunk if shown is None else shown))

    def _show(self, text: str) -> None:
        if self.request.schema is None:
            self._showing = True
            self._call_log.show(self.role, text)
            self._showing = False


def _within_time(budget: Budget, complete: Callable[[OnText], Reply], on_text: OnText) -> Reply:
    """Run `complete` on a thread that can be left behind, since a socket can trickle for ever."""
    news: SimpleQueue[str | None] = SimpleQueue()
    abandoned = threading.Event()

    def pass_on(chunk: str) -> None:
        if abandoned.is_set():
            raise ProviderError("Nobody is waiting for this reply any more.")
        news.put(chunk)

    reply = DaemonThreads().submit(complete, pass_on)
    reply.add_done_callback(lambda _: news.put(None))
    try:
        while (chunk := _next_in_time(news, budget)) is not None:
            on_text(chunk)
    finally:
        abandoned.set()
    return reply.result()


def _next_in_time(news: SimpleQueue[str | None], budget: Budget) -> str | None:
    while True:
        budget.check_time()
        try:
            return news.get(timeout=min(budget.seconds_left(), WAKE_SECONDS))
        except Empty:
            continue
