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

_SIGNS_OF_A_MANUAL = {  # each starts at its rarest character, which makes the search quick
    "identifier": r"_(?<=[a-z]_)[a-zA-Z]|_(?<=[A-Z]_)[A-Z]|\((?<=\w\()\)",
    "flag": r"-(?<!\S-)-[a-z]",
    "path": r"/(?<![^\s.~]/)\w+/",
    "version": r"\.(?<=\d\.)\d+\.\d",
    "name": r"\d(?<=[a-z]\d)\d*[a-z]?\b",
    "address": r"://|@(?<=\w@)\w",
    "ruler": r"-----|=====",
    "columns": r"   (?<=\w   ) *\w|\n  +\w",
    "file": r"\.(?<=[a-z]\.)(?:[ch]|py|js|txt|sh|conf)\b",
    "licence": r"Copyright ",
}
_CARELESS_DENSITY = 0.005  # of mistakes among the words; three times that in a manual
_FEWEST_MISTAKES_OF_A_CARELESS_MANUAL = 3
_WORDS_TO_TRUST_SPELLING, _WORDS_TO_TRUST_GRAMMAR = 50, 300
_LONG_WORD = 7  # letters; a shorter term lies one letter from some word by chance
_ENDING = re.compile(r"(?:e?s|e?d|ing|e?r)$")


def with_caution(document: Document, issues: list[Issue]) -> list[Issue]:
    sure = [issue for issue in issues if issue.is_sure]
    if not sure:
        return issues
    is_technical, uses = _is_technical(document), Counter(words(document.text))
    slips = {issue for issue in sure if _is_a_plain_slip(document, issue, uses, is_technical)}
    guessing = ("spelling", "no-capital", "punctuation") if is_technical else ("spelling", "no-capital")
    guesses = {issue for issue in sure if issue.rule in guessing} - slips
    length = sum(len(sentence.words) for sentence in document.sentences)
    mistakes = len(sure) - len(guesses)
    is_careful = mistakes < max(
        _CARELESS_DENSITY * (3 if is_technical else 1) * length,
        _FEWEST_MISTAKES_OF_A_CARELESS_MANUAL * is_technical,
    )
    doubted: set[Issue] = set()
    if is_careful and (is_technical or length >= _WORDS_TO_TRUST_GRAMMAR):
        doubted = set(sure) - slips
    elif is_technical:
        doubted = guesses
    elif is_careful and length >= _WORDS_TO_TRUST_SPELLING:
        doubted = {issue for issue in guesses if issue.rule == "spelling"}
    starts = {issue.start for issue in doubted if issue.rule == "spelling"}  # later issues build on these
    doubted.update(issue for issue in sure if issue.start in starts)
    return [issue._replace(is_sure=False) if issue in doubted else issue for issue in issues]


def _is_technical(document: Document) -> bool:
    """It has markup or code, or two kinds of sign, since an essay may well hold one."""
    return (
        document.syntax is not MARKDOWN
        or any(span.kind == "code" for span in document.verbatim)
        or sum(bool(re.search(sign, document.text)) for sign in _SIGNS_OF_A_MANUAL.values()) > 1
    )


def _is_a_plain_slip(document: Document, issue: Issue, uses: Counter[str], is_technical: bool) -> bool:
    """Such as "teh", "dont", "recieve" and "occured", but not "inlined", "lookups" or "scrypt"."""
    typed, meant = document.text[issue.start : issue.end].lower(), issue.suggestions[0].lower()
    if issue.rule != "spelling":
        return False
    if typed == meant.replace("'", "").replace(" ", ""):
        return not is_technical or meant.endswith("n't") or meant.startswith("a ")
    old, new = _difference(typed, meant)
    is_swap = len(old) == 2 and old == new[::-1]
    is_doubling = _without_doubles(typed) == _without_doubles(meant)
    if is_technical and len(typed) < _LONG_WORD:
        return (is_swap or is_doubling) and lexicon.zipf(meant) >= 5.3 and uses[typed] == 1
    if is_swap or (is_doubling and (len(typed) < len(meant) or uses[typed] == 1 or not is_technical)):
        return True
    if is_technical and len(typed) > len(meant) and _is_a_compound(typed):
        return False
    stem = _ENDING.sub("", typed)
    is_derived = stem != typed and (lexicon.is_word(stem) or lexicon.is_word(f"{stem}e") or stem in uses)
    is_inside = (
        typed[0] == meant[0] and typed.endswith(meant[-2 if is_technical else -1 :]) and len(typed) > 3
    )
    return max(len(old), len(new)) == 1 and is_inside and uses[typed] == 1 and not is_derived


def _is_a_compound(word: str) -> bool:
    """As the names of programs often are: "debsign" is no slip for "design"."""
    return any(lexicon.is_word(word[:cut]) and lexicon.is_word(word[cut:]) for cut in range(3, len(word) - 2))


def _difference(one: str, other: str) -> tuple[str, str]:
    """What is left of each without the beginning and the end that they share."""
    for _ in range(2):
        shared = len(list(takewhile(bool, map(eq, one, other))))
        one, other = one[shared:][::-1], other[shared:][::-1]
    return one, other


def _without_doubles(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word)]
