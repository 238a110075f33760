"""The rows of a class's work, from a folder or a form's export. Nobody's essay is written for them."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from core.inputs import MAX_PROMPT_CHARACTERS, check_size
from features.batch.folder import Folder
from features.batch.rows import Row, Sheet, with_texts
from features.batch.tables import Record, field_of
from utils.text.words import is_blank


class Essays(Sheet):
    def __init__(
        self, path: str | Path, prompt: str, draft_column: str, ignore: Iterable[str | Path] = ()
    ) -> None:
        """`prompt` is for every row that has none of its own. `ignore` is for a folder."""
        check_size("prompt", prompt, MAX_PROMPT_CHARACTERS)
        self._prompt, self._is_column_named = prompt, bool(draft_column)
        self.folder = Folder(Path(path), ignore) if Path(path).is_dir() else None
        super().__init__(path, (field_of(draft_column) if draft_column and not self.folder else "draft",))

    def _read_whole(self) -> list[Record] | None:
        if not self.folder:
            return super()._read_whole()
        return [
            Record(number, {"file": path.relative_to(self.path).as_posix(), "draft": text}, problem)
            for number, (path, text, problem) in enumerate(self.folder.essays, 1)
        ]

    def _with_texts(self, row: Row) -> Row:
        own_prompt, draft = row.text("prompt") and row.get("prompt"), row.get(self._texts[0])
        is_answered = bool(own_prompt) and not self._is_column_named
        if not is_answered and (draft is None or (isinstance(draft, str) and is_blank(draft))):
            return row._replace(is_blank=True)
        return with_texts(row, own_prompt or self._prompt, draft)
