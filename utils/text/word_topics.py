"""Which words belong to the same subjects, as "harvest" and "wheat" do, though they share no letters.

Each term has a row of signs, + or -, and terms that are used in like contexts agree in most of them.
`scripts/build_word_topics.py` builds the table, and `lexicon-licenses.txt` credits it.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import cache
from operator import add, mul, sub
from pathlib import Path
from zipfile import ZipFile

from utils.text.word_cache import word_cache

DATA_FILE = Path(__file__).with_name("word_topics.zip")
SIGNS_PER_TERM = 96
_NO_SIGNS = (0,) * SIGNS_PER_TERM


class TopicVector:
    """What some terms are about, taken together: the sum of their signs."""

    def __init__(self, sums: Iterable[int]) -> None:
        self._sums = tuple(sums)

    @classmethod
    def of(cls, terms: Iterable[str]) -> TopicVector:
        return cls(map(sum, zip(_NO_SIGNS, *map(_signs, terms), strict=True)))

    def __add__(self, other: TopicVector) -> TopicVector:
        return TopicVector(map(add, self._sums, other._sums))

    def __sub__(self, other: TopicVector) -> TopicVector:
        return TopicVector(map(sub, self._sums, other._sums))

    def closeness(self, other: TopicVector) -> float:
        """Their cosine: about 0.1 for unrelated passages, 0.35 for related ones, 0 for unknown terms."""
        sizes = math.hypot(*self._sums) * math.hypot(*other._sums)
        return sum(map(mul, self._sums, other._sums)) / sizes if sizes else 0.0


def has_a_neighbour(term: str, others: Iterable[str]) -> bool:
    """Whether one of the others is as near to it as "dog" is to "pet": three signs in four agree."""
    own = _bits(term)
    return bool(own) and any(
        (own ^ bits).bit_count() <= SIGNS_PER_TERM / 4 for bits in map(_bits, others) if bits
    )


@word_cache
def _signs(term: str) -> tuple[int, ...]:
    bits = _bits(term)
    return tuple([1 if bit == "1" else -1 for bit in f"{bits:0{SIGNS_PER_TERM}b}"]) if bits else _NO_SIGNS


@word_cache
def _bits(term: str) -> int:
    """0 for an unknown term."""
    rows, signs = _table()
    size = SIGNS_PER_TERM // 8
    return int.from_bytes(signs[rows[term] * size :][:size], "big") if term in rows else 0


@cache
def _table() -> tuple[dict[str, int], memoryview]:
    with ZipFile(DATA_FILE) as archive:
        terms = archive.read("terms").decode().split()
        return {term: row for row, term in enumerate(terms)}, memoryview(archive.read("signs"))
