"""Answer a "why" or a "how" from the built-in notes, by the sentence that explains the same thing.

A sentence that explains has a claim and an explanation of it: "Birds fly | by flapping their wings".
It answers a question if its claim says what the question says, and little else. To hold the words is not
enough: "Red blood cells use no oxygen because ..." does not say why blood is red.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from agents.generator.retrieval.excerpts import Excerpt, excerpts_of, unlinked
from agents.generator.retrieval.query import ANSWERING_ROLES, Query
from agents.generator.retrieval.topics import Topic, topic_of
from agents.generator.retrieval.word_forms import LIGHT_KEYS, are_related, holds, related_keys
from utils.search.keys import key_of, keys
from utils.search.library import Library
from utils.text import lexicon
from utils.text.words import words

PASSAGES_READ = 40
SECTION_SENTENCES = 6
WORDS_BETWEEN = 3  # that may part a claim's subject from the rest: "ice is *less dense* and floats"
NEXT_STEP = re.compile(r"(?:Next|Then|Second|Third|Finally)\b|(?:\S+ ){1,4}then ")

# The group of each is the claim.
_REASONS = (
    r"^(.+?)(?<! matter)(?<! matters) (?:because|since|(?<!, )when|due to|(?:caused|driven) by) ",
    r"\b(?:so|which is why|caus(?:es?|ed|ing)(?! by)|makes?|making|keeps?) (.+)",
    r"^(?:To|Because|When) [^,]+, (.+)",
)
_PURPOSES = (r"^(.+? (?:needs?|uses?) .+?) (?:to|for) ",)
_MEANS = (r"^(.+?)(?<! matter)(?<! matters),? (?:by|through|when|as|because|using|in which) ",)
_METHODS = (r"^To ([^,]+), ", r"^(.+? (?:is|are|be) \w+) by ")
_CLAIMS = {
    "why": tuple(map(re.compile, _REASONS + _PURPOSES)),
    "how": tuple(map(re.compile, _MEANS)),
    "how to": tuple(map(re.compile, _METHODS)),
}
_CIRCUMSTANCE = re.compile(r" (?:in|on|at|of|with|from|during|inside|a?round|for) .+")
_ONE_INTO_ANOTHER = re.compile(r"(?<!how) (?:to|into) ")
_ACTIVE = re.compile(r"\b(?:do|does|did) ")
_DEGREES = frozenset(keys("faster slower higher lower harder longer"))
_DOING = frozenset(keys("make write create use find calculate solve work structure form get"))
_TELLING_IN_A_CLAIM = frozenset(keys("made use used"))  # how soap is made is not how it cleans
_AFFECTING = frozenset(keys("affect impact influence change"))
_DENIALS = frozenset(
    "not no nothing never cannot can't cant don't dont doesn't doesnt without impossible".split()
)


class Question(NamedTuple):
    asks: str  # a key of _CLAIMS
    core: list[str]  # the keys that a claim must have, in order
    circumstances: list[str]  # "on the space station" need only be somewhere in the note
    said: list[str]  # all of its keys, the light ones too
    text: str


class Candidate(NamedTuple):
    misfit: tuple[float, ...]  # the less the better
    excerpt: Excerpt


def explanation(query: Query, library: Library) -> list[Excerpt]:
    """The sentence that explains, with the steps after it, or the section if the whole topic is meant."""
    question = _read(query)
    if not (question.core and _wants_explaining(query)):
        return []
    found = library.index.holding([k for key in question.core for k in related_keys(key)], PASSAGES_READ)
    named = [excerpt.passage for topic in query.topics for excerpt in topic.excerpts]
    candidates = [
        candidate
        for passage in dict.fromkeys(named + found)
        for excerpt in excerpts_of(passage)
        if _stands_as_a_fact(excerpt)
        for candidate in _candidates(excerpt, question, query, library)
    ]
    if candidates:
        return _with_its_steps(min(candidates, key=lambda candidate: candidate.misfit).excerpt, question)
    return _as_a_whole(query.topics[0], question) if query.topics and not _is_denied(question.text) else []


def _wants_explaining(query: Query) -> bool:
    """No note knows why *my* phone is slow."""
    said = words(query.text)
    is_how = query.kind == "mechanism" and "how" in said
    is_why = query.kind == "cause" or (query.kind == "importance" and "need" in keys(query.text))
    return query.is_how_to or ((is_how or is_why) and "my" not in said)


def _stands_as_a_fact(excerpt: Excerpt) -> bool:
    """A likeness does not, nor a mistake, nor the middle of an example. A mistake's correction does."""
    return excerpt.role not in ("simple", "example" if excerpt.number else "mistake")


def _read(query: Query) -> Question:
    asks = "how to" if query.is_how_to else "how" if query.kind == "mechanism" else "why"
    spelled = {word: _as_in_its_note(word, query) for word in query.subject}
    said = [key for word in query.subject if word not in _DENIALS for key in spelled[word]]
    named = [key for word in query.subject if word not in query.unnamed for key in spelled[word]]
    meant = [key for key in said if key in named or key not in (*LIGHT_KEYS, *_DOING)]
    setting = keys(" ".join(_CIRCUMSTANCE.findall(query.text.lower())))
    core = [key for key in meant if key not in setting] or meant
    circumstances = [key for key in meant if key not in core and key not in LIGHT_KEYS]
    core += ["need"] * ("need" in keys(query.text) and query.kind == "importance")
    return Question(asks, core, circumstances, said, query.text.lower())


def _as_in_its_note(word: str, query: Query) -> list[str]:
    """The note on slope answers to "gradient", but never says so."""
    for topic in query.topics:
        is_in_its_name = word not in query.unnamed and key_of(word) in _names(topic)
        if is_in_its_name and not holds(topic.excerpts, keys(word), keys(topic.title)):
            return keys(topic.title)
    return keys(word)


def _candidates(excerpt: Excerpt, question: Question, query: Query, library: Library) -> Iterator[Candidate]:
    for pattern in _CLAIMS[question.asks]:
        found = pattern.search(unlinked(excerpt.text))
        if not found or _is_denied(question.text) != _is_denied(found[1]):
            continue
        claim = keys(found[1])
        if not any(_has(claim, key) for key in question.core) or _is_the_other_way_round(claim, question):
            continue
        note = topic_of(library.note_at(excerpt.passage.location))
        is_one_of_two = " and " in note.title and not holds([], keys(note.title), question.said)
        is_named = any(topic.title == note.title for topic in query.topics)
        title = [] if is_one_of_two else keys(note.title)  # what Romeo does, Juliet does not
        name = title if is_named else []
        given = _given(note, excerpt, question) if name else title
        light = LIGHT_KEYS if _TELLING_IN_A_CLAIM & set(question.said) else LIGHT_KEYS - _TELLING_IN_A_CLAIM
        added = [key for key in claim if key not in (*light, *name) and not _has(question.said, key)]
        if (
            all(_has([*claim, *given], key) for key in question.core)
            and holds(note.excerpts, question.circumstances, given)
            and _adds_little(found[1], added, name, question)
        ):
            unsaid = sum(key not in excerpt.keys for key in question.said)
            yield Candidate((excerpt.role == "example", len(added) / 2 + unsaid, not is_named), excerpt)


def _is_the_other_way_round(claim: list[str], question: Question) -> bool:
    """Who does what to whom, or what is turned into what."""
    has_two_ends = _ONE_INTO_ANOTHER if question.asks == "how to" else _ACTIVE
    if len(question.core) < 3 or not has_two_ends.search(question.text):
        return False
    first, last = question.core[question.asks == "how to"], question.core[-1]
    return first in claim and last in claim and claim.index(last) < claim.index(first)


def _given(topic: Topic, excerpt: Excerpt, question: Question) -> list[str]:
    """What a claim need not repeat: its topic's names and, as deserts are dry, what it is by definition."""
    definition = topic.excerpts[0].text if _is_meant(topic, question) else ""
    if question.asks == "how to":
        return keys(f"{topic.title} {definition.partition(' is ')[0]} {excerpt.text}")
    return keys(f"{topic.title} {definition}")


def _is_meant(topic: Topic, question: Question) -> bool:
    """As a whole, so that its definition goes without saying. "Lady Macbeth" is only a part of the play."""
    names = (keys(name) for name in (topic.title, *topic.aliases))
    used = max((name for name in names if set(name) <= set(question.said)), key=len, default=[])
    return holds(topic.excerpts[:1], used, keys(topic.title))


def _adds_little(claim: str, added: list[str], name: list[str], question: Question) -> bool:
    """Each word that it shares with the question, beyond the topic's name, earns a claim one of its own."""
    held = keys(claim)
    shared = [key for key in question.core if key not in name and _has(held, key)]
    if question.asks == "how to" and claim[0].islower():
        is_the_task = _has(held[:2], question.said[0]) or _DOING.issuperset([held[0], question.said[0]])
        return is_the_task and len(set(added) - _DOING) <= len(shared)
    if not _DEGREES.isdisjoint(added):  # not why ships float *higher*
        return False
    if set(held[1:2]) & set(added) and not set(shared) <= set(held):  # to fake a death is not to die
        return False
    opens_alike = len(question.core) > 1 and _has(held[:1], question.core[0])
    if opens_alike and holds([], question.core, held[: len(question.core) + WORDS_BETWEEN]):
        return True
    is_narrowed = _has(held[1:2], question.core[0]) and question.core[0] in name  # "the Western Roman Empire"
    has_another_subject = held[0] in added and len(shared) < 2 and not is_narrowed
    return len(added) <= len(shared) and not has_another_subject


def _with_its_steps(excerpt: Excerpt, question: Question) -> list[Excerpt]:
    following = excerpts_of(excerpt.passage)[excerpt.number + 1 :]
    if excerpt.number == 0 and (excerpt.role, question.asks) == ("mechanism", "how"):
        return [excerpt, *following[: SECTION_SENTENCES - 1]]
    return [excerpt, *takewhile(lambda step: NEXT_STEP.match(step.text), following)]


def _as_a_whole(topic: Topic, question: Question) -> list[Excerpt]:
    """ "How does the heart pump blood" asks no more than how a heart works."""
    roles = ANSWERING_ROLES["cause" if question.asks == "why" else "mechanism"][:2]
    section = next(filter(None, map(topic.having, roles)), [])[:SECTION_SENTENCES]
    if not (section and _is_meant(topic, question) and holds(topic.excerpts, question.circumstances)):
        return []
    if question.text.endswith(" work") and holds(topic.excerpts, question.core, _names(topic)):
        return section
    if question.asks == "how":
        return _how_it_works(section, topic, question)
    if question.asks == "how to":
        gives_a_method = any(step.text.startswith(("To ", "Use ")) for step in section)
        return section if gives_a_method and holds([], question.core, _names(topic)) else []
    if section[0].role != "cause":  # "why do we pay taxes" asks what they are for
        section = topic.having("importance")[:1] if question.text.startswith("why do we ") else []
    return section if holds(section[:1], question.core, keys(topic.title)) else []


def _how_it_works(section: list[Excerpt], topic: Topic, question: Question) -> list[Excerpt]:
    """If the section tells of what was asked. A story has all sorts of words, which prove nothing."""
    title = keys(topic.title)
    if not _AFFECTING.isdisjoint(question.said):
        affected = [key for key in question.core + question.circumstances if key not in _AFFECTING]
        return [effect for effect in topic.having("importance") if holds([effect], affected, title)][:1]
    if "happen" in section[0].passage.heading:
        return section if holds([], question.core, _names(topic)) and question.said == question.core else []
    if holds([topic.excerpts[0], section[0]], question.core, title):
        return section
    is_in_one_sentence = any(holds([excerpt], question.core, title) for excerpt in topic.excerpts)
    is_its_subject = question.core[0] in _names(topic)
    is_told = is_its_subject and holds([topic.excerpts[0], *section], question.core, title)
    return section if is_told and not is_in_one_sentence else []  # facts.py quotes that sentence


def _names(topic: Topic) -> list[str]:
    return keys(" ".join((topic.title, *topic.aliases)))


def _is_denied(text: str) -> bool:
    return not _DENIALS.isdisjoint(words(text))


def _has(held: Sequence[str], key: str) -> bool:
    return any(are_related(key, other) or key == lexicon.lemma(other) for other in held)
