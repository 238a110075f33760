"""What is known about English words: which exist, how common they are, their forms and their synonyms.

The facts are in `lexicon.zip`, which `scripts/build_lexicon.py` builds and `lexicon-licenses.txt` credits.
Each table in it is a folder of sorted blocks of text, each named after its first key, so a look-up
unpacks one small block. Every function takes words in lower case, with straight apostrophes.
"""

from __future__ import annotations

import os
import re
from bisect import bisect_right
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize
from zipfile import ZipFile

from utils.text.word_cache import word_cache

DATA_FILE = Path(__file__).with_name("lexicon.zip")
_PIECE = 400  # characters

# The tags are the Penn Treebank's, but for SC, which is split from its IN.
PART_OF_SPEECH = {
    **dict.fromkeys(("NN", "NNS"), "noun"),  # cat, cats
    **dict.fromkeys(("VB", "VBZ", "VBD", "VBN", "VBG"), "verb"),  # eat, eats, ate, eaten, eating
    **dict.fromkeys(("JJ", "JJR", "JJS"), "adjective"),  # big, bigger, biggest
    **dict.fromkeys(("RB", "WRB", "EX"), "adverb"),  # soon, why, there
    **dict.fromkeys(("DT", "PRP$"), "determiner"),  # the, my
    **dict.fromkeys(("PRP", "WP"), "pronoun"),  # she, who
    **dict.fromkeys(("IN", "TO"), "preposition"),  # of, to
    **dict.fromkeys(("CC", "SC"), "conjunction"),  # and, because
    "MD": "modal",
    "CD": "number",
    "UH": "interjection",
    "NNP": "name",
}


class WordReading(NamedTuple):
    """One way to read a word: "saw" is the VBD of "see", or the NN of "saw"."""

    tag: str
    lemma: str
    share: float  # an estimate of how often the word is meant this way, from 0 to 1


class Entry(NamedTuple):
    zipf: float
    readings: tuple[WordReading, ...]  # the likeliest first
    forms: dict[str, str]  # of a lemma, by tag
    name: str  # "Paris" or "NASA", if the word is also or only written with capitals
    category: str  # WordNet's class for the noun's commonest sense, such as "person", "location" or "time"
    labels: str  # a letter for each property below, and "o" if only large dictionaries have the word

    @property
    def is_only_a_name(self) -> bool:
        return "n" in self.labels

    @property
    def is_countable(self) -> bool:
        """A noun like "car", and unlike "water", whose singular needs a determiner."""
        return "c" in self.labels

    @property
    def is_intransitive(self) -> bool:
        """A verb like "happen", which takes no object."""
        return "i" in self.labels

    @property
    def dialect(self) -> str:
        """Either "American" or "British", or empty if both spell the word this way."""
        return "American" if "a" in self.labels else "British" if "b" in self.labels else ""


@word_cache
def lookup(word: str) -> Entry | None:
    """None for what is neither a word nor a name. A possessive has the entry of its noun."""
    row = _table("words").get(without_accents(word))
    if row is None:
        return lookup(word[:-2]) if word.endswith("'s") and word.count("'") == 1 else None
    tenths, labels, readings, forms, name, category = row.split("\t")
    return Entry(
        int(tenths) / 10,
        tuple(_reading(word, *reading.split(":")) for reading in readings.split()),
        {tag: _expand(word, form) for tag, form in (pair.split(":") for pair in forms.split())},
        word.capitalize() if name == "^" else name,
        category,
        labels,
    )


def is_word(word: str) -> bool:
    """In American or British English. A name such as "paris" is not one."""
    return (entry := lookup(word)) is not None and not entry.is_only_a_name


def is_name(word: str) -> bool:
    """Known only with a capital: true of "friday" and "shakespeare", but not of "march"."""
    return (entry := lookup(word)) is not None and entry.is_only_a_name


def zipf(word: str) -> float:
    """The log10 of its uses in a billion words: "the" has 7.6, "school" 5.8, "osmosis" 3.1, a non-word 0."""
    return entry.zipf if (entry := lookup(word)) else 0.0


def parts_of_speech(word: str) -> tuple[str, ...]:
    """The likeliest first: ("noun", "verb") for "book"."""
    readings = entry.readings if (entry := lookup(word)) else ()
    return tuple(dict.fromkeys(PART_OF_SPEECH[reading.tag] for reading in readings))


def is_mostly(word: str, part_of_speech: str) -> bool:
    return parts_of_speech(word)[:1] == (part_of_speech,)


def lemma(word: str, part_of_speech: str = "") -> str:
    """The dictionary form: "go" for "went". A word with no such reading is its own lemma."""
    readings = entry.readings if (entry := lookup(word)) else ()
    return next((r.lemma for r in readings if part_of_speech in ("", PART_OF_SPEECH[r.tag])), word)


def inflect(word: str, tag: str) -> str | None:
    """Another form of any form of a word: "gone" for ("went", "VBN"). None if it has no such form."""
    base, part = lemma(word, PART_OF_SPEECH[tag]), PART_OF_SPEECH[tag]
    if part not in parts_of_speech(word) or not (entry := lookup(base)):
        return None
    return base if tag in ("NN", "VB", "JJ") else entry.forms.get(tag)


def synonyms(word: str) -> tuple[str, ...]:
    """Lemmas that share a common sense with a common word: "purchase" for "bought"."""
    return tuple((_table("synonyms").get(word) or _table("synonyms").get(lemma(word)) or "").split())


@word_cache
def pair_zipf(first: str, second: str) -> float:
    """How common two words are side by side, on the scale of `zipf`. Pairs below about 2.3 get 0."""
    quarters = _followers(first).get(second)
    return int(quarters) / 4 if quarters else 0.0


def zipf_by_chance(first: str, second: str) -> float:
    """How common the pair would be if words fell in any order."""
    return zipf(first) + zipf(second) - 9


def lift(first: str, second: str, zipf_if_unlisted: float) -> float:
    """The log10 of how much commoner the pair is than by chance: above 0 for "of the", below for "the of"."""
    listed, by_chance = pair_zipf(first, second), zipf_by_chance(first, second)
    return listed - by_chance if listed else min(0.0, zipf_if_unlisted - by_chance)


@word_cache
def _followers(word: str) -> _SortedRows:
    return _SortedRows(_table("pairs").get(word) or "", " ", ":")


@cache
def words_by_sound() -> dict[str, str]:
    """The words and names that are worth suggesting for a misspelling, grouped by `spelling.sound_key`."""
    cells = re.split("[\t\n]", _archive().read("sounds").decode())
    return dict(zip(cells[::2], cells[1::2], strict=True))


def without_accents(word: str) -> str:
    return word if word.isascii() else re.sub("[\u0300-\u036f]", "", normalize("NFD", word))


def _reading(word: str, tag: str, percent: str, lemma: str = "0") -> WordReading:
    return WordReading(tag, _expand(word, lemma), int(percent) / 100)


def _expand(word: str, change: str) -> str:
    """A related word is stored as the number of letters to cut, then those to add: "1ies" for "city"."""
    return word[: len(word) - int(change[0])] + change[1:]


class _SortedRows:
    """Searched as text, a short piece at a time. A dictionary of the rows would take ten times the memory."""

    def __init__(self, text: str, before_key: str, after_key: str) -> None:
        self._before, self._after = before_key, after_key
        self._pieces = re.findall(f"(?s).{{1,{_PIECE}}}[^{before_key}]*", text.rstrip("\n")) or [""]
        self._first_keys = [piece[1 : piece.find(after_key)] for piece in self._pieces[1:]]

    def get(self, key: str) -> str | None:
        piece = self._pieces[bisect_right(self._first_keys, key)]
        _, found, rest = piece.partition(self._before + key + self._after)
        return rest.partition(self._before)[0] if found and self._after not in key else None


class _Table:
    def __init__(self, name: str) -> None:
        self._paths = [path for path in _archive().namelist() if path.startswith(f"{name}/")]
        self._first_keys = [path.partition("/")[2] for path in self._paths[1:]]
        self._block = cache(self._read)

    def get(self, key: str) -> str | None:
        return self._block(bisect_right(self._first_keys, key)).get(key)

    def _read(self, number: int) -> _SortedRows:
        return _SortedRows(_archive().read(self._paths[number]).decode(), "\n", "\t")


_table = cache(_Table)


def _archive() -> ZipFile:
    return _archive_of(os.getpid())


@cache
def _archive_of(process: int) -> ZipFile:
    """One for each, since forked workers would share the position of an open file."""
    return ZipFile(DATA_FILE)
