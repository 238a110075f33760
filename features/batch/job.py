"""Hand out the rows that the journal does not have yet, and write down what comes back."""

from __future__ import annotations

import os
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ThreadPoolExecutor, wait
from contextlib import nullcontext, suppress
from functools import partial
from typing import NamedTuple, TypeVar

from core.settings import Settings
from features.batch.budget_pool import BudgetPool, Share
from features.batch.fingerprint import digest, of_models, of_settings
from features.batch.journal import Journal
from features.batch.output import journal_path
from features.batch.pools import own_pool
from features.batch.rows import Row, Sheet
from features.batch.worker import Delivery, Order, Outcome, Work, carry_out, worker_context
from features.factory import build_budget
from utils.call_log import Call
from utils.errors import BudgetError, InputError, SelfImproveError, StorageError
from utils.parallel import DaemonThreads

MOST_WORKERS = 256
MOST_FAILURES_IN_A_ROW = 5

AnyJob = TypeVar("AnyJob", bound="Job")


class Problem(NamedTuple):
    line: int
    error: SelfImproveError


class Tally:
    """How a job stands."""

    def __init__(self, rows: int) -> None:
        self.rows = rows
        self.done = 0
        self.resumed = 0  # of those done, the ones that the journal already had
        self.problems: list[Problem] = []
        self.calls = 0  # made by this run, like the cost
        self.cost = 0.0
        self.stopped_by: SelfImproveError | None = None  # the budget, or failure upon failure
        self.below_the_bar: list[int] = []  # the lines of the rows that do not meet `fail_under`
        self.skipped_sources: list[str] = []
        self.misread: list[str] = []  # a sentence for each file whose encoding had to be guessed
        self.blank: list[int] = []  # the lines of the essays that got no mark
        self.worrying: list[int] = []  # the lines of the essays that may speak of harm
        self.files: list[str] = []  # of a folder, whose rows have no lines but are numbered as if they had

    def place_of(self, line: int) -> str:
        return self.files[line - 1] if self.files else f"Line {line}"

    @property
    def left(self) -> int:
        return self.rows - self.done - len(self.problems)

    def to_dict(self) -> dict[str, object]:
        counts = {name: getattr(self, name) for name in ("rows", "done", "resumed", "left", "calls", "cost")}
        problems = [
            {"line": p.line, "error": str(p.error)} for p in sorted(self.problems, key=lambda p: p.line)
        ]
        return counts | {"problems": problems, "stopped_by": self.stopped_by and self.stopped_by.cause}


class KeyedRow(NamedTuple):
    """A row, and the keys under which the journal has its outcome and its model calls."""

    row: Row
    key: str
    calls_key: str


class Job:
    """Use it in a `with` block: `run` it, then read its `outcomes`."""

    def __init__(
        self, name: str, sheet: Sheet, settings: Settings, work: Work, restart: bool = False
    ) -> None:
        self.sheet, self.settings, self.work = sheet, settings, work
        self.tally = Tally(sheet.size)
        self._id = os.urandom(8).hex()
        self.bench = worker_context(self._id, settings)  # so that a bad setting fails here, once
        self.tally.skipped_sources = self.bench.library.skipped if self.bench.library else []
        self.tally.misread += filter(None, [sheet.encoding.notice(sheet.path)])
        self.tally.misread += self.bench.library.misread[:1] if self.bench.library else []
        self._budget_pool = BudgetPool(build_budget(settings))
        self._models = of_models(settings, [model.label for model in self.bench.models.values()])
        self._identity = digest(self._models, of_settings(settings), work)
        self._failures_in_a_row = 0
        self.journal = Journal(journal_path(name, sheet.path, settings.output_dir), restart=restart)

    def __enter__(self: AnyJob) -> AnyJob:
        return self

    def __exit__(self, *_: object) -> None:
        self.journal.close()

    def run(
        self,
        workers: int = 1,
        executor: Executor | None = None,
        on_progress: Callable[[Tally], object] | None = None,
        *,
        uses_a_model: bool = False,
    ) -> Tally:
        """`uses_a_model` is for work that calls one although the loop's settings do not."""
        if type(workers) is not int or not 1 <= workers <= MOST_WORKERS:
            raise InputError(f"The number of workers must be from 1 to {MOST_WORKERS}, not {workers!r}.")
        waits = uses_a_model or self.settings.uses_a_model or bool(self.settings.search)
        pool = nullcontext(executor) if executor else own_pool(min(workers, self.sheet.size), waits)
        slots = workers if waits or workers == 1 else 4 * workers  # a process never waits for work
        try:
            with pool as chosen:
                for _ in self._steps(chosen, slots):
                    if on_progress:
                        on_progress(self.tally)
        except BrokenExecutor:
            raise SelfImproveError("A worker process died.", "Run it again to go on.") from None
        return self.tally

    def outcomes(self) -> Iterator[tuple[Row, Outcome | None]]:
        """Every row in the file's order. One without an outcome has its `problem` set."""
        problems = {line: error.cause for line, error in self.tally.problems}
        for row, key, _ in self._entries():
            if found := self.journal.values(key):
                yield row, found[-1]
            else:
                yield row._replace(problem=problems.get(row.line, "This row has not been run yet.")), None

    def _entries(self) -> Iterator[KeyedRow]:
        """A row is known by what it says, so it may move. Equal rows are told apart by their order."""
        seen: Counter[int] = Counter()
        for row in self.sheet:
            if row.problem:
                yield KeyedRow(row, "", "")
                continue
            request = int(digest(row.prompt, row.draft), 16)
            seen[request] += 1
            key = digest(self._identity, self.work.inputs(row), request, seen[request])
            yield KeyedRow(row, key, digest(self._models, request, seen[request]))

    def _to_do(self) -> Iterator[KeyedRow]:
        for entry in self._entries():
            if entry.row.problem:
                self.tally.problems.append(Problem(entry.row.line, InputError(entry.row.problem)))
            elif entry.key in self.journal:
                self.tally.done += 1
                self.tally.resumed += 1
                self._failures_in_a_row = 0
            else:
                yield entry

    def _steps(self, executor: Executor, slots: int) -> Iterator[None]:
        """Keep the slots filled, and yield whenever there may be news."""
        to_do, waiting = self._to_do(), deque[KeyedRow]()
        running: dict[Future[Delivery], tuple[KeyedRow, Share]] = {}
        try:
            while True:
                while len(running) < slots and not self.tally.stopped_by:
                    if not (entry := waiting.popleft() if waiting else next(to_do, None)):
                        break
                    try:
                        share = self._budget_pool.reserve(takers=slots - len(running))
                    except BudgetError as error:
                        waiting.appendleft(entry)
                        self.tally.stopped_by = None if running else error  # they may leave some over
                        break
                    running[executor.submit(carry_out, self._order(entry, share, executor))] = entry, share
                if not running:
                    break
                yield
                for future in wait(running, timeout=1, return_when=FIRST_COMPLETED).done:
                    entry, share = running.pop(future)
                    if not self._receive(entry, share, future.result(), executor):
                        waiting.appendleft(entry)
        finally:
            for future in running:
                future.cancel()
        deque(to_do, maxlen=0)  # count what lies beyond the stop
        yield

    def _order(self, entry: KeyedRow, share: Share, executor: Executor) -> Order:
        remembered = []
        for value in self.journal.values(entry.calls_key):
            with suppress(ValueError):
                remembered.append(Call.from_dict(value))
        on_call = partial(self._keep_call, entry) if _shares_memory(executor) else None
        return Order(self._id, self.settings, self.work, entry.row, share, remembered, on_call)

    def _keep_call(self, entry: KeyedRow, call: Call) -> None:
        if call.answered and not call.replayed:
            self.journal.add(entry.calls_key, call.to_dict())

    def _receive(self, entry: KeyedRow, share: Share, delivery: Delivery, executor: Executor) -> bool:
        """False if the row used up its share, and needs another."""
        tally, error = self.tally, delivery.error
        self._budget_pool.settle(share, delivery.calls_spent, delivery.dollars_spent)
        tally.calls, tally.cost = self._budget_pool.budget.calls, self._budget_pool.budget.cost
        for call in [] if _shares_memory(executor) else delivery.new_calls:
            self._keep_call(entry, call)
        if isinstance(error, StorageError):
            raise error
        if isinstance(error, BudgetError):
            return False
        if error:
            tally.problems.append(Problem(entry.row.line, error))
            self._failures_in_a_row += 1
            if self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW:
                tally.stopped_by = error
        else:
            self.journal.add(entry.key, delivery.outcome)
            tally.done += 1
            self._failures_in_a_row = 0
        return True


def _shares_memory(executor: Executor) -> bool:
    return isinstance(executor, DaemonThreads | ThreadPoolExecutor)
