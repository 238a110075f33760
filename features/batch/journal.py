"""An append-only file of what a job has done, so that it can go on after a kill.

Line 1 holds the format version. Every other line is {"key": ..., "value": ...}.
"""

from __future__ import annotations

import json
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from utils.errors import InputError, StorageError
from utils.files import make_folder

FORMAT_VERSION = 1

_HEADER = json.dumps({"format_version": FORMAT_VERSION}).encode() + b"\n"
_open_here: dict[str, Journal] = {}  # the system's lock keeps out other processes only


class Journal:
    """Values stay on disk: memory holds only where each key's lines start. Threads can share one."""

    def __init__(self, path: str | Path, *, restart: bool = False) -> None:
        self.path = Path(path)
        self._real_path = os.path.realpath(path)
        self._starts: dict[str, tuple[int, ...]] = {}
        self._lock = threading.Lock()
        if _open_here.setdefault(self._real_path, self) is not self:
            raise self._in_use()
        try:
            make_folder(self.path.parent)
            self._file = open(self.path, "a+b")  # noqa: SIM115
        except OSError as error:
            del _open_here[self._real_path]
            raise self._cannot_write(error) from None
        try:
            self._claim()
            self._load(restart)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Journal:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __contains__(self, key: str) -> bool:
        return key in self._starts

    def add(self, key: str, value: object) -> None:
        line = json.dumps({"key": key, "value": value}).encode() + b"\n"
        with self._lock:
            self._note(key, self._append(line))

    def values(self, key: str) -> list[Any]:
        """All that was added under a key, oldest first."""
        values = []
        with self._lock:
            for start in self._starts.get(key, ()):
                self._file.seek(start)
                values.append(json.loads(self._file.readline())["value"])
        return values

    def close(self) -> None:
        with self._lock, suppress(OSError):
            self._file.close()
        if _open_here.get(self._real_path) is self:
            del _open_here[self._real_path]

    def _claim(self) -> None:
        """The system drops the lock when this process ends, however it ends."""
        self._file.seek(0)
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(self._file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.lockf(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise self._in_use() from None

    def _load(self, restart: bool) -> None:
        header = self._file.readline()
        if restart or (header != _HEADER and _HEADER.startswith(header)):
            self._file.truncate(0)
            self._append(_HEADER)
            return
        if (version := _parsed(header).get("format_version")) != FORMAT_VERSION:
            raise InputError(
                f"The journal {self.path} has format_version {version!r}, not {FORMAT_VERSION}.",
                "Upgrade this program, or start the job afresh with --restart.",
            )
        start = len(header)
        for line in self._file:
            if not line.endswith(b"\n"):  # a kill tore it
                self._file.truncate(start)
                return
            entry = _parsed(line)
            if isinstance(entry.get("key"), str) and "value" in entry:
                self._note(entry["key"], start)
            start += len(line)

    def _note(self, key: str, start: int) -> None:
        self._starts[key] = (*self._starts.get(key, ()), start)

    def _append(self, line: bytes) -> int:
        if self._file.closed:
            raise StorageError(f"The journal {self.path} is closed.")
        try:
            start = self._file.seek(0, os.SEEK_END)
            self._file.write(line)
            self._file.flush()
        except OSError as error:
            raise self._cannot_write(error) from None
        return start

    def _in_use(self) -> InputError:
        return InputError(
            f"This job is already running: {self.path} is in use.",
            "Wait for it to end, or give this one another --output-dir.",
        )

    def _cannot_write(self, error: OSError) -> StorageError:
        return StorageError(
            f"Cannot write the journal {self.path}: {error.strerror}.", "Check the folder and its free space."
        )


def _parsed(line: bytes) -> dict[str, Any]:
    """A damaged line counts as empty, so its work is done again."""
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return entry if isinstance(entry, dict) else {}
