"""Read a CSV, TSV, Excel, JSON Lines or plain text file one record at a time, however it was saved."""

from __future__ import annotations

import csv
import io
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from utils.errors import InputError
from utils.files import Encoding, decode, read_bytes
from utils.parsing import load_json
from utils.wording import closest, some_of

FIELDS = ("prompt", "draft", "id", "category", "answers", "check")
TEXTS = ("prompt", "draft")
JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
MOST_TITLE_LINES = 30
LONGEST_LINE = 50_000_000
SAMPLE_BYTES = 65536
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


def read_records(path: Path, encoding: Encoding, texts: tuple[str, ...] = TEXTS) -> Iterator[Record]:
    suffix = path.suffix.lower()
    first_lines = islice(_lines(path, encoding), MOST_TITLE_LINES)
    opening = [line[:SAMPLE_BYTES].replace("\0", "") for line in first_lines]
    first = next((line.strip() for line in opening if line.strip()), "")
    is_table = suffix in (".csv", ".tsv")
    if suffix in JSON_SUFFIXES and first.startswith("["):
        raise InputError(f"{path} holds a JSON list.", "Write one JSON object on each line instead.")
    if suffix in JSON_SUFFIXES or first.startswith('{"'):
        return _objects(_lines(path, encoding))
    header = _find_header(_filled_rows(opening, texts))
    if header and (is_table or _is_surely_a_header(header, first, opening[header.line - 1])):
        below = islice(enumerate(_lines(path, encoding), 1), header.line, None)
        return _table(_split(below, header), header)
    if first and (is_table or texts != TEXTS):
        names = max((_header_at([first], 0, mark, texts).names for mark in DELIMITERS), key=len)
        raise no_such_column(path, texts, names)
    numbered = enumerate(_lines(path, encoding), 1)
    return (Record(number, {"prompt": line.strip()}) for number, line in numbered if line.strip())


def read_workbook(path: Path, texts: tuple[str, ...]) -> list[Record]:
    """Of the first sheet that has one of these columns."""
    from utils.workbook import Workbook

    first_names: list[str] = []
    for rows in Workbook(read_bytes(path), str(path)).sheets():
        opening = [Header(number, "", cells, texts) for number, cells in rows[:MOST_TITLE_LINES]]
        if header := _find_header(iter(opening)):
            unnamed = [""] * (max(len(cells) for _, cells in rows) - len(header.names))
            below = (row for row in rows if row[0] > header.line and row[1] != header.names)
            return list(_table(below, header._replace(names=header.names + unnamed)))
        first_names = max([first_names, *(header.names for header in opening[:3])], key=len)
    raise no_such_column(path, texts, first_names)


def no_such_column(path: Path, texts: tuple[str, ...], names: list[str]) -> InputError:
    by_field = {field_of(name): name for name in names}
    meant = closest(texts[-1], by_field) or next((field for field in by_field if texts[-1] in field), "")
    if texts == TEXTS:
        remedy = "Add a header row, such as: id,prompt. Or name the column of essays with --draft-column."
    elif meant:
        remedy = f"Did you mean --draft-column {' '.join(by_field[meant].split())!r}?"
    else:
        remedy = "Name the column of essays with --draft-column."
    shown = some_of([repr(name[:60]) for name in names], 12) or "nothing"
    return InputError(f"{path} has no column named {' or '.join(texts)}. It starts with {shown}.", remedy)


def encoding_of(path: Path) -> Encoding:
    if not path.is_file():
        if not path.exists() or path.is_dir():
            read_bytes(path)  # raises the usual error
        raise InputError(f"{path} is a pipe or a device, so a job could not resume.", "Save it as a file.")
    with open(path, "rb") as file:
        sample = file.read(SAMPLE_BYTES)
    for cut in range(4):  # the sample may end within a character
        try:
            encoding = decode(sample[: len(sample) - cut], "")[1]
        except InputError:
            continue
        for codec in [encoding.codec] if encoding.codec not in ("utf-8", "cp1252") else ["utf-8", "cp1252"]:
            with suppress(UnicodeError):
                deque(_lines(path, encoding._replace(codec=codec)), maxlen=0)
                return encoding._replace(codec=codec)
    raise InputError(f"{path} is not plain text.", "Save it as CSV UTF-8, or as JSON Lines.")


def _lines(path: Path, encoding: Encoding) -> Iterator[str]:
    with open(path, "rb") as file:
        file.seek(len(encoding.mark))
        with io.TextIOWrapper(file, encoding.codec) as text:
            for number, line in enumerate(iter(lambda: text.readline(LONGEST_LINE + 1), ""), 1):
                if len(line) > LONGEST_LINE:
                    raise InputError(
                        f"Line {number:,} of {path} is over the limit of {LONGEST_LINE:,} characters.",
                        "Give each row a line of its own.",
                    )
                yield line.removeprefix("\ufeff").removesuffix("\x1a")


def _objects(lines: Iterable[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            value = load_json(line, strict=False)
        except ValueError as error:
            yield Record(number, {}, f"This is not valid JSON: {getattr(error, 'msg', error)}.")
        else:
            is_object = isinstance(value, dict)
            yield Record(number, value) if is_object else Record(number, {}, "This is not a JSON object.")


def _find_header(rows: Iterator[Header]) -> Header | None:
    """The first row that names a prompt or a draft column. Whatever stands above it is a title."""
    header = next((row for row in rows if row.names_a_text), None)
    if header and sum(map(bool, header.names)) == 1 and (below := next(rows, None)):
        return below if below.names_a_text and len(below.fields) > 1 else header  # under the title "Draft"
    return header


def _filled_rows(lines: list[str], texts: tuple[str, ...]) -> Iterator[Header]:
    """Each row, split in the way that makes it most like a header."""
    start = 0
    while start < len(lines):
        readings = [_header_at(lines, start, mark, texts) for mark in DELIMITERS]
        if lines[start].strip(DELIMITERS + " \r\n"):
            yield max(readings, key=lambda row: (row.names_a_text, len(row.fields)))
        start = max(row.line for row in readings)  # past a quoted cell of several lines


def _header_at(lines: list[str], start: int, delimiter: str, texts: tuple[str, ...]) -> Header:
    """A spreadsheet lets a column's name run over several lines."""
    unread = iter(lines[start:])
    try:
        names = next(_reader(unread, delimiter, strict=True))
    except csv.Error:
        return Header(start + 1, delimiter, next(_reader([lines[start]], delimiter)), texts)
    return Header(len(lines) - len(list(unread)), delimiter, names, texts)


def _is_surely_a_header(header: Header, first_line: str, own_line: str) -> bool:
    """In a text file, "Plan, draft, check" is a prompt."""
    has_tabs = header.delimiter == "\t" and len(header.names) > 1
    reads_as_words = f"{header.delimiter} " in own_line and len(header.fields) < len(header.names)
    return (
        has_tabs or (len(header.fields) > 1 and not reads_as_words) or field_of(first_line) in header.fields
    )


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    csv.field_size_limit(LONGEST_LINE)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _table(rows: Iterable[tuple[int, list[str] | None]], header: Header) -> Iterator[Record]:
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


def _split(lines: Iterator[tuple[int, str]], header: Header) -> Iterator[tuple[int, list[str] | None]]:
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
