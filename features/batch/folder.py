"""Read a folder of essays, and say what was left out."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from utils.errors import InputError
from utils.files import walk
from utils.search.collect import MAX_TOTAL_BYTES, read_as_markdown

SUFFIXES = (".txt", ".md", ".markdown", ".docx", ".pdf", ".html", ".htm")
MOST_FILES = 10_000
BLANK = "The essay is blank, so it has no mark."

_KINDS = "a .txt, .md, .docx, .pdf or .html file"
_CLUTTER = (".", "~$", "thumbs.db", "desktop.ini", "__macosx")


class EssayFile(NamedTuple):
    path: Path
    text: str
    problem: str = ""  # why it could not be read


class Folder:
    def __init__(self, path: Path, ignore: Iterable[str | Path] = ()) -> None:
        """`ignore` has the files and folders that are no essays, such as the notes and the output."""
        self.notices: list[str] = []  # of each file that was skipped, or whose encoding was guessed
        self._ignored = {os.path.realpath(os.path.expanduser(each)) for each in ignore}
        files, size = [], 0
        for file in self._files(path):
            files.append(file)
            size += file.stat().st_size
            if len(files) > MOST_FILES or size > MAX_TOTAL_BYTES:
                limit = f"{MOST_FILES:,} files or {MAX_TOTAL_BYTES / 1e6:g} MB"
                raise InputError(f"{path} is over the limit of {limit}.", "Name a smaller folder.")
        self.essays = [essay for file in files if (essay := self._read(file))]
        if not self.essays:
            raise InputError(f"The folder {path} has no essays.", f"Save each as {_KINDS}.")

    def _files(self, root: Path) -> Iterator[Path]:
        def unreadable(error: OSError) -> None:
            self.notices.append(f"Skipped {error.filename}: the folder cannot be read.")

        for folder, subfolders, names in walk(root, unreadable):
            subfolders[:] = self._wanted(folder, subfolders)
            for file in (Path(folder, name) for name in self._wanted(folder, names)):
                if file.suffix.lower() in SUFFIXES and file.is_file():
                    yield file
                else:
                    self.notices.append(f"Skipped {file}: it is not {_KINDS}.")

    def _wanted(self, folder: str, names: list[str]) -> list[str]:
        plain = (name for name in sorted(names, key=str.casefold) if not name.lower().startswith(_CLUTTER))
        return [name for name in plain if os.path.realpath(Path(folder, name)) not in self._ignored]

    def _read(self, file: Path) -> EssayFile | None:
        try:
            text = read_as_markdown(str(file), self.notices, "file") if file.stat().st_size else ""
        except InputError as error:
            return EssayFile(file, "", error.cause)
        return None if text is None else EssayFile(file, text)
