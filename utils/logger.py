"""Write to a terminal: wrapped to its width, in colour where it has colour, and never raw escapes."""

from __future__ import annotations

import json
import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import groupby
from typing import Literal, TextIO

Style = Literal["", "bold", "dim", "red", "green", "yellow", "blue", "magenta", "cyan"]
Run = tuple[str, Style]
Piece = str | Run

WIDEST = 100
_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 34, "magenta": 35, "cyan": 36}
_SYMBOLS = {
    "═": "=", "─": "-", "█": "#", "░": ".", "▶": ">", "✓": "+", "✗": "x", "ℹ": "i", "→": "->", "≥": ">=",
    "•": "*", "…": "...", "“": '"', "”": '"', "‘": "'", "’": "'", "—": "--", "–": "-", "−": "-", "×": "x",
    "├": "|", "└": "`", "│": "|",
}  # fmt: skip
_CONTROLS = [
    *range(9),
    11,
    12,
    *range(14, 32),
    *range(0x7F, 0xA0),
    *range(0x202A, 0x202F),
    *range(0x2066, 0x206A),
]
_ESCAPED = {code: ascii(chr(code))[1:-1] for code in _CONTROLS} | {13: "\n", 0xFEFF: ""}
_WORD_OR_SPACE = re.compile(r"\n|[^\S\n]+|\S+")


def printable(text: str) -> str:
    """The text with each control character spelled out, so that it cannot steer the terminal."""
    return text if text.isprintable() else text.replace("\r\n", "\n").translate(_ESCAPED)


def terminal_width(stream: TextIO | None = None) -> int:
    try:
        columns = int(
            os.environ.get("COLUMNS") or os.get_terminal_size((stream or sys.stdout).fileno()).columns
        )
    except (OSError, ValueError, AttributeError):
        columns = 80
    return max(20, min(columns or 80, WIDEST))


def discard_output(stream: TextIO) -> None:
    """For a stream that has failed. Python would fail again, with a traceback, when it flushes at exit."""
    with suppress(OSError, ValueError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def notify(message: str) -> None:
    """A warning from deep inside a run, whatever the command. It may break into a line of streamed text."""
    if sys.stderr:
        console = Console(sys.stderr, outlives_reader=True)
        console.blank()
        console.warning(message)


class Console:
    def __init__(self, stream: TextIO | None = None, *, outlives_reader: bool = False) -> None:
        """With `outlives_reader`, a closed pipe is no reason to stop: `| head` must not cost a file."""
        self.stream = stream or sys.stdout
        self._outlives_reader = outlives_reader
        self.width = terminal_width(self.stream)
        self.colour = _has_colour(self.stream)
        self._encoding = self.stream.encoding or "utf-8"
        self._shows_symbols = _can_encode("".join(_SYMBOLS), self._encoding)

    def line(self, *pieces: Piece, indent: int = 2, hang: int = 0) -> None:
        """Wrap the pieces as one paragraph. Lines after the first are indented by `hang` more."""
        runs = [self._run_of(piece) for piece in pieces]
        whole = "".join(text for text, _ in runs)
        if "\n" not in whole and indent + _cells(whole) <= self.width:
            rows: list[list[Run]] = [[(" " * indent, ""), *runs]]
        else:
            rows = _wrapped(runs, self.width, indent, min(indent + hang, self.width // 2))
        self._send("".join(map(self._painted_row, rows)))

    def text(self, text: str, indent: int = 4, style: Style = "") -> None:
        """A text of many lines, with its own line breaks and indents kept and its headings in bold."""
        for line in printable(text).strip("\n").expandtabs(4).split("\n"):
            body = line.lstrip()
            hang = len(line) - len(body) + (2 if body[:2] in ("- ", "* ") else 0)
            self.line((line, style or ("bold" if body.startswith("#") else "")), indent=indent, hang=hang)

    def write(self, text: str, style: Style = "") -> None:
        """Without wrapping or a line end: for output that is piped on, or that arrives bit by bit."""
        self._send(self._paint(self._encodable(printable(text)), style))

    def write_json(self, document: object) -> None:
        self.write(json.dumps(document, indent=2) + "\n")

    def write_bytes(self, data: bytes) -> None:
        """Exactly as they are to a file or a pipe. A terminal gets them as harmless text."""
        if self.stream.isatty() or not hasattr(self.stream, "buffer"):
            self.write(data.decode(errors="replace"))
        else:
            with self._guarding_the_pipe():
                self.stream.buffer.write(data)
                self.stream.flush()

    def blank(self) -> None:
        self._send("\n")

    def banner(self, *lines: str, rule: str = "─") -> None:
        self.blank()
        self.line((rule * self.width, "cyan"), indent=0)
        for number, line in enumerate(lines):
            self.line((line, "dim" if number else "bold"))
        self.line((rule * self.width, "cyan"), indent=0)

    def info(self, *pieces: Piece) -> None:
        self.line(("ℹ ", "blue"), *pieces, hang=2)

    def success(self, *pieces: Piece) -> None:
        self.line(("✓ ", "green"), *pieces, hang=2)

    def warning(self, *pieces: Piece) -> None:
        self.line(("! ", "yellow"), *pieces, hang=2)

    def failure(self, *pieces: Piece) -> None:
        self.line(("✗ ", "red"), *pieces, hang=2)

    def _run_of(self, piece: Piece) -> Run:
        run: Run = (piece, "") if isinstance(piece, str) else piece
        return self._encodable(printable(run[0])).replace("\t", " "), run[1]

    def _painted_row(self, row: list[Run]) -> str:
        while row and not row[-1][0].strip():
            row.pop()
        row[-1:] = [(text.rstrip(), style) for text, style in row[-1:]]
        runs = groupby(row, key=lambda word: word[1])
        return "".join(self._paint("".join(word for word, _ in run), style) for style, run in runs) + "\n"

    def _paint(self, text: str, style: Style) -> str:
        return f"\x1b[{_CODES[style]}m{text}\x1b[0m" if style and self.colour else text

    def _encodable(self, text: str) -> str:
        if text.isascii():
            return text
        if not self._shows_symbols:
            text = text.translate(str.maketrans(_SYMBOLS))
        return text.encode(self._encoding, "replace").decode(self._encoding)

    def _send(self, text: str) -> None:
        with self._guarding_the_pipe():
            self.stream.write(text)
            self.stream.flush()

    @contextmanager
    def _guarding_the_pipe(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            if not self._outlives_reader:
                raise
            discard_output(self.stream)


def _wrapped(runs: list[Run], width: int, indent: int, hang: int) -> list[list[Run]]:
    rows: list[list[Run]] = [[(" " * indent, "")]]
    column = margin = indent
    for word, style in _words(runs, longest=width - hang):
        size = _cells(word)
        if word == "\n" or (column + size > width and column > margin):
            rows.append([(" " * hang, "")])
            column = margin = hang
            if word.isspace():
                continue
        rows[-1].append((word, style))
        column += size
    return rows


def _words(runs: list[Run], longest: int) -> Iterator[Run]:
    for text, style in runs:
        for word in _WORD_OR_SPACE.findall(text):
            step = longest if _cells(word) == len(word) else longest // 2
            for start in range(0, len(word), step):
                yield word[start : start + step], style


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(map(_cells_of_character, text))


@cache
def _cells_of_character(character: str) -> int:
    return 1 + (unicodedata.east_asian_width(character) in "WF") - bool(unicodedata.combining(character))


def _can_encode(text: str, encoding: str) -> bool:
    return text.encode(encoding, "replace").decode(encoding) == text


def _has_colour(stream: TextIO) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not stream.isatty():
        return False
    if os.name != "nt" or {"WT_SESSION", "TERM", "TERM_PROGRAM"} & set(os.environ):
        return True
    try:
        from colorama import just_fix_windows_console
    except ImportError:
        return False
    just_fix_windows_console()
    return True
