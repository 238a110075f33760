"""What a full answer would cover: the topics of a prompt or, failing that, of someone's own draft."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from agents.checks.demands import without_demands
from agents.generator.retrieval.answers import part_named, section_for
from agents.generator.retrieval.excerpts import Excerpt
from agents.generator.retrieval.query import ANSWERING_ROLES, Query, understand
from agents.generator.retrieval.topics import Topic, mentions, topic_around, topic_of
from agents.improver.fixes.outline import AS_QUOTED, IN_OTHER_WORDS, Outline
from agents.request.question import Audience, Kind, read_question
from utils.search.keys import keys
from utils.search.library import Library
from utils.text.document import read_document
from utils.text.words import FUNCTION_WORDS, words

OPENING_WORDS = 400  # of a draft: enough to tell what it is about
SHARED_WORDS = 3  # besides the name, so that an essay on the island of Java gains nothing about programs

_EXPLANATION: tuple[Kind, ...] = ("definition", "cause", "mechanism")
_IMPLIED_KINDS: dict[Kind, tuple[Kind, ...]] = {
    "explanation": _EXPLANATION,
    "other": _EXPLANATION,
    "comparison": ("definition", "mechanism"),
}


class Scope(NamedTuple):
    outline: Outline
    asked: list[list[Excerpt]]  # the sections that answer the prompt's parts
    audience: Audience
    is_comparison: bool  # of topics that each have a note


@lru_cache(maxsize=4)
def scope_of(prompt: str, text: str, is_users: bool, library: Library) -> Scope | None:
    """None if there is no topic to go deeper into, as after a question about one fact."""
    document = read_document(text)
    queries = understand(without_demands(prompt), library)[0]
    asked = [(topic, query.kind) for query in queries if _is_open(query) for topic in query.topics]
    if is_users and not asked and all(query.kind == "other" for query in queries):
        asked = [(topic, "explanation") for topic in _topics_of_draft(text, library)]
    if not asked or not document.sentences:
        return None
    topics = list({topic.title: topic for topic, _ in asked}.values())
    sections = [
        section_for(each, topic) for topic, kind in asked for each in _IMPLIED_KINDS.get(kind, (kind,))
    ]
    return Scope(
        Outline(document, topics, IN_OTHER_WORDS if is_users else AS_QUOTED),
        sections,
        read_question(prompt).audience,
        not is_users and len(topics) > 1 and any(query.is_comparison for query in queries),
    )


def _is_open(query: Query) -> bool:
    """ "What is a noun" wants one line of the note on the parts of speech, and not the rest of it."""
    wants_meaning = ANSWERING_ROLES.get(query.kind) == ("lead",)
    if wants_meaning and any(part_named(topic, query) for topic in query.topics):
        return False
    return query.is_about_topics or query.is_comparison


def _topics_of_draft(text: str, library: Library) -> list[Topic]:
    """The one that it names most often, provided that the two texts have more than the name in common."""
    opening = words(text)[:OPENING_WORDS]
    named = Counter(mention.note for mention in mentions(opening, library))
    candidates: list[Topic | None] = [topic_of(note) for note, _ in named.most_common(1)]
    if not named and not library.is_builtin:
        frequent = Counter(word for word in opening if word not in FUNCTION_WORDS).most_common(3)
        candidates = [topic_around([word], library) for word, _ in frequent]
    held = set(keys(" ".join(opening)))
    return [topic for topic in candidates if topic and _shared(topic, held) >= SHARED_WORDS][:1]


def _shared(topic: Topic, held: set[str]) -> int:
    return len({key for excerpt in topic.excerpts for key in excerpt.keys} & held - set(keys(topic.title)))
