"""Roots are the forms in which a text and the notes are matched: "built" and "building" share one."""

from __future__ import annotations

from collections.abc import Iterable

from utils.search.keys import key_of, root_of_key
from utils.text.lexicon import lemma, synonyms
from utils.text.vocabulary import is_a_detail
from utils.text.word_cache import word_cache
from utils.text.words import FUNCTION_WORDS, stem, words

WEIGHT_OF_A_GENERAL_WORD = 0.4

Weights = dict[str, float]  # by root


@word_cache
def root_of(word: str) -> str:
    return root_of_key(key_of(lemma(word.removesuffix("'s"))))


def weights_in(text: str) -> Weights:
    """The roots of the words that carry meaning. A word such as "make" or "important" says less."""
    return {
        root_of(word): 1.0 if is_a_detail(stem(word)) else WEIGHT_OF_A_GENERAL_WORD
        for word in words(text)
        if word not in FUNCTION_WORDS
    }


def meanings_in(text: str) -> frozenset[str]:
    """The roots of its words, and of their synonyms."""
    return frozenset().union(*(_meanings_of(word) for word in words(text) if word not in FUNCTION_WORDS))


@word_cache
def _meanings_of(word: str) -> frozenset[str]:
    return frozenset(map(root_of, (word, *synonyms(word))))


def without(weights: Weights, roots: Iterable[str]) -> Weights:
    return {root: weights[root] for root in weights.keys() - roots}


def share_held(weights: Weights, held: frozenset[str]) -> float:
    """From 0 to 1."""
    total = sum(sorted(weights.values()))
    return total and sum(sorted(weights[root] for root in held.intersection(weights))) / total
