"""Capitals, closing marks and the spaces around punctuation."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agents.style.issue import Issue
from agents.style.misspellings import MENTIONS_A_WORD
from agents.style.tokens import Token, capitalized, mend
from utils.text import lexicon

_SPACING = re.compile(
    r"(?<![^\s(])([A-Za-z][A-Za-z'’]+)"
    r"(?: +([,.;?!])(?=\s|\Z)(?! ?[.)])|(,)([A-Za-z]{2,})\b|(\.)([A-Z][a-z]*)(?= ))"
)
_NAMES_ARE_OF = ("location", "time", "person", "communication")
_BEFORE_A_LETTER = frozenset("NOUN CD ARTICLE ( each where let".split())


def opening_capital(tokens: list[Token]) -> Iterator[Issue]:
    """Not for a word that the lexicon lacks or a lone letter, which may be a program or a variable."""
    first = tokens[1]
    is_word = lexicon.lookup(first.word.split()[0].split("-")[0]) and (
        len(first.word) > 1 or first.word == "a"
    )
    if (
        first.is_plain
        and first.text.islower()
        and is_word
        and "-" not in first.word
        and tokens[2].word not in ("=", ")", ":")
    ):
        reason = "A sentence starts with a capital: write {new}."
        yield mend([first], "no-capital", reason, [capitalized(first.text)], True)


def inner_capitals(tokens: list[Token]) -> Iterator[Issue]:
    for place, token in enumerate(tokens):
        if token.text == "i" and _is_the_pronoun(tokens, place):
            yield mend([token], "spelling", 'The pronoun "I" is always a capital.', ["I"], True)
        elif token.tag == "NNP" and token.text.islower() and tokens[place - 1].word not in MENTIONS_A_WORD:
            entry = lexicon.lookup(token.text)
            if (
                entry
                and entry.name.istitle()
                and entry.category in _NAMES_ARE_OF
                and entry.zipf >= 4.2
                and len(token.text) > 4
            ):
                yield mend([token], "no-capital", '"{old}" is a name: write {new}.', [entry.name], True)


def _is_the_pronoun(tokens: list[Token], place: int) -> bool:
    """Not the letter in "where i can be any index" or "row i is empty"."""
    before, after = tokens[place - 1], tokens[place + 1]
    if after.word in ("am", "think", "was", "have", "had", "don't", "didn't"):
        return True
    has_its_verb = after.tag in ("VB", "VBD", "MD", "RB") and after.word not in ("be", "are", "equal")
    return has_its_verb and _BEFORE_A_LETTER.isdisjoint(before.features)


def closing_mark(tokens: list[Token], is_sure: bool) -> Iterator[Issue]:
    last = tokens[-2]
    if last.is_plain and len(tokens) >= 8 and any("FINITE" in token.features for token in tokens[2:]):
        first, second = (not token.features.isdisjoint(("BE", "DO", "MD", "HAVE")) for token in tokens[1:3])
        asks = first or (second and tokens[1].tag in ("WP", "WRB"))
        is_cut_off = last.tag in ("DT", "PRP$", "CC", "SC", "TO", "IN", "MD") or "BE" in last.features
        if not is_cut_off:
            reason = "This sentence has no closing mark: write {new}."
            yield mend([last], "punctuation", reason, [last.text + ".?"[asks]], is_sure and not asks)


def spacing(text: str, start: int, end: int) -> Iterator[Issue]:
    for match in _SPACING.finditer(text, start, end):
        word, mark, *rest = filter(None, match.groups())
        if not rest or (
            lexicon.is_word(word.lower()) and lexicon.zipf(rest[0].lower()) >= (6 if mark == "." else 3)
        ):
            new = " ".join([word + mark, *rest])
            reason = f'A space goes after "{mark}", not before it: write "{new}".'
            yield Issue(*match.span(), "punctuation", reason, (new,), True)
