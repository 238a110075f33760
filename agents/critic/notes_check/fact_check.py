"""Say of each name, date and number whether the notes back it, contradict it or are silent."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from agents.critic.notes_check.facts import LONGEST_SENTENCE, Fact, facts_in, is_spelt_like
from agents.critic.notes_check.roots import meanings_in, share_held, weights_in, without
from agents.critique import CheckedFact
from agents.generator.retrieval.excerpts import excerpts_of
from utils.search.keys import keys
from utils.search.library import Library, Passage

PASSAGES_FOR_A_SENTENCE = 6
SAME_CLAIM = 0.7  # the share of one clause's words that the other must hold
LEAST_SHARED_WEIGHT = 1.3  # two words, and one of them of substance
LEAST_SHARE = 0.4
A_WHOLE_CLAIM = 5  # so much shared weight that a second wrong name is likelier than another subject
CLEARLY_CLOSER = 0.2


class NoteSentence(NamedTuple):
    text: str
    facts: list[Fact]
    meanings: frozenset[str]  # with those of its title and its heading


class ReadPassage(NamedTuple):
    sentences: list[NoteSentence]
    facts: list[Fact]  # with those of its title and its heading
    keys: frozenset[str]
    roots: frozenset[str]

    def has(self, fact: Fact) -> bool:
        """A name counts in any letter case."""
        last_word = fact.value[-1] if fact.kind == "name" and isinstance(fact.value, tuple) else ""
        return any(is_spelt_like(last_word, key) for key in self.keys) or any(
            map(fact.agrees_with, self.facts)
        )


@lru_cache(maxsize=2000)
def check_facts(
    sentence: str, prompt: str, on_the_question: tuple[Passage, ...], library: Library
) -> tuple[CheckedFact, ...]:
    """The offsets are into the sentence. What the prompt itself says is taken as given."""
    sentence = sentence[:LONGEST_SENTENCE]
    facts = facts_in(sentence)
    if not facts:
        return ()
    given = _read(Passage("", "", prompt[:LONGEST_SENTENCE], ""))
    found = [_read(passage) for passage in library.search(sentence, PASSAGES_FOR_A_SENTENCE)]
    central, said = [_read(passage) for passage in on_the_question], weights_in(sentence)
    meanings, checked = meanings_in(sentence), []
    for fact in facts:
        if fact.kind == "name" and given.has(fact):
            continue
        details = without(said, {*given.roots, *weights_in(fact.written)})
        related = [passage for passage in found if not details or not passage.roots.isdisjoint(details)]
        place = fact.start, fact.start + len(fact.written)
        if rival := _contradiction(fact, facts, meanings, found):
            checked.append(CheckedFact("contradicted", fact.written, *place, rival))
        elif any(passage.has(fact) for passage in (*central, *related)):
            checked.append(CheckedFact("backed", fact.written, *place))
        elif not (fact.is_minor or given.has(fact)):
            checked.append(CheckedFact("not backed", fact.written, *place))
    return tuple(checked)


def _contradiction(
    fact: Fact, beside: Sequence[Fact], meanings: frozenset[str], passages: Sequence[ReadPassage]
) -> str:
    """The sentence of the notes that makes the same claim with another name, date or number, if any."""
    agreeing, clashing = [0.0], []
    for passage, sentence, noted in _noted_facts(passages):
        if fact.agrees_with(noted):
            agreeing.append(_likeness(fact, meanings, noted, sentence) + CLEARLY_CLOSER)
        elif (
            fact.could_replace(noted)
            and not any(map(noted.agrees_with, beside))
            and not (passage.has(fact) if fact.kind == "name" else any(map(fact.agrees_with, sentence.facts)))
            and _is_on_the_same_subject(fact, beside, passage, sentence)
        ):
            clashing.append((_likeness(fact, meanings, noted, sentence), sentence.text))
    likeness, text = max(clashing, default=(0.0, ""))
    return text if likeness >= max(SAME_CLAIM, *agreeing) else ""


def _is_on_the_same_subject(
    fact: Fact, beside: Sequence[Fact], passage: ReadPassage, sentence: NoteSentence
) -> bool:
    """They share enough words, and the notes have most of the other names of the clause."""
    shared = sum(fact.clause[root] for root in sentence.meanings.intersection(fact.clause))
    names = [
        each for each in beside if each.kind == "name" and each.meanings == fact.meanings and each != fact
    ]
    lacking = [name for name in names if not passage.has(name)]
    is_much_shared = shared >= max(LEAST_SHARED_WEIGHT, LEAST_SHARE * sum(fact.clause.values()))
    return is_much_shared and (not lacking or len(lacking) < len(names) / 2 or shared >= A_WHOLE_CLAIM)


def _likeness(fact: Fact, meanings: frozenset[str], noted: Fact, sentence: NoteSentence) -> float:
    """Either clause may say more than the other, so the one that is held more fully decides."""
    is_telling = sum(noted.clause.values()) >= LEAST_SHARED_WEIGHT
    return max(share_held(fact.clause, sentence.meanings), is_telling * share_held(noted.clause, meanings))


def _noted_facts(passages: Sequence[ReadPassage]) -> Iterator[tuple[ReadPassage, NoteSentence, Fact]]:
    for passage in passages:
        for sentence in passage.sentences:
            yield from ((passage, sentence, fact) for fact in sentence.facts)


@lru_cache(maxsize=2000)
def _read(passage: Passage) -> ReadPassage:
    above = f"on {passage.title}; {passage.heading}"
    sentences = [
        NoteSentence(excerpt.text, facts_in(excerpt.text), meanings_in(f"{above} {excerpt.text}"))
        for excerpt in excerpts_of(passage)
    ]
    facts = [*facts_in(above), *(fact for sentence in sentences for fact in sentence.facts)]
    whole = f"{above} {passage.text}"
    return ReadPassage(sentences, facts, frozenset(keys(whole)), frozenset(weights_in(whole)))
