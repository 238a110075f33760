"""Write a job's rows as CSV, TSV or JSON Lines: one at a time, and the file whole or not at all."""

from __future__ import annotations

import csv
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from utils.errors import InputError, StorageError
from utils.files import make_folder

DELIMITERS = {".csv": ",", ".tsv": "\t"}
SUFFIXES = (*DELIMITERS, ".jsonl")

_FORMULA = re.compile(r"[\s\x00-\x1f]*[=+\-@＝＋－＠]")
_PLAIN_NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d+)*|\.\d+)(?:[eE][+-]?\d+)?%?")


def check_destination(path: Path, source: Path, suffixes: Sequence[str] = SUFFIXES) -> None:
    """Before the work, so that none is done for a file that cannot be written."""
    if path.suffix.lower() not in suffixes:
        raise InputError(f"Cannot tell what to write to {path}.", f"End its name in {' or '.join(suffixes)}.")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not an ordinary file.", "Choose another name for the output.")
    if path.exists() and path.samefile(source):
        raise InputError(f"{path} is the input file.", "Choose another name for the output.")


def write_rows(path: Path, columns: Sequence[str], rows: Iterable[dict[str, Any]]) -> None:
    delimiter = DELIMITERS.get(path.suffix.lower())
    with _replacing(path) as file:
        if delimiter is None:
            file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
            return
        file.write("\ufeff")  # or Excel takes UTF-8 for the local code page
        writer = csv.writer(file, delimiter=delimiter)
        writer.writerow(map(_cell, columns))
        writer.writerows([_cell(row.get(column)) for column in columns] for row in rows)


def _cell(value: object) -> str:
    """An apostrophe goes before what a spreadsheet would run as a formula."""
    if value is None or value == []:
        return ""
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = "\n".join(value)
    text = value.replace("\0", "") if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text.strip()) else text


@contextmanager
def _replacing(path: Path) -> Iterator[TextIO]:
    target = Path(os.path.realpath(path))
    partial = target.with_name(f".{target.name[:100]}.partial")  # the next run clears away a killed one's
    try:
        make_folder(target.parent)
        partial.unlink(missing_ok=True)
        with open(partial, "x", encoding="utf-8", errors="backslashreplace", newline="") as file:
            with suppress(OSError):
                partial.chmod(target.stat().st_mode)
            yield file
        os.replace(partial, target)
    except OSError as error:
        raise StorageError(
            f"Cannot write {path}: {error.strerror}.",
            "The results are kept in the journal. Close the file or choose another, and run it again.",
        ) from None
    finally:
        with suppress(OSError):
            partial.unlink()
