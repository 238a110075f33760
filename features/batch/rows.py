"""The rows of a job: each a prompt, a draft or both, among the user's other columns."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from core.inputs import read_inputs
from features.batch.records import Record, encoding_of, field_of, read_records
from utils.errors import InputError

MOST_ROWS = 1_000_000
MOST_COLUMNS = 2000


class Row(NamedTuple):
    line: int
    cells: dict[str, Any]  # as the file has them
    prompt: str = ""
    draft: str | None = None
    problem: str = ""  # why the row cannot be run

    def get(self, field: str) -> Any:
        """The cell of a column, in whatever letter case the file names it."""
        return next((value for name, value in self.cells.items() if field_of(name) == field), None)

    def text(self, field: str) -> str:
        value = self.get(field)
        return "" if value is None else str(value).strip()


class Sheet:
    """A file of rows. It is read afresh on each pass, and is never held in memory."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)
        self.encoding = encoding_of(self.path)
        columns: dict[str, None] = {}
        self.size = 0
        for record in read_records(self.path, self.encoding):
            columns |= dict.fromkeys(record.cells)
            self.size += 1
            if self.size > MOST_ROWS or len(columns) > MOST_COLUMNS:
                limit = f"{MOST_ROWS:,} rows" if self.size > MOST_ROWS else f"{MOST_COLUMNS:,} columns"
                raise InputError(f"{path} is over the limit of {limit}.", "Split it up.")
        self.columns = list(columns)
        if not self.size:
            raise InputError(f"{path} has no rows.", "Give one prompt a line, or a column named prompt.")
        if columns and not {"prompt", "draft"} & set(map(field_of, columns)):
            raise InputError(
                f"{path} has no field named prompt or draft. It has: {', '.join(self.columns[:10])}.",
                "Rename the field that holds the prompts.",
            )

    def __iter__(self) -> Iterator[Row]:
        return map(_row, read_records(self.path, self.encoding))


def _row(record: Record) -> Row:
    row = Row(record.line, record.cells, problem=record.problem)
    if row.problem:
        return row
    prompt, draft = ("" if value is None else value for value in map(row.get, ("prompt", "draft")))
    if not isinstance(prompt, str) or not isinstance(draft, str):
        return row._replace(problem="The prompt and the draft must be text.")
    if not (prompt.strip() or draft.strip()):
        return row._replace(problem="This row has no prompt and no draft.")
    try:
        prompt, given = read_inputs(prompt, draft if draft.strip() else None)
    except InputError as error:
        return row._replace(problem=error.cause)
    return row._replace(prompt=prompt, draft=given.text if given else None)
