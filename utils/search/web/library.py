"""Pages from the web as the notes of one run of the plain loop."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property

from utils.errors import ProviderError
from utils.search.index import Index
from utils.search.library import Library
from utils.search.note import Note
from utils.search.web.services import SearchService

OWN_PASSAGES = 20  # for each query


class FetchedLibrary(Library):
    """Fetched when first needed. The user's `own` notes that match come too, and come first.

    The searches that failed, and the licence of the pages, go to `report`.
    """

    def __init__(
        self,
        service: SearchService,
        queries: Sequence[str],
        own: Library | None,
        report: Callable[[dict[str, object]], None],
    ) -> None:
        super().__init__()
        self.is_builtin, self.is_fetched = False, True
        self._service, self._queries, self._own, self._report = service, queries, own, report

    @property
    def notes(self) -> list[Note]:
        return list(self._fetched.values())

    def note_at(self, location: str) -> Note:
        return self._fetched[location]

    def _new_index(self) -> Index:
        return Index(self.notes)

    @cached_property
    def _fetched(self) -> dict[str, Note]:
        """A failed search is an error only if it leaves nothing at all to answer from."""
        notes: dict[str, Note] = {}
        errors: list[str] = []
        for query in self._queries:
            if self._own:
                notes |= {
                    p.location: self._own.note_at(p.location) for p in self._own.search(query, OWN_PASSAGES)
                }
            try:
                for page in self._service.pages(query):
                    notes.setdefault(page.url, page.as_note())
            except ProviderError as error:
                errors.append(str(error))
        if errors and not notes:
            raise ProviderError(errors[0])
        remarks = {"search_errors": list(dict.fromkeys(errors)), "credit": self._service.credit}
        self._report({key: remark for key, remark in remarks.items() if remark})
        return notes
