"""What the nodes share during one session of a run, from its start or its resumption to its next stop."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from queue import SimpleQueue

from agents.prompt_files import Prompts
from features.coding.events import Event
from features.coding.git import Repository
from features.coding.options import Models, Options
from features.coding.records import Tests
from features.coding.store import CodingRun, Store, Usage
from features.coding.worktree import Worktree, new_folder
from features.lessons.page import required_lessons
from utils.budget import Budget
from utils.errors import BudgetError


class HaltedError(BudgetError):
    """The user asked the run to stop."""


class HaltableBudget(Budget):
    """Calls and cost count from the start of the run, and time from the start of the session.

    Every wait for a model or a command checks the time, so that is also where a halt is noticed.
    """

    def __init__(self, options: Options, spent: Usage, halt: threading.Event) -> None:
        super().__init__(options.max_calls, options.max_cost, options.timeout)
        self.calls, self.cost = spent.calls, spent.cost
        self._halt = halt

    def check_time(self) -> None:
        if self._halt.is_set():
            raise HaltedError("The run was interrupted.")
        super().check_time()


class CodingSession:
    def __init__(
        self,
        repository: Repository,
        store: Store,
        run: CodingRun,
        models: Models | None,
        halt: threading.Event,
    ) -> None:
        self.repository = repository
        self.store = store
        self.run = run
        self.options = run.options
        self.models = models
        self.prompts = Prompts([run.options.prompts] if run.options.prompts else [])
        self.lessons = required_lessons() if run.options.lessons else []
        self.budget = HaltableBudget(run.options, store.usage(run.id), halt)
        self.events: SimpleQueue[Event | None] = SimpleQueue()  # None ends them
        self.tested: dict[str, Tests] = {}  # by commit, for a worker to start from
        self._folder: Path | None = None
        self._made = 0
        self._free: list[Worktree] = []
        self._lock = threading.Lock()

    def tell(self, event: Event) -> None:
        self.events.put(event)

    @contextmanager
    def worktree_at(self, commit: str) -> Iterator[Worktree]:
        """The caller's alone until its step ends. A step that is cut short leaves it as it is.

        Worktrees are used again, since only the files that differ have to be written.
        """
        with self._lock:
            worktree = self._free.pop() if self._free else self._new_worktree(commit)
        worktree.start_from(commit)
        yield worktree
        with self._lock:
            self._free.append(worktree)

    def _new_worktree(self, commit: str) -> Worktree:
        self._folder = self._folder or new_folder(self.run.id)
        self._made += 1
        return Worktree(self.repository, self._folder / f"worktree{self._made}", commit, self.budget)
