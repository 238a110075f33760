"""The runs of one repository: start one, carry it on, and tidy up after it."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from queue import Empty

from features.coding.events import Event
from features.coding.git import Repository
from features.coding.node import Node
from features.coding.options import Models, Options, check_options, checked_task
from features.coding.session import CodingSession
from features.coding.steps import Steps
from features.coding.store import CodingRun, Store
from features.coding.wording import clipped
from features.coding.worktree import remove_worktrees
from utils.commands import stop_commands
from utils.errors import BudgetError, SelfImproveError
from utils.files import write_atomically
from utils.locks import BusyError, holding

LONGEST_CONVERSATION = 8000


class Project:
    def __init__(self, folder: Path) -> None:
        self.repository = Repository(folder)
        self.store = Store(self.repository.home)

    def close(self) -> None:
        self.store.close()

    def start(self, kind: str, options: Options, task: str | None) -> CodingRun:
        """A chat starts with no task. Nothing is done until `carry_on`."""
        check_options(options)
        task = "" if task is None else checked_task(task)
        base = self.repository.head()
        self.repository.require_identity()
        self.repository.require_room_for_branches()
        return self.store.add_run(kind, base, options, task)

    def carry_on(
        self,
        run: CodingRun,
        models: Models | None,
        show: Callable[[Event], object] = lambda event: None,
        halt: threading.Event | None = None,
    ) -> CodingRun:
        """Answer the run's open requests. A limit or `halt` pauses it; an error pauses it and is raised."""
        self.repository.require_identity()
        halt = halt or threading.Event()
        with self._holding(run.id):
            run = self.store.run(run.id)._replace(
                kind=run.kind, options=run.options, status="running", note=""
            )
            session = _SessionThread(CodingSession(self.repository, self.store, run, models, halt), halt)
            try:
                session.watch(show)
            finally:
                run = self._wind_up(session)
        if session.error and not isinstance(session.error, BudgetError):
            raise session.error
        return run

    def finish(self, run: CodingRun) -> CodingRun:
        """End a chat. Requests that are still open stay so."""
        with self._holding(run.id):
            run = self.store.run(run.id)._replace(status="finished", note="")
            self.store.update_run(run)
        return run

    def patch_path(self, run: CodingRun) -> Path:
        return self.repository.home / "patches" / f"{run.id}.patch"

    def status(self, run: CodingRun) -> str:
        """As stored, except for a run that says it is running while nothing holds it."""
        if run.status == "running":
            with suppress(BusyError), self._holding(run.id, wait=0):
                return "crashed"
        return run.status

    def clean(self) -> tuple[int, list[CodingRun]]:
        """Remove the worktrees that runs left. Returns how many, and the runs that are in use."""
        removed, busy = 0, []
        for run in self.store.runs():
            try:
                with self._holding(run.id, wait=0):
                    removed += remove_worktrees(self.repository, run.id)
                    if run.status == "finished":
                        self.repository.release(run.id)
            except BusyError:
                busy.append(run)
        return removed, busy

    def _wind_up(self, session: _SessionThread) -> CodingRun:
        """Publish what has been accepted. A step that was cut short keeps its worktree, to look at."""
        run, error = session.run_so_far(), session.error
        try:
            if session.root.head != run.base:
                write_atomically(self.patch_path(run), self.repository.patch(run.base, session.root.head))
                self.repository.advance(run.branch, session.root.head)
        except SelfImproveError as failure:
            error = session.error = failure
        if error is None:
            remove_worktrees(self.repository, run.id)
        status = "paused" if error or run.kind == "chat" else "finished"
        run = run._replace(status=status, note=str(error or ""))
        self.store.update_run(run)
        return run

    def _holding(self, run: str, wait: float = 1.0) -> AbstractContextManager[None]:
        """It waits a little, since `status` takes the lock for a moment."""
        return holding(self.repository.home / "locks" / run, f"working on run {run}", wait)


class _SessionThread:
    """The nodes work on other threads, so that this one can show their events and hear Ctrl-C."""

    def __init__(self, session: CodingSession, halt: threading.Event) -> None:
        self.root = Node(Steps(session, session.run.id), session.run.base)
        self.error: BaseException | None = None
        self._session = session
        self._halt = halt
        self._started = time.monotonic()

    def run_so_far(self) -> CodingRun:
        return self._session.run._replace(
            seconds=self._session.run.seconds + time.monotonic() - self._started
        )

    def watch(self, show: Callable[[Event], object]) -> None:
        nodes = threading.Thread(target=self._answer_requests)
        nodes.start()
        try:
            for event in self._events():
                show(event)
        except BaseException:
            self._halt.set()
            raise
        finally:
            while nodes.is_alive():
                if self._halt.is_set():
                    stop_commands()
                nodes.join(0.05)

    def _events(self) -> Iterator[Event]:
        """The run's duration is stored as it grows, so that a kill does not lose it."""
        while not self._halt.is_set():
            self._session.store.update_run(self.run_so_far())
            with suppress(Empty):
                if (event := self._session.events.get(timeout=0.25)) is None:
                    return
                yield event

    def _answer_requests(self) -> None:
        """In a chat, more may arrive while one is being answered."""
        conversation: list[str] = []
        try:
            while waiting := self._session.store.requests(self._session.run.id)[len(conversation) :]:
                so_far = clipped("\n\n".join(conversation), LONGEST_CONVERSATION)
                outcome = self.root.answer(waiting[0], so_far)
                conversation.append(f"The user asked: {waiting[0]}\nThe answer was: {outcome.summary}")
        except BaseException as error:
            self.error = error
        finally:
            self._session.events.put(None)
