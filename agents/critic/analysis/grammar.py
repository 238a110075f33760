"""Tell sentences from word salad, by the few word orders that English never has."""

from __future__ import annotations

import re
from functools import cache
from itertools import pairwise

from agents.critic.analysis.statements import Statement
from utils.text.words import FUNCTION_WORDS

_UNSPEAKABLE = re.compile(r"[bcdfghjklmnpqrstvwxz]{4}|q[a-tv-z]")
_LIST_NUMBER = re.compile(r" (\d\d?)[.)](?= |$)")
_OPENERS = FUNCTION_WORDS - {"may", "will"}
_DETERMINERS = frozenset("the a an your their our its my".split())
_VERBS = frozenset("is are was were has would should could be been".split())
_PREPOSITIONS = frozenset("of to in for with from at by into on as".split())
_SUBJECTS = frozenset("we they he she".split())
_NEVER_AFTER_A_DETERMINER = (
    _DETERMINERS
    | _VERBS
    | _PREPOSITIONS
    | _SUBJECTS
    | {"and", "or", "but", "that", "this", "it", "you", "if"}
)
_NEVER_AFTER = {
    **dict.fromkeys(_DETERMINERS, _NEVER_AFTER_A_DETERMINER),
    "a": _DETERMINERS | {"of", "it", "they", "we", "you", "this"},  # it may be a variable: "where a is"
    **dict.fromkeys(("of", "with", "from", "into", "at"), _SUBJECTS | {"of", "been", "be"}),
    **dict.fromkeys(("to", "in", "by"), _SUBJECTS | {"of", "been"}),
    **dict.fromkeys(("is", "are", "was", "were"), frozenset("is are was were has be can will".split())),
    **dict.fromkeys(("could", "should", "would"), frozenset("is are has was".split())),
    **dict.fromkeys(("they", "we", "he", "she"), (_DETERMINERS | _PREPOSITIONS) - {"the", "as"}),
    "be": frozenset("can will should would may must is are".split()),
}


def is_garbled(statement: Statement, wants_sentences: bool) -> bool:
    faults = _stumbles(statement) + _is_backwards(statement)
    if "=" in statement.text:
        return faults > 1
    is_in_a_paragraph = wants_sentences and statement.block.kind == "paragraph"
    looks_whole = len(statement.words) >= 16 and statement.text[0].isupper() and statement.text[-1] in ".!?"
    return faults > len(statement.words) // 40 + looks_whole or _is_stuffed(statement, is_in_a_paragraph)


@cache
def _impossible_pairs() -> frozenset[tuple[str, str]]:
    return frozenset((word, after) for word, never in _NEVER_AFTER.items() for after in never - {word})


def _stumbles(statement: Statement) -> int:
    """How many times one word follows another that it cannot follow, as in "the of"."""
    pairs = _impossible_pairs().intersection(pairwise(statement.words))
    if not pairs:
        return 0
    as_written = f" {statement.text[0].lower()}{statement.text[1:]} "
    return sum(f" {first} {second} " in as_written for first, second in pairs)


def _is_backwards(statement: Statement) -> bool:
    """The capital that should open the sentence stands at its end, or further on after a lower-case start."""
    if statement.text[0].islower():
        return any(map(_is_an_opener, statement.text.split()))
    if statement.text[-1] == ".":
        return False
    pieces = statement.text.split()
    is_running_text = len(pieces) >= 6 and sum(map(str.islower, pieces[-6:])) >= 4
    return is_running_text and _is_an_opener(pieces[-1])


def _is_an_opener(piece: str) -> bool:
    word = piece.rstrip(",")
    return len(word) > 1 and word.istitle() and word.isalpha() and word.lower() in _OPENERS


def is_a_jumbled_list(paragraph: str) -> bool:
    """List marks are strewn through it: numbers out of order, or a row of bullets with no lines."""
    numbers = [int(number) for number in _LIST_NUMBER.findall(paragraph)]
    steps_back = sum(later == earlier - 1 for earlier, later in pairwise(numbers))
    bullets = paragraph.count(" - ") + paragraph.count(" * ")
    return steps_back >= 2 or ("\n" not in paragraph and bullets >= max(5, paragraph.count(" ") / 6))


def _is_stuffed(statement: Statement, must_be_a_sentence: bool) -> bool:
    """A few words over and over, a mashed keyboard, or keywords with no grammar between them."""
    count, terms = len(statement.words), statement.terms
    if count < 4 or len(terms) < 0.6 * count or "`" in statement.text:
        return False
    if len(terms) < 0.94 * count and len(set(terms)) > 0.8 * len(terms):
        return False
    keywords = [term for term in terms if len(term) > 2 and term.isalpha()]
    if len(keywords) > max(5, 0.6 * count) and len(set(keywords)) < 0.4 * len(keywords):
        return True
    introduces_a_list = "include" in statement.words[:4] and "," in statement.text
    if len(terms) < 0.94 * count or introduces_a_list:
        return False
    plain = [word for word in statement.text.split() if word.isalnum() and not word.istitle()]
    if sum(bool(_UNSPEAKABLE.search(word)) for word in plain) >= count / 2:
        return True
    return count >= 10 and len(keywords if must_be_a_sentence else plain) >= 0.75 * count
