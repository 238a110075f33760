"""Choose the few sentences that answer one part of a prompt directly."""

from __future__ import annotations

import re

from agents.generator.composing import with_context
from agents.generator.retrieval.excerpts import Excerpt, Role, each_once
from agents.generator.retrieval.explanations import SECTION_SENTENCES, explanation
from agents.generator.retrieval.fact_answer import Answer, as_plain_fact, fact_answer
from agents.generator.retrieval.query import ANSWERING_ROLES, Query, unnamed_sides
from agents.generator.retrieval.subjects import as_defined
from agents.generator.retrieval.terms import MOST_SENSES
from agents.generator.retrieval.topics import Topic
from agents.request.question import Audience, Kind
from utils.search.keys import keys
from utils.search.library import Library
from utils.text.words import words

LEAD_SENTENCES = 2

# A lead answers "the value of pi" and "facts about Mars", though it may not use these words.
_TOLD_IN_A_LEAD = frozenset(
    "value formula equation fact facts info information stand stands made full form two three five".split()
)
_AUTHORSHIP = frozenset("wrote written author writer painted composed".split())
_ONLY_COMPARING = frozenset("what whats what's is the difference between vs or and".split())
_BY_NAME = re.compile(r"(?<!ed) by [A-Z]")
_WHAT_FOR = re.compile(r"(?i)why do (?:we|humans|people) have ")
_HOW_FORMED = re.compile(r"(?i)\b(?:forms?|formed)$")
_FORMING = re.compile(r"\b(?:form(?:s|ed)?|(?:is|are|was|were) (?:made|created|caused)|happens?|occurs?)\b")
_CONTRAST = re.compile(r"(?i)\b(?:than|unlike|whereas|while|differ\w*|mistake|both|same)\b")


def direct_answer(query: Query, audience: Audience, library: Library) -> Answer:
    if query.is_comparison:
        return _comparison(query, audience, library)
    if library.is_builtin and not query.is_about_notes and (explained := explanation(query, library)):
        return Answer(list(map(as_plain_fact, in_context(explained))))
    if query.is_about_topics:
        return Answer([excerpt for topic in query.topics for excerpt in _opening(topic, query, audience)])
    fact = fact_answer(query, library)
    return fact if fact.excerpts else Answer(in_context(_from_the_named_note(query, library)))


def _from_the_named_note(query: Query, library: Library) -> list[Excerpt]:
    """No sentence has all of the question's words, but its note may answer in other words."""
    if len(query.topics) == 1 and query.unnamed and query.kind not in ("cause", "mechanism"):
        lead = query.topics[0].having("lead")
        if _TOLD_IN_A_LEAD.issuperset(query.unnamed):
            name = [word for word in query.subject if word not in query.unnamed]
            return as_defined(query.topics[0], name, library).having("lead")
        if query.kind == "person" and _AUTHORSHIP.issuperset(query.unnamed) and _BY_NAME.search(lead[0].text):
            return lead[:1]
    return []


def section_for(kind: Kind, topic: Topic) -> list[Excerpt]:
    """What a topic has that answers a kind of question."""
    return next(filter(None, map(topic.having, ANSWERING_ROLES[kind])), [])[:SECTION_SENTENCES]


def _opening(topic: Topic, query: Query, audience: Audience) -> list[Excerpt]:
    if (
        audience == "child"
        and query.kind not in ("example", "importance", "mistake")
        and topic.having("simple")
    ):
        return _as_named(topic.having("simple"), topic, query)
    is_the_title = topic.title.lower().startswith("why") and query.kind == "cause"
    section = section_for("definition" if is_the_title else query.kind, topic)
    if (
        query.kind == "cause"
        and _WHAT_FOR.match(query.text)
        and not any("because" in e.text for e in section[:1])
    ):
        section = topic.having("importance") or section
    if query.kind == "mechanism" and _HOW_FORMED.search(query.text) and not topic.is_a_term:
        section = _how_it_formed(section, topic, query)
    if section and section[0].role == "lead":
        section = _lead(topic, query, audience)
    if query.kind in ("mechanism", "cause", "other", "comparison") and not topic.is_a_term:
        section = _where_it_is_named(section, topic, query)
    return _as_named(in_context(section), topic, query)


def _how_it_formed(section: list[Excerpt], topic: Topic, query: Query) -> list[Excerpt]:
    """How a thing works is not how it came to be."""
    name = set(keys(" ".join(query.subject)))
    telling = [
        excerpt
        for excerpt in topic.excerpts
        if (found := _FORMING.search(excerpt.text))
        and excerpt.role not in ("simple", "importance", "mistake")
        and (excerpt in section[:1] or name.intersection(keys(excerpt.text[: found.start()])[-1:]))
    ]
    return section if set(telling) & set(section[:2]) else telling[:1]


def _where_it_is_named(section: list[Excerpt], topic: Topic, query: Query) -> list[Excerpt]:
    """The alias "area of a triangle" leads to a note whose opening says nothing of area."""
    is_a_choice = query.kind == "comparison" or "or" in words(query.text)  # the alias "affect or effect"
    if len(query.topics) == 1 and is_a_choice:
        said = set(words(query.text)) - _ONLY_COMPARING
        with_both = [excerpt for excerpt in topic.excerpts if said <= set(words(excerpt.text))][:1]
        return section if set(with_both) <= set(section) else with_both
    name = set(keys(" ".join(query.subject))) - set(keys(f"{topic.title} write make"))
    naming = [excerpt for excerpt in topic.excerpts if name and name <= set(excerpt.keys[: len(name) + 3])]
    if any(excerpt.role == "lead" or excerpt in section[:1] for excerpt in naming):
        return section
    return [excerpt for excerpt in naming if excerpt.role in ("mechanism", "cause", "detail")][:2] or section


def _lead(topic: Topic, query: Query, audience: Audience) -> list[Excerpt]:
    """A lead's later sentences use the terms of the trade, which a beginner does not know yet."""
    lead = topic.having("lead")
    if topic.is_a_term:
        return lead[:MOST_SENSES]
    if lead[0].is_jotting:
        return [e for e in topic.excerpts if e in lead or (e.is_item and e.passage == lead[-1].passage)]
    name = set(keys(" ".join(query.subject))) - set(keys(topic.title))
    naming = [e for e in topic.excerpts if name and name <= set(e.keys) and e.role != "simple"][:1]
    if naming and naming != lead[:1] and (naming[0] in lead or query.kind in ("definition", "explanation")):
        return [lead[0], *naming]
    return lead[: 1 if audience == "beginner" and topic.having("simple") else LEAD_SENTENCES]


def _as_named(excerpts: list[Excerpt], topic: Topic, query: Query) -> list[Excerpt]:
    """Someone who asks about "ML" reads "Machine learning (ML) is ..."."""
    asked = set(keys(" ".join(query.subject)))
    said = {
        key for excerpt in (topic.excerpts if " " not in topic.title else excerpts) for key in excerpt.keys
    }
    short_forms = [alias for alias in topic.aliases if " " not in alias and alias.isupper()]
    unsaid = [alias for alias in short_forms if asked.intersection(keys(alias)) - said]
    if not (unsaid and excerpts):
        return excerpts
    title = re.compile(rf"\b{re.escape(topic.title)}s?(?= )", re.IGNORECASE)
    named = title.sub(lambda found: f"{found[0]} ({unsaid[0]})", excerpts[0].text, count=1)
    return [excerpts[0]._replace(text=named), *excerpts[1:]]


def _comparison(query: Query, audience: Audience, library: Library) -> Answer:
    """A side with no note of its own may still be in a sentence that compares the two."""
    if query.unnamed:
        stated = fact_answer(query, library)
        if stated.excerpts and not stated.is_doubtful:
            return stated
    role: Role = "simple" if audience == "child" and all(t.having("simple") for t in query.topics) else "lead"
    openings = (topic.having(role)[:1] for topic in query.topics)
    sides = [
        _as_named(in_context(first), topic, query)
        for first, topic in zip(openings, query.topics, strict=True)
    ]
    contrasts = [_contrast(topic, query.topics) for topic in query.topics if role == "lead"]
    excerpts = [excerpt for side in sides + contrasts for excerpt in side]
    asks_more = len(query.topics) > 1 and query.unnamed  # "which is bigger, the Sun or the Moon"
    return Answer(excerpts, gaps=(query.text,) if asks_more else tuple(map(" ".join, unnamed_sides(query))))


def _contrast(topic: Topic, compared: list[Topic]) -> list[Excerpt]:
    """Where its own note sets it against the other side."""
    own = set(keys(topic.title))
    others = [name for other in compared if (name := set(keys(other.title))) - own]
    contrasts = [
        excerpt
        for excerpt in topic.excerpts[1:]
        if any(name <= set(excerpt.keys) for name in others) and _CONTRAST.search(excerpt.text)
    ]
    return in_context(contrasts[:1])


def in_context(excerpts: list[Excerpt]) -> list[Excerpt]:
    return each_once([member for excerpt in excerpts for member in with_context(excerpt)])
