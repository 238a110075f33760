"""What a search service is, and how one is chosen."""

from __future__ import annotations

from typing import NamedTuple, Protocol

from utils.errors import InputError
from utils.search.note import Note


class WebPage(NamedTuple):
    title: str
    url: str
    text: str  # as Markdown
    aliases: tuple[str, ...] = ()  # the names in the query that lead to it

    def as_note(self) -> Note:
        note = Note(self.url, f"# {' '.join(self.title.split())}\n\n{self.text}")
        note.names += self.aliases
        return note


class SearchService(Protocol):
    credit: str  # the licence of its text, once a reply has named one

    def pages(self, query: str) -> list[WebPage]:
        """Best first. Raises ProviderError."""


def connect_search(name: str, url: str | None = None) -> SearchService:
    """Nothing is sent yet."""
    from utils.search.web.tavily import Tavily
    from utils.search.web.wikipedia import Wikipedia

    if name == "wikipedia":
        return Wikipedia(url)
    if name == "tavily":
        return Tavily(url)
    raise InputError(f"There is no search service {name!r}.", "Use 'wikipedia' or 'tavily'.")
