"""Read the files and folders that a user names into notes, and say what was left out."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from utils.encoding import decode
from utils.errors import InputError
from utils.files import read_bytes, walk
from utils.search.note import Note
from utils.search.pdf import from_pdf
from utils.search.restructured import from_rst
from utils.search.source_code import LANGUAGES, from_code
from utils.search.web_page import from_html
from utils.text.words import is_blank
from utils.word.reader import from_docx

if TYPE_CHECKING:
    from utils.search.stored import StoredIndex

SUFFIXES = (".txt", ".md", ".markdown", ".rst", ".html", ".htm", ".docx", ".pdf", *LANGUAGES)
MAX_FILES = 50_000
MAX_TOTAL_BYTES = 200_000_000
# From either size on, the index is kept on disk.
LARGE_FILES, LARGE_BYTES = 1000, 2_000_000
REPORT_MARK = '<meta name="generator" content="self-improving-agent'

_KINDS = "Sources are .txt, .md, .rst, .html, .docx and .pdf files, and source code."
_INSTALLED_CODE = ("node_modules", "site-packages", "__pycache__")


class Collection:
    def __init__(self, paths: Sequence[str], ignore: Sequence[str]) -> None:
        self.notes: dict[str, Note]  # by location
        self.skipped: list[str] = []
        self.misread: list[str] = []
        self._ignored = {os.path.realpath(path) for path in ignore}
        self._seen: set[tuple[int, int] | str] = set()
        self._bytes = 0
        self._named = set(paths)
        self.stamps = stamps = dict(entry for path in paths for entry in self._new_files(path))
        self.stored_index: StoredIndex | None = None
        if len(stamps) >= LARGE_FILES or self._bytes >= LARGE_BYTES:
            from utils.search import stored

            self.stored_index = stored.StoredIndex(paths)
            self.notes = self.stored_index.refresh(stamps, self._note)
        else:
            self.notes = {file: note for file in stamps if (note := self._note(file))}
        if not self.notes:
            first = f" {self.skipped[0]}" if self.skipped else ""
            raise InputError(f"There is nothing to read in {', '.join(paths)}.{first}", _KINDS)

    def _new_files(self, path: str) -> Iterator[tuple[str, str]]:
        """Each file once, with a stamp that changes when it does. The limits apply before any is read."""
        for file in self._walk(path) if os.path.isdir(path) else [path]:
            if not file.lower().endswith(SUFFIXES):
                self._skip(file, "it is not a .txt, .md, .rst, .html, .docx or .pdf file, or source code")
            elif status := self._status_if_new(file):
                yield file, f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"

    def _status_if_new(self, file: str) -> os.stat_result | None:
        try:
            status = os.stat(file)
        except OSError:
            self._skip(file, "it is a link to nothing" if os.path.islink(file) else "it cannot be read")
            return None
        if not stat.S_ISREG(status.st_mode):
            self._skip(file, "it is not an ordinary file")
            return None
        identity = (status.st_dev, status.st_ino) if status.st_ino else file
        if identity in self._seen:
            return None
        self._seen.add(identity)
        self._count(status.st_size)
        return status

    def _count(self, size: int) -> None:
        self._bytes += size
        if len(self._seen) > MAX_FILES or self._bytes > MAX_TOTAL_BYTES:
            limit = f"{MAX_FILES:,} files or {MAX_TOTAL_BYTES / 1e6:g} MB"
            raise InputError(f"The sources are over the limit of {limit}.", "Name a smaller folder.")

    def _walk(self, root: str) -> Iterator[str]:
        def unreadable(error: OSError) -> None:
            self._skip(error.filename, f"the folder cannot be read ({error.strerror})")

        for folder, subfolders, names in walk(root, unreadable):
            subfolders[:] = [name for name in sorted(subfolders) if self._enters(os.path.join(folder, name))]
            prefix = os.path.join(folder, "")
            yield from [prefix + name for name in sorted(names) if not name.startswith((".", "~$"))]

    def _enters(self, folder: str) -> bool:
        if os.path.basename(folder).startswith("."):
            self._skip(folder, "it is a hidden folder")
        elif os.path.basename(folder) in _INSTALLED_CODE:
            self._skip(folder, "it holds installed or compiled code")
        elif os.path.islink(folder):
            self._skip(folder, "it is a link to a folder")
        elif _holds_our_runs(folder) or (self._ignored and os.path.realpath(folder) in self._ignored):
            self._skip(folder, "it is this program's own output")
        else:
            return True
        return False

    def _note(self, file: str) -> Note | None:
        try:
            text = read_as_markdown(file, self.misread)
        except InputError as error:
            if file in self._named:
                raise
            self.skipped.append(f"Skipped: {error}")
            return None
        if text is None:
            self._skip(file, "it is this program's own output")
        elif is_blank(text):
            self._skip(file, "it has no text")
        else:
            if file.lower().endswith((".docx", ".pdf")):
                self._count(len(text))
            return Note(file, text)
        return None

    def _skip(self, path: str, reason: str) -> None:
        self.skipped.append(f"Skipped {path}: {reason}.")


def _holds_our_runs(folder: str) -> bool:
    return os.path.isfile(os.path.join(folder, "history.json")) and os.path.isdir(
        os.path.join(folder, "runs")
    )


def read_as_markdown(file: str, misread: list[str], what: str = "source") -> str | None:
    """None for a history or a report of ours. `misread` is told if the encoding had to be guessed."""
    data, name, kind = read_bytes(file, what), f"The {what} {file}", file.rpartition(".")[2].lower()
    if kind == "docx":
        return from_docx(data, name)
    if kind == "pdf":
        return from_pdf(data, name)
    text, encoding = decode(data, name)
    text = text.replace("\r\n", "\n").replace("\r", "\n")  # a file may mix its line ends
    misread += filter(None, [encoding.notice(name)])
    if REPORT_MARK in text[:2000] or (text.startswith("{") and '"session_metadata"' in text[:2000]):
        return None
    if kind in ("html", "htm"):
        return from_html(text)
    if f".{kind}" in LANGUAGES:
        return from_code(text, os.path.basename(file))
    return from_rst(text) if file.lower().endswith((".rst", ".rst.txt")) else text
