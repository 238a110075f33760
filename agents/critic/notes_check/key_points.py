"""Choose the sentences of the notes that answer a question, and see which of them a text covers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from agents.checks.demands import without_demands
from agents.critic.notes_check.facts import facts_in
from agents.critic.notes_check.roots import Weights, meanings_in, root_of, share_held, weights_in, without
from agents.generator.retrieval.excerpts import Excerpt, excerpts_of
from agents.request.request import Request, read_request
from utils.search.library import Library, Passage
from utils.search.note import Note
from utils.text.lexicon import zipf
from utils.text.words import words

MOST_POINTS = 10
MOST_NOTES = 3
LONGEST_QUESTION = 1000  # characters
PASSAGES_SEARCHED = 20
LONGEST_NOTE = 60  # passages; of a longer one, only those that a search finds are read
ON_THE_QUESTION = 0.4  # the share of the question's words that a note must hold
ENOUGH_OF_A_POINT = 0.3
SENTENCES_FOR_A_POINT = 3  # a text may spread a point over this many
COMMONEST = 6  # on the scale of `zipf`, where "people" stands
LONGEST_LABEL = 4  # words, as in "Militarism: armies grew"


class Point(NamedTuple):
    text: str
    passage: Passage
    weights: Weights  # of the words that set it apart from the question and from the other points
    label: frozenset[str]
    needs: float = ENOUGH_OF_A_POINT

    def is_covered_by(self, sentences: Sequence[frozenset[str]]) -> bool:
        """`sentences` has the meanings of each sentence of a text."""
        for first, sentence in enumerate(sentences):
            if not sentence.isdisjoint(self.weights):
                held = sentence.union(*sentences[first + 1 : first + SENTENCES_FOR_A_POINT])
                shared = held.intersection(self.weights)
                is_named = bool(self.label) and self.label < shared
                if is_named or share_held(self.weights, held) >= self.needs:
                    return True
        return False


@lru_cache(maxsize=16)
def key_points(prompt: str, library: Library) -> tuple[Point, ...]:
    """Empty if the notes have nothing on the question, or if it asks for something like a poem."""
    request, question = read_request(prompt), without_demands(prompt)[:LONGEST_QUESTION]
    if request.form in ("none", "verse", "story", "letter", "code", "rewrite"):
        return ()
    asked = weights_in(" ".join(request.spell(request.subject))) or weights_in(question)
    found = library.search(question, PASSAGES_SEARCHED)
    if request.form == "brief":
        return _short_answer(found, asked, question)
    notes = _notes_on(asked, meanings_in(question), found, library)
    chosen = [excerpt for note in notes for excerpt in _on_the_question(note, found, request, question)]
    titles = " ".join(note.title for note in notes)
    return _as_points(_fewest(chosen, asked), meanings_in(f"{question} {titles}"))


def _short_answer(found: Sequence[Passage], asked: Weights, question: str) -> tuple[Point, ...]:
    """The sentence nearest the question. Any new word from around it may be the answer."""

    def nearness(excerpt: Excerpt) -> float:
        return share_held(asked, meanings_in(f"{excerpt.passage.title} {excerpt.text}"))

    nearest = sorted((e for passage in found[:3] for e in excerpts_of(passage)), key=nearness, reverse=True)
    if not nearest or nearness(nearest[0]) < 1 - ON_THE_QUESTION:
        return ()
    around = " ".join([nearest[0].passage.text, *(excerpt.text for excerpt in nearest[:3])])
    news = without(weights_in(around), weights_in(question))
    is_yes_or_no = read_request(question).parts[0].kind == "yes-no"
    point = Point(nearest[0].text, nearest[0].passage, news, frozenset(), needs=0)
    return (point,) if news and not is_yes_or_no else ()


def _notes_on(asked: Weights, said: frozenset[str], found: Sequence[Passage], library: Library) -> list[Note]:
    """Those that the question names in full. Failing that, those that hold the most of its words."""
    if len(library.notes) == 1:  # it was chosen for this question, whatever its words
        return library.notes
    notes = [library.note_at(location) for location in dict.fromkeys(passage.location for passage in found)]
    names = {note: _longest_name_said(note, said) for note in notes}
    named = [n for n in notes if names[n] and not any(names[n] < other for other in names.values())]
    if named:
        return named[:MOST_NOTES]
    held = {
        note: share_held(asked, meanings_in(" ".join([*note.names, *map(_whole, _passages(note, found))])))
        for note in notes
    }
    most = max([ON_THE_QUESTION if library.notes[MOST_NOTES:] else 0, *held.values()])
    return [note for note in notes if held[note] >= most][:MOST_NOTES]


def _longest_name_said(note: Note, said: frozenset[str]) -> frozenset[str]:
    names = (frozenset(weights_in(name)) for name in note.names)
    return max((name for name in names if name <= said), key=len, default=frozenset())


def _on_the_question(note: Note, found: Sequence[Passage], request: Request, question: str) -> list[Excerpt]:
    """The sections whose headings match what is asked about the note's subject, or else the whole note."""
    focus = without(weights_in(question), weights_in(" ".join(note.names)))
    kinds = {part.kind for part in request.parts}
    excerpts = [
        excerpt
        for passage in _passages(note, found)
        for excerpt in _points_in(passage)
        if excerpt.role not in ("simple", "example", "mistake") or excerpt.role in kinds
    ]
    headed = [
        excerpt
        for excerpt in excerpts
        if excerpt.passage.heading
        and (excerpt.role in kinds or not meanings_in(excerpt.passage.heading).isdisjoint(focus))
    ]
    return headed or excerpts


def _points_in(passage: Passage) -> list[Excerpt]:
    """Each item of a list, or each sentence of a paragraph."""
    excerpts = [excerpt for excerpt in excerpts_of(passage) if not _is_a_title(excerpt)]
    return [excerpt for excerpt in excerpts if excerpt.is_item] or excerpts


def _is_a_title(excerpt: Excerpt) -> bool:
    is_bare = excerpt.is_jotting and not excerpt.is_item and len(excerpt.text.split()) <= LONGEST_LABEL + 1
    return is_bare or excerpt.text.endswith(":")


def _passages(note: Note, found: Sequence[Passage]) -> list[Passage]:
    is_long = len(note.passages) > LONGEST_NOTE
    return [passage for passage in note.passages if not is_long or passage in found]


def _whole(passage: Passage) -> str:
    return f"{passage.heading} {passage.text}"


def _fewest(excerpts: list[Excerpt], asked: Weights) -> list[Excerpt]:
    """Of too many, those that open a paragraph or an item and are nearest the question, in their order."""

    def rank(excerpt: Excerpt) -> tuple[bool, float]:
        return excerpt.is_item or not excerpt.number, share_held(asked, meanings_in(excerpt.text))

    kept = sorted(excerpts, key=rank, reverse=True)[:MOST_POINTS]
    return [excerpt for excerpt in excerpts if excerpt in kept]


def _as_points(excerpts: Sequence[Excerpt], given: frozenset[str]) -> tuple[Point, ...]:
    weights = [without(_telling_words(excerpt.text), given) for excerpt in excerpts]
    points_with = Counter(root for each in weights for root in each)
    points = {}
    for excerpt, each in zip(excerpts, weights, strict=True):
        label = excerpt.text.replace(" - ", ":").replace(" – ", ":").partition(":")[0]
        named = frozenset(weights_in(label)) - given if len(label.split()) <= LONGEST_LABEL else frozenset()
        own = {root: weight / points_with[root] for root, weight in each.items()}
        if each:
            points[excerpt.text] = Point(excerpt.text, excerpt.passage, own, named)
    return tuple(points.values())


def _telling_words(point: str) -> Weights:
    """The rarer a word, the more it tells. A point can be made without its dates and figures."""
    for fact in reversed(facts_in(point)):
        if (fact.kind != "name" and not fact.is_minor) or fact.kind == "day":
            point = point[: fact.start] + point[fact.start + len(fact.written) :]
    rarity = {root_of(word): min(2.0, max(0.5, COMMONEST - zipf(word))) for word in words(point)}
    return {root: weight * rarity[root] for root, weight in weights_in(point).items()}
