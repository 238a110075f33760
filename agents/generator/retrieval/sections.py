"""A "how" or a "why" is answered from the section that explains, not by any sentence with its words."""

from __future__ import annotations

import re
from itertools import takewhile

from agents.generator.retrieval.excerpts import Excerpt
from agents.generator.retrieval.kinds_of_answer import implied_words
from agents.generator.retrieval.query import Query
from agents.generator.retrieval.topics import Topic
from agents.generator.retrieval.word_forms import are_related
from utils.search.keys import keys
from utils.text.words import words

SECTION_SENTENCES = 6
SENTENCES_OF_A_STEP = 3
NEXT_STEP = re.compile(r"(?:Next|Then|Second|Third|Finally)\b|(?:\S+ ){1,4}then ")

_INSTRUCTION = re.compile(r"To \w+ [^,]+, |Use ")
_DOING = frozenset("make write create use do find calculate solve work structure".split())


def explanation(query: Query) -> list[Excerpt]:
    """From the first named topic that has one."""
    return next(filter(None, (_explanation_in(topic, query) for topic in query.topics)), [])


def _explanation_in(topic: Topic, query: Query) -> list[Excerpt]:
    rest = [
        key
        for key in keys(" ".join(query.subject))
        if key not in (*_name_in(query, topic), *keys(" ".join(implied_words(query))))
    ]
    roles = ("cause", "mechanism") if query.kind == "cause" else ("mechanism", "cause")
    explaining = [excerpt for role in roles for excerpt in topic.excerpts if excerpt.role == role]
    if not explaining:
        return []
    section = topic.having(explaining[0].role)[:SECTION_SENTENCES]
    is_asked_as_a_whole = topic == query.topics[0] and query.kind == "mechanism"
    if is_asked_as_a_whole and (
        holds(topic.excerpts[:1], rest)  # "how does the heart pump blood" asks what a heart does
        or (words(query.text)[-1] == "work" and holds(topic.excerpts, rest))
    ):
        return section
    if topic == query.topics[0] and topic.having("cause") and holds(section[:1], rest):
        return section
    if query.text.lower().startswith("why do we ") and holds(topic.having("importance")[:1], rest):
        return topic.having("importance")[:1]
    name = list(_name_in(query, topic) - set(keys(topic.title)))
    for place, excerpt in enumerate(explaining):
        if holds([excerpt], rest + name) and query.kind == "mechanism":
            return [excerpt, *takewhile(_carries_on, explaining[place + 1 : place + SENTENCES_OF_A_STEP])]
    return section if is_asked_as_a_whole and holds([*topic.excerpts[:1], *section], rest + name) else []


def _carries_on(excerpt: Excerpt) -> bool:
    return excerpt.number > 0 and (excerpt.leans or bool(NEXT_STEP.match(excerpt.text)))


def method(query: Query) -> list[Excerpt]:
    """ "How do I make a list" is answered by "To create a list, ...", and "build a computer" is not."""
    [topic] = query.topics
    section = topic.having("mechanism")[:SECTION_SENTENCES]
    is_about_the_whole = holds([*topic.excerpts[:1], *section[:1]], list(_name_in(query, topic)))
    gives_a_method = any(_INSTRUCTION.match(excerpt.text) for excerpt in section)
    return section if is_about_the_whole and gives_a_method and _DOING.issuperset(query.unnamed) else []


def _name_in(query: Query, topic: Topic) -> set[str]:
    """The keys by which the query names the topic."""
    named = set(keys(" ".join(word for word in query.subject if word not in query.unnamed)))
    names = [set(keys(name)) for name in (topic.title, *topic.aliases)]
    return max((name for name in names if name <= named), key=len, default=named & names[0])


def holds(excerpts: list[Excerpt], wanted: list[str]) -> bool:
    held = {key for excerpt in excerpts for key in excerpt.keys}
    return all(key in held or any(are_related(key, other) for other in held) for key in wanted)
