"""Settle what a query is about, where the names of the notes do not say: a term, a person or a section."""

from __future__ import annotations

import re

from agents.generator.retrieval.query import ANSWERING_ROLES, Query, sides_of, unnamed_sides
from agents.generator.retrieval.terms import is_another_name, part_of, term_topic, wording_of
from agents.generator.retrieval.topics import Topic, mentions, topic_around, topic_of
from utils.search.keys import keys
from utils.search.library import Library
from utils.text.words import FUNCTION_WORDS, words

LONGEST_SUBJECT = 6  # words

COMPUTING = ("programming", "computing", "ai")  # the subjects that borrow most of their names

_WHO_IS = re.compile(r"(?i)who(?:'s| is| was| are| were) (?!the \w+ (?:of|to|in|on)\b|an? |my |your |our )")
_OWNERS = frozenset(("my", "your", "our"))
_FIELD = re.compile(r" in (?:the |an? )?([\w ]+)$")


def settled(query: Query, library: Library) -> Query:
    if not 0 < len(query.subject) <= LONGEST_SUBJECT:
        return query
    if query.kind == "person" and _WHO_IS.match(query.text):
        return _person(query, library)
    if query.kind not in ANSWERING_ROLES:
        return query
    if query.kind == "comparison":
        return _sides(query, library)
    if not query.unnamed and len(query.topics) == 1:
        narrowed = query._replace(topics=[_narrowed(query.topics[0], query, library)])
        wants_the_whole = query.kind == "explanation" or is_another_name(query.topics[0], query.subject)
        listed = narrowed if wants_the_whole else _listed_terms(narrowed, library)
        return listed if all(topic.is_a_term for topic in listed.topics) else narrowed
    topic = _without_a_note(query, library) if query.unnamed or not query.is_about_topics else None
    return query._replace(topics=[topic], unnamed=[]) if topic else _listed_terms(query, library)


def _listed_terms(query: Query, library: Library) -> Query:
    """ "What are protons, neutrons and electrons" asks for the meaning of each, with or without commas."""
    sides = sides_of(query)
    is_a_list = " and " in query.text and len(sides) > 1
    if not (library.is_builtin and is_a_list and ANSWERING_ROLES[query.kind] == ("lead",)):
        return query
    for names in (sides, [[word] for side in sides[:-1] for word in side] + sides[-1:]):
        topics = [_side(name, names[-1][1:], library) for name in names]
        if found := list(filter(None, topics)) if all(topics) else []:
            return query._replace(topics=list({topic.title: topic for topic in found}.values()), unnamed=[])
    return query


def _person(query: Query, library: Library) -> Query:
    """ "Who was Henry VIII" wants all that there is on him, and "who was the first king" one name."""
    asking_what = query._replace(kind="definition")
    if len(query.topics) == 1 and not query.unnamed:
        return settled(asking_what, library)
    is_by_name = FUNCTION_WORDS.isdisjoint(words(query.text)[2:3]) and len(query.subject) <= 3
    topic = _without_a_note(asking_what, library) if is_by_name else None
    return asking_what._replace(topics=[topic], unnamed=[]) if topic else query


def _narrowed(topic: Topic, query: Query, library: Library) -> Topic:
    """ "What is a noun" wants one line of the note. "Explain natural selection" wants all of evolution."""
    if query.kind in ("definition", "fact"):
        return as_defined(topic, query.subject, library)
    part, term = part_of(topic, query.subject), keys(" ".join(query.subject))
    naming = [excerpt for excerpt in topic.excerpts if set(term) <= set(excerpt.keys)]
    opens_the_how = any(excerpt in naming for excerpt in topic.having("mechanism")[:1])
    is_central = len(naming) > 2 and (opens_the_how or any(wording_of(term, e) for e in topic.having("lead")))
    has_the_side = part is not None and any(map(part.having, ANSWERING_ROLES[query.kind]))
    return part if part and has_the_side and not is_central else topic


def as_defined(topic: Topic, name: list[str], library: Library) -> Topic:
    """An alias that its own note never explains may be explained in another."""
    is_the_whole = is_another_name(topic, name)
    elsewhere = term_topic(name, library) if library.is_builtin and not is_the_whole else None
    meanings = filter(None, (part_of(topic, name), elsewhere))
    return max(meanings, key=lambda term: wording_of(keys(" ".join(name)), term.excerpts[0]), default=topic)


def _without_a_note(query: Query, library: Library) -> Topic | None:
    """In a user's notes a topic is as often a section, or a few lines, as a file of its own."""
    if not library.is_builtin:
        return topic_around(query.subject, library) if query.unnamed else None
    if query.kind not in ("definition", "explanation", "other", "fact", "mechanism") or query.is_how_to:
        return None
    if not _OWNERS.isdisjoint(words(query.text.lower().partition(query.subject[0])[0])[-1:]):  # "my share"
        return None
    if query.kind == "other" and " ".join(query.subject) in library.topics():  # "help me with biology"
        return None
    field = words("".join(_FIELD.findall(query.text.lower())))
    name = [word for word in query.subject if word not in field]
    whole = term_topic(query.subject, library) if len(name) < len(query.subject) or not field else None
    return whole or (term_topic(name, library, field) if field and name else None)


def _sides(query: Query, library: Library) -> Query:
    if not library.is_builtin:
        for side in unnamed_sides(query):
            if topic := topic_around(side, library):
                rest = [word for word in query.unnamed if word not in side]
                query = query._replace(topics=[*query.topics, topic], unnamed=rest)
        return query
    sides = sides_of(query)
    if len(sides) < 2:
        return query
    topics = [_side(side, sides[-1][1:], library) for side in sides]
    topics = [
        None if _is_another_sense(topic, side, topics, library) else topic
        for side, topic in zip(sides, topics, strict=True)
    ]
    found = list({topic.title: topic for topic in topics if topic}.values())
    unknown = [word for side, topic in zip(sides, topics, strict=True) if not topic for word in side]
    are_terms = not unknown and all(topic.is_a_term for topic in found)
    if _is_one_name(query, library) and (not are_terms or is_another_name(query.topics[0], query.subject)):
        return query
    if len(found) + bool(unknown) < 2 or not found or len(sides) < len(query.topics):
        return query
    return query._replace(topics=found, unnamed=unknown)


def _is_one_name(query: Query, library: Library) -> bool:
    """As "mass and weight" is, whose note sets the two side by side."""
    return not query.unnamed and len(mentions(words(query.text), library)) == 1


def _side(side: list[str], shared_noun: list[str], library: Library) -> Topic | None:
    """In "ionic vs covalent bonds" the first side is an ionic bond."""
    for name in ([*side, *shared_noun], side) if len(side) == 1 and shared_noun else (side,):
        named = [found.note for found in mentions(name, library) if found.end - found.start == len(name)]
        if named:
            return as_defined(topic_of(named[0]), name, library)
        if topic := term_topic(name, library):
            return topic
    return None


def _is_another_sense(
    topic: Topic | None, side: list[str], all_sides: list[Topic | None], library: Library
) -> bool:
    """Beside Python, "Rust" is not the rusting of iron: things that are compared are of one field."""
    first = all_sides[0] if all_sides[0] != topic else all_sides[-1]
    if topic is None or first is None or (topic.title.lower() == " ".join(side) and not topic.is_a_term):
        return False
    is_computing = [
        library.note_at(t.excerpts[0].passage.location).subject in COMPUTING for t in (first, topic)
    ]
    return is_computing == [True, False] and len(side) == 1
