"""`--search` on the plain loop: each prompt gets the pages that a search for it finds as its sources."""

from __future__ import annotations

from typing import Any

from agents.request.question import Part
from agents.request.request import read_request
from agents.task import Task
from core.loop_controller import LoopController
from utils.search.library import Library
from utils.search.web.connect import connect_search
from utils.search.web.library import FetchedLibrary
from utils.text.words import FUNCTION_WORDS, WORD, terms

MOST_SEARCHES = 3
LONGEST_PROMPT_READ = 1000  # characters


class SearchingLoop(LoopController):
    """Only words of the prompt are sent. A run on a draft of the user's own sends nothing."""

    def __init__(self, search: str, search_url: str | None, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._service = connect_search(search, search_url)

    def _library_for(self, task: Task) -> Library:
        return FetchedLibrary(
            self._service, _queries(task.request.text), self._own_sources, task.details.update
        )


def _queries(prompt: str) -> list[str]:
    parts = read_request(prompt[:LONGEST_PROMPT_READ]).parts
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
