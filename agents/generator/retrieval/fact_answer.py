"""Quote a fact alone: without the frame that it had in its note, and with whatever completes it."""

from __future__ import annotations

import re
from itertools import takewhile
from typing import NamedTuple

from agents.generator.composing import with_context, without_example_cue
from agents.generator.retrieval.excerpts import Excerpt, each_once, excerpts_of
from agents.generator.retrieval.explanations import NEXT_STEP, SECTION_SENTENCES
from agents.generator.retrieval.facts import Match, find_facts
from agents.generator.retrieval.kinds_of_answer import SHORT_QUESTION, lacks_what_was_asked
from agents.generator.retrieval.query import Query
from utils.search.keys import keys
from utils.search.library import Library

SHORT_ANSWER_WORDS = 45  # a fact that took fewer may be followed by a close runner-up
ANSWER_WORDS, COST_OF_NOT_FITTING = 50, 0.2
CLOSE_TO_THE_BEST, CLOSE_FROM_ANOTHER_NOTE = 0.6, 0.9
CONVINCING_SHARE = 0.6

_MATTERS_BECAUSE = re.compile(r"(.{1,60}?) matters? because (?:it|they) (.+)")
_POINTS_TO_THE_MISTAKE = re.compile(
    r"^(?:The|It|Its|They|Their|This|That|Both|Only|Some)\b|\b(?:those|these|then|also|still|instead)\b"
)


class Answer(NamedTuple):
    excerpts: list[Excerpt]  # none if the sources do not hold the answer
    is_doubtful: bool = False
    gaps: tuple[str, ...] = ()  # the sides of a comparison that they lack


def fact_answer(query: Query, library: Library) -> Answer:
    matches = find_facts(query, library)
    if not matches:
        return Answer([])
    best, *others = matches
    chosen = _quoted_alone(best.excerpt, query)
    for match in [] if library.is_builtin else _runners_up(best, others, query):
        if sum(len(excerpt.text.split()) for excerpt in chosen) < SHORT_ANSWER_WORDS:
            quoted = {(excerpt.passage, excerpt.number) for excerpt in chosen}
            chosen += [e for e in with_context(match.excerpt) if (e.passage, e.number) not in quoted]
    is_beside_the_point = len(query.subject) <= SHORT_QUESTION and lacks_what_was_asked(chosen, query)
    return Answer(each_once(chosen), is_doubtful=best.share < CONVINCING_SHARE or is_beside_the_point)


def _quoted_alone(fact: Excerpt, query: Query) -> list[Excerpt]:
    if fact.role == "mistake" and fact.leans and not _POINTS_TO_THE_MISTAKE.search(fact.text):
        return [fact]
    first, *rest = with_context(fact)
    if "example" not in query.text.lower():
        first = without_example_cue(first)
    if query.kind != "importance":
        first = as_plain_fact(first)
    if (
        query.kind == fact.role == "mechanism" and fact.number == 0 and not query.is_how_to
    ):  # it opens the section on how
        return excerpts_of(fact.passage)[:SECTION_SENTENCES]
    return [first, *rest, *(_rest_of_the_method(fact) if query.is_how_to else [])]


def as_plain_fact(excerpt: Excerpt) -> Excerpt:
    """ "The war matters because it killed millions" becomes "The war killed millions"."""
    framed = _MATTERS_BECAUSE.fullmatch(excerpt.text)
    if framed and keys(framed[1]) == keys(excerpt.passage.title):
        return excerpt._replace(text=f"{framed[1]} {framed[2]}")
    return excerpt


def _rest_of_the_method(fact: Excerpt) -> list[Excerpt]:
    """One step is no answer to a "how do I", nor is the first line of a worked example."""
    following = excerpts_of(fact.passage)[fact.number + 1 :]
    if fact.role == "example" and fact.number == 0:
        return list(takewhile(lambda excerpt: excerpt.role == "example", following))
    return list(takewhile(lambda excerpt: NEXT_STEP.match(excerpt.text), following))


def _runners_up(best: Match, others: list[Match], query: Query) -> list[Match]:
    room = ANSWER_WORDS - best.length
    others.sort(key=lambda match: COST_OF_NOT_FITTING * max(1 - room / max(match.length, 1), 0) - match.score)
    return [match for match in others[:2] if _is_close(best, match) and not _is_settled(best, match, query)]


def _is_close(best: Match, runner_up: Match) -> bool:
    same_note = runner_up.excerpt.passage.title == best.excerpt.passage.title
    return runner_up.score >= best.score * (CLOSE_TO_THE_BEST if same_note else CLOSE_FROM_ANOTHER_NOTE)


def _is_settled(best: Match, runner_up: Match, query: Query) -> bool:
    """A sentence with every word of the question needs no help from one that lacks some, or the date."""
    says_the_same = set(runner_up.excerpt.keys) <= set(best.excerpt.keys)
    lacks_much = len(runner_up.missing) > (0 if best.share == 1 else 1)
    best_lacks, other_lacks = (lacks_what_was_asked([match.excerpt], query) for match in (best, runner_up))
    return says_the_same or (not best.missing and (lacks_much or (other_lacks and not best_lacks)))
