"""The screen of a research run: the plan as a tree that fills in."""

from __future__ import annotations

import shutil
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

from agents.draft import Draft
from cli.terminal.run_view import RunView
from core.events import Event
from utils.logger import Console, Style, printable
from utils.text.words import count_words
from utils.wording import counted

Entry = dict[str, Any]  # a step, as in the history

MARKS: dict[str, tuple[str, Style]] = {
    "waiting": ("•", "dim"),
    "running": ("▶", "cyan"),
    "found": ("✓", "green"),
    "not found": ("✗", "yellow"),
    "failed": ("!", "red"),
}
ACTIVITIES = {
    "generator": ("PLANNER", "Splitting the question, and searching"),
    "critic": ("CRITIC", "Looking for gaps"),
    "improver": ("PLANNER", "Turning the gaps into new steps"),
}
LONGEST_ANSWER = 160  # characters


class PlanTree:
    """Shows one round's steps. A terminal sees them change in place; a pipe gets them once, finished."""

    def __init__(self, console: Console, *, verbose: bool) -> None:
        self.console = console
        self.verbose = verbose
        self._steps: list[Entry] = []
        self._steps_shown = 0
        self._live_rows = 0

    def update(self, record: dict[str, Any]) -> None:
        for repair in [] if self._steps or self._steps_shown else record["repairs"]:
            self.console.warning(repair)
        self._steps = record["plan"][self._steps_shown :]
        if all(step["status"] not in ("waiting", "running") for step in self._steps):
            self.close()
        elif self.console.colour and 2 * len(self._steps) < shutil.get_terminal_size().lines:
            self._erase()
            self._draw(is_live=True)
            self._live_rows = 2 * len(self._steps)

    def close(self) -> None:
        self._erase()
        self._draw(is_live=False)
        self._steps_shown += len(self._steps)
        self._steps = []

    def _erase(self) -> None:
        if self._live_rows:
            self.console.stream.write(f"\r\x1b[{self._live_rows}A\x1b[J")
            self._live_rows = 0

    def _draw(self, *, is_live: bool) -> None:
        """While live, each step takes exactly two rows, so that they can be erased."""
        for step, branch, trunk in _branches(self._steps):
            mark, colour = MARKS[step["status"]]
            notes = [_clipped(step["answer"], LONGEST_ANSWER) or step["status"]]
            notes += [f"searched: {query}" for query in step["queries"] if self.verbose and not is_live]
            room = max(10, self.console.width - len(branch) - 5)
            first, *rest = _rows(f"#{step['number']} {step['question']}{_needs(step)}", room, is_live)
            self.console.line((branch, "dim"), (f"{mark} ", colour), first)
            for row in rest:
                self.console.line((trunk, "dim"), row)
            for row in (row for note in notes for row in _rows(note, room, is_live)):
                self.console.line((trunk + row, "dim"))


class ResearchView(RunView):
    def __init__(self, console: Console, *, verbose: bool = False) -> None:
        super().__init__(console, verbose=verbose)
        self._tree = PlanTree(console, verbose=verbose)
        self._unannounced = 0  # an iteration that may yet turn out to have nothing to do

    def show_plan(self, record: dict[str, Any]) -> None:
        self._announce_iteration()
        self._tree.update(record)

    def show(self, event: Event) -> None:
        self._tree.close()
        super().show(event)

    def _show_start(self) -> None:
        console, result = self.console, self.result
        console.banner("RESEARCH")
        console.info(f'Question: "{result.task.prompt}"')
        self._show_limits(result)
        if result.mode == "rule":
            console.info(("Rule mode quotes the evidence and leaves the conclusion to you.", "dim"))

    def _show_phase(self, agent: str, iteration: int) -> None:
        if agent == "improver":
            self._unannounced = iteration
        else:
            self._show_activity(agent)

    def _announce_iteration(self) -> None:
        if self._unannounced:
            self.console.blank()
            self.console.line((f"▶ ITERATION {self._unannounced}", "bold"))
            self._show_activity("improver")
            self._unannounced = 0

    def _show_activity(self, agent: str) -> None:
        name, activity = ACTIVITIES[agent]
        self.console.blank()
        self.console.line((f"[{name}]", "yellow" if agent == "critic" else "cyan"), f" {activity}...")

    def _show_first_draft(self, draft: Draft, was_streamed: bool) -> None:
        self._show_draft(draft)

    def _show_revision(self, draft: Draft) -> None:
        self._show_draft(draft)

    def _show_draft(self, draft: Draft) -> None:
        if draft.origin != "declined":
            sources = counted(len(draft.sources), "source")
            self.console.success(f"Answer written ({count_words(draft.text)} words, {sources})")
        if self.verbose:
            self.console.text(draft.text, indent=5)


def _branches(steps: Sequence[Entry], parent: int = 0, trunk: str = "") -> Iterator[tuple[Entry, str, str]]:
    """Each step hangs from the last one that it needs. With it come the lines to its left and below it."""
    numbers = {step["number"] for step in steps}
    children = [step for step in steps if max(numbers.intersection(step["needs"]), default=0) == parent]
    for step in children:
        branch, below = ("└─ ", "   ") if step is children[-1] else ("├─ ", "│  ")
        descendants = list(_branches(steps, step["number"], trunk + below))
        yield step, trunk + branch, trunk + below + ("│ " if descendants else "  ")
        yield from descendants


def _needs(step: Entry) -> str:
    return f" (needs {', '.join(f'#{need}' for need in step['needs'])})" if len(step["needs"]) > 1 else ""


def _rows(text: str, room: int, is_live: bool) -> list[str]:
    return [_clipped(text, room)] if is_live else textwrap.wrap(printable(text), room) or [""]


def _clipped(text: str, room: int) -> str:
    """A character outside ASCII may take two columns."""
    text, used = " ".join(printable(text).split()), 0
    for place, character in enumerate(text):
        used += 1 if character.isascii() else 2
        if used > room - 3:
            return f"{text[:place].rstrip()}..."
    return text
