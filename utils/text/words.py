"""Words, and the stemmed terms by which two texts are matched."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import filterfalse

from utils.text.word_cache import word_cache

# "2.75", "isn't", "C++" and "C#" are each one word.
WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+(?:['’][^\W_]+)*(?:\+\+|#(?!\w))?")
_LOWER_ASCII_WORD = re.compile(
    r"[0-9]+(?:[.,][0-9]+)+|[a-z0-9]+(?:'[a-z0-9]+)*(?:\+\+|#(?!\w)|)"
)  # the same, but quicker

FUNCTION_WORDS = frozenset(
    """a about above across after again against all almost along already also although always am among an
    and another any anyone anything are aren't around as at be because been before being below between both
    but by can can't cannot could couldn't did didn't do does doesn't doing don't down during each either
    else even ever every few for from had hadn't has hasn't have haven't having he he's her here here's hers
    herself him himself his how however i i'd i'll i'm i've if in into is isn't it it's its itself just let's
    many may me might more most much must my myself neither no nor not now of off often on once only onto or
    other others our ours ourselves out over own per quite rather same shall she she's should shouldn't since
    so some someone something still such than that that's the their theirs them themselves then there there's
    therefore these they they're this those though through thus to too toward towards under unless until up
    upon us very via was wasn't we we'll we're we've were weren't what what's when where whether which while
    who who's whom whose why will with within without won't would wouldn't yet you you'd you'll you're you've
    your yours yourself""".split()
)
_VOWELS = frozenset("aeiouy")


def words(text: str) -> list[str]:
    """In lower case, with straight apostrophes."""
    lower = text.lower().replace("’", "'")
    return (_LOWER_ASCII_WORD if lower.isascii() else WORD).findall(lower)


def count_words(text: str) -> int:
    """As a word processor counts them: runs between spaces that hold a letter or a digit."""
    return sum(any(map(str.isalnum, run)) for run in text.split())


@word_cache
def stem(word: str) -> str:
    """A light stem, so that "learns", "learned" and "learning" all match "learn"."""
    word = word.removesuffix("'s")
    if len(word) <= 3 or not word.isalpha():
        return word
    if word.endswith(("ies", "ied")) and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith("s") and not word.endswith(("ss", "us", "is")):
        word = word[:-1]
    if word.endswith(("ing", "ed")) and not word.endswith("eed"):
        root = word[: -3 if word[-1] == "g" else -2]
        if len(root) >= 3 and not _VOWELS.isdisjoint(root):
            return root[:-1] if len(root) > 3 and root[-1] == root[-2] and root[-1] not in "lsz" else root
    return word.removesuffix("e") if len(word) > 3 else word


def content_terms(lower_words: Iterable[str]) -> list[str]:
    """The stems of the words that carry meaning, in order."""
    return list(map(stem, filterfalse(FUNCTION_WORDS.__contains__, lower_words)))


def terms(text: str) -> list[str]:
    return content_terms(words(text))


def is_blank(text: str) -> bool:
    """It has no letter and no digit."""
    return not any(map(str.isalnum, text))


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters as they are."""
    return text[:1].upper() + text[1:]
