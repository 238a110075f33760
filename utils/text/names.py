"""Find the names in a text by their capitals."""

from __future__ import annotations

import re

from utils.text.words import FUNCTION_WORDS

_WORD_OR_MARK = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*(?:\+\+|#|(?<=\b[A-Z])\.)?|\S")
_WITHIN_A_NAME = frozenset("of the de del der la le van von da di du &".split())
_OPENS_NO_NAME = FUNCTION_WORDS.union(
    "compare contrast define describe explain give list name please tell".split()
)


def names_in(text: str) -> list[str]:
    """Each once, in order. A sentence's first word counts too, unless it is one like "The" or "When"."""
    names: list[list[str]] = [[]]
    for word in _WORD_OR_MARK.findall(text):
        name = names[-1]
        opens = word[0].isupper() and word.lower() not in _OPENS_NO_NAME
        if opens or (name and (word[0].isupper() or word[0].isdigit() or word in _WITHIN_A_NAME)):
            name.append(word)
        elif name:
            names.append([])
    return list(dict.fromkeys(_joined(name) for name in names if name))


def _joined(name: list[str]) -> str:
    while name[-1] in _WITHIN_A_NAME:
        name.pop()
    return " ".join(name).removesuffix("'s").removesuffix("’s")
