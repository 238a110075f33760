"""What a search service is."""

from __future__ import annotations

from typing import NamedTuple, Protocol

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
