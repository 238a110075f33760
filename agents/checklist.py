"""A yes/no question that every answer must pass. A model reads the question; rule mode looks for words."""

import re
from typing import NamedTuple

from agents.checks.check import Check
from utils.text.document import Document
from utils.text.words import stem, words

_OPEN_SLOT = re.compile(r"\[[^\[\]\d][^\[\]]*\](?![(\[])")


class ChecklistItem(NamedTuple):
    question: str
    words: tuple[str, ...] = ()  # any one of them counts as a yes

    def as_check(self, number: int) -> Check:
        return Check(f"checklist-q{number}", self.question, self._fault)

    def _fault(self, document: Document) -> str | None:
        """A heading or a sentence with an open slot only promises an answer."""
        wanted = [_stems(words(phrase)) for phrase in self.words]
        said = (_stems(s.words) for s in document.sentences if not _OPEN_SLOT.search(s.text))
        if any(phrase in sentence for sentence in said for phrase in wanted):
            return None
        return f"{self.question} No finished sentence has a word such as {', '.join(self.words[:3])}."


def _stems(lower_words: list[str]) -> str:
    return f" {' '.join(map(stem, lower_words))} "
