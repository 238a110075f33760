"""Tell a CSV, TSV, Excel, JSON Lines and plain text file apart, and read it one record at a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from features.batch.tables import (
    DELIMITERS,
    TEXTS,
    Header,
    Record,
    field_of,
    filled_rows,
    find_header,
    header_at,
    records_under,
    split_rows,
)
from features.batch.text_file import SAMPLE_BYTES, read_lines
from utils.encoding import Encoding
from utils.errors import InputError
from utils.files import read_bytes
from utils.parsing import load_json
from utils.wording import closest, some_of

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
MOST_TITLE_LINES = 30


def read_records(path: Path, encoding: Encoding, texts: tuple[str, ...] = TEXTS) -> Iterator[Record]:
    suffix = path.suffix.lower()
    first_lines = islice(read_lines(path, encoding), MOST_TITLE_LINES)
    opening = [line[:SAMPLE_BYTES].replace("\0", "") for line in first_lines]
    first = next((line.strip() for line in opening if line.strip()), "")
    is_table = suffix in (".csv", ".tsv")
    if suffix in JSON_SUFFIXES and first.startswith("["):
        raise InputError(f"{path} holds a JSON list.", "Write one JSON object on each line instead.")
    if suffix in JSON_SUFFIXES or first.startswith('{"'):
        return _objects(read_lines(path, encoding))
    header = find_header(filled_rows(opening, texts))
    if header and (is_table or _is_surely_a_header(header, first, opening[header.line - 1])):
        below = islice(enumerate(read_lines(path, encoding), 1), header.line, None)
        return records_under(split_rows(below, header), header)
    if first and (is_table or texts != TEXTS):
        names = max((header_at([first], 0, mark, texts).names for mark in DELIMITERS), key=len)
        raise no_such_column(path, texts, names)
    numbered = enumerate(read_lines(path, encoding), 1)
    return (Record(number, {"prompt": line.strip()}) for number, line in numbered if line.strip())


def read_workbook(path: Path, texts: tuple[str, ...]) -> list[Record]:
    """Of the first sheet that has one of these columns."""
    from utils.workbook import Workbook

    first_names: list[str] = []
    for rows in Workbook(read_bytes(path), str(path)).sheets():
        opening = [Header(number, "", cells, texts) for number, cells in rows[:MOST_TITLE_LINES]]
        if header := find_header(iter(opening)):
            unnamed = [""] * (max(len(cells) for _, cells in rows) - len(header.names))
            below = (row for row in rows if row[0] > header.line and row[1] != header.names)
            return list(records_under(below, header._replace(names=header.names + unnamed)))
        first_names = max([first_names, *(header.names for header in opening[:3])], key=len)
    raise no_such_column(path, texts, first_names)


def no_such_column(path: Path, texts: tuple[str, ...], names: list[str]) -> InputError:
    by_field = {field_of(name): name for name in names}
    meant = closest(texts[-1], by_field) or next((field for field in by_field if texts[-1] in field), "")
    if texts == TEXTS:
        remedy = "Add a header row, such as: id,prompt. In `batch`, --draft-column names the essays' column."
    elif meant:
        remedy = f"Did you mean --draft-column {' '.join(by_field[meant].split())!r}?"
    else:
        remedy = "Name the column of essays with --draft-column."
    shown = some_of([repr(name[:60]) for name in names], 12) or "nothing"
    return InputError(f"{path} has no column named {' or '.join(texts)}. It starts with {shown}.", remedy)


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


def _is_surely_a_header(header: Header, first_line: str, own_line: str) -> bool:
    """In a text file, "Plan, draft, check" is a prompt."""
    has_tabs = header.delimiter == "\t" and len(header.names) > 1
    reads_as_words = f"{header.delimiter} " in own_line and len(header.fields) < len(header.names)
    return (
        has_tabs or (len(header.fields) > 1 and not reads_as_words) or field_of(first_line) in header.fields
    )
