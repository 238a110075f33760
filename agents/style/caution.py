"""Turn a correction into advice where the text is more likely to be right than the proofreader.

In a learner's essay "eval" is a slip for "evil". In a manual it is a term, and in a text with hardly a
mistake, so is most of what looks like bad grammar.
"""

from __future__ import annotations

import re
from collections import Counter
from itertools import groupby, takewhile
from operator import eq

from agents.style.issue import Issue
from utils.text import lexicon
from utils.text.document import Document
from utils.text.markup_languages import MARKDOWN
from utils.text.words import words

_LOOKS_LIKE_CODE = re.compile(r"[a-z]_[a-z]|\w\(\)|(?<!\S)(?:--[a-z]|/\w+/)|\d\.\d+\.\d")
_SIGNS_OF_A_MANUAL = 3
_CARELESS_DENSITY = 0.015  # of mistakes among the words
_FEWEST_MISTAKES_OF_A_CARELESS_MANUAL = 3
_LONG_ENOUGH_TO_TRUST = 300  # words
_LONG_WORD = 7  # letters; a shorter term lies one letter from some word by chance
_ENDING = re.compile(r"(?:e?s|e?d|ing|e?r)$")


def with_caution(document: Document, issues: list[Issue]) -> list[Issue]:
    if not any(issue.is_sure for issue in issues):
        return issues
    uses = Counter(words(document.text))
    slips = {issue for issue in issues if issue.is_sure and _is_a_plain_slip(document, issue, uses)}
    is_technical = _is_technical(document)
    doubted = {"spelling", "no-capital"} if is_technical else set()
    mistakes = sum(issue in slips or (issue.is_sure and issue.rule not in doubted) for issue in issues)
    length = sum(len(sentence.words) for sentence in document.sentences)
    is_careful = (is_technical or length >= _LONG_ENOUGH_TO_TRUST) and mistakes < max(
        _CARELESS_DENSITY * length, _FEWEST_MISTAKES_OF_A_CARELESS_MANUAL
    )
    return [
        issue._replace(is_sure=False)
        if (is_careful or issue.rule in doubted) and issue not in slips
        else issue
        for issue in issues
    ]


def _is_technical(document: Document) -> bool:
    return (
        document.syntax is not MARKDOWN
        or any(span.kind == "code" for span in document.verbatim)
        or len(_LOOKS_LIKE_CODE.findall(document.prose)) >= _SIGNS_OF_A_MANUAL
    )


def _is_a_plain_slip(document: Document, issue: Issue, uses: Counter[str]) -> bool:
    """Such as "teh", "dont", "recieve" and "occured", but not "inlined", "lookups" or "scrypt"."""
    typed, meant = document.text[issue.start : issue.end], issue.suggestions[0]
    if issue.rule != "spelling" or not typed[1:].islower():
        return False
    typed, meant = typed.lower(), meant.lower()
    if typed == meant.replace("'", "").replace(" ", ""):
        return meant.endswith("n't") or lexicon.pair_zipf(*meant.partition(" ")[::2]) >= 5
    old, new = _difference(typed, meant)
    is_swap = len(old) == 2 and old == new[::-1]
    if len(typed) < _LONG_WORD:
        return is_swap and lexicon.zipf(meant) >= 5 and uses[typed] == 1
    if is_swap or _without_doubles(typed) == _without_doubles(meant):
        return True
    stem = _ENDING.sub("", typed)
    is_derived = stem != typed and (lexicon.is_word(stem) or lexicon.is_word(f"{stem}e") or stem in uses)
    is_inside = typed[0] == meant[0] and typed[-1] == meant[-1]
    return max(len(old), len(new)) == 1 and is_inside and uses[typed] == 1 and not is_derived


def _difference(one: str, other: str) -> tuple[str, str]:
    """What is left of each without the beginning and the end that they share."""
    for _ in range(2):
        shared = len(list(takewhile(bool, map(eq, one, other))))
        one, other = one[shared:][::-1], other[shared:][::-1]
    return one, other


def _without_doubles(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word)]
