"""Match rows such as "MD RB? [VBZ] > VB" against the tokens of a sentence.

Before the ">" stand the tokens to find, with those to replace in brackets. Each is a test of its features:

    is  VBZ  BE     this word, this tag, or one of the tagger's classes
    @go  ~VB        any form of "go"; a word that could be a VB, whatever it is here
    a/an  NN&CLEAR  either; both
    NN!GROUP  !of   the first but not the second; anything but this
    RB?  JJ*        one or none; a few or none

After the ">" stand the choices, parted by "|". In them 1 is the first token in the brackets, 2:VBG is a
form of the second, a bare tag is a form of the first, and 1+2 and 1-2 join the two.

A row with "?>" is reported but never applied. Neither that nor one with "~>" troubles a careful writer.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from operator import or_
from pathlib import Path
from typing import NamedTuple

from agents.style.articles import article_for
from agents.style.issue import Issue
from agents.style.tagger import stand_ins
from agents.style.tokens import Token, mend
from utils.text import lexicon
from utils.text.word_cache import word_cache
from utils.text.word_classes import PLURAL_OF_AUXILIARY

_ROW = re.compile(r"(.*)\[(.+)\](.*?)([?~]?)>(.*)")
_FORM = re.compile(r"(\d?):?([A-Z]{2,})?(,|'s?|)")
_MOST_REPEATS = 3
_LOOK_BACK = 4  # tokens
_PLURAL_OF = PLURAL_OF_AUXILIARY | {f"{one}n't": f"{many}n't" for one, many in PLURAL_OF_AUXILIARY.items()}
_SINGULAR_OF = {many: one for one, many in _PLURAL_OF.items()} | {"am": "is"}


class _Test(NamedTuple):
    needs: tuple[frozenset[str], ...]  # one feature of each
    bans: frozenset[str]
    is_optional: bool

    def passes(self, features: frozenset[str]) -> bool:
        return self.bans.isdisjoint(features) and not any(map(features.isdisjoint, self.needs))


class _Pattern(NamedTuple):
    left: list[_Test]  # from the brackets outwards
    target: list[_Test]
    right: list[_Test]  # the target's too
    choices: list[str]
    doubt: str
    rule: str
    reason: str


class Match(NamedTuple):
    pattern: _Pattern
    tokens: list[Token]
    choices: list[str]

    @property
    def is_plain(self) -> bool:
        return not self.pattern.doubt

    @property
    def rests_on_a_guess(self) -> bool:
        return self.tokens[0].is_a_guess

    def issue(self) -> Issue:
        rule, reason = self.pattern.rule, self.pattern.reason
        return mend(self.tokens, rule, reason, self.choices, is_sure=self.pattern.doubt != "?")


class _Sieve:
    """Which patterns a token may fit in one position, as a bit for each. Quick, and errs towards yes."""

    def __init__(self, tests: Iterable[list[_Test]]) -> None:
        self._always = 0
        self._by_feature: dict[str, int] = defaultdict(int)
        for number, row in enumerate(tests):
            for test in row:
                for feature in test.needs[0] if test.needs else ():
                    self._by_feature[feature] |= 1 << number
                self._always |= (not test.needs) << number
                if not test.is_optional:
                    break
            else:
                self._always |= 1 << number
        self.passed_by = word_cache(self._passed_by)

    def _passed_by(self, features: frozenset[str]) -> int:
        return reduce(or_, filter(None, map(self._by_feature.get, features)), self._always)


class Patterns:
    def __init__(self, source: str) -> None:
        self._all = list(_read(source))
        self._before = _Sieve(pattern.left for pattern in self._all).passed_by
        self._here = _Sieve(pattern.right for pattern in self._all).passed_by
        self._after = _Sieve(pattern.right[1:] for pattern in self._all).passed_by

    def matches(self, tokens: list[Token]) -> Iterator[Match]:
        """Each is read as mended before the search goes on, so that "he have went" shows both mistakes."""
        read, place = list(tokens), 1
        while place < len(read) - 1:
            if " " in read[place].word:  # typed as one word
                read[place : place + 1] = stand_ins(read[place - 1], read[place].word, read[place + 1])
            bits = self._here(read[place].features) & self._before(read[place - 1].features)
            if bits and (match := self._first(bits & self._after(read[place + 1].features), read, place)):
                yield match
                end = place + len(match.tokens)
                read[place:end] = stand_ins(read[place - 1], match.choices[0], read[end])
                place = max(0, place - _LOOK_BACK)
            place += 1

    def _first(self, bits: int, tokens: list[Token], place: int) -> Match | None:
        while bits:
            lowest = bits & -bits
            bits ^= lowest
            if match := _match_at(self._all[lowest.bit_length() - 1], tokens, place):
                return match
        return None


def _match_at(pattern: _Pattern, tokens: list[Token], place: int) -> Match | None:
    if not _match(pattern.right, 0, tokens, place, 1) or not _match(pattern.left, 0, tokens, place - 1, -1):
        return None
    *found, following = tokens[place : place + len(pattern.target) + 1]
    if any(token.start == token.end or (token.is_a_guess and len(found) > 1) for token in found):
        return None  # mended already, or its spelling comes first
    choices = [new for choice in pattern.choices if (new := _filled(choice, found, following))]
    is_a_change = choices and choices[0] != " ".join(token.word for token in found)
    return Match(pattern, found, choices) if is_a_change else None


def _match(tests: list[_Test], number: int, tokens: list[Token], place: int, step: int) -> bool:
    if number == len(tests):
        return True
    test = tests[number]
    passes = 0 <= place < len(tokens) and test.passes(tokens[place].features)
    if passes and _match(tests, number + 1, tokens, place + step, step):
        return True
    return test.is_optional and _match(tests, number + 1, tokens, place, step)


@cache
def grammar() -> Patterns:
    return Patterns(Path(__file__).with_name("grammar.txt").read_text(encoding="utf-8"))


def _read(source: str) -> Iterator[_Pattern]:
    names: dict[str, str] = {}
    rule = reason = ""
    for line in source.splitlines():
        if line.startswith("== "):
            rule, _, reason = line[3:].partition(": ")
        elif line and not line.startswith("#"):
            name, is_definition, tests = line.format_map(names).partition(" = ")
            if is_definition:
                names[name] = tests
            else:
                yield _pattern(name, rule, reason)


def _pattern(row: str, rule: str, reason: str) -> _Pattern:
    left, target, right, doubt, choices = _ROW.findall(row)[0]
    tests = _tests(left)[::-1], _tests(target), _tests(f"{target} {right}")
    return _Pattern(*tests, choices.split("|"), doubt, rule, reason)


def _tests(source: str) -> list[_Test]:
    return [_test(part) for part in source.split() for _ in range(_MOST_REPEATS if part[-1] == "*" else 1)]


@cache
def _test(source: str) -> _Test:
    needs, _, bans = source.rstrip("?*").partition("!")
    sets = tuple(frozenset(each.split("/")) for each in needs.split("&") if each)
    return _Test(sets, frozenset(bans.split("/")) - {""}, is_optional=source[-1] in "?*")


def _filled(choice: str, found: Sequence[Token], following: Token) -> str:
    """Empty if a word lacks the form that is asked for."""
    words = []
    for part in choice.split():
        if part in ("1+2", "1-2"):
            part = found[0].text + part[1].strip("+") + found[1].text
        elif form := _FORM.fullmatch(part):
            token = found[int(form[1] or 1) - 1]
            is_only_capitalized = token.tag != "NNP" and token.text.istitle() and token.word != "i"
            plain = token.word if is_only_capitalized or token.is_a_guess else token.text
            word = _inflected(token.word, form[2]) if form[2] else plain
            if not word:
                return ""
            part = word + form[3]
        words.append(part)
    if "a(n)" in words:
        place = words.index("a(n)")
        words[place] = article_for([*words, following.word][place + 1]) or "a"
    return " ".join(words)


def _inflected(word: str, form: str) -> str | None:
    """Beside the tags, SINGULAR and PLURAL are the forms of a verb that agree with such a subject."""
    if form == "SINGULAR":
        return _SINGULAR_OF.get(word) or lexicon.inflect(word, "VBZ")
    if form == "PLURAL":
        return _PLURAL_OF.get(word) or lexicon.inflect(word, "VB")
    return lexicon.inflect(word, form)
