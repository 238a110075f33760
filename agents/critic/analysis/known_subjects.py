"""The built-in notes vouch for a text that is on their subject without naming it."""

from __future__ import annotations

from collections.abc import Set
from functools import cache

from agents.request.request import Request
from utils.search.library import built_in_notes
from utils.search.note import Note
from utils.text.words import terms


def is_in_the_notes(details: Set[str], request: Request) -> bool:
    """Whether the notes that the prompt names have a third of them, as World War I has "Sarajevo"."""
    named = {note for name, note in _notes_by_name() if name and name <= request.terms}
    known = {term for note in named for passage in note.passages for term in terms(passage.text)}
    return len(details & known) >= max(3, len(details) / 3)


@cache
def _notes_by_name() -> list[tuple[frozenset[str], Note]]:
    return [(frozenset(terms(name)), note) for note in built_in_notes().notes for name in note.names]
