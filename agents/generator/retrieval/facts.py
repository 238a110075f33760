"""Find the sentences that answer a question of fact, and judge whether they really do."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from agents.generator.composing import with_context
from agents.generator.retrieval.directness import is_direct
from agents.generator.retrieval.excerpts import Excerpt, excerpts_of
from agents.generator.retrieval.kinds_of_answer import (
    SHORT_QUESTION,
    counts_what_was_asked,
    implied_words,
    is_about_lone_word,
    looks_like_an_answer,
)
from agents.generator.retrieval.query import Query
from agents.generator.retrieval.terms import wording_of
from agents.generator.retrieval.topics import defines, mentions
from agents.generator.retrieval.word_forms import are_related, related_keys
from utils.search.keys import key_of, keys
from utils.search.library import Library
from utils.search.note import Note, Passage
from utils.text.words import words

PASSAGES_READ = 8
BUILT_IN_PASSAGES_READ = 40  # these are short, and many share a word

# What a word of the question counts for when it is not in the sentence itself.
AS_RELATED_WORD, IN_TITLE, IN_SENTENCE_BEFORE, IN_PASSAGE = 0.8, 0.7, 0.5, 0.3
PHRASE_BONUS, KIND_BONUS, PASSAGE_BONUS, DEFINITION_BONUS = 0.05, 0.15, 0.3, 0.2

# Of two that match alike the shorter is the better answer, and a long one matches more words by chance.
USUAL_WORDS, COST_OF_A_FURTHER_WORD = 30, 0.003

# The share of a question, by the rarity of its words, that a user's own sources must match.
ENOUGH_OF_A_SHORT_QUESTION, ENOUGH_OF_A_LONG_QUESTION = 0.6, 0.33

_WHO_IS = re.compile(r"(?i)who (?:is|was) (?!the |an? )")
_INTRODUCES = re.compile(r"((?:[A-Z][\w.]* (?:da |van |of )?){1,4})(?:is|was) (?:an?|the|\w+'s) ")
_LOCATES = re.compile(
    r"(?:\S+ ){1,8}(?:(?:found|located|lies|(?:takes?|took) place|(?:occur|happen)s?) (?:in|on|at)|along)"
)
_IN_A_NAMED_PLACE = re.compile(r"\b(?:in|on|along|between|across|off|of) (?:[a-z]+ ){0,3}(?!Earth)[A-Z]")
_LISTED = re.compile(r"(.+?) are ([^,.]+)")
_ASIDE = re.compile(r'"[^"]*"|\bsuch as [^,.]*')


class Match(NamedTuple):
    excerpt: Excerpt
    score: float
    share: float  # of the question that the excerpt and its surroundings hold, from 0 to 1
    missing: list[str]  # the keys that neither it nor its title holds
    share_of_passage: float
    length: int  # in words, with what it leans on


def find_facts(query: Query, library: Library) -> list[Match]:
    """Best first, and none unless the best is an answer."""
    implied = implied_words(query)
    subject = [word for word in query.subject if word not in implied or word not in query.unnamed]
    wanted = [key_of(word) for word in subject]
    weights = {key: library.index.rarity(key) for key in wanted}
    if not weights:
        return []
    matches = [
        match
        for passage in _passages(query, wanted, library)
        for match in _matches(passage, query, weights, library)
    ]
    matches.sort(key=lambda match: -match.score)
    if library.is_builtin:
        sure = [
            m
            for m in matches
            if _leaves_no_doubt(m, query, wanted) and _is_on_topic(m.excerpt, query, library)
        ]
        return sorted(sure, key=lambda match: _detour(match.excerpt, query))
    return matches if matches and _is_likely(matches[0], weights) else []


def _passages(query: Query, wanted: list[str], library: Library) -> list[Passage]:
    count = BUILT_IN_PASSAGES_READ if library.is_builtin else PASSAGES_READ
    found = library.index.holding([other for key in wanted for other in related_keys(key)], count)
    named = [excerpt.passage for topic in query.topics for excerpt in topic.excerpts]
    return list(dict.fromkeys(named + found))


def _matches(passage: Passage, query: Query, weights: dict[str, float], library: Library) -> list[Match]:
    excerpts = excerpts_of(passage)
    names = set(keys(" ".join([*library.note_at(passage.location).names, passage.heading])))
    if library.is_builtin:  # the alias "theory of evolution" does not say whether it is "just a theory"
        names -= set(keys(" ".join(query.unnamed))) - set(keys(f"{passage.title} {passage.heading}"))
        names -= _parts_of(library.note_at(passage.location))
    held = [{key: _credit(key, excerpt.keys) for key in weights} for excerpt in excerpts]
    around = {
        key: max([IN_TITLE * (key in names), *(IN_PASSAGE * credits[key] for credits in held)])
        for key in weights
    }
    phrases = set(pairwise(weights))
    of_passage = _share({key: worth > 0 for key, worth in around.items()}, weights)
    matches = []
    for excerpt, own, before in zip(excerpts, held, [dict.fromkeys(weights, 0.0), *held], strict=False):
        inherited = IN_TITLE if excerpt.leans else IN_SENTENCE_BEFORE
        credits = {key: max(own[key], inherited * before[key], around[key]) for key in weights}
        share = _share(credits, weights)
        in_order = len(phrases.intersection(pairwise(excerpt.keys))) / max(len(phrases), 1)
        length = sum(len(member.text.split()) for member in with_context(excerpt) if not member.is_item)
        bonus = (
            PASSAGE_BONUS * of_passage
            + PHRASE_BONUS * in_order
            + KIND_BONUS * looks_like_an_answer(excerpt, query)
            + DEFINITION_BONUS * (query.kind == "definition" and defines(excerpt, set(weights)))
            - COST_OF_A_FURTHER_WORD * min(max(length - USUAL_WORDS, 0), 2 * USUAL_WORDS)
        )
        missing = [key for key, credit in credits.items() if credit <= IN_SENTENCE_BEFORE]
        matches.append(Match(excerpt, share + bonus, share, missing, of_passage, length))
    return matches


@lru_cache(maxsize=256)
def _parts_of(note: Note) -> set[str]:
    """An alias such as "pH" names a part of its note, so a sentence is about it only if it says so."""
    opening, *rest = note.passages
    whole = keys(
        f"{note.title} {' '.join(passage.heading for passage in rest)} {opening.text.partition('. ')[0]}"
    )
    return set(keys(" ".join(passage.text for passage in note.passages))) - set(whole)


def _share(credits: dict[str, float], weights: dict[str, float]) -> float:
    return sum(weights[key] * credit for key, credit in credits.items()) / sum(weights.values())


def _credit(key: str, held: tuple[str, ...]) -> float:
    if key in held:
        return 1.0
    return AS_RELATED_WORD if any(are_related(key, other) for other in held) else 0.0


def _is_likely(match: Match, weights: dict[str, float]) -> bool:
    """Someone who names their sources is probably asking about them, though in other words."""
    if len(weights) <= SHORT_QUESTION:
        return match.share >= ENOUGH_OF_A_SHORT_QUESTION and len(match.missing) < len(weights)
    return (match.share + match.share_of_passage) / 2 >= ENOUGH_OF_A_LONG_QUESTION


def _leaves_no_doubt(match: Match, query: Query, wanted: list[str]) -> bool:
    """The built-in notes are asked about everything under the sun, so a shared word proves nothing."""
    excerpt = match.excerpt
    if _WHO_IS.match(query.text) and _introduces(excerpt, wanted):
        return True
    if match.missing or excerpt.role == "simple" or not is_direct(excerpt, query):
        return False
    if not counts_what_was_asked(excerpt, query) or all(key.isdigit() for key in wanted):
        return False
    if query.kind == "place" and set(query.unnamed) <= set(implied_words(query)):
        is_placed = (
            _IN_A_NAMED_PLACE.search(excerpt.text)
            and wording_of(wanted, excerpt)
            and excerpt.keys[0] in wanted
        )
        return bool(is_placed or _LOCATES.match(excerpt.text)) and _span(excerpt, wanted) <= len(wanted) + 1
    if _WHO_IS.match(query.text) and (excerpt.passage.heading or wanted[-1] not in excerpt.keys[:3]):
        return False  # a deed told in passing does not say who someone was
    if any(excerpt.passage == other.passage for topic in query.topics for other in topic.excerpts):
        return query.kind != "other" or _span(excerpt, wanted) <= len(wanted)
    return _answers_from_another_note(excerpt, query, wanted)


def _answers_from_another_note(excerpt: Excerpt, query: Query, wanted: list[str]) -> bool:
    """Outside the note that was named, the question's words must stand close together, not in an aside."""
    if query.is_how_to and excerpt.text.startswith("To "):
        return set(wanted) <= {*excerpt.keys[: len(wanted) + 2], *keys(excerpt.passage.title)}
    wants_meaning = query.kind in ("other", "definition", "explanation")
    is_in_passing = set(wanted) <= set(keys(" ".join(_ASIDE.findall(excerpt.text))))
    if is_in_passing or query.is_how_to or (wants_meaning and excerpt.role == "example"):
        return False
    if query.kind == "yes-no" and wanted[0] not in excerpt.keys[:3]:
        return _is_listed_as(excerpt, wanted)
    if query.kind == "fact" and len(wanted) > 2 and list(excerpt.keys[:2]) == wanted[:2]:
        return True  # what was asked for fills the gap: "plants need ... to grow"
    if len(wanted) == 1:
        return is_about_lone_word(excerpt, wanted[0], query)
    return _span(excerpt, wanted) <= len(wanted) + (0 if wants_meaning else 3)


def _is_listed_as(excerpt: Excerpt, wanted: list[str]) -> bool:
    """ "Rusting, baking and cooking are chemical changes" says whether baking is one."""
    return any(
        wanted[0] in keys(things) and keys(kind) == wanted[1:]
        for things, kind in _LISTED.findall(excerpt.text)
    )


def _introduces(excerpt: Excerpt, name: list[str]) -> bool:
    """As "Rosa Parks was an activist" does, wherever in a note it stands."""
    opening = _INTRODUCES.match(excerpt.text)
    return opening is not None and excerpt.role != "simple" and set(name) <= set(keys(opening[1]))


def _is_on_topic(excerpt: Excerpt, query: Query, library: Library) -> bool:
    """In another note a name must stand whole: "World War I" and "Nicholas II" make no "World War II"."""
    name = [key_of(word) for word in query.subject if word not in query.unnamed]
    if not query.topics or (len(name) == 1 and name[0] in excerpt.keys):
        return True
    named = {excerpt.passage.title, *(found.note.title for found in mentions(words(excerpt.text), library))}
    return any(topic.title in named for topic in query.topics)


def _detour(excerpt: Excerpt, query: Query) -> int:
    """An example or why it matters is told for another purpose, and a mistake is not even true."""
    titles = {topic.title for topic in query.topics}
    if query.kind == "number" and titles and excerpt.passage.title not in titles:
        return 3  # a figure in another topic's note is likely to count something else
    if query.kind in (excerpt.role, "yes-no"):
        return 0
    if excerpt.role == "mistake" and not excerpt.leans:
        return 2
    return int(excerpt.role in ("example", "importance", "mistake") and query.kind != "comparison")


def _span(excerpt: Excerpt, wanted: list[str]) -> float:
    """The length of the shortest stretch of the excerpt that holds every wanted key."""
    latest: dict[str, int] = {}
    shortest = float("inf")
    for place, held in enumerate(excerpt.keys):
        latest.update((key, place) for key in wanted if are_related(key, held))
        if len(latest) == len(set(wanted)):
            shortest = min(shortest, place - min(latest.values()) + 1)
    return shortest
