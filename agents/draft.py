"""A version of the answer, and what became of it."""

from typing import Literal, NamedTuple

from agents.critique import Critique
from utils.text.edits import Edit

# With no source, rule mode gives a "template", the nearest passage ("related") or nothing ("declined").
# "care" is a kind word to someone who may be in danger.
Origin = Literal["user", "sources", "template", "declined", "related", "care", "model"]
NOT_AN_ANSWER = ("declined", "related", "care")  # a draft of these origins is shown with no grade


class Source(NamedTuple):
    title: str
    location: str  # a path or a URL


class Draft(NamedTuple):
    text: str
    origin: Origin
    sources: tuple[Source, ...] = ()  # the first is [1] in the text
    changes: tuple[Edit, ...] = ()  # against the draft that this one revises
    warnings: tuple[str, ...] = ()  # what the reader should verify
    nearby_topics: tuple[str, ...] = ()  # offered when there is no source
    is_fresh: bool = False  # written anew, because revising had stalled


class Attempt(NamedTuple):
    """A draft with its critique. Iteration 0 is the first draft."""

    iteration: int
    draft: Draft
    critique: Critique
    rejection: str = ""  # why it was not kept
    similarity: float | None = None  # to the draft that it revises, from 0 to 1
    reviewed: bool = True  # False if it was rejected unscored, and so carries the scores of the best draft
    merit: str = ""  # what showed it to be better, where a score alone could not
    contradiction: str = ""  # how the critic contradicted itself over it

    @property
    def accepted(self) -> bool:
        return not self.rejection
