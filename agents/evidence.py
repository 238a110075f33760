"""The passages that a model is shown, and the [n] marks by which it cites them."""

from __future__ import annotations

from collections.abc import Sequence

from agents.citations import renumbered
from agents.draft import Source
from agents.model_strategy import tagged
from agents.task import Task
from utils.text.document import read_document
from utils.text.edits import apply_edits

MOST_PASSAGES = 6
MOST_QUERY_CHARACTERS = 1000


class Evidence:
    """The sources in `cited` keep their numbers, so that a draft's marks still point at them."""

    def __init__(self, task: Task, cited: Sequence[Source] = ()) -> None:
        query = task.request.question[:MOST_QUERY_CHARACTERS]
        passages = task.library.search(query, MOST_PASSAGES) if task.library and query.strip() else []
        found = [(Source(passage.title, passage.location), passage.text) for passage in passages]
        self.sources = list(dict.fromkeys([*cited, *(source for source, _ in found)]))
        self.text = "\n\n".join(f"[{self.sources.index(s) + 1}] {s.title}: {text}" for s, text in found)
        self.unnumbered = "\n\n".join(f"{source.title}: {text}" for source, text in found)

    def to_cite(self) -> str:
        advice = "Rely on these passages, cite them as [n], and say what they do not cover."
        return f"{tagged('passages', self.text)}\n{advice}" if self.text else ""

    def renumbered(self, text: str) -> tuple[str, tuple[Source, ...]]:
        """The text with its sources numbered as they first appear, and those sources alone."""
        marks, sources = renumbered(read_document(text), self.sources)
        return apply_edits(text, marks), sources
