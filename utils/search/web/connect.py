"""Choose a search service by its name."""

from __future__ import annotations

from utils.errors import InputError
from utils.search.web.services import SearchService
from utils.search.web.tavily import Tavily
from utils.search.web.wikipedia import Wikipedia


def connect_search(name: str, url: str | None = None) -> SearchService:
    """Nothing is sent yet."""
    if name == "wikipedia":
        return Wikipedia(url)
    if name == "tavily":
        return Tavily(url)
    raise InputError(f"There is no search service {name!r}.", "Use 'wikipedia' or 'tavily'.")
