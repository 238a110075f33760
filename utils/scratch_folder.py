"""A throwaway stand-in for the current folder in which one file has other contents.

Tests import the file that they test, so this is how they meet a revision while the original stays untouched.
"""

from __future__ import annotations

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from utils.errors import StorageError


@contextmanager
def folder_with(file: str, text: str) -> Iterator[Path]:
    """`file` is a path inside the current folder."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        try:
            _mirror(Path.cwd(), folder, Path(file).resolve())
            Path(folder, Path(file).resolve().relative_to(Path.cwd())).write_bytes(text.encode())
        except OSError as error:
            raise StorageError(f"Cannot set up a folder for the check: {error}.") from None
        yield folder


def _mirror(source: Path, copy: Path, file: Path) -> None:
    """A program finds its neighbours by its real path, so source files are copied. The rest is linked."""
    copy.mkdir(exist_ok=True)
    for entry in source.iterdir():
        if entry == file or entry.name == "__pycache__":
            continue
        holds_tests = entry.name.lower().startswith(("test", "spec")) and not entry.is_symlink()
        if entry in file.parents or (holds_tests and entry.is_dir()):
            _mirror(entry, copy / entry.name, file)
        elif entry.suffix == file.suffix and entry.is_file():
            shutil.copy(entry, copy)
        else:
            _link(entry, copy / entry.name)


def _link(entry: Path, link: Path) -> None:
    """Windows lets few accounts make links, so there a copy stands in, except for a hidden folder."""
    if os.name != "nt":
        link.symlink_to(entry)
    elif entry.is_file():
        shutil.copy(entry, link)
    elif not entry.name.startswith("."):
        shutil.copytree(entry, link)
