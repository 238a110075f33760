"""Find the header of a table, and read the rows below it."""

from __future__ import annotations

import csv
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from features.batch.text_file import LONGEST_LINE
from utils.errors import InputError

FIELDS = ("prompt", "draft", "id", "category", "answers", "check")
TEXTS = ("prompt", "draft")
DELIMITERS = ",;\t|"


class Record(NamedTuple):
    line: int
    cells: dict[str, Any]
    problem: str = ""


class Header(NamedTuple):
    line: int  # its last
    delimiter: str
    names: list[str]
    texts: tuple[str, ...] = TEXTS  # the columns by which a header is known

    @property
    def fields(self) -> set[str]:
        return {*FIELDS, *self.texts}.intersection(map(field_of, self.names))

    @property
    def names_a_text(self) -> bool:
        return not self.fields.isdisjoint(self.texts)


def field_of(column: str) -> str:
    return " ".join(column.split()).casefold()


def find_header(rows: Iterator[Header]) -> Header | None:
    """The first row that names a prompt or a draft column. Whatever stands above it is a title."""
    header = next((row for row in rows if row.names_a_text), None)
    if header and sum(map(bool, header.names)) == 1 and (below := next(rows, None)):
        return below if below.names_a_text and len(below.fields) > 1 else header  # under the title "Draft"
    return header


def filled_rows(lines: list[str], texts: tuple[str, ...]) -> Iterator[Header]:
    """Each row, split in the way that makes it most like a header."""
    start = 0
    while start < len(lines):
        readings = [header_at(lines, start, mark, texts) for mark in DELIMITERS]
        if lines[start].strip(DELIMITERS + " \r\n"):
            yield max(readings, key=lambda row: (row.names_a_text, len(row.fields)))
        start = max(row.line for row in readings)  # past a quoted cell of several lines


def header_at(lines: list[str], start: int, delimiter: str, texts: tuple[str, ...]) -> Header:
    """A spreadsheet lets a column's name run over several lines."""
    unread = iter(lines[start:])
    try:
        names = next(_reader(unread, delimiter, strict=True))
    except csv.Error:
        return Header(start + 1, delimiter, next(_reader([lines[start]], delimiter)), texts)
    return Header(len(lines) - len(list(unread)), delimiter, names, texts)


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    csv.field_size_limit(LONGEST_LINE)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def records_under(rows: Iterable[tuple[int, list[str] | None]], header: Header) -> Iterator[Record]:
    names = _unique(header.names)
    for number, cells in rows:
        if cells is None:
            yield Record(number, {}, "A quotation mark here is not closed where its cell ends.")
        elif "".join(cells).strip() and cells != header.names:
            values = cells + [""] * (len(names) - len(cells))
            kept = zip(names, header.names, values, strict=False)
            surplus = "".join(cells[len(names) :]).strip()
            yield Record(
                number,
                {name: value for name, given, value in kept if given.strip() or value.strip()},
                f"This row has {len(cells)} cells, and the header has {len(names)}." if surplus else "",
            )


def _unique(names: list[str]) -> list[str]:
    unique: dict[str, None] = {}
    for number, name in enumerate(map(str.strip, names), 1):
        if field_of(name) in FIELDS and field_of(name) in map(field_of, unique):
            raise InputError(f"Two columns are named {name}.", "Rename one of them.")
        unique[name if name and name not in unique else f"{name or 'column'} {number}"] = None
    return list(unique)


def split_rows(lines: Iterator[tuple[int, str]], header: Header) -> Iterator[tuple[int, list[str] | None]]:
    """Each row's first line and its cells. A stray quotation mark spoils one row and not the rest."""
    taken: list[tuple[int, str]] = []
    put_back: deque[tuple[int, str]] = deque()

    def feed() -> Iterator[str]:
        while line := put_back.popleft() if put_back else next(lines, None):
            taken.append(line)
            yield line[1]
            if put_back:  # to read on, inside quotation marks, would fail as it did before
                return

    width = len(header.names)
    while True:
        taken.clear()
        try:
            cells = next(_reader(feed(), header.delimiter, strict=True), None)
        except csv.Error:
            put_back.extendleft(reversed(taken[1:]))
            cells = _unquoted(taken[0][1], header.delimiter, width)
        if not taken:
            return
        if cells and width == 1 and "".join(cells[1:]).strip() and not taken[1:]:
            cells = [taken[0][1].strip()]  # in a single column, a comma is only a comma
        yield taken[0][0], cells


def _unquoted(line: str, delimiter: str, width: int) -> list[str] | None:
    """For a line whose quotation marks are part of its text, such as: "Hamlet" is by whom?"""
    cells = line.rstrip("\n").split(delimiter, -1 if width > 1 else 0)
    return cells if len(cells) == width and all(cell.count('"') % 2 == 0 for cell in cells) else None
