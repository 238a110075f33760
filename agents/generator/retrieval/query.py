"""Tell what a prompt asks of the sources: which topics, which side of them, or which single fact."""

import re
from functools import lru_cache
from typing import NamedTuple

from agents.generator.retrieval.excerpts import Role
from agents.generator.retrieval.spelling import corrected, in_full
from agents.generator.retrieval.topics import Topic, mentions, topic_around, topic_of
from agents.request.material import without_material
from agents.request.question import Kind, Part, read_parts, without_audience
from utils.search.library import Library
from utils.text.words import FUNCTION_WORDS, words

MOST_PARTS = 8
MOST_STATEMENTS = 3  # a longer text that asks nothing is not a question
LONGEST_PART = 80  # words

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

_SAYS_WHERE_TO_LOOK = re.compile(
    r"\b(?:how come|(?<=how to )use|(?:process|concept|idea|meaning|steps|stages) (?:of|in|behind)"
    r"|real[- ](?:life|world)|(?:according to |using )?my (?:notes|sources|files?|documents?)"
    r"|in (?:everyday life|biology|physics|chemistry|maths?|science|economics|programming|computing"
    r"|computer science|history|statistics|calculus))\b"
)
_ONLY_ASKING = frozenset(
    """explain explains explained explaining explanation describe tell teach define definition overview
    summary summarize summarise discuss give show please covering including complete total simple
    briefly brief short quick exactly actually really basically help main list concept""".split()
)
_SIZES = frozenset("short quick simple total complete".split())
_ASKING_BY_KIND: dict[Kind, str] = {
    "explanation": "work works",
    "other": "steps stages process",
    "definition": "mean means meant",
    "mechanism": "work works worked happen happens happened occur occurs form forms formed made function",
    "cause": "cause causes caused happen happens happened occur occurs start started led exist get reasons "
    "work works",
    "importance": "matter matters important importance significance useful care need used uses good point "
    "purpose role benefits advantages effects consequences impact legacy applications today learn",
    "example": "example examples",
    "mistake": "common mistake mistakes misconception misconceptions myth myths",
    "comparison": "vs versus compare comparison contrast difference differences differ differs different "
    "similarities better best learn first",
}
_WAYS_TO_ASK_HOW = ("how do i ", "how can i ", "how should i ", "how do you ")
_FIELDS = {
    "biology": "biology health chemistry",
    "chemistry": "chemistry physics biology",
    "physics": "physics chemistry earth-and-space maths",
    "economics": "economics maths",
    "math": "maths programming computing ai",
    "programming": "programming computing ai",
    "comput": "programming computing ai",
}
_CHOICE = re.compile(r"\b(?:better|same as|same thing|learn)\b| or ")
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
    def is_comparison(self) -> bool:
        """Of two things, at least one of which is a topic."""
        return (
            self.kind == "comparison"
            and bool(self.topics)
            and len(self.topics) + len(unnamed_sides(self)) > 1
        )


def understand(prompt: str, library: Library) -> tuple[list[Query], dict[str, str]]:
    """What a prompt asks, and the typos that were forgiven to read it so."""
    queries = read_queries(prompt, library)
    if queries and not any(query.unnamed for query in queries):
        return queries, {}
    respelled, typos = corrected(in_full(prompt), library)
    return read_queries(respelled, library), typos


@lru_cache(maxsize=8)
def read_queries(prompt: str, library: Library) -> list[Query]:
    """One for each part of the prompt, leaving out what is only said by the way."""
    parts = read_parts(without_material(prompt))
    asking = [part for part in parts if part.kind != "other"]
    if not asking and len(parts) > MOST_STATEMENTS:
        return []
    queries: list[Query] = []
    for part in (asking or parts)[:MOST_PARTS]:
        query = _read_query(part, library)
        refers_back = not query.subject or {"it", "its", "they", "them", "their"} & set(words(part.text))
        follows_a_statement = query.kind == "fact" and parts[0].kind == "other" and not library.is_builtin
        if not query.topics and (refers_back or follows_a_statement):
            query = _carried_on(query, queries[-1] if queries else _read_query(parts[0], library))
        elif queries and query.unnamed and part.text.endswith((" it", " them")):
            query = _carried_on(query, queries[-1])
        if query.subject:
            queries.append(query)
    return queries


def _carried_on(query: Query, earlier: Query) -> Query:
    if earlier.text == query.text:
        return query
    if not earlier.topics:
        return query._replace(
            subject=earlier.subject + query.subject, unnamed=earlier.unnamed + query.unnamed
        )
    named = [word for word in earlier.subject if word not in earlier.unnamed]
    return query._replace(topics=earlier.topics + query.topics, subject=named + query.subject)


def _read_query(part: Part, library: Library) -> Query:
    """What looks like framing may be part of a name, as in "integration in calculus"."""
    text = _as_how_to(without_audience(part.text))
    query = _query_in(text, part, library)
    if query.unnamed or len(query.topics) > 1:
        tidied = _query_in(_SAYS_WHERE_TO_LOOK.sub(" ", _as_how_to(part.core)), part, library)
        if (tidied.topics or not query.topics) and not _is_in_another_field(tidied, text, library):
            query = tidied
    return query if library.is_builtin else _with_unnamed_topics(query, library)


def _as_how_to(text: str) -> str:
    return next((text.replace(way, "how to ") for way in _WAYS_TO_ASK_HOW if way in text), text)


def _is_in_another_field(query: Query, text: str, library: Library) -> bool:
    """The note on stress is filed under health, so it is not about "stress in physics"."""
    subjects = [subjects for field, subjects in _FIELDS.items() if f" in {field}" in text]
    filed_under = {library.note_at(topic.excerpts[0].passage.location).subject for topic in query.topics}
    return library.is_builtin and any(not filed_under <= set(fitting.split()) for fitting in subjects)


def _query_in(text: str, part: Part, library: Library) -> Query:
    lower = words(text)[:LONGEST_PART]
    found = mentions(lower, library)
    notes = dict.fromkeys(mention.note for mention in found)
    topics = [topic for topic in map(topic_of, notes) if topic.excerpts]
    named = {place for mention in found for place in range(mention.start, mention.end)}
    kind = "comparison" if len(topics) > 1 and _CHOICE.search(text) else part.kind
    asking = FUNCTION_WORDS.union(_ONLY_ASKING, _ASKING_BY_KIND.get(kind, "").split())
    unknown = {n for n, word in enumerate(lower) if n not in named and word not in asking}
    unknown |= {n for n, word in enumerate(lower) if word in _SIZES and n + 1 in unknown}  # "short circuit"
    if kind not in ANSWERING_ROLES and lower[-2:-1] == ["the"]:  # "when is the show"
        unknown.add(len(lower) - 1)
    kept = [
        (word, place in named)
        for place, word in enumerate(lower)
        if word not in FUNCTION_WORDS and place in named | unknown
    ]
    unnamed = [word for word, is_named in kept if not is_named]
    return Query(kind, part.text, topics, [word for word, _ in kept], unnamed)


def _with_unnamed_topics(query: Query, library: Library) -> Query:
    """In a user's notes a topic is as often a section, or a few lines, as a file of its own."""
    if query.kind == "person" and (topic := _person_asked_about(query, library)):
        return query._replace(kind="definition", topics=[topic], unnamed=[])
    if query.kind not in ANSWERING_ROLES or not 0 < len(query.unnamed) <= 6:
        return query
    if query.kind != "comparison":
        topic = topic_around(query.subject, library)
        return query._replace(topics=[topic], unnamed=[]) if topic else query
    for side in unnamed_sides(query):
        if topic := topic_around(side, library):
            rest = [word for word in query.unnamed if word not in side]
            query = query._replace(topics=[*query.topics, topic], unnamed=rest)
    return query


def _person_asked_about(query: Query, library: Library) -> Topic | None:
    """ "Who was Henry VIII" wants all that there is on him, and "who was the first king" one name."""
    opening = query.text.lower().split()[:3]
    is_by_name = opening[1:2] in (["is"], ["was"]) and FUNCTION_WORDS.isdisjoint(opening[2:])
    return topic_around(query.subject, library) if is_by_name and 0 < len(query.subject) <= 3 else None


def sides_of(comparison: Query) -> list[list[str]]:
    sides = (
        [word for word in words(side) if word in comparison.subject]
        for side in _SIDES.split(comparison.text.lower())
    )
    return list(filter(None, sides))


def unnamed_sides(comparison: Query) -> list[list[str]]:
    """The words of each side of a comparison that names no topic."""
    return [side for side in sides_of(comparison) if set(side) <= set(comparison.unnamed)]
