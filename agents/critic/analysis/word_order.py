"""Tell sentences from word salad, by how often their words stand side by side in English."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import pairwise

from agents.critic.analysis.statements import Statement
from utils.text.lexicon import lift, zipf, zipf_by_chance
from utils.text.word_cache import word_cache

_PLAIN_WORDS = re.compile(r"(?<![\w'’-])[a-z]+(?: [a-z]+)+(?![\w'’-])")  # with no name or mark among them
_LIST_NUMBER = re.compile(r" (\d\d?)[.)](?= |$)")
_ZIPF_OF_AN_UNLISTED_PAIR = 1.7
ODD = -0.7  # a fifth as common as chance would make it


@word_cache
def fit(pair: tuple[str, str]) -> float:
    """How well two words go together. Of two rare words nothing can be told."""
    return lift(*pair, _ZIPF_OF_AN_UNLISTED_PAIR) if zipf_by_chance(*pair) >= 1 else 0


@lru_cache(maxsize=2000)
def word_pairs(prose: str) -> list[tuple[str, str]]:
    return [pair for run in _PLAIN_WORDS.findall(prose) for pair in pairwise(run.split())]


def is_garbled(statement: Statement, wants_sentences: bool) -> bool:
    if "=" in statement.text:
        return False
    is_in_a_paragraph = wants_sentences and statement.block.kind == "paragraph"
    return _is_jumbled(statement) or _is_stuffed(statement, is_in_a_paragraph)


def _is_jumbled(statement: Statement) -> bool:
    """One wrong word spoils two pairs at most, so it takes three."""
    fits = list(map(fit, word_pairs(statement.mended)))
    looks_whole = statement.text[0].isupper() and statement.text[-1] in ".!?"
    most = -0.4 if looks_whole else -0.2
    return sum(fits) < min(-2, most * len(fits)) and sum(each < ODD for each in fits) >= 3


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
    keywords = [term for term in terms if len(term) > 2 and term.isalpha()]
    if len(keywords) > max(5, 0.6 * count) and len(set(keywords)) < 0.4 * len(keywords):
        return True
    introduces_a_list = "include" in statement.words[:4] and "," in statement.text
    if len(terms) < 0.94 * count or introduces_a_list:
        return False
    plain = [word for word in statement.mended.split() if word.isalpha() and word.islower()]
    if sum(word.isascii() and not zipf(word) for word in plain) >= 0.7 * count:
        return True
    return count >= 10 and len(keywords if must_be_a_sentence else plain) >= 0.75 * count
