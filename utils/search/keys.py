"""Keys are the forms in which words are searched for: "Café", "cafés" and "cafe" share one."""

from __future__ import annotations

import unicodedata

from utils.text.word_cache import word_cache
from utils.text.words import FUNCTION_WORDS, stem, words

ROOT_LETTERS = 6


def keys(text: str) -> list[str]:
    """Of the words that carry meaning, in order."""
    return [key_of(word) for word in words(text) if word not in FUNCTION_WORDS]


@word_cache
def key_of(word: str) -> str:
    if not word.isascii():
        word = "".join(
            part for part in unicodedata.normalize("NFKD", word) if part.isalnum() or part in "'.,"
        )
    return stem(word)


def root_of_key(key: str) -> str:
    """The same for "director" and "directed", and for "Austria" and "Austrian"."""
    return key[:ROOT_LETTERS] if key.isalpha() else key
