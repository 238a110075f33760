"""The notes that an answer may draw on. Each step is taken once, and only when a question needs it."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable
from functools import cache

from utils.arguments import listed
from utils.errors import InputError
from utils.search.collect import Collection
from utils.search.index import Index
from utils.search.keys import keys
from utils.search.note import Note, Passage

__all__ = ["BUILTIN", "Library", "Passage", "Sources", "built_in_notes", "library_of"]

BUILTIN = "builtin"
_PathLike = str | os.PathLike[str]


class Library:
    def __init__(self, paths: Iterable[_PathLike] | _PathLike = (), ignore: Iterable[_PathLike] = ()) -> None:
        given = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
        self.is_builtin = all(path == BUILTIN for path in given)
        self.is_fetched = False  # from the web
        self._paths = [_existing(path) for path in given or [BUILTIN]]
        self._ignore = [os.fspath(path) for path in ignore]
        self._lock = threading.RLock()
        self._collection: Collection | None = None
        self._index: Index | None = None

    @property
    def notes(self) -> list[Note]:
        return list(self._collected().notes.values())

    def note_at(self, location: str) -> Note:
        return self._collected().notes[location]

    @property
    def skipped(self) -> list[str]:
        """A sentence for each file or folder that was left out."""
        return self._collected().skipped

    @property
    def misread(self) -> list[str]:
        """A sentence for each file whose encoding had to be guessed."""
        return self._collected().misread

    @property
    def index(self) -> Index:
        with self._lock:
            if self._index is None:
                self._index = self._new_index()
            return self._index

    def topics(self) -> dict[str, list[str]]:
        """The titles of the notes, by the folder that holds them."""
        topics: dict[str, list[str]] = {}
        for note in self.notes:
            topics.setdefault(note.subject, []).append(note.title)
        return {subject: sorted(set(titles), key=str.casefold) for subject, titles in topics.items()}

    def search(self, query: str, limit: int = 5) -> list[Passage]:
        """The passages that best match any text, best first."""
        return self.index.holding(keys(query), limit)

    def _new_index(self) -> Index:
        """That of the built-in notes is kept on disk, since it takes longer to build than to answer."""
        collection = self._collected()
        if self.is_builtin and not collection.stored_index:
            from utils.search.stored import StoredIndex

            index = StoredIndex(self._paths)
            index.refresh(collection.stamps, collection.notes.get)
            return index
        return collection.stored_index or Index(self.notes)

    def _collected(self) -> Collection:
        with self._lock:
            if self._collection is None:
                self._collection = Collection(self._paths, self._ignore)
            return self._collection


@cache
def built_in_notes() -> Library:
    """They ship with the program and never change, so all runs share one reading of them."""
    return Library()


Sources = _PathLike | Iterable[_PathLike] | Library | None


def library_of(sources: Sources) -> Library | None:
    if sources is None or isinstance(sources, Library):
        return sources
    if isinstance(sources, str | os.PathLike):
        return Library(sources)
    paths = listed("sources", sources, str | os.PathLike, "paths")
    return Library(paths) if paths else None


def _existing(path: str) -> str:
    if path == BUILTIN:
        project = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
        return os.path.join(project, "agents", "notes")
    path = os.path.expanduser(path)
    if not os.path.exists(path):
        raise InputError(f"The source {path} does not exist.", "Check the path.")
    return path
