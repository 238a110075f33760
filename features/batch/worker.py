"""What runs on a worker, be it a thread, a process or another machine. All that travels can be pickled."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Protocol, TypeVar

from core.events import Event, result_of
from core.result import Result
from core.settings import Settings
from features.batch.budget_pool import Share
from features.batch.rows import Row
from features.factory import build_library, build_loop, build_models
from utils.budget import Budget
from utils.call_log import Call, CallLog
from utils.errors import BudgetError, SelfImproveError
from utils.providers.base import UnusableReplyError
from utils.text.word_cache import trim_word_caches

T = TypeVar("T")
Outcome = dict[str, Any]  # plain JSON values, for the journal


class WorkerContext:
    """What is costly to set up: the search index, the connections and the loop. A worker has one."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.library = build_library(settings)
        self.models = build_models(settings)
        self.loop = build_loop(settings, self.library, self.models)
        self._built: dict[object, Any] = {}
        self._lock = threading.RLock()

    def once(self, build: Callable[..., T], *arguments: object) -> T:
        """`build(self, *arguments)`, made on first use and kept for this worker's other rows."""
        with self._lock:
            if (build, arguments) not in self._built:
                self._built[build, arguments] = build(self, *arguments)
            built: T = self._built[build, arguments]
            return built


class Work(Protocol):
    """What a job does with a row. A NamedTuple suits: it can be pickled, and its fields identify it."""

    def inputs(self, row: Row) -> object:
        """All of the row that bears on its outcome."""

    def run(self, row: Row, bench: WorkerContext, call_log: CallLog) -> Outcome: ...


class Order(NamedTuple):
    job: str  # one run of one job
    settings: Settings
    work: Work
    row: Row
    share: Share
    remembered: list[Call]
    on_call: Callable[[Call], object] | None  # only for a worker in the parent's own process


class Delivery(NamedTuple):
    outcome: Outcome | None
    error: SelfImproveError | None
    new_calls: list[Call]
    calls_spent: int
    dollars_spent: float


def carry_out(order: Order) -> Delivery:
    budget = Budget(*order.share)
    # Built offline, a call log also keeps a last call that failed. That one was paid for like the rest.
    call_log = CallLog(budget, remembered=order.remembered, on_call=order.on_call, offline=True)
    call_log.offline = False
    outcome, error = None, None
    try:
        outcome = order.work.run(order.row, worker_context(order.job, order.settings), call_log)
    except SelfImproveError as failure:
        error = type(failure)(failure.cause, failure.remedy)  # without the run, which cannot be pickled
    except MemoryError:
        error = SelfImproveError("The computer ran out of memory.", "Try fewer --workers.")
    except Exception as failure:
        error = SelfImproveError(f"The row failed with {type(failure).__name__}: {failure}.")
    trim_word_caches()
    new_calls = [call for call in call_log.calls if not call.replayed]
    return Delivery(outcome, error, new_calls, budget.calls, budget.cost)


MOST_CONTEXTS = 4  # for jobs that share a worker
_contexts: dict[str, WorkerContext] = {}
_building = threading.Lock()


def worker_context(job: str, settings: Settings) -> WorkerContext:
    with _building:
        if job not in _contexts:
            _contexts[job] = WorkerContext(settings)
            if len(_contexts) > MOST_CONTEXTS:
                del _contexts[next(iter(_contexts))]
        return _contexts[job]


def finish(events: Iterable[Event]) -> Result:
    """Run a loop to its end. After an unusable reply its best draft stands; out of budget, nothing does."""
    try:
        result = result_of(events)
    except UnusableReplyError as error:
        result = error.result
    if result.stop_reason == "budget":
        raise BudgetError(result.stop_detail)
    return result
