"""The rows of a job: each a prompt, a draft or both, among the user's other columns."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from core.inputs import read_inputs
from features.batch.records import no_such_column, read_records, read_workbook
from features.batch.tables import TEXTS, Record, field_of
from features.batch.text_file import encoding_of
from utils.encoding import Encoding
from utils.errors import InputError

MOST_ROWS = 1_000_000
MOST_COLUMNS = 2000
_ADD_ESSAYS = "Put one essay in each row under the header."


class Row(NamedTuple):
    line: int
    cells: dict[str, Any]  # as the file has them
    prompt: str = ""
    draft: str | None = None
    problem: str = ""  # why the row cannot be run
    is_blank: bool = False  # an essay was due, and there is none

    def get(self, field: str) -> Any:
        """The cell of a column, in whatever letter case the file names it."""
        return next((value for name, value in self.cells.items() if field_of(name) == field), None)

    def text(self, field: str) -> str:
        value = self.get(field)
        return "" if value is None else str(value).strip()


class Sheet:
    """A file of rows. A text file is read afresh on each pass, and is never held in memory."""

    def __init__(self, path: str | Path, texts: tuple[str, ...] = TEXTS) -> None:
        """It must have one of the columns in `texts`."""
        self.path, self._texts = Path(path), texts
        if self.path.suffix.lower() in (".docx", ".pdf") and self.path.is_file():
            raise InputError(f"{path} is one document, not rows.", "Give `batch` its folder, or use `score`.")
        self._held = self._read_whole()
        self.encoding = encoding_of(self.path) if self._held is None else Encoding()
        columns: dict[str, None] = {}
        self.size = 0
        for record in self._records():
            columns |= dict.fromkeys(record.cells)
            self.size += 1
            if self.size > MOST_ROWS or len(columns) > MOST_COLUMNS:
                limit = f"{MOST_ROWS:,} rows" if self.size > MOST_ROWS else f"{MOST_COLUMNS:,} columns"
                raise InputError(f"{path} is over the limit of {limit}.", "Split it up.")
        self.columns = list(columns)
        if not self.size:
            remedy = "Give one prompt a line, or a column named prompt." if texts == TEXTS else _ADD_ESSAYS
            raise InputError(f"{path} has no rows.", remedy)
        if columns and set(map(field_of, columns)).isdisjoint(texts):
            raise no_such_column(self.path, texts, self.columns)

    def __iter__(self) -> Iterator[Row]:
        rows = (Row(record.line, record.cells, problem=record.problem) for record in self._records())
        return (row if row.problem else self._with_texts(row) for row in rows)

    def _read_whole(self) -> list[Record] | None:
        return read_workbook(self.path, self._texts) if self.path.suffix.lower() == ".xlsx" else None

    def _records(self) -> Iterator[Record]:
        return read_records(self.path, self.encoding, self._texts) if self._held is None else iter(self._held)

    def _with_texts(self, row: Row) -> Row:
        return with_texts(row, row.get("prompt"), row.get("draft"))


def with_texts(row: Row, prompt: object, draft: object) -> Row:
    prompt, draft = ("" if value is None else value for value in (prompt, draft))
    if not isinstance(prompt, str) or not isinstance(draft, str):
        return row._replace(problem="The prompt and the draft must be text.")
    if not (prompt.strip() or draft.strip()):
        return row._replace(problem="This row has no prompt and no draft.")
    try:
        prompt, given = read_inputs(prompt, draft if draft.strip() else None)
    except InputError as error:
        return row._replace(problem=error.cause)
    return row._replace(prompt=prompt, draft=given.text if given else None)
