"""A fix proposes edits to a draft. The improver chooses which fixes to use in a round."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from agents.citations import mark_for
from agents.draft import Attempt, Source
from agents.task import Task
from utils.text.document import read_document
from utils.text.edits import Edit


class Workbench:
    """The draft under revision, with its critique, its task and the sources cited so far."""

    def __init__(self, best: Attempt, task: Task) -> None:
        self.draft = best.draft
        self.critique = best.critique
        self.document = read_document(best.draft.text)
        self.task = task
        self.sources = list(best.draft.sources)

    def cite(self, source: Source) -> str:
        """The mark for a source, such as "[2]"."""
        return mark_for(self.sources, source)


class Fix(NamedTuple):
    name: str
    dimension: str  # the one that it should raise
    propose: Callable[[Workbench], Iterable[Edit]]
    safe: bool = False  # cannot change the meaning, so a user's own draft always gets it
