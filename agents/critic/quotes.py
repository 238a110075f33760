"""Find the words that a model quotes, although it drops markup, changes apostrophes and skips with "..."."""

from __future__ import annotations

import re
from difflib import SequenceMatcher

_WORD = re.compile(r"[^\W_]+")
_ELLIPSIS = re.compile(r"\.{3}|…")
FEWEST_WORDS_MATCHED = 3


def find_quote(quote: str, text: str) -> tuple[int, int] | None:
    """The span of the quote in the text. Each piece between ellipses must be there, at least by half."""
    found = list(_WORD.finditer(text))
    lower = [word[0].casefold() for word in found]
    starts, end = [], 0
    for piece in filter(None, (_WORD.findall(part.casefold()) for part in _ELLIPSIS.split(quote))):
        run = SequenceMatcher(None, piece, lower, autojunk=False).find_longest_match(blo=end)
        if run.size < max(len(piece) / 2, min(len(piece), FEWEST_WORDS_MATCHED)):
            return None
        starts.append(run.b)
        end = run.b + run.size
    return (found[starts[0]].start(), found[end - 1].end()) if starts else None
