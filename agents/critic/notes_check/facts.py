"""Find the names, dates and numbers in a sentence, each with the clause that says what it is about."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from agents.critic.notes_check.roots import Weights, meanings_in, root_of, weights_in, without
from utils.search.keys import key_of
from utils.text.lexicon import is_mostly, is_name, lookup
from utils.text.numbers import SCALES, SPELLED_NUMBER, value_of
from utils.text.word_classes import NEGATIONS
from utils.text.words import FUNCTION_WORDS, words

MONTHS = "January February March April May June July August September October November December".split()
ROUGHLY = 0.25  # how far a number may be off after a word such as "about"
LONGEST_SENTENCE = 1500  # characters; the rest of a longer one is not read

_MONTH = "|".join(rf"{month[:3]}(?:{month[3:]}|\.?(?=\ \d))" for month in MONTHS)
_DAY = r"[0-3]?\d(?!\d|[.,]\d)(?:st|nd|rd|th)?"
_CAPITALISED = rf"(?!(?:{'|'.join(MONTHS)})\b)[A-ZÀ-ÖØ-Þ][^\W_]*(?:['’-][^\W_]+)*"
_FACT = re.compile(
    rf"""(?<![\w.,:/])(?:
      (?P<day>{_DAY}(?:\ of)?\ (?:{_MONTH})\b | (?:{_MONTH})\ {_DAY}\b
          | (?<=[a-z]\ )(?:{_MONTH})\b | (?:{_MONTH})(?=\ \d{{4}}))
    | (?P<year>\d{{1,4}}\ ?(?:BCE?|AD|CE)\b | AD\ \d{{1,4}}\b | (?:1\d|20)\d\d(?![\w%]|[.,]\d))
    | (?P<number>[$£€]?\d{{1,15}}(?:,\d{{3}}){{0,5}}(?:\.\d{{1,15}})?(?![\d:/]|['’]?s\b)
          (?:\ (?:{"|".join(SCALES)})\b)?(?:st\b|nd\b|rd\b|th\b)?
        | (?i:{SPELLED_NUMBER.replace(" ", "[ ]")}))
    | (?P<name>{_CAPITALISED}(?:\ (?:(?:of|of\ the|de|da|van|von)\ )?{_CAPITALISED})*))""",
    re.VERBOSE,
)
_END_OF_A_YEAR_RANGE = re.compile(r"(?<=\b(?:1\d|20)\d\d[-–])\d\d\b")
_BETWEEN_CLAUSES = re.compile(
    r";| [-–—] |, (?:and|or|so|then|who|which)\b|\b(?:but|while|whereas|because|although|when)\b"
)
_HEDGE = re.compile(
    r"(?:\b(?:about|around|roughly|approximately|nearly|almost|over|under|some|than|least|up to)|~) ?$", re.I
)
_DENIALS = NEGATIONS.union("mistake misconception myth wrongly".split())
_UNIT = re.compile(r" ?(%|°)|[ -]?([^\W\d]+)(?: ([^\W\d]+))?")
_SAME_UNIT = {"%": "percent", "per": "percent", "°": "degrees", "km": "kilometres", "m": "metres"}
_IN_A_LIST = re.compile(r"[A-Z][\w-]*(?:,| and| or|, and|, or) (?:the )?\0|\0(?:,? and|,? or) (?:the )?[A-Z]")

Kind = Literal["name", "year", "day", "number"]


class Fact(NamedTuple):
    kind: Kind
    written: str
    start: int  # in its sentence
    value: tuple[str, ...] | float  # the words of a name, a month and its day, or an amount
    clause: Weights  # without the fact itself
    meanings: frozenset[str]  # of the clause
    slot: frozenset[str]  # what a rival must share: a number's unit, or the words beside a name
    is_rough: bool
    is_denied: bool  # its clause says "not", or reports a mistake

    @property
    def is_minor(self) -> bool:
        """ "Three reasons", "French" or "May" may clash with the notes, but needs no backing from them."""
        if self.kind == "number":
            return isinstance(self.value, float) and self.value < 13 and "percen" not in self.slot
        return self.written in MONTHS or (self.kind == "name" and _is_a_nationality(self.written))

    def agrees_with(self, other: Fact) -> bool:
        mine, theirs = self.value, other.value
        if isinstance(mine, float) and isinstance(theirs, float):
            leeway = ROUGHLY * (self.is_rough or other.is_rough) * (self.kind == other.kind == "number")
            return abs(mine - theirs) <= leeway * max(mine, theirs) or self._rounds(theirs)
        if isinstance(mine, float) or isinstance(theirs, float) or self.kind != other.kind:
            return False
        if self.kind == "day":
            return all(one == another for one, another in zip(mine, theirs, strict=False))
        return _ends_within(mine, theirs) or _ends_within(theirs, mine)

    def _rounds(self, exact: float) -> bool:
        """As 8,800 does 8,849."""
        assert isinstance(self.value, float)
        digits = max(2, len(f"{self.value:f}".replace(".", "").strip("0")))
        return self.kind == "number" and float(f"{exact:.{digits}g}") == self.value

    def could_replace(self, other: Fact) -> bool:
        """Whether the two answer the same kind of question, so that only one of them can be right."""
        if self.kind != other.kind or self.is_denied or other.is_denied:
            return False
        if self.kind == "name" and len({_class_of(self), _class_of(other)} - {""}) > 1:
            return False
        return self.kind in ("year", "day") or not self.slot.isdisjoint(other.slot)


def facts_in(sentence: str) -> list[Fact]:
    sentence = _END_OF_A_YEAR_RANGE.sub("  ", sentence[:LONGEST_SENTENCE].replace("\n", " "))
    facts = []
    for offset, clause in _clauses(sentence):
        weights, meanings = weights_in(clause), meanings_in(clause)
        is_denied = not _DENIALS.isdisjoint(words(clause))
        for kind, start, end in _places(clause, opens_the_sentence=not offset):
            written, before, after = clause[start:end], clause[:start], clause[end:]
            if kind == "year" and written.isdecimal() and _counts_something(before, after):
                kind = "number"
            about = without(weights, weights_in(written))
            value, slot = _value(kind, written), _slot(kind, written, before, after)
            is_rough = bool(_HEDGE.search(before[-20:]))
            facts.append(
                Fact(kind, written, offset + start, value, about, meanings, slot, is_rough, is_denied)
            )
    return facts


def _clauses(sentence: str) -> Iterator[tuple[int, str]]:
    start = 0
    for joint in _BETWEEN_CLAUSES.finditer(sentence):
        yield start, sentence[start : joint.start()]
        start = joint.start()
    yield start, sentence[start:]


def _places(clause: str, opens_the_sentence: bool) -> Iterator[tuple[Kind, int, int]]:
    kinds: tuple[Kind, ...] = ("name", "year", "day", "number")
    for match in _FACT.finditer(clause):
        kind, (start, end) = next(kind for kind in kinds if match[kind]), match.span()
        if kind == "name":
            lead = clause[:start].rstrip(" *_")
            is_first = lead.endswith((":", '"', "“", "(")) or (opens_the_sentence and not words(lead))
            start = end - len(_name_within(match[0], is_first))
            end -= 2 * match[0].endswith(("'s", "’s"))
        if end - start > (kind == "name") and clause[start:end].lower() != "one":
            yield kind, start, end


def _name_within(capitalised: str, is_first: bool) -> str:
    """The capital of "The", or of an ordinary word that opens a sentence, makes no name."""
    first, _, rest = capitalised.partition(" ")
    word = words(first)[0].removesuffix("'s")
    entry = lookup(word)
    if entry is None:  # alone, it is more likely a misspelling
        is_plain = is_first and not rest
    else:
        is_plain = is_first and not entry.is_only_a_name and not (entry.name and entry.category == "location")
    is_plain = is_plain or ((word in FUNCTION_WORDS or word.startswith("i'")) and not first[1:].isupper())
    return (rest and _name_within(rest, rest[0].islower())) if is_plain else capitalised


def _counts_something(before: str, after: str) -> bool:
    """Four digits before a plural are no year, unless they follow a word such as "in"."""
    noun = after.split()[0].strip(".,") if after[:1] == " " and after.strip() else ""
    entry = lookup(noun) if noun.islower() else None
    is_a_plural = noun in _SAME_UNIT or bool(entry and entry.readings and entry.readings[0].tag == "NNS")
    return is_a_plural and words(before)[-1:] not in (["in"], ["by"], ["the"], ["since"])


def _value(kind: Kind, written: str) -> tuple[str, ...] | float:
    digits = re.search(r"\d[\d,]*(?:\.\d+)?", written)
    if kind == "name":
        return tuple(key_of(word) for word in words(written) if word not in ("of", "the"))
    if kind == "day":
        month = next(month for month in MONTHS if month[:3] in written)
        return (month, str(int(digits[0]))) if digits else (month,)
    if not digits:
        return float(value_of(written.lower()))
    return float(digits[0].replace(",", "")) * SCALES.get(written.rpartition(" ")[2], 1)


def _slot(kind: Kind, written: str, before: str, after: str) -> frozenset[str]:
    if kind == "number":
        unit = _UNIT.match(after)
        named = [_SAME_UNIT.get(word, word) for word in unit.groups("")] if unit else []
        if unit and unit[2] and _SAME_UNIT.get(unit[2], unit[2]) in FUNCTION_WORDS:
            named = []
        if written[0] in "$£€":
            return frozenset(written[0])
        return meanings_in(" ".join(named)) or frozenset([""])
    if kind != "name" or _IN_A_LIST.search(f"{before[-40:]}\0{after[:20]}") or _is_a_nationality(written):
        return frozenset()
    left, right = ([word for word in words(side) if word not in ("the", "a")] for side in (before, after))
    doing = [word for word in right[:3] if word not in FUNCTION_WORDS][:1]
    if left[-1:] == ["by"]:  # "was written by X" is "X wrote"
        return frozenset(f"> {root_of(word)}" for word in left[-2:-1]) | {"< by"}
    if left and left[-1] in ("in", "at", "on", "to", "from", "of", "is", "was", "called", "near"):
        return frozenset([f"< {left[-1].replace('at', 'in')}"])
    return frozenset([*(f"< {root_of(word)}" for word in left[-1:]), *(f"> {root_of(w)}" for w in doing)])


def _ends_within(name: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """ "Princip" is within "Gavrilo Princip", and "USA" stands for "United States"."""
    initials = "".join(word[:1] for word in other)
    is_short_for = len(name) == 1 < len(initials) and name[0] in (initials, f"{initials}a")
    return is_short_for or any(is_spelt_like(name[-1], word) for word in other)


def is_spelt_like(key: str, other: str) -> bool:
    """A misspelt name is a matter for the proofreader."""
    if min(len(key), len(other)) < 5 or key[0] != other[0]:
        return key == other
    return key.startswith(other) or other.startswith(key) or SequenceMatcher(None, key, other).ratio() >= 0.82


def _is_a_nationality(name: str) -> bool:
    word = name.lower().rpartition("-")[2].removesuffix("s")
    has_the_ending = word.endswith(("an", "ish", "ese")) and is_name(word) and _category(word) != "location"
    return " " not in name and (has_the_ending or is_mostly(word, "adjective"))


def _class_of(name: Fact) -> str:
    """Either "person" or "location", or empty if the lexicon cannot tell."""
    category = _category(words(name.written)[-1])
    return category if category in ("person", "location") else ""


def _category(word: str) -> str:
    entry = lookup(word)
    return entry.category if entry else ""
