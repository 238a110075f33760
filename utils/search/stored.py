"""The index of a large folder, kept in the cache folder so that only changed files are read again.

A stored index is never changed in place. It is loaded, refreshed and written under a new name that holds
its checksum, so runs need no locks and a damaged file is noticed and ignored.
"""

from __future__ import annotations

import json
import os
import sqlite3
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from utils.cache_folder import cache_folder
from utils.search.index import Index, keyed_rows
from utils.search.note import Note, Passage

FORMAT_VERSION = 2  # also goes up when a change to `keys` or `Note.passages` would make old indexes stale
MOST_INDEXES = 8


class StoredIndex(Index):
    def __init__(self, paths: Sequence[str]) -> None:
        super().__init__()
        self._db.executescript(
            "CREATE TABLE files (location TEXT PRIMARY KEY, stamp TEXT, names TEXT);"
            f"PRAGMA user_version = {FORMAT_VERSION};"
        )
        places = ascii([(path, os.path.realpath(path)) for path in paths])
        self._folder, self._name = cache_folder("indexes"), sha256(places.encode()).hexdigest()[:24]
        for path in self._folder.glob(f"{self._name}-*.sqlite"):
            if self.load(path):
                break

    def load(self, path: Path) -> bool:
        """False for a file that is damaged or of another format."""
        with suppress(OSError, sqlite3.Error):
            if path.stem.endswith(f"-{_checksum(path)}"):
                with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as stored:
                    if stored.execute("PRAGMA user_version").fetchone() == (FORMAT_VERSION,):
                        stored.backup(self._db)
                        [(self._size,)] = self._select("SELECT count(*) FROM passages")
                        return True
        return False

    def refresh(self, stamps: Mapping[str, str], read: Callable[[str], Note | None]) -> dict[str, Note]:
        """The notes of these files. Only those whose stamp is new are read."""
        notes: dict[str, Note | None] = dict.fromkeys(stamps)
        changes_before = self._db.total_changes
        for location, stamp, names in self._select("SELECT location, stamp, names FROM files"):
            kept = StoredNote(json.loads(location), json.loads(names), self)
            if stamps.get(kept.location) == stamp:
                notes[kept.location] = kept
            else:
                self._remove(kept)
        for location, stamp in stamps.items():
            if notes[location] is None and (note := read(location)):
                self._add(note)
                row = json.dumps(location), stamp, json.dumps(note.names)
                self._db.execute("INSERT INTO files VALUES (?, ?, ?)", row)
                notes[location] = StoredNote(location, note.names, self)
        self._db.commit()
        if self._db.total_changes > changes_before:
            self._save()
        return {location: note for location, note in notes.items() if note}

    def passages_at(self, location: str) -> list[tuple[int, Passage]]:
        sql = "SELECT number, passage FROM passages WHERE location = ? ORDER BY number"
        return [
            (number, Passage(*json.loads(row))) for number, row in self._select(sql, json.dumps(location))
        ]

    def _remove(self, note: Note) -> None:
        rows = keyed_rows(note.names, self.passages_at(note.location))
        self._db.executemany("INSERT INTO keyed(keyed, rowid, names, text) VALUES ('delete', ?, ?, ?)", rows)
        self._db.execute("DELETE FROM passages WHERE location = ?", (json.dumps(note.location),))
        self._db.execute("DELETE FROM files WHERE location = ?", (json.dumps(note.location),))
        self._size -= len(rows)

    def _save(self) -> None:
        """A cache that cannot be written costs only time."""
        partial = self._folder / f"{self._name}.{os.urandom(4).hex()}.partial"
        try:
            with suppress(OSError, sqlite3.Error):
                self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                with closing(sqlite3.connect(partial)) as copy:
                    copy.execute("PRAGMA synchronous = OFF")
                    self._db.backup(copy)
                self._prune(partial.replace(self._folder / f"{self._name}-{_checksum(partial)}.sqlite"))
        finally:
            with suppress(OSError):
                partial.unlink()

    def _prune(self, newest: Path) -> None:
        files = sorted(self._folder.iterdir(), key=lambda path: path.stat().st_mtime, reverse=True)
        for age, path in enumerate(files):
            if path != newest and (age >= MOST_INDEXES or path.name.startswith(f"{self._name}-")):
                path.unlink(missing_ok=True)


class StoredNote(Note):
    def __init__(self, location: str, names: Sequence[str], index: StoredIndex) -> None:
        self.location, self.title, self.names = location, names[0], tuple(names)
        self._index = index

    @cached_property
    def passages(self) -> list[Passage]:
        return [passage for _, passage in self._index.passages_at(self.location)]


def _checksum(path: Path) -> str:
    checksum = 0
    with path.open("rb") as file:
        while chunk := file.read(1 << 20):
            checksum = zlib.crc32(chunk, checksum)
    return f"{checksum:08x}"
