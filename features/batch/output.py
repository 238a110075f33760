"""Write a job's rows as CSV, TSV or JSON Lines: one at a time, and the file whole or not at all."""

from __future__ import annotations

import csv
import glob
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

from features.batch.fingerprint import digest
from utils.errors import InputError, StorageError
from utils.files import flush_to_disk, make_folder
from utils.outputs import OutputFile, check_outputs

DELIMITERS = {".csv": ",", ".tsv": "\t"}
SUFFIXES = (*DELIMITERS, ".jsonl")

_FORMULA = re.compile(r"[\s\x00-\x1f]*[=+\-@＝＋－＠]")
_PLAIN_NUMBER = re.compile(r"[+-]?(?:\d+(?:[.,]\d+)*|\.\d+)(?:[eE][+-]?\d+)?%?")


def check_destination(path: Path, inputs: Iterable[str | Path], suffixes: Sequence[str] = SUFFIXES) -> None:
    """Before the work, so that none is done for a file that cannot be written."""
    if path.suffix.lower() not in suffixes:
        raise InputError(f"Cannot tell what to write to {path}.", f"End its name in {' or '.join(suffixes)}.")
    if path.exists() and not path.is_file():
        raise InputError(f"{path} is not an ordinary file.", "Choose another name for the output.")
    check_outputs([OutputFile(path)], inputs)


def journal_path(job: str, source: Path, output_dir: str) -> Path:
    return Path(output_dir, "jobs", f"{job}-{source.stem[:60]}-{_mark_of(source)}.jsonl")


def default_output(job: str, source: Path, output_dir: str, ending: str) -> Path:
    """The first essays.csv to run claims "essays-results.csv". Any other gets a name with its own mark."""
    plain, mark = Path(output_dir, f"{source.stem}-{ending}"), _mark_of(source)
    journal = journal_path(job, source, output_dir)
    claim = journal.with_name(f"{digest(plain.name.casefold())[:8]}-{mark}.claim")
    rivals = _namesakes(claim, mark) or (plain.exists() and _namesakes(journal, mark))
    if rivals and not claim.exists():
        return plain.with_name(f"{source.stem}-{mark}-{ending}")
    with suppress(OSError):  # the journal will say what is wrong with the folder
        make_folder(claim.parent)
        claim.touch()
    return plain


def _mark_of(source: Path) -> str:
    return digest(os.path.realpath(source))[:8]


def _namesakes(path: Path, mark: str) -> set[Path]:
    """The files whose names differ from this one's only in the mark."""
    return set(path.parent.glob(glob.escape(path.name).replace(mark, "?" * len(mark)))) - {path}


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
            flush_to_disk(file)
        os.replace(partial, target)
    except OSError as error:
        raise StorageError(
            f"Cannot write {path}: {error.strerror}.",
            "The results are kept in the journal. Close the file or choose another, and run it again.",
        ) from None
    finally:
        with suppress(OSError):
            partial.unlink()
