"""Judge a chain of passages: how much of the question it holds, and how firmly its passages are linked."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

from agents.generator.retrieval.excerpts import Excerpt, excerpts_of
from agents.generator.retrieval.kinds_of_answer import has_kind_of_answer
from agents.generator.retrieval.query import Query
from agents.generator.retrieval.word_forms import related_keys
from agents.request.question import Kind, read_parts
from features.research.profiles import Name, keys_in, profile
from features.research.state import Chain
from utils.search.keys import key_of, keys, root_of_key
from utils.search.note import Passage
from utils.search.searcher import Searcher
from utils.text.names import names_in
from utils.text.words import FUNCTION_WORDS, words

MOST_WORDS = 40  # of a question that are looked for
NOT_A_NAME = 0.7  # what a word counts for when it is in no name, since a source may put it another way

# What each adds to a chain's score. Holding every word of the question adds 1.
ABOUT_A_NAME_ASKED = 0.5
MENTIONS_A_NAME_ASKED = 0.2
LINK = 0.5
OWN_SHARE = 0.15
KIND_OF_ANSWER = 0.1
SETTLED = 0.3  # by one sentence, which further passages would only bury
EACH_PASSAGE = -0.3
UNDER_A_HEADING = -0.05  # a note's opening has its main facts

# How firm a link is, when naming the next passage's title counts 1.
NAMED_BY_THE_NEXT = 0.7
LOOSE = 0.5  # a name that both hold, or a title's words outside any name
FIRM_ENOUGH = 0.2
NAMED_ENOUGH = 0.1

# Shares of a question, or of its names, by weight.
ENOUGH = 0.6
A_FAIR_PART = 0.3

_ONLY_ASKING = frozenset(
    """name named kind type compare comparison contrast difference differ vs versus explain describe tell
    please came come comes earlier later older newer younger bigger larger smaller year years date day happen
    happened passed elapsed""".split()
)
# Such a thing is given by its name: a source says "Geneva", and not "the city of Geneva".
_KNOWN_BY_NAME = frozenset(
    "person people man woman company organization organisation place city town village country".split()
)
_ABOUT_TIME = re.compile(
    r"(?i)\b(?:(came|comes?|was|\w+ed) (?:first|last)|earlier|earliest|later|older|oldest"
    r"|newer|younger|more recent|how many years|before or after)\b"
)

CHECKABLE_KINDS: dict[Kind, str] = {"time": "a date", "number": "a number", "person": "a name"}


def words_sought(question: str) -> list[str]:
    asked = words(_ABOUT_TIME.sub(r"\1", question))
    return [word for word in asked if word not in FUNCTION_WORDS and word not in _ONLY_ASKING]


def _kind_of_answer(question: str) -> Kind | None:
    kinds = ["time"] if _ABOUT_TIME.search(question) else [p.kind for p in read_parts(question)[-1:]]
    return next((kind for kind in CHECKABLE_KINDS if kind in kinds), None)


class Wanted:
    """The words of a question, each weighted by its rarity.

    `referents` are the keys of what its "he" or "it" may stand for. Only sentences on those then count.
    """

    def __init__(self, question: str, searcher: Searcher, referents: Name = frozenset()) -> None:
        self.question = question
        self._referents = referents
        self.kind = _kind_of_answer(question)
        self.is_one_fact = bool(self.kind) or "which" in words(question)
        self._rarity_of = cache(searcher.rarity)
        meaningful = [word for word in words(question) if word not in FUNCTION_WORDS]
        sought = words_sought(question) or meaningful
        self.words = {key_of(word): word for word in sought[:MOST_WORDS]}
        self._roots = {key: set(map(root_of_key, related_keys(key))) for key in self.words}
        self._held: dict[Passage, set[str]] = {}
        self._keys = [key_of(word) for word in meaningful]
        self._names = [frozenset(keys(name)) for name in names_in(question)]
        self._weights = {
            key: self._rarity_of(key) * (1 if any(key in name for name in self._names) else NOT_A_NAME)
            for key in self.words
        }

    def held(self, held_keys: Iterable[str]) -> set[str]:
        present = set(map(root_of_key, held_keys))
        return {key for key, roots in self._roots.items() if not present.isdisjoint(roots)}

    def held_by(self, chain: Chain) -> set[str]:
        return {key for passage in chain for key in self._held_in(passage)}

    def share(self, held: Iterable[str]) -> float:
        """Of the question, from 0 to 1."""
        return math.fsum(self._weights[key] for key in held) / (math.fsum(self._weights.values()) or 1)

    def missing_from(self, held: set[str]) -> list[str]:
        return [word for key, word in self.words.items() if key not in held]

    def gaps_in(self, held: set[str]) -> list[str]:
        """The missing words that an answer cannot do without."""
        return [word for word in self.missing_from(held) if word not in _KNOWN_BY_NAME]

    def could_be_in(self, excerpt: Excerpt) -> bool:
        """Whether it has a date, a number or a name, if one of those is asked for."""
        return bool(self.kind and has_kind_of_answer(excerpt, Query(self.kind, self.question, [], [], [])))

    def lacks_its_kind(self, chain: Chain) -> bool:
        """Whether no sentence on the question has the date, number or name that it asks for."""
        excerpts = (excerpt for passage in chain for excerpt in excerpts_of(passage))
        return bool(self.kind) and not any(self.could_be_in(e) and self.held_by_sentence(e) for e in excerpts)

    def held_by_sentence(self, excerpt: Excerpt) -> set[str]:
        """With what its passage is about, which a sentence need not repeat."""
        said = keys_in(excerpt.text).union(*profile(excerpt.passage).subjects)
        nearby = said.union(excerpt.previous.keys if excerpt.leans and excerpt.previous else ())
        return set() if self._referents and self._referents.isdisjoint(nearby) else self.held(said)

    def is_settled_by(self, excerpt: Excerpt) -> bool:
        """Whether one sentence has every word asked, and any date, number or name that is asked for."""
        has_every_word = len(self.held_by_sentence(excerpt)) == len(self.words)
        return has_every_word and (not self.kind or self.could_be_in(excerpt))

    def gives(self, name: str) -> bool:
        return set(keys(name)) <= set(self._keys)

    def is_met_by(self, chain: Chain) -> bool:
        """Enough to be worth showing, though maybe not a whole answer. The names asked about matter most."""
        each = [self.held_by((passage,)) for passage in chain] or [set()]
        if not self._names:
            has_its_subject = any(True for passage in chain for _ in self._names_asked(passage))
            is_enough = has_its_subject or self.share(self.held_by(chain)) >= ENOUGH
            return is_enough and max(map(self.share, each)) >= A_FAIR_PART
        named = [name.intersection(self.words) for name in self._names]
        found = [max(self.share(name & held) for held in each) for name in named]
        has_a_name = any(part > ENOUGH * self.share(name) for name, part in zip(named, found, strict=True))
        has_most = sum(found) >= A_FAIR_PART * sum(map(self.share, named))
        return has_a_name and has_most and self.share(self.held_by(chain)) >= A_FAIR_PART

    def score(self, chain: Chain) -> float:
        credits = dict(
            sorted((pair for p in chain for pair in self._names_asked(p)), key=lambda pair: pair[1])
        )
        return math.fsum(
            [
                self.share(self.held_by(chain)),
                *(credit * self._rarity(name) for name, credit in credits.items()),
                SETTLED * (len(chain) == 1 and any(map(self.is_settled_by, excerpts_of(chain[0])))),
                KIND_OF_ANSWER * any(self.could_be_in(e) for p in chain[-1:] for e in excerpts_of(p)),
                *(UNDER_A_HEADING for passage in chain if passage.heading),
                *(LINK * self.link(*pair)[0] for pair in pairwise(chain)),
                *(OWN_SHARE * self.share(self.held_by((passage,))) + EACH_PASSAGE for passage in chain),
            ]
        )

    def leads_on(self, chain: Chain, passage: Passage) -> bool:
        """Holding a stray word of the question is no reason to join a chain."""
        return any(
            passage.title == other.title or self.link(other, passage)[0] >= FIRM_ENOUGH for other in chain
        ) or any(self._rarity(name) * credit >= NAMED_ENOUGH for name, credit in self._names_asked(passage))

    def link(self, first: Passage, second: Passage) -> tuple[float, Name]:
        """The firmest thing that two passages share and the question does not give, and how firm it is."""
        one, other = profile(first), profile(second)
        links = [(LOOSE, name) for name in one.names if name in other.names or name <= other.title]
        for firmness, named, text in ((1.0, other, one), (NAMED_BY_THE_NEXT, one, other)):
            for subject in named.subjects:
                if subject <= text.keys and subject not in text.subjects:
                    links.append((firmness if text.names_it(subject) else firmness * LOOSE, subject))
        return max(
            (
                (firmness * self._rarity(name.difference(self._keys)), name)
                for firmness, name in links
                if first.title != second.title or name in {*one.subjects} ^ {*other.subjects}
            ),
            key=lambda link: (link[0], sorted(link[1])),
            default=(0.0, frozenset()),
        )

    def _held_in(self, passage: Passage) -> set[str]:
        if passage not in self._held:
            self._held[passage] = (
                {key for excerpt in excerpts_of(passage) for key in self.held_by_sentence(excerpt)}
                if self._referents
                else self.held(profile(passage).keys)
            )
        return self._held[passage]

    def _names_asked(self, passage: Passage) -> Iterator[tuple[Name, float]]:
        held = profile(passage)
        yield from ((name, MENTIONS_A_NAME_ASKED) for name in self._names if held.names_it(name))
        for subject in held.subjects:
            stretches = (self._keys[at : at + len(subject)] for at in range(len(self._keys)))
            if subject.issubset(self._keys) and subject in map(frozenset, stretches):
                yield subject, ABOUT_A_NAME_ASKED

    def _rarity(self, name: Name) -> float:
        """Several words together are rarer than any of them."""
        return 1 - math.prod(1 - self._rarity_of(key) for key in sorted(name))
