"""What the notes know of a prompt's subject, so that an answer need not repeat the prompt to be on it."""

from __future__ import annotations

from functools import cache, lru_cache

from utils.search.library import Library
from utils.search.note import Note
from utils.text.words import terms


@lru_cache(maxsize=16)
def background_terms(prompt_terms: frozenset[str]) -> frozenset[str]:
    """The terms of the built-in notes that the prompt names: "Sarajevo" and "trench", for World War I."""
    named = {note for name, note in _notes_by_name() if name and name <= prompt_terms}
    return frozenset(term for note in named for passage in note.passages for term in terms(passage.text))


@cache
def _notes_by_name() -> list[tuple[frozenset[str], Note]]:
    return [(frozenset(terms(name)), note) for note in Library().notes for name in note.names]
