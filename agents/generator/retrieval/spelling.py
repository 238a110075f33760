"""Forgive small typos in the names of topics. A real word is left as it is."""

from __future__ import annotations

import re
from collections.abc import Iterable

from utils.search.keys import key_of
from utils.search.library import Library
from utils.text import lexicon
from utils.text.words import FUNCTION_WORDS, WORD, words

WORDS_CHECKED = 100

_SHORTHAND = {
    "wat": "what", "wht": "what", "waht": "what", "wut": "what", "whats": "what is", "wats": "what is",
    "whos": "who is", "hows": "how does", "hwo": "how", "wen": "when", "teh": "the", "u": "you", "r": "are",
    "ur": "your", "dose": "does", "abt": "about", "diff": "difference", "btw": "between", "b/w": "between",
    "a.i.": "AI", "a.i": "AI", "a.i.?": "AI?",
}  # fmt: skip
_ASKING_WORDS = (
    "explain describe define definition difference between compare example important works".split()
)
_VOWELS = frozenset("aeiouy")


def in_full(prompt: str) -> str:
    """Shorthand spelled out. "Dose", "U" and "R" are left alone unless they follow a word that asks."""
    spelled: list[str] = []
    for word in prompt.split(" "):
        is_doubtful = word.lower() in ("dose", "u", "r")
        after_asking = bool(spelled) and spelled[-1].lower() in ("what", "how", "why", "can", "do")
        spelled.append(word if is_doubtful and not after_asking else _SHORTHAND.get(word.lower(), word))
    return " ".join(spelled)


def corrected(prompt: str, library: Library) -> tuple[str, dict[str, str]]:
    """The prompt with near misses put right, and what was changed into what."""
    unknown = [
        word
        for word in dict.fromkeys(words(prompt)[:WORDS_CHECKED])
        if word not in FUNCTION_WORDS
        and word not in _ASKING_WORDS
        and not library.index.count(key_of(word))
        and not lexicon.is_word(word)
    ]
    names = words(" ".join(name for note in library.notes for name in note.names)) if unknown else []
    known = dict.fromkeys([*names, *_ASKING_WORDS])
    changes = {
        word: meant for word in unknown if (meant := intended(word, known) or _as_in_own_notes(word, library))
    }

    def respell(word: re.Match[str]) -> str:
        return changes.get(word[0].lower(), word[0])

    return WORD.sub(respell, prompt), changes


def _as_in_own_notes(typed: str, library: Library) -> str | None:
    """A user's topics seldom have titles, so any word of their notes may be the one that was meant."""
    if library.is_builtin:
        return None
    similar = library.index.keys_like(key_of(typed))
    key = intended(key_of(typed), similar) or intended(typed, similar)
    holding = library.index.holding([key], 1) if key else []
    return next((word for passage in holding for word in words(passage.text) if key_of(word) == key), None)


def intended(typed: str, known: Iterable[str]) -> str | None:
    if len(typed) < 5 or not typed.isalpha():
        return None
    sound = typed.replace("f", "ph", 1) if typed[0] == "f" else typed
    close = [word for word in known if word[0] in (typed[0], sound[0]) and abs(len(word) - len(typed)) <= 2]
    for spelling in (typed, typed.removesuffix("s")):
        if meant := next((word for word in close if word == sound or _is_slip(spelling, word)), None):
            return meant
    return None


def _is_slip(typed: str, word: str) -> bool:
    if typed[0] != word[0]:
        return False
    wrong, right = _difference(typed, word)
    if len(wrong) == 2 and wrong == right[::-1]:
        return True
    if len(wrong) <= 1 and len(right) <= 1:
        only_vowels = _VOWELS.issuperset(wrong + right) and len(word) >= 6
        return len(typed) >= 8 or only_vowels or _undoubled(typed) == _undoubled(word)
    return len(typed) >= 9 and _consonants(typed) == _consonants(word)


def _difference(first: str, second: str) -> tuple[str, str]:
    """What is left of each without the start and the end that they share."""
    while first and second and first[0] == second[0]:
        first, second = first[1:], second[1:]
    while first and second and first[-1] == second[-1]:
        first, second = first[:-1], second[:-1]
    return first, second


def _undoubled(word: str) -> str:
    return "".join(letter for letter, before in zip(word, f" {word}", strict=False) if letter != before)


def _consonants(word: str) -> str:
    return "".join(letter for letter in _undoubled(word) if letter not in _VOWELS)
