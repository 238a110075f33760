"""Deepen a comparison aspect by aspect, with one bullet for each side."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from agents.generator.composing import Cite, run_together, without_example_cue
from agents.generator.retrieval.answers import in_context
from agents.generator.retrieval.excerpts import ROLES, Excerpt, Role
from agents.generator.retrieval.topics import Topic
from agents.improver.fixes.outline import Insertion, Outline
from utils.search.keys import keys

_HEADINGS: dict[Role, str] = {
    "simple": "In simple terms",
    "cause": "Causes",
    "mechanism": "How they work",
    "detail": "In more detail",
    "example": "Examples",
    "importance": "Why they matter",
}
_TOLD_IN_ONE_SENTENCE: tuple[Role, ...] = ("cause", "mechanism")  # the steps that follow would bury the point
SENTENCES_A_SIDE = 3


def aspects(outline: Outline, roles: Sequence[Role]) -> list[Excerpt]:
    """What the sides say under each of these roles. An aspect that only one side has compares nothing."""
    found: list[Excerpt] = []
    for role in roles:
        count = 1 if role in _TOLD_IN_ONE_SENTENCE else SENTENCES_A_SIDE
        sides = [topic.having(role)[:count] for topic in outline.topics]
        if all(side and outline.lacks(side[:1]) for side in sides):
            found += [excerpt for side in sides for excerpt in outline.unsaid(in_context(side))]
    return found


def insertions(outline: Outline, excerpts: Sequence[Excerpt], cite: Cite) -> Iterator[Insertion]:
    for role, group in groupby(excerpts, key=lambda excerpt: excerpt.role):
        run = list(group)
        sides = [(topic, [e for e in run if e in topic.excerpts]) for topic in outline.topics]
        if role in _HEADINGS and all(side for _, side in sides):
            bullets = "\n".join(_bullet(topic, side, cite) for topic, side in sides)
            heading = _HEADINGS[role]
            if run[0].passage.heading == "What happened":
                heading = run[0].passage.heading
            yield Insertion(_place(outline, role), f"\n\n## {heading}\n\n{bullets}", run)


def _bullet(topic: Topic, side: list[Excerpt], cite: Cite) -> str:
    names_itself = set(keys(topic.title)) <= set(side[0].keys)
    side = [without_example_cue(side[0]), *side[1:]]
    return f"- {'' if names_itself else f'{topic.title}: '}{run_together(side, cite)}"


def _place(outline: Outline, role: Role) -> int:
    """After the opening paragraphs, and after the aspects that come earlier."""
    return max(
        (
            block.end
            for excerpt, block in outline.homes.items()
            if block.kind != "item" or ROLES.index(excerpt.role) < ROLES.index(role)
        ),
        default=outline.document.sentences[0].block.end,
    )
