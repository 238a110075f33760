"""Tell a misspelling from a name or a technical term, and judge how sure its correction is.

The same unknown word is probably a slip in a careless text, and probably a term in a careful one.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Set
from typing import NamedTuple

from agents.style.issue import Issue
from agents.style.phrases import phrase_book
from agents.style.tokens import Token, mend
from utils.text import lexicon
from utils.text.spelling import Suggestion, suggest
from utils.text.word_cache import word_cache
from utils.text.words import FUNCTION_WORDS

MENTIONS_A_WORD = frozenset(
    "word words term phrase verb spelled spelt misspelled misspelling typo called named".split()
)
_AFFIX = re.compile(
    "^(?:un|non|re|pre|post|anti|sub|super|over|under|inter|multi|micro|mega|eco|bio|co|de|auto|semi|meta|mid)"
    "|(?:ness|less|like|able|ish|wise|let)$"
)
_SAID_OF_A_NAME = frozenset("said says is was has had and wrote".split())
_FOREIGN = frozenset("de la le du des et el del di von der al en".split())

_PLAIN_SLIP, _LIKELY_SLIP = 0.6, -1.6  # bars for a suspect's score
_TINY_SLIP, _ONE_EASY_SLIP, _TWO_SLIPS = 1.35, 2.1, 3.0  # bars for a suggestion's cost
_CLEAR_LEAD = 0.3  # over the next suggestion
_MOST_CORRECTED = 5000  # any more are only marked, so that pages of gibberish do not take minutes
_SHORT, _LONG = 6, 8  # letters


class Suspect(NamedTuple):
    """A word that the lexicon lacks."""

    token: Token
    typed: str
    suggestions: list[Suggestion]
    is_alone: bool  # two unknown words in a row are more often foreign than misspelled

    @property
    def score(self) -> float:
        """A long word is less likely than a short one to lie so near another by chance."""
        return self.suggestions[0].score + 0.4 * min(len(self.typed) - 6, 5) if self.suggestions else -9

    @property
    def is_a_plain_slip(self) -> bool:
        """One easy slip from a common word, so that no other evidence is needed."""
        if self.score < _PLAIN_SLIP or not self.is_alone:
            return False
        best = self.suggestions[0]
        most = 1.5 if len(self.typed) < 5 or _is_derived(self.typed) else _ONE_EASY_SLIP
        return best.cost <= most or (len(self.typed) >= _LONG and best.cost <= _TWO_SLIPS and most > 1.5)

    @property
    def may_be_a_new_word(self) -> bool:
        """A short one lies near some word by chance, as "roti" does near "root", and "asda" near "aside"."""
        return len(self.typed) < _LONG and self.score < _PLAIN_SLIP and self.suggestions[0].cost > _TINY_SLIP

    @property
    def is_no_name(self) -> bool:
        """In spite of its capital."""
        meant = lexicon.lookup(self.suggestions[0].word.split()[0]) if self.is_a_plain_slip else None
        return meant is not None and not meant.is_only_a_name and meant.zipf >= 4.3


def find_suspects(sentences: list[list[Token]], inner_words: Set[str]) -> list[Suspect]:
    """Each is also given its likely meaning, so that grammar is checked as if it were spelled right."""
    dialects = Counter(entry.dialect for word in inner_words if (entry := lexicon.lookup(word)))
    other_dialect = "American" if dialects["British"] > dialects["American"] else "British"
    suspects: list[Suspect] = []
    for tokens in sentences:
        for place, token in enumerate(tokens):
            if token.is_plain and _is_unknown(token.text) and not _is_set_apart(tokens, place, inner_words):
                before, after = tokens[place - 1], tokens[place + 1]
                found = (
                    suggest(token.word, before.word, after.word) if len(suspects) < _MOST_CORRECTED else []
                )
                is_alone = not any(each.is_plain and _is_unknown(each.text) for each in (before, after))
                suspect = Suspect(token, token.word, _without_twins(found, other_dialect), is_alone)
                if token.text.islower() or suspect.is_no_name:
                    suspects.append(suspect)
                    if suspect.score >= _LIKELY_SLIP:
                        token.word = suspect.suggestions[0].word
    return suspects


@word_cache
def _is_unknown(text: str) -> bool:
    word = text.lower().replace("’", "'")
    if not text[1:].islower() or "-" in word or lexicon.lookup(word) or (len(word) < 3 and word != "im"):
        return False
    noun = lexicon.lookup(word[:-1]) if word.endswith("s") else None
    return not (noun and noun.readings[0].tag == "NN" and noun.zipf < 3.5 and word[-2] not in "sxyh")


def _is_set_apart(tokens: list[Token], place: int, inner_words: Set[str]) -> bool:
    """Slang, a name, a word that is being talked about, or part of a foreign phrase."""
    before, token, after = tokens[place - 1 : place + 2]
    if token.word in phrase_book() or tokens[max(0, place - 2)].word in ("spell", "spells", "spelled"):
        return True
    if before.word in MENTIONS_A_WORD or (before.word, after.word) == ("(", ")"):
        return True
    if token.text.islower():
        is_foreign = not _FOREIGN.isdisjoint((before.word, token.word, after.word))
        ends_a_name = before.word == "-" and tokens[place - 2].text.istitle() and len(token.text) < 5
        return is_foreign or ends_a_name or token.text.capitalize() in inner_words
    if any(each.text[:1].isupper() and each.word not in FUNCTION_WORDS for each in (before, after)):
        return True
    return len(token.text) < _LONG and (token.text in inner_words or after.word in _SAID_OF_A_NAME)


def _without_twins(suggestions: list[Suggestion], other_dialect: str) -> list[Suggestion]:
    """Of "color" and "colour", the one that suits the text."""
    dialects = [entry.dialect if (entry := lexicon.lookup(each.word)) else "" for each in suggestions]
    if len(set(dialects) - {""}) < 2:
        return suggestions
    return [each for each, dialect in zip(suggestions, dialects, strict=True) if dialect != other_dialect]


@word_cache
def _is_derived(word: str) -> bool:
    """Such as "nonlinearity" and "toolchain", which are made of known parts."""
    root = _AFFIX.sub("", word, count=1)
    if len(root) > 3 and lexicon.zipf(root) >= 3:
        return True
    halves = ((word[:place], word[place:]) for place in range(3, min(len(word) - 3, 12)))
    return any(all(map(_can_be_compounded, pair)) for pair in halves)


def _can_be_compounded(part: str) -> bool:
    return part not in FUNCTION_WORDS and lexicon.zipf(part) >= 4.2 and lexicon.is_word(part)


def misspellings(suspects: list[Suspect], is_careless: bool, is_careful: bool) -> Iterator[Issue]:
    """A short text with no other mistake is neither careless nor known to be careful."""
    uses = Counter(suspect.typed for suspect in suspects)
    for suspect in suspects:
        cost = suspect.suggestions[0].cost if suspect.suggestions else 9
        may_be_a_term = is_careful and len(suspect.typed) < _SHORT
        most = _ONE_EASY_SLIP if may_be_a_term else max(_TWO_SLIPS, 0.4 * len(suspect.typed))
        is_likely = suspect.score >= _LIKELY_SLIP
        if suspect.is_a_plain_slip:
            yield _issue(suspect, is_likely=True)
        elif is_careless:
            if (is_likely and cost <= _ONE_EASY_SLIP) or not _is_derived(suspect.typed):
                yield _issue(suspect, is_likely and cost <= 0.5 * len(suspect.typed) + 0.7)
        elif is_likely and cost <= most and uses[suspect.typed] == 1 and not _is_derived(suspect.typed):
            yield _issue(suspect, not is_careful and suspect.is_alone and suspect.score >= _LIKELY_SLIP + 1)


def _issue(suspect: Suspect, is_likely: bool) -> Issue:
    lags = {each.word: suspect.suggestions[0].score - each.score for each in suspect.suggestions}
    choices = [" ".join(map(as_written, word.split())) for word, lag in lags.items() if lag < 2][:3]
    if is_likely and not suspect.may_be_a_new_word and sum(lag < _CLEAR_LEAD for lag in lags.values()) == 1:
        return mend([suspect.token], "spelling", '"{old}" is misspelled: write {new}.', choices[:1], True)
    advice = "Did you mean {new}?" if choices else "Check its spelling."
    return mend([suspect.token], "spelling", '"{old}" is not in the dictionary. ' + advice, choices, False)


def as_written(word: str) -> str:
    """With the capitals that it always has: "Friday", "I'm"."""
    if word.partition("'")[0] == "i":
        return word.capitalize()
    entry = lexicon.lookup(word)
    return entry.name if entry and entry.is_only_a_name and "'" not in word else word
