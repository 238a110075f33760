"""A web service as a source of passages for research."""

from __future__ import annotations

from itertools import zip_longest

from utils.errors import ProviderError
from utils.search.index import Index
from utils.search.keys import keys
from utils.search.library import Library
from utils.search.searcher import Found
from utils.search.web.services import SearchService

OPENINGS = 2  # the first pages' openings say what things are, whatever words they share with the query


class WebSearcher:
    """With a `library`, its passages and the web's take turns."""

    def __init__(self, service: SearchService, library: Library | None = None) -> None:
        self.service = service
        self._library = library
        self._ordinary_english = Library()

    @property
    def credit(self) -> str:
        return self.service.credit

    def search(self, query: str, limit: int) -> Found:
        local = self._library.search(query, limit) if self._library else []
        try:
            notes = [page.as_note() for page in self.service.pages(query)]
        except ProviderError as error:
            return Found(local, (str(error),))
        openings = [passage for note in notes[:OPENINGS] for passage in note.passages[:1]]
        remote = dict.fromkeys(openings + Index(notes).holding(keys(query), limit))
        return Found([passage for pair in zip_longest(local, remote) for passage in pair if passage][:limit])

    def rarity(self, key: str) -> float:
        """The web cannot be counted, so the built-in notes stand in for it."""
        return self._ordinary_english.index.rarity(key)
