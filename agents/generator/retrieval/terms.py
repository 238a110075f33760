"""A term has no note of its own, but a sentence somewhere says what it means: "A ribosome is ..."."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum

from agents.generator.retrieval.excerpts import Excerpt, excerpts_of
from agents.generator.retrieval.topics import Topic, topic_of
from utils.search.keys import key_of, keys
from utils.search.library import Library
from utils.text import lexicon
from utils.text.words import FUNCTION_WORDS, words

PASSAGES_READ = 100
MOST_SENSES = 3
TECHNICAL = 3.5  # on the lexicon's scale, a word that is rarer than this

_CLAUSE = re.compile(r"(?:, (?:while|whereas|and)|;) (?=\S+ )")
_SETTING = re.compile(r"^In (?!an? )[^,]{1,30}, ")
_DEFINING = re.compile(
    r"(?P<term>[^,(]+?)(?: \([^)]+\)|, (?:or|also called|short for|also known as) (?P<other>[^,]+),)?"
    r" (?:(?:is|are|was|were) (?P<next>[\w-]+)|means|refers to|stands for|states that|says that)\b"
)
_SURNAME = re.compile(
    r"^(?!The )(?:[A-Z]\w+ ){1,2}([A-Z]\w+) was an? (?=[A-Z])"
)  # "Pablo Picasso was a Spanish"
_NAMING = re.compile(r"\b(?:called|known as) ([^,.;:]+)")
_IN_A_FIELD = re.compile(r" in (?!the |an? )[\w ]+$")
_ARTICLES = frozenset(("a", "an", "the"))
_BEFORE_A_MEANING = frozenset("a an the any one what when how anything everything".split())


class Wording(IntEnum):
    """How a sentence treats a term. The higher, the better it serves as the term's meaning."""

    PASSES_OVER = 0
    OPENS_WITH = 1  # "An adverb describes a verb"
    NAMES = 2  # "... are called isotopes"
    DEFINES = 3


def wording_of(term: Sequence[str], excerpt: Excerpt) -> Wording:
    """`term` is given as keys."""
    if excerpt.role in ("simple", "example", "mistake", "importance") or not set(term) <= set(excerpt.keys):
        return Wording.PASSES_OVER
    clauses = _CLAUSE.split(_SETTING.sub("", excerpt.text))
    if not excerpt.leans and any(_defines(clause, list(term)) for clause in clauses):
        return Wording.DEFINES
    if any(_leading_phrase(name) == list(term) for name in _NAMING.findall(excerpt.text)):
        return Wording.NAMES
    opens = not excerpt.leans and any(_opens_with(clause, list(term)) for clause in clauses)
    return Wording.OPENS_WITH if opens else Wording.PASSES_OVER


def _defines(clause: str, term: list[str]) -> bool:
    """ "Friction is a force" does. "Friction is useful" and "Friction is caused by" do not."""
    found = _DEFINING.match(clause)
    if not found or not (FUNCTION_WORDS - _ARTICLES).isdisjoint(_without_article(words(clause))[:1]):
        return False
    surname = "".join(_SURNAME.findall(clause))
    names = (found["term"], surname, _IN_A_FIELD.sub("", found["term"]), found["other"] or "")
    if term not in map(keys, names) and term != _technical_adjective(found["term"]):
        return False
    opening = words(clause[found.start("next") :])[:3] if found["next"] else ["a"]
    is_passive = opening[0].endswith("ed") and not FUNCTION_WORDS.isdisjoint(opening[1:2])
    is_a_thing = any(_is_a_noun(word) or word.endswith("ing") for word in _up_to_a_small_word(opening))
    return opening[0] in _BEFORE_A_MEANING or opening[0].endswith("'s") or (is_a_thing and not is_passive)


def _up_to_a_small_word(said: list[str]) -> list[str]:
    return said[: next((n for n, word in enumerate(said) if word in FUNCTION_WORDS), len(said))]


def _leading_phrase(text: str) -> list[str]:
    return list(map(key_of, _up_to_a_small_word(_without_article(words(text)))))


def _without_article(said: list[str]) -> list[str]:
    return said[1:] if said[:1] and said[0] in _ARTICLES else said


def _technical_adjective(name: str) -> list[str]:
    """To say what an exothermic reaction is, is to say what "exothermic" means."""
    first, *rest = _without_article(words(name)) or [""]
    is_technical = lexicon.parts_of_speech(first) == ("adjective",) and lexicon.zipf(first) < TECHNICAL
    return [key_of(first)] if len(rest) == 1 and is_technical else []


def _opens_with(clause: str, term: list[str]) -> bool:
    """As its whole subject: "Binary fission splits" does not open with "binary"."""
    said = words(clause.removeprefix("In " if clause.startswith("In a") else "").partition(",")[0])
    places = [place for place, word in enumerate(said) if word not in FUNCTION_WORDS][: len(term)]
    if [key_of(said[place]) for place in places] != term or not _ARTICLES.issuperset(said[: places[0]]):
        return False
    following = "".join(said[places[-1] + 1 :][:1])
    return following in ("", "in") or "verb" in lexicon.parts_of_speech(following)


def _is_a_noun(word: str) -> bool:
    return lexicon.parts_of_speech(word)[:1] in (("noun",), ("name",), ())


def is_another_name(topic: Topic, name: Sequence[str]) -> bool:
    """For the whole of the note, as its title or the subject of its first sentence shows."""
    term = keys(" ".join(name))
    return set(term) <= {*topic.excerpts[0].keys[: len(term) + 1], *keys(topic.title)}


def part_of(topic: Topic, name: Sequence[str]) -> Topic | None:
    """An alias may name one part of its note, as "ribosome" does in the note on organelles."""
    term = keys(" ".join(name))
    best = max(topic.excerpts, key=lambda excerpt: wording_of(term, excerpt))
    wording = wording_of(term, best)
    renames_the_whole = wording == Wording.NAMES and wording_of(keys(topic.title), best)
    needed = Wording.DEFINES if is_another_name(topic, name) else Wording.OPENS_WITH
    if (
        best == topic.excerpts[0]
        or set(term) == set(keys(topic.title))
        or renames_the_whole
        or wording < needed
    ):
        return None
    return _term_topic(name, [best], topic.excerpts)


def term_topic(name: Sequence[str], library: Library, field: Iterable[str] = ()) -> Topic | None:
    """From any note that is in the field. A word such as "function" has a meaning in each of several."""
    term = keys(" ".join(name))
    found = [e for passage in library.index.holding(term, PASSAGES_READ) for e in excerpts_of(passage)]
    found = [e for e in found if _explains(name, e) and _is_in(field, e, library)]
    found.sort(key=lambda excerpt: (-wording_of(term, excerpt), not _names_its_field(excerpt)))
    if not found:
        return None
    senses = {library.note_at(e.passage.location).subject: e for e in reversed(found) if _names_its_field(e)}
    if len(senses) > 1 and _names_its_field(found[0]):
        return _term_topic(name, sorted(senses.values(), key=found.index)[:MOST_SENSES], [])
    note = topic_of(library.note_at(found[0].passage.location))
    return (
        note
        if found[0].text == note.excerpts[0].text and _is_its_title(term, note)
        else _term_topic(name, found[:1], note.excerpts)
    )


def _explains(name: Sequence[str], excerpt: Excerpt) -> bool:
    """A name of several words has only one sense, so any sentence with it for a subject will do."""
    is_a_phrase = len(name) > 1 and " ".join(name) in excerpt.text.lower()
    return wording_of(keys(" ".join(name)), excerpt) >= (Wording.OPENS_WITH if is_a_phrase else Wording.NAMES)


def _is_its_title(term: list[str], note: Topic) -> bool:
    """A glossary, which has no sections, is not about its first entry."""
    return set(term) <= set(keys(note.title)) and any(excerpt.passage.heading for excerpt in note.excerpts)


def _names_its_field(definition: Excerpt) -> bool:
    subject = _DEFINING.match(definition.text)
    return bool(_SETTING.match(definition.text) or (subject and _IN_A_FIELD.search(subject["term"])))


def _is_in(field: Iterable[str], excerpt: Excerpt, library: Library) -> bool:
    note = library.note_at(excerpt.passage.location)
    around = {*excerpt.keys, *keys(" ".join([note.subject, *note.names]))}
    return all(any(key[:4] == other[:4] for other in around) for key in keys(" ".join(field)))


def _term_topic(name: Sequence[str], meanings: list[Excerpt], note: list[Excerpt]) -> Topic:
    """Its meaning is the lead, with what carries on from it. The note may also have an example of it."""
    term, first = keys(" ".join(name)), meanings[0]
    others = [excerpt for excerpt in note if excerpt.text != first.text]
    next_one = [e for e in excerpts_of(first.passage)[first.number + 1 :][:1] if e.leans]
    more = [e for e in others if wording_of(term, e) in (Wording.OPENS_WITH, Wording.DEFINES)]
    lead = [excerpt._replace(role="lead") for excerpt in meanings + next_one + more]
    sides = [e for e in others if e.role in ("example", "importance") and not e.leans and _holds(e, term)]
    return Topic(" ".join(name).capitalize(), lead + sides, is_a_term=True)


def _holds(excerpt: Excerpt, term: list[str]) -> bool:
    return f" {' '.join(term)} " in f" {' '.join(excerpt.keys)} "
