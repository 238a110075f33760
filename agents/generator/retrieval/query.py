"""What one part of a prompt asks of the sources: which topics, which side of them, or which single fact."""

import re
from typing import NamedTuple

from agents.generator.retrieval.excerpts import Role
from agents.generator.retrieval.topics import Topic
from agents.request.question import Kind
from utils.text.words import words

# The roles that can answer each kind of question about a whole topic, best first.
ANSWERING_ROLES: dict[Kind, tuple[Role, ...]] = {
    "explanation": ("lead",),
    "definition": ("lead",),
    "comparison": ("lead",),
    "other": ("lead",),
    "fact": ("lead",),
    "mechanism": ("mechanism", "cause", "detail", "lead"),
    "cause": ("cause", "mechanism", "detail", "lead"),
    "importance": ("importance",),
    "example": ("example",),
    "mistake": ("mistake",),
}

HOW_TO = re.compile(
    r"(?i)(?:how|when(?=.{1,12} use )) (?:to|(?:do|can|should) (?:i|you)|(?:can|should) we) (\w+)"
)
_LISTING = re.compile(r",|&| and ")
_SIDES = re.compile(r"\b(?:vs|versus|and|or|with|from|to|than)\b|,")


class Query(NamedTuple):
    kind: Kind
    text: str
    topics: list[Topic]  # those that it names, or that an "it" in it stands for
    subject: list[str]  # its words, less those that only ask
    unnamed: list[str]  # those of them that are in no topic's name

    @property
    def is_about_topics(self) -> bool:
        """As against one fact, such as when a war ended."""
        links_topics = len(self.topics) > 1 and not _LISTING.search(self.text)
        return bool(self.topics) and not self.unnamed and self.kind in ANSWERING_ROLES and not links_topics

    @property
    def is_about_notes(self) -> bool:
        """As against a term, on which there is only a line or two."""
        return self.is_about_topics and not any(topic.is_a_term for topic in self.topics)

    @property
    def is_how_to(self) -> bool:
        return bool(HOW_TO.match(self.text))

    @property
    def is_comparison(self) -> bool:
        """Of two things, at least one of which is a topic."""
        return (
            self.kind == "comparison"
            and bool(self.topics)
            and len(self.topics) + len(unnamed_sides(self)) > 1
        )


def sides_of(comparison: Query) -> list[list[str]]:
    sides = (
        [word for word in words(side) if word in comparison.subject]
        for side in _SIDES.split(comparison.text.lower())
    )
    return list(filter(None, sides))


def unnamed_sides(comparison: Query) -> list[list[str]]:
    """The words of each side of a comparison that names no topic."""
    return [side for side in sides_of(comparison) if set(side) <= set(comparison.unnamed)]
