"""Show a job on stderr: a bar with the time left, each bad row, and how it ended."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from features.batch.job import MOST_FAILURES_IN_A_ROW, Tally
from utils.errors import BudgetError
from utils.logger import Console
from utils.wording import counted

BAR_CELLS = 20
SECONDS_BETWEEN_DRAWS = 0.1
SECONDS_BETWEEN_LOG_LINES = 10  # where stderr is not a terminal
MOST_PROBLEMS_SHOWN = 20


@contextmanager
def following() -> Iterator[Callable[[Tally], None]]:
    """Gives the `on_progress` of a job."""
    with ProgressBar(Console(sys.stderr)) as bar:
        yield bar.update


class ProgressBar:
    def __init__(self, console: Console) -> None:
        self.console = console
        self._redraws = console.stream.isatty()
        self._started = self._last_drawn = time.monotonic()
        self._problems_shown = 0
        self._columns_drawn = 0

    def __enter__(self) -> ProgressBar:
        return self

    def __exit__(self, kind: object, *_: object) -> None:
        self.clear()
        if kind is KeyboardInterrupt:
            self.console.info("Finished work is kept. Run the same command to go on.")

    def update(self, tally: Tally) -> None:
        for line, error in tally.problems[self._problems_shown : MOST_PROBLEMS_SHOWN]:
            self.clear()
            self.console.failure(f"{tally.place_of(line)}: {error}")
            self._problems_shown += 1
        now = time.monotonic()
        if now - self._last_drawn >= (SECONDS_BETWEEN_DRAWS if self._redraws else SECONDS_BETWEEN_LOG_LINES):
            self._last_drawn = now
            text = progress_line(tally, now - self._started)[: self.console.width - 1]
            self.clear()
            self.console.write(text if self._redraws else f"{text}\n")
            self._columns_drawn = len(text) if self._redraws else 0

    def clear(self) -> None:
        if self._columns_drawn:
            self.console.stream.write(f"\r{' ' * self._columns_drawn}\r")
            self._columns_drawn = 0


def progress_line(tally: Tally, seconds: float) -> str:
    """Rows that came from the journal took no time, so they are left out of the pace."""
    behind, worked = tally.rows - tally.left, tally.done - tally.resumed
    filled = BAR_CELLS * behind // tally.rows
    line = f"  [{'█' * filled}{'░' * (BAR_CELLS - filled)}] {behind:,}/{tally.rows:,}"
    if worked:
        line += f", {duration(seconds / worked * tally.left)} left"
    return line + (f", {_spent(tally)}" if tally.calls else "")


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours} h {minutes} min" if hours else f"{minutes} min {rest} s" if minutes else f"{rest} s"


def warn_of_misreading(tally: Tally) -> None:
    for notice in tally.misread:
        Console(sys.stderr).warning(notice)


def show_tally(console: Console, tally: Tally) -> None:
    if skipped := tally.skipped_sources:
        console.warning(skipped[0], f" Skipped {len(skipped) - 1:,} more." if skipped[1:] else "")
    resumed = f" ({tally.resumed:,} from an earlier run)" if tally.resumed else ""
    spent = f" This run made {_spent(tally)}." if tally.calls else ""
    say = console.success if tally.done == tally.rows else console.warning
    say(f"{tally.done:,} of {tally.rows:,} rows done{resumed}.{spent}")
    if tally.blank:
        console.warning(f"{counted(len(tally.blank), 'blank essay')} got no mark.")
    if tally.problems:
        unseen = (
            f" The first {MOST_PROBLEMS_SHOWN} are shown." if tally.problems[MOST_PROBLEMS_SHOWN:] else ""
        )
        console.warning(f"{len(tally.problems):,} could not be run.{unseen}")
    if isinstance(tally.stopped_by, BudgetError):
        console.warning(f"{tally.stopped_by.cause} Run the same command to go on.")
    elif tally.stopped_by:
        console.warning(f"Stopped after {MOST_FAILURES_IN_A_ROW} failures in a row. Run it again to go on.")


def _spent(tally: Tally) -> str:
    return counted(tally.calls, "model call") + (f", ${tally.cost:.4f}" if tally.cost else "")
