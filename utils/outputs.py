"""The one guard on the files that a user asks for. It runs first, so a wrong name costs nothing."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from utils.encoding import encodings_of_sample
from utils.errors import InputError

SAMPLE_BYTES = 1000

_NOT_TEXT_SUFFIXES = tuple(
    """.docx .docm .doc .odt .rtf .pdf .pages .epub .xlsx .xlsm .xls .ods .numbers .pptx .ppt .odp
    .png .jpg .jpeg .gif .webp .heic .mp3 .mp4 .zip .gz .sqlite""".split()
)
_OTHER_NAME = "Name another file."


class FileKind(NamedTuple):
    """An existing file is of this kind if it has one of the suffixes, or starts in this way."""

    name: str
    suffixes: tuple[str, ...] = ()
    opening: bytes = b""


TEXT = FileKind("plain text")
WORD = FileKind("a Word document", (".docx",), b"PK")
JSON = FileKind("JSON", (".json",), b"{")
REPORT = FileKind("a report", (".html", ".htm", ".md", ".markdown"), b"<!doctype html>")


class OutputFile(NamedTuple):
    path: str | Path
    kind: FileKind = TEXT


def check_outputs(outputs: Sequence[OutputFile], inputs: Iterable[str | Path | None] = ()) -> None:
    """No output may replace an input, another output, a read-only file or a file of another kind."""
    read = [path for path in inputs if path]
    for number, (path, kind) in enumerate(outputs):
        if os.path.isdir(path):
            raise InputError(f"{path} is a folder.", "Name a file to write.")
        if kind != WORD and str(path).lower().endswith(_NOT_TEXT_SUFFIXES):
            raise InputError(f"Only text can be written here, so {path} would not open.", "Name a .md file.")
        if any(is_same_file(path, other.path) for other in outputs[:number]):
            raise InputError(f"Two outputs would go to the same file, {path}.", "Give each its own.")
        if os.path.isfile(path):
            if any(is_same_file(path, source) for source in read):
                raise InputError(
                    f"{path} is the input file, so writing there would overwrite it.", _OTHER_NAME
                )
            _check_replaceable(Path(path), kind)


def _check_replaceable(path: Path, kind: FileKind) -> None:
    """Replacing a file needs only the right to write in its folder, so the system would not object."""
    if not (os.access(path, os.R_OK | os.W_OK) and path.stat().st_mode & 0o222):
        raise InputError(f"{path} is read-only.", "Name another file, or allow writing to this one.")
    with path.open("rb") as file:
        sample = file.read(SAMPLE_BYTES)
    looks_so = path.suffix.lower() in kind.suffixes or sample.startswith(kind.opening)
    if sample and not (looks_so and (kind == WORD or any(encodings_of_sample(sample)))):
        raise InputError(f"{path} is not {kind.name}, so it will not be replaced.", _OTHER_NAME)


def is_same_file(one: str | Path, other: str | Path) -> bool:
    """Through any link, and in any letter case that the disk ignores. Neither has to exist."""
    try:
        return os.path.samefile(one, other)
    except (OSError, ValueError):
        return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def free_name(path: str, label: str) -> str:
    """For "essay.md": "essay-LABEL.md", or else "essay-LABEL-2.md" and so on."""
    stem, suffix = os.path.splitext(path)
    names = (f"{stem}-{label}{f'-{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))
