"""The chat on a whole screen: the conversation on the left, the live tree on the right."""

from __future__ import annotations

import curses
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from cli.coding.conversation import Chat
from cli.coding.phrases import STYLES, branches, describe_step, figures, state_of, totals
from features.coding.overview import Overview
from utils.logger import Style, printable

Row = tuple[str, Style]

REDRAW_MILLISECONDS = 150
WIDEST_TREE = 48
KEYS = "Up/Down: node  PgUp/PgDn: scroll  /debug  /quit  /done"
COLOURS = {
    "red": curses.COLOR_RED,
    "green": curses.COLOR_GREEN,
    "yellow": curses.COLOR_YELLOW,
    "cyan": curses.COLOR_CYAN,
}
ERASE, CLEAR_LINE, END_OF_INPUT = ("\x7f", "\b", curses.KEY_BACKSPACE), "\x15", "\x04"


def can_draw() -> bool:
    try:
        curses.setupterm()
    except curses.error:
        return False
    return bool(curses.tigetstr("cup"))


def show_in_panes(conversation: Chat) -> None:
    curses.wrapper(lambda window: _Screen(window, conversation).run())


class _Screen:
    def __init__(self, window: curses.window, conversation: Chat) -> None:
        self._window = window
        self._conversation = conversation
        self._typed = ""
        self._selected = 0
        self._scrolled = 0  # rows up from the end
        self._looks = {"bold": curses.A_BOLD, "dim": curses.A_DIM}
        with suppress(curses.error, ValueError):
            curses.use_default_colors()
            for pair, (name, colour) in enumerate(COLOURS.items(), 1):
                curses.init_pair(pair, colour, -1)
                self._looks[name] = curses.color_pair(pair)

    def run(self) -> None:
        while not self._conversation.is_over:
            self._conversation.keep_going()
            self._draw()
            self._window.timeout(REDRAW_MILLISECONDS)
            with suppress(curses.error):  # which says that no key is waiting
                while not self._conversation.is_over:
                    self._press(self._window.get_wch())
                    self._window.timeout(0)

    def _press(self, key: str | int) -> None:
        page = self._window.getmaxyx()[0] // 2
        if key in ("\n", "\r", curses.KEY_ENTER):
            self._conversation.hear(self._typed)
            self._typed, self._scrolled = "", 0
        elif key in ERASE or key == CLEAR_LINE:
            self._typed = self._typed[:-1] if key in ERASE else ""
        elif key == END_OF_INPUT and not self._typed:
            self._conversation.hear("/quit")
        elif key in (curses.KEY_UP, curses.KEY_DOWN):
            self._selected += 1 if key == curses.KEY_DOWN else -1
        elif key in (curses.KEY_PPAGE, curses.KEY_NPAGE):
            self._scrolled += page if key == curses.KEY_PPAGE else -page
        elif isinstance(key, str) and (key.isprintable() or key == "\t"):
            self._typed += key.replace("\t", " ")

    def _draw(self) -> None:
        height, width = self._window.getmaxyx()
        left = width - min(width * 2 // 5, WIDEST_TREE)
        room, overview = max(height - 3, 1), self._conversation.overview()
        self._window.erase()
        self._put(
            0,
            0,
            (f"Run {overview.run.id}: {self._activity()}  {KEYS}"[:width].ljust(width), ""),
            curses.A_REVERSE,
        )
        for y, row in enumerate(self._talk(room, left - 2), 1):
            self._put(y, 0, row)
        for y, row in enumerate(self._tree(overview, room, width - left - 2), 1):
            self._put(y, left + 1, row)
        with suppress(curses.error):
            self._window.vline(1, left - 1, curses.ACS_VLINE, room)
            self._window.hline(height - 2, 0, curses.ACS_HLINE, width)
        visible = next(_pieces(self._typed[::-1], width - 3))[::-1]
        self._put(height - 1, 0, (f"> {visible}", ""))
        self._window.refresh()

    def _activity(self) -> str:
        if self._conversation.leaving:
            return "finishing"
        return "working" if self._conversation.is_busy else "ready"

    def _talk(self, room: int, width: int) -> list[Row]:
        rows = _wrapped(((line.text, line.style) for line in self._conversation.shown()), width)
        self._scrolled = max(0, min(self._scrolled, len(rows) - room))
        return rows[: len(rows) - self._scrolled][-room:]

    def _tree(self, overview: Overview, room: int, width: int) -> list[Row]:
        """The tree, scrolled to the selected node, and then that node's details."""
        self._selected = max(0, min(self._selected, len(overview.nodes) - 1))
        chosen, rows = overview.nodes[self._selected], []
        for name, node in branches(overview.nodes):
            state = state_of(node, overview)
            row = f"{'>' if node is chosen else ' '} {name}  {state}"
            rows.append((row[: max(width, 0)], STYLES.get(state, "")))
        most = max(room // 2, 1)
        details: list[Row] = [
            (totals(overview), "dim"),
            ("", ""),
            (chosen.id, "bold"),
            (figures(chosen.usage, chosen.seconds), "dim"),
            (f"Owns: {', '.join(chosen.domain) or 'everything'}", ""),
            (f"Task: {chosen.task[:200] or 'none yet'}", ""),
            *map(describe_step, self._conversation.steps(chosen.id)[-3:]),
        ]
        return (rows[max(0, self._selected + 1 - most) :][:most] + _wrapped(details, width))[:room]

    def _put(self, y: int, x: int, row: Row, look: int = 0) -> None:
        encoding = self._window.encoding
        text = row[0].encode(encoding, "replace").decode(encoding)
        with suppress(curses.error):  # the window is too small for it
            self._window.addstr(y, x, text, look or self._looks.get(row[1], 0))


def _wrapped(rows: Iterable[Row], width: int) -> list[Row]:
    return [(line, style) for text, style in rows for line in _lines(text, max(width, 2))]


@lru_cache(maxsize=4096)
def _lines(text: str, width: int) -> list[str]:
    lines = []
    for paragraph in printable(text).expandtabs(4).split("\n"):
        lines.append("")
        for piece in (piece for word in paragraph.split(" ") for piece in _pieces(word, width - 1)):
            if _cells(lines[-1] + piece) >= width:
                lines.append("")
            lines[-1] += f"{piece} "
    return lines


def _pieces(word: str, width: int) -> Iterator[str]:
    """The word, cut where it would pass `width` cells."""
    start = used = 0
    for at, character in enumerate(word):
        if used + _cells(character) > width and at > start:
            yield word[start:at]
            start, used = at, 0
        used += _cells(character)
    yield word[start:]


def _cells(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
