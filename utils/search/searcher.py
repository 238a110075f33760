"""The one interface of everything that can be searched: local notes, or a service on the web."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from utils.search.library import Library
from utils.search.note import Passage


class Found(NamedTuple):
    passages: list[Passage]  # best first
    errors: tuple[str, ...] = ()  # a search that fails says so here, and raises nothing


class Searcher(Protocol):
    @property
    def credit(self) -> str:
        """The licence of the text that it has found, if a service has named one."""

    def search(self, query: str, limit: int) -> Found: ...

    def rarity(self, key: str) -> float:
        """How much a word says about where to look: from 0 for the commonest to 1."""


class LocalSearcher:
    credit = ""

    def __init__(self, library: Library) -> None:
        self.library = library

    def search(self, query: str, limit: int) -> Found:
        return Found(self.library.search(query, limit))

    def rarity(self, key: str) -> float:
        return self.library.index.rarity(key)
