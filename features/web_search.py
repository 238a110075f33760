"""`--search` on the plain loop: each prompt gets the pages that a search for it finds as its sources."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from agents.checks.demands import without_demands
from agents.request.question import Part, read_question
from core.events import Event, Scored, Started, Stopped
from core.loop_controller import LoopController
from core.result import Result
from utils.search.web.library import FetchedLibrary
from utils.search.web.services import SearchService, connect_search
from utils.text.words import FUNCTION_WORDS, WORD, terms

MOST_SEARCHES = 3
LONGEST_PROMPT_READ = 1000  # characters


class SearchingLoop(LoopController):
    """Only words of the prompt are sent. A run on a draft of the user's own sends nothing."""

    def __init__(self, search: str, search_url: str | None, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._service = connect_search(search, search_url)

    def stream(self, *arguments: Any, **options: Any) -> Iterator[Event]:
        library = None
        for event in with_credit(super().stream(*arguments, **options), self._service):
            if isinstance(event, Started) and not _is_on_a_users_draft(event.result):
                task = event.result.task
                library = task.library = FetchedLibrary(
                    self._service, _queries(task.prompt), self._own_sources
                )
            if isinstance(event, Stopped) and library and library.errors and event.result.first_draft:
                task.details["search_errors"] = list(dict.fromkeys(library.errors))
            yield event


def with_credit(events: Iterable[Event], service: SearchService) -> Iterator[Event]:
    """Once an answer cites the web, the history names the licence of its text."""
    for event in events:
        if isinstance(event, Started):
            result = event.result
        if isinstance(event, Scored | Stopped) and service.credit and _cites_the_web(result):
            result.task.details["credit"] = service.credit
        yield event


def _cites_the_web(result: Result) -> bool:
    return any(source.location.startswith(("http://", "https://")) for source in result.sources)


def _is_on_a_users_draft(result: Result) -> bool:
    return result.given_draft is not None and result.given_draft.origin == "user"


def _queries(prompt: str) -> list[str]:
    parts = read_question(without_demands(prompt)[:LONGEST_PROMPT_READ]).parts
    return list(dict.fromkeys(_subject(part) for part in parts if part.terms))[:MOST_SEARCHES]


def _subject(part: Part) -> str:
    """Without words that only ask: "Explain the concept of entropy to a child" is about "entropy"."""
    phrases: list[list[str]] = [[]]
    for word in WORD.findall(part.text):
        if not set(terms(word)) <= set(part.terms):
            phrases.append([])
        elif phrases[-1] or word.lower() not in FUNCTION_WORDS:
            phrases[-1].append(word)
    for phrase in phrases:
        while phrase and not terms(phrase[-1]):
            phrase.pop()
    return ", ".join(" ".join(phrase) for phrase in phrases if phrase)
