"""Put the direct answers to a prompt's parts together, in the shape that it asks for."""

from __future__ import annotations

from functools import partial

from agents.citations import mark_for
from agents.draft import Draft, Source
from agents.generator.composing import Cite, paragraphs, run_together
from agents.generator.retrieval.answers import direct_answer
from agents.generator.retrieval.excerpts import Excerpt, each_once
from agents.generator.retrieval.query import Query
from agents.generator.shapes import (
    as_an_essay,
    as_points,
    gist_of_each_heading,
    permitted,
    rest_of_paragraph,
    shape_of,
    within_limits,
)
from agents.task import Task
from utils.search.library import Library
from utils.search.markup import plain_prose

LONGEST_NAMED_GAP = 3  # words


def answer_from_sources(queries: list[Query], task: Task, library: Library) -> Draft | None:
    """Further sides of a topic that is already answered are left to the improver."""
    audience = task.request.audience
    excerpts: list[Excerpt] = []
    gaps, doubts, opened = list[str](), list[str](), set[str]()
    for query in queries:
        titles = {topic.title for topic in query.topics} if query.is_about_topics else set()
        if titles and titles <= opened:
            continue
        answer = direct_answer(query, audience, library)
        excerpts += answer.excerpts
        if not answer.excerpts:
            gaps.append(query.text)
            continue
        opened |= titles
        gaps += answer.gaps
        if answer.is_doubtful:
            doubts.append(f'The sources match only part of "{query.text}". Check that this answers it.')
    if not excerpts:
        return None
    sources: list[Source] = []
    text = _set_out(each_once(excerpts), queries, task, partial(mark_for, sources))
    admissions = dict.fromkeys(map(_admission, gaps))
    doubts += [f'The notes do not answer "{plain_prose(gap)}".' for gap in gaps if _is_long(gap)]
    return Draft("\n\n".join([text, *admissions]), "sources", tuple(sources), warnings=tuple(doubts))


def _set_out(excerpts: list[Excerpt], queries: list[Query], task: Task, cite: Cite) -> str:
    topics = list({topic.title: topic for query in queries for topic in query.topics}.values())
    if not all(query.is_about_topics or (query.is_comparison and not query.unnamed) for query in queries):
        return paragraphs(excerpts, cite)
    shape = shape_of(task)
    if shape == "points":
        return as_points(queries, task, cite)
    if queries[0].is_comparison and shape != "paragraph":
        definitions, contrasts = excerpts[: len(topics)], excerpts[len(topics) :]
        return "\n\n".join(run_together(run, cite) for run in (definitions, contrasts) if run)
    if len(topics) > 1:
        return run_together(excerpts, cite) if shape == "paragraph" else paragraphs(excerpts, cite)
    [topic], limits = topics, [check for check in task.checks if check.shortens]
    if shape == "free" and "essay" in task.request.words and "essay" not in queries[0].subject and not limits:
        return paragraphs(as_an_essay(excerpts, topic), cite)
    bans = [check for check in task.checks if check.bans]
    fitting = within_limits(permitted(excerpts, bans) or excerpts, topic, limits + bans)
    if fitting != excerpts or shape != "paragraph" or excerpts[0].role != "lead":
        return paragraphs(fitting, cite)
    if any(excerpt.is_jotting for excerpt in topic.excerpts):
        return paragraphs(each_once(excerpts + gist_of_each_heading(topic)), cite)
    return run_together(each_once(excerpts + rest_of_paragraph(topic)), cite)


def _admission(gap: str) -> str:
    """A whole question is not repeated in its answer. A warning quotes it."""
    if _is_long(gap):
        return "The notes do not answer the rest of the question."
    return f'The notes have nothing on "{plain_prose(gap)}", so this answer leaves it out.'


def _is_long(gap: str) -> bool:
    return len(gap.split()) > LONGEST_NAMED_GAP
