"""Tell a misspelling from a name or a technical term, and judge how sure its correction is."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from agents.style.issue import Issue
from agents.style.tokens import Token, mend
from utils.text import lexicon
from utils.text.spelling import Suggestion, suggest

MENTIONS_A_WORD = frozenset(
    "word words term phrase verb spelled spelt misspelled misspelling typo called named".split()
)
_AFFIXES = re.compile(
    "^(?:un|non|re|pre|post|anti|sub|super|over|under|inter|multi|micro|mega|eco|bio|co|de|auto|semi|meta)"
    "|(?:ness|less|like|able|ish|wise|s)$"
)
_SAID_OF_A_NAME = frozenset("said says is was has had and wrote".split())

# Bars for a suggestion's score. In a careless text an unknown word is a slip; in a careful one, a term.
_PLAIN_SLIP = 0.6
_LIKELY_SLIP = -1.6
_CLEAR_LEAD = 0.5  # over the next suggestion
_CARELESS_DENSITY = 0.01  # of other mistakes


class Suspect(NamedTuple):
    """A word that the lexicon lacks."""

    token: Token
    typed: str
    suggestions: list[Suggestion]

    @property
    def score(self) -> float:
        return self.suggestions[0].score if self.suggestions else -9


def find_suspects(sentences: list[list[Token]]) -> list[Suspect]:
    """Each is also given its likely meaning, so that grammar is checked as if it were spelled right."""
    written = {token.text for tokens in sentences for token in tokens[2:]}
    dialects = Counter(entry.dialect for word in written if (entry := lexicon.lookup(word)))
    foreign_dialect = "American" if dialects["British"] > dialects["American"] else "British"
    suspects = []
    for tokens in sentences:
        for place, token in enumerate(tokens):
            if token.is_plain and _is_unknown(token.text) and not _is_set_apart(tokens, place, written):
                found = suggest(token.word, tokens[place - 1].word, tokens[place + 1].word)
                suspect = Suspect(token, token.word, _in_one_dialect(found, foreign_dialect))
                if token.text.islower() or _is_no_name(suspect):
                    suspects.append(suspect)
                    if suspect.score >= _LIKELY_SLIP:
                        token.word = suspect.suggestions[0].word
    return suspects


@lru_cache(maxsize=50_000)
def _is_unknown(text: str) -> bool:
    word = text.lower().replace("’", "'")
    is_ordinary = len(word) > 1 and text[1:].islower() and "-" not in word
    return is_ordinary and not lexicon.lookup(word) and (len(word) > 2 or word == "im")


def _is_no_name(suspect: Suspect) -> bool:
    """Of a sentence's first word, whose capital tells nothing."""
    is_short = len(suspect.typed) < 6
    return suspect.score >= _PLAIN_SLIP + is_short and not lexicon.is_name(suspect.suggestions[0].word)


def _is_set_apart(tokens: list[Token], place: int, written: set[str]) -> bool:
    """A name, a word that is being talked about, or part of a foreign phrase."""
    before, token, after = tokens[place - 1 : place + 2]
    if before.word in MENTIONS_A_WORD or (before.word, after.word) == ("(", ")"):
        return True
    if token.text.islower():
        return token.text.capitalize() in written or {before.word, after.word} & _FOREIGN != set()
    is_used_as_a_name = token.text in written or after.word in _SAID_OF_A_NAME
    return place > 1 or is_used_as_a_name or (after.text[:1].isupper() and after.text != "I")


_FOREIGN = frozenset("de la le du des et el del di von der al en".split())


def _in_one_dialect(suggestions: list[Suggestion], unwanted: str) -> list[Suggestion]:
    entries = [lexicon.lookup(each.word) for each in suggestions]
    dialects = [entry.dialect if entry else "" for entry in entries]
    if len(set(dialects) - {""}) < 2:
        return suggestions
    return [each for each, dialect in zip(suggestions, dialects, strict=True) if dialect != unwanted]


def misspellings(suspects: list[Suspect], other_mistakes: int, length: int) -> Iterator[Issue]:
    uses = Counter(suspect.typed for suspect in suspects)
    slips = {suspect.typed for suspect in suspects if suspect.score >= _PLAIN_SLIP}
    for suspect in suspects:
        others = other_mistakes + len(slips) - (suspect.typed in slips)
        is_careless = others >= max(1, _CARELESS_DENSITY * length)
        is_term = _is_derived(suspect.typed) or (not is_careless and uses[suspect.typed] > 1)
        if suspect.score >= _PLAIN_SLIP or (not is_term and (is_careless or suspect.score >= _LIKELY_SLIP)):
            is_sure = suspect.score >= (_LIKELY_SLIP if is_careless or length < 40 else _PLAIN_SLIP)
            yield _issue(suspect, is_sure)


def _is_derived(word: str) -> bool:
    """Such as "nonlinearity" and "toolchain", which are made of known parts."""
    root = _AFFIXES.sub("", word, count=1)
    if len(root) > 3 and lexicon.is_word(root) and root + "s" != word:
        return True
    halves = ((word[:place], word[place:]) for place in range(4, min(len(word) - 3, 12)))
    return any(min(map(lexicon.zipf, pair)) >= 4 and not lexicon.pair_zipf(*pair) for pair in halves)


def _issue(suspect: Suspect, is_likely: bool) -> Issue:
    close = [each.word for each in suspect.suggestions[:3] if each.score > suspect.score - 2]
    rivals = sum(each.score > suspect.score - _CLEAR_LEAD for each in suspect.suggestions)
    is_sure = is_likely and rivals == 1
    choices = [" ".join(map(as_written, choice.split())) for choice in close[: 1 if is_sure else 3]]
    if is_sure:
        return mend([suspect.token], "spelling", '"{old}" is misspelled: write {new}.', choices, True)
    advice = "Did you mean {new}?" if choices else "Check its spelling."
    return mend([suspect.token], "spelling", '"{old}" is not in the dictionary. ' + advice, choices, False)


def as_written(word: str) -> str:
    """With the capitals that it always has: "Friday", "I'm"."""
    if word.partition("'")[0] == "i":
        return word.capitalize()
    entry = lexicon.lookup(word)
    return entry.name if entry and entry.is_only_a_name and "'" not in word else word
