"""Limits on words, sentences, lines and characters: "in under 50 words", "two to four sentences"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from agents.checks.amounts import (
    NUMBER,
    Amount,
    amount_after,
    amounts,
    at_least,
    at_most,
)
from agents.checks.answer import bare
from agents.checks.check import Check
from agents.checks.instructions import ANSWER, Demand, Instructions
from agents.checks.trim import trim
from utils.text.citations import without_citations
from utils.text.document import Document
from utils.text.edits import Edit
from utils.text.words import count_words

_SLACK = 0.25  # "a 200-word story" may miss by this share
_SHORT_ANSWER = 100  # up to here, "in 50 words" sets only an upper limit

_DESCRIBED = r"[- ]?(?:(?:short|brief|simple|complete|full|clear|concise|plain|english|total),? ){0,2}"
_UNITS = {
    "word": re.compile(
        _DESCRIBED
        + r"words?\b(?! (?:(?:\w+ ){0,6}(?:capital|caps|upper)|that|which|starting|beginning|ending|"
        r"related|for|from|to describe|meaning|rhym|with|problem|document))"
    ),
    "sentence": re.compile(_DESCRIBED + r"sentences?\b(?! (?:from|for|in (?:bold|ital)))"),
    "line": re.compile(_DESCRIBED + r"lines?\b(?! (?:of|break|that|which|from|between|segment|graph|chart))"),
    "character": re.compile(_DESCRIBED + r"(?:characters?|chars?)\b(?! (?:who|that|from|in|named))"),
}
_LABEL = re.compile(
    r"\b(?:(?:number|count) of (word|sentence|line|character)s|(word|sentence|character) (?:count|limit))\b"
)
_NO_UNIT = re.compile(r"(?=[ .,;)!]*(?:\n|\Z|and\b|or\b))")
_SEVERAL_TEXTS = re.compile(
    rf"\b(?:write|give|list|suggest|create|generate|draft)(?: me)? (?!one|1 |"
    rf"a ){NUMBER} (?:\w+ ){{0,2}}\w+s\b"
)
_ADDED_PART = re.compile(
    r"\b(?:add|append|insert|plus|then|find|identify|pick|choose|quote|(?:end|start|begin|open|close|"
    r"finish)\w* with|(?:include|with) an?)\b[^,]{0,12}$"
)
_A_SENTENCE_OR_TWO = re.compile(r"(?<=\bin )a sentence or two\b(?! each)")
_TERSE = re.compile(rf" (?:{ANSWER}|summary|story|only)")
_STOP = re.compile(r"[.!?…。！？।][\"'”’)\]*_]{0,4}$")
_WORD_PARTS = re.compile(r"\w+")
_FEWEST_CHARACTERS = 20  # "three characters" are people in a story


def read_length(prompt: Instructions) -> Iterator[Demand]:
    for match in prompt.wanted(_A_SENTENCE_OR_TWO):
        yield Demand(_ceiling("sentence", 2), *match.span())
    for unit, pattern in _UNITS.items():
        if unit[:4] not in prompt.orders:
            continue
        found = [
            a for a in chain(amounts(prompt, pattern), _labelled(prompt, unit)) if _is_length(prompt, a, unit)
        ]
        stated = [amount for amount in found if amount.relation not in ("", "about")]
        bounds = [amount for amount in stated if amount.relation != "exactly"]
        found = bounds or stated or [_loosened(prompt, amount, unit) for amount in found]
        if _agree(found):
            yield from (Demand(check, a.start, a.end) for a in found for check in _checks(a, unit))


def _labelled(prompt: Instructions, unit: str) -> Iterator[Amount]:
    """As in "Word limit: 200" and "the number of sentences should be under 10"."""
    for label in prompt.find(_LABEL):
        amount = unit in label.groups() and amount_after(prompt, label.end(), _NO_UNIT)
        if amount and not any(
            word in prompt.after(label.end()) for word in ("capital", "caps", "each", " per ")
        ):
            lead = prompt.before(label.end())[-30:]
            if not amount.relation and ("limit" in lead or "max" in lead):
                amount = amount._replace(least=None, relation="most")
            elif not amount.relation and "min" in lead:
                amount = amount._replace(most=None, relation="least")
            yield amount._replace(start=label.start())


def _is_length(prompt: Instructions, amount: Amount, unit: str) -> bool:
    before = prompt.clause_before(amount.start)
    size = amount.most or amount.least or 0
    is_bare = amount.relation in ("", "about", "range")
    if (_SEVERAL_TEXTS.search(before) and (is_bare or amount.most)) or (
        is_bare and _ADDED_PART.search(before)
    ):
        return False
    if unit == "character":
        return size >= _FEWEST_CHARACTERS
    if unit == "word" and size < 15 and (is_bare or amount.most is None):
        return before.endswith(("in ", "with ")) or _TERSE.match(prompt.orders, amount.end) is not None
    return size > 0


def _loosened(prompt: Instructions, amount: Amount, unit: str) -> Amount:
    """People who ask for 200 words, or for about five sentences, do not count them."""
    size = amount.most or 0
    if not amount.relation and unit in ("sentence", "line"):
        return amount
    is_ceiling = unit == "character" or (
        size <= _SHORT_ANSWER and prompt.before(amount.start).endswith("in ")
    )
    if not amount.relation and is_ceiling:
        return amount._replace(least=None)
    slack = round(size * _SLACK)
    return amount._replace(least=size - slack, most=size + slack)


def _agree(found: list[Amount]) -> bool:
    """Two different limits on one side belong to different parts of the answer."""
    leasts = {amount.least for amount in found if amount.least}
    mosts = {amount.most for amount in found if amount.most}
    return len(leasts) <= 1 and len(mosts) <= 1 and all(a <= b for a in leasts for b in mosts)


def _checks(amount: Amount, unit: str) -> Iterator[Check]:
    fewest, most, _ = _COUNTERS[unit]
    if amount.least:
        is_exact = unit == "word" and amount.least == amount.most
        yield at_least(f"min-{unit}s", amount.least, unit, fewest if is_exact else most)
    if amount.most:
        yield _ceiling(unit, amount.most)


def most_words(most: int) -> Check:
    return _ceiling("word", most)


def _ceiling(unit: str, limit: int) -> Check:
    fewest, most, size = _COUNTERS[unit]
    name = f"max-{unit}s"

    def shorten(document: Document, spare: Sequence[str]) -> list[Edit]:
        return trim(document, most(document) - limit, size, spare, name)

    return at_most(name, limit, unit, fewest)._replace(shortens=True, trim=shorten)


def _word_parts(text: str) -> int:
    """Some counters take "well-known" for two words."""
    return max(count_words(text), len(_WORD_PARTS.findall(text)))


def _stopped_sentences(document: Document) -> int:
    return sum(bool(_STOP.search(without_citations(s.text)[-6:])) for s in document.sentences) or bool(
        document.sentences
    )


def _all_sentences(document: Document) -> int:
    """A heading-like line or a list item with no full stop may or may not be a sentence."""
    return sum(
        s.end == s.block.end or bool(_STOP.search(without_citations(s.text)[-6:])) for s in document.sentences
    )


def _lines(document: Document) -> int:
    lines = sum(any(map(str.isalnum, line)) for line in document.text.splitlines())
    return lines - sum(block.kind == "heading" for block in document.blocks)


def _characters(document: Document) -> int:
    return len(bare(document).replace("\r\n", "\n"))


# Where people count differently: the lowest fair count, the highest, and what one sentence adds to it.
_COUNTERS: dict[str, tuple[Callable[[Document], int], Callable[[Document], int], Callable[[str], int]]] = {
    "word": (lambda text: count_words(bare(text)), lambda text: _word_parts(bare(text)), _word_parts),
    "sentence": (_stopped_sentences, _all_sentences, lambda sentence: 1),
    "line": (_lines, lambda text: max(_lines(text), len(text.sentences)), lambda sentence: 1),
    "character": (_characters, _characters, lambda sentence: len(sentence) + 1),
}
