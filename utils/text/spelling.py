"""Suggest the word that was meant: the one that is common, fits its neighbours and is easy to mistype so.

All scores are in powers of ten, on the lexicon's Zipf scale, so they add where chances would multiply.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from string import ascii_lowercase
from typing import NamedTuple

from utils.text import lexicon
from utils.text.word_cache import word_cache
from utils.text.words import FUNCTION_WORDS

_VOWELS = frozenset("aeiouy")
_ALIKE = frozenset(
    pair
    for group in "csk sz sx dt bp bv mn lr gj gk fv vw qk qc uw".split()
    for pair in product(group, repeat=2)
)
_SOUNDS = {"ph": "f", "gh": "", "ck": "k", "x": "ks", "wh": "w", "wr": "r", "kn": "n", "dg": "g", "sch": "sk"}
_SPELLED_SOUND = re.compile(r"(?P<hiss>s?c(?=[eiy])|sh|t(?=i[aou]))|" + "|".join(_SOUNDS))
_ONE_LETTER_FOR_A_SOUND = str.maketrans("cqzj", "kksg", "aeiouy'")
_REPEATS = re.compile(r"(.)\1+")
_REGULAR_ENDINGS = {"s": "NNS VBZ", "es": "NNS VBZ", "ed": "VBD", "d": "VBD", "er": "JJR", "est": "JJS"}

LONGEST_WORD = 24
_ANY_SLIP = 2.0  # about one word in a hundred is mistyped
_NO_SPACE = 1.5
_NO_CAPITAL = 1.0
_HIGHEST_COST = 5.0
_RAREST_PAIR = 2.0
_WEIGHT_OF_CONTEXT = 0.8


class Suggestion(NamedTuple):
    word: str  # in lower case; two words if a space is missing
    score: float  # how many times in a billion words it would be mistyped like this, here
    cost: float  # of the slips that it takes


def suggest(typed: str, before: str = "", after: str = "") -> list[Suggestion]:
    """The likeliest first. `before` and `after` are the neighbouring words, if there are any."""
    if spelled := next((each for each in _candidates(typed) if each.word.replace("'", "") == typed), None):
        return [spelled]  # the counts have no pairs with apostrophes to compare it by
    if _is_a_plural_owner(typed, after):
        return [Suggestion(f"{typed[:-1]}'s", lexicon.zipf(typed[:-1]) - _ANY_SLIP, 0.0)]
    suggestions = [
        Suggestion(word, score + _WEIGHT_OF_CONTEXT * fit(before, word, after), cost)
        for word, score, cost in _candidates(typed)
    ]
    return sorted(suggestions, key=lambda suggestion: -suggestion.score)


def _is_a_plural_owner(typed: str, after: str) -> bool:
    """As in "the childrens toys"."""
    is_plural = typed.endswith("ens") and lexicon.lemma(typed[:-1], "noun") != typed[:-1]
    return is_plural and lexicon.is_mostly(after, "noun")


@word_cache
def sound_alikes(word: str) -> dict[str, float]:
    """The far commoner words that differ from a real one by an easy slip, each with its cost."""
    same_sound = lexicon.words_by_sound().get(sound_key(word), "").split()
    near = _one_edit_away(word, "aeiouy" + word).intersection(same_sound) if len(same_sound) > 1 else ()
    return {
        other: typing_cost(word, other) for other in near if lexicon.zipf(other) > lexicon.zipf(word) + 0.5
    }


def fit(before: str, phrase: str, after: str) -> float:
    """How much likelier the phrase is between these neighbours than anywhere."""
    return attraction(before, phrase.partition(" ")[0]) + attraction(phrase.rpartition(" ")[2], after)


def attraction(first: str, second: str) -> float:
    """Pointwise mutual information: above 0 if the two stand together more often than by chance."""
    if not (lexicon.zipf(first) and lexicon.zipf(second)) or "'" in first + second:
        return 0.0
    return lexicon.lift(first, second, _RAREST_PAIR - 0.5)


def sound_key(word: str) -> str:
    """The consonants as they sound, so that "nessesary" and "necessary" are both "nsr"."""
    sounds = _SPELLED_SOUND.sub(lambda match: "s" if match["hiss"] else _SOUNDS[match[0]], word)
    return "a" * (word[:1] in "aeiou") + _REPEATS.sub(r"\1", sounds.translate(_ONE_LETTER_FOR_A_SOUND))


@word_cache
def _candidates(typed: str) -> list[Suggestion]:
    """The best few, without regard to context."""
    if len(typed) > LONGEST_WORD:
        return []
    key = sound_key(typed)
    costs = {word: typing_cost(typed, word) for word in _one_edit_away(typed) & _suggestible()}
    costs |= {
        word: 0.6 + 0.6 * typing_cost(typed, word) for word in _alike(typed, {key}) if word not in costs
    }
    costs |= dict.fromkeys(irregular_forms(typed), 0.0)
    if len(key) > 2 and min(costs.values(), default=_HIGHEST_COST) > 1.5:
        farther = _alike(typed, _one_edit_away(key, "abdfghklmnprstvw"))
        costs |= {word: typing_cost(typed, word) for word in farther if word not in costs}
    scores = {word: lexicon.zipf(word) - cost for word, cost in costs.items() if cost <= _HIGHEST_COST}
    scores = {word: score - _NO_CAPITAL * lexicon.is_name(word) for word, score in scores.items()}
    scores |= _splits(typed)
    scores.pop(typed, None)
    best = sorted(scores, key=lambda word: (-scores[word], word))[:8]
    return [Suggestion(word, scores[word] - _ANY_SLIP, costs.get(word, _NO_SPACE)) for word in best]


@cache
def _suggestible() -> frozenset[str]:
    return frozenset(" ".join(lexicon.words_by_sound().values()).split())


def _one_edit_away(word: str, letters: str = ascii_lowercase + "'") -> set[str]:
    cuts = [(word[:place], word[place:]) for place in range(len(word) + 1)]
    return {
        *(left + right[1:] for left, right in cuts),
        *(left + right[1::-1] + right[2:] for left, right in cuts),
        *(left + letter + rest for left, right in cuts for rest in (right, right[1:]) for letter in letters),
    }


def _alike(typed: str, keys: set[str]) -> list[str]:
    """Of the words with one of these sounds, those that share the most letters with what was typed."""
    by_sound, letters = lexicon.words_by_sound(), set(typed)
    found = (word for key in keys & by_sound.keys() for word in by_sound[key].split())
    ranked = sorted(
        (len(letters.symmetric_difference(word)) + abs(len(word) - len(typed)) + (word[0] != typed[0]), word)
        for word in found
        if abs(len(word) - len(typed)) <= 3
    )
    return [word for difference, word in ranked[:10] if difference <= 5]


def irregular_forms(typed: str) -> Iterator[str]:
    """What a regular ending was meant to make: "went" for "goed", "advice" for "advices"."""
    for ending, tags in _REGULAR_ENDINGS.items():
        root = typed.removesuffix(ending)
        if root != typed and len(root) > 1 and (ending != "d" or root.endswith("e")):
            for base in (root, _REPEATS.sub(r"\1", root)) if root[-1] == root[-2] else (root,):
                entry = lexicon.lookup(base)
                if entry and entry.zipf >= 3.3:
                    likeliest = entry.readings[0].tag[:2]
                    yield from (
                        entry.forms[t] for t in tags.split() if t in entry.forms and t[:2] == likeliest
                    )


def _splits(typed: str) -> dict[str, float]:
    """Two words that often stand together, typed with no space."""
    halves = ((typed[:place], typed[place:]) for place in range(1, len(typed) - 1))
    return {
        f"{first} {second}": seen - _NO_SPACE + 0.7 * (first in FUNCTION_WORDS)
        for first, second in halves
        if (first in ("a", "i") or (len(first) > 1 and first in _suggestible())) and second in _suggestible()
        if (seen := lexicon.pair_zipf(first, second))
    }


def typing_cost(typed: str, word: str) -> float:
    """An edit distance in which the slips that people often make are cheap."""
    start, shorter = 0, min(len(typed), len(word))
    while start < shorter and typed[start] == word[start]:
        start += 1
    end = 0
    while start + end < shorter and typed[-1 - end] == word[-1 - end]:
        end += 1
    extra = [_cost_of_a_gap(typed, place) + 0.3 for place in range(start, len(typed) - end)]
    missing = [_cost_of_a_gap(word, place) for place in range(start, len(word) - end)]
    return _alignment_cost(typed[start:], word[start:], extra, missing) + (start == 0) * 0.8


def _alignment_cost(typed: str, word: str, extra: list[float], missing: list[float]) -> float:
    rows = [[sum(missing[:count]) for count in range(len(missing) + 1)]]
    for i, surplus in enumerate(extra):
        above, row = rows[-1], [rows[-1][0] + surplus]
        for j, lack in enumerate(missing):
            cost = min(above[j] + _cost_of_a_swap(typed[i], word[j]), above[j + 1] + surplus, row[j] + lack)
            is_transposed = i and j and typed[i] == word[j - 1] and typed[i - 1] == word[j]
            row.append(min(cost, rows[-2][j - 1] + 1.1) if is_transposed else cost)
        rows.append(row)
    return rows[-1][-1]


def _cost_of_a_gap(word: str, place: int) -> float:
    letter = word[place]
    if letter == "'":
        return 0.1
    if letter in (word[place - 1 : place], word[place + 1 : place + 2]):
        return 0.7
    return 1.2 if letter in _VOWELS else 1.7


@cache
def _cost_of_a_swap(typed: str, meant: str) -> float:
    if typed == meant:
        return 0.0
    if typed in _VOWELS and meant in _VOWELS:
        return 1.3
    return 1.7 if (typed, meant) in _ALIKE else 2.6
