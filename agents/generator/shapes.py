"""Answers of a set shape: a list of points, one paragraph, or a sentence within a limit."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile
from typing import Literal

from agents.checks.check import Check
from agents.generator.composing import Cite, sentences
from agents.generator.retrieval.answers import in_context, section_for
from agents.generator.retrieval.excerpts import Excerpt, Role, each_once
from agents.generator.retrieval.explanations import SECTION_SENTENCES
from agents.generator.retrieval.query import Query
from agents.generator.retrieval.topics import Topic
from agents.task import Task
from utils.text.words import FUNCTION_WORDS, words

Shape = Literal["free", "points", "paragraph", "brief"]

USUAL_POINTS, MOST_POINTS = 5, 15
SHORTEST_CLAUSE = 8  # words; "Overfitting is a problem" says too little

_PARAGRAPH = frozenset("paragraph summary summarize summarise".split())
_MAIN_ROLES: tuple[Role, ...] = ("lead", "cause", "mechanism", "importance")
_ESSAY_ROLES: tuple[Role, ...] = ("cause", "mechanism", "detail", "example", "importance")
_DEFINITION_AND_MORE = re.compile(r"(.+? (?:is|was) an? [^,]+?),? (?:that|which|in which|whose) ")


def shape_of(task: Task) -> Shape:
    said, demands = set(task.request.words), {check.name for check in task.checks}
    if "min-bullets" in demands or ("facts" in said and "max-bullets" not in demands):
        return "points"
    if said & _PARAGRAPH and "paragraphs" not in said and "min-words" not in demands:
        return "paragraph"
    return "brief" if task.request.wants_brevity and "essay" not in said else "free"


def as_points(queries: Sequence[Query], task: Task, cite: Cite) -> str:
    """One sentence to a bullet, and as many bullets as the prompt's checks allow."""
    ranked = each_once(
        [point for turn in _in_turns([_key_points(query) for query in queries]) for point in turn]
    )
    order = [excerpt for query in queries for topic in query.topics for excerpt in topic.excerpts]
    wanted = task.request.how_many or USUAL_POINTS
    counts = sorted(range(1, MOST_POINTS + 1), key=lambda count: abs(count - wanted))
    lists = (sorted(ranked[:count], key=order.index) for count in counts)
    best = max(lists, key=lambda points: _passes(_bullets(points, lambda _: ""), task.checks))
    return _bullets(best, cite)


def _key_points(query: Query) -> list[Excerpt]:
    """What was asked for, then the opening of each main section, then the second sentences, and so on."""
    asked = [section_for(query.kind, topic) for topic in query.topics]
    asked = [section for section in asked if section and (section[0].role != "lead" or "facts" in query.text)]
    main = [topic.having(role) for role in (*_MAIN_ROLES, "detail") for topic in query.topics]
    ranked = [point for sections in (asked, main) for turn in _in_turns(sections) for point in turn]
    return [point for point in ranked if not (point.leans or point.code)] or ranked


def _in_turns(sections: Sequence[list[Excerpt]]) -> Iterator[list[Excerpt]]:
    for number in range(max(map(len, sections), default=0)):
        yield [section[number] for section in sections if number < len(section)]


def _bullets(points: Sequence[Excerpt], cite: Cite) -> str:
    """A mark stands after the last point from each source."""
    lines = []
    for point, following in zip(points, [*points[1:], None], strict=False):
        mark = "" if following and following.source == point.source else cite(point.source)
        lines.append(f"- {sentences([point])} {mark}".rstrip())
    return "\n".join(lines)


def _passes(text: str, checks: Sequence[Check]) -> int:
    return sum(check.run(text).passed for check in checks if "bullets" in check.name)


def rest_of_paragraph(topic: Topic) -> list[Excerpt]:
    """After the opening: how it comes about, one example, and why it matters."""
    how = topic.having("cause")[:1] + topic.having("mechanism")[:1] or topic.having("detail")[:2]
    return in_context(how + topic.having("example")[:3] + topic.having("importance")[:1])


def as_an_essay(opening: list[Excerpt], topic: Topic) -> list[Excerpt]:
    """What it is, what was asked about it, and then a paragraph on each of its other sides."""
    sides = [excerpt for role in _ESSAY_ROLES for excerpt in topic.having(role)[:SECTION_SENTENCES]]
    return each_once(topic.having("lead") + opening + in_context(sides))


def gist_of_each_heading(topic: Topic) -> list[Excerpt]:
    """For notes that are divided by their own headings, and not by how and why."""
    sections = (list(group) for _, group in groupby(topic.excerpts, key=lambda e: e.passage.heading))
    return in_context(
        [e for section in sections for e in section[: USUAL_POINTS if section[0].is_jotting else 1]]
    )


def within_limits(opening: list[Excerpt], topic: Topic, limits: Sequence[Check]) -> list[Excerpt]:
    """If even the first sentence is over a limit: its main clause, or else another that says enough."""

    def fits(excerpt: Excerpt) -> bool:
        return all(limit.run(excerpt.text).passed for limit in limits)

    first = opening[0]
    if fits(first):
        return opening
    others = [e for role in ("simple", *_MAIN_ROLES) for e in topic.having(role)[:1] if first.role == "lead"]
    return [next(filter(fits, (*_main_clause(first), *others)), first)]


def permitted(excerpts: Sequence[Excerpt], checks: Sequence[Check]) -> list[Excerpt]:
    """Each section up to its first banned word, since what follows may build on that sentence."""
    bans = [check for check in checks if check.bans]
    kept: list[Excerpt] = []
    for (_, role), group in groupby(excerpts, key=lambda excerpt: (excerpt.source, excerpt.role)):
        section = list(group)
        opening = list(takewhile(lambda e: all(ban.run(e.text).passed for ban in bans), section))
        lacks_its_correction = role == "mistake" and opening != section
        kept += [] if lacks_its_correction else opening
    return kept


def _main_clause(excerpt: Excerpt) -> list[Excerpt]:
    """Only after "a": "Mitosis is the type of cell division" would be false without its "in which"."""
    head = _DEFINITION_AND_MORE.match(excerpt.text)
    said = words(head[1]) if head else []
    is_complete = len(said) >= SHORTEST_CLAUSE and "so" not in said and said[-1] not in FUNCTION_WORDS
    return [excerpt._replace(text=f"{head[1]}.")] if head and is_complete else []
