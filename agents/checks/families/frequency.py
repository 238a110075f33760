"""How often a word or a letter appears: "the word X at least three times", "never the letter e"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from agents.checks.amounts import (
    Amount,
    amount_after,
    at_least,
    at_most,
    limits,
)
from agents.checks.answer import bare, phrase_pattern, slug
from agents.checks.check import Check
from agents.checks.families.keywords import listed_words
from agents.checks.instructions import Demand, Instructions
from agents.checks.trim import without_uses
from utils.text.document import Document
from utils.text.spans import MASK

_WORD = re.compile(
    r"\b(?:(?:key ?)?words?|terms?|phrase|name) (?!with|in\b)|\b(?:use|say|mention|include|repeat) (?=\")"
)
_LETTER = re.compile(rf"\bletter (\"{MASK}\"|[a-z]\b(?! (?:friend|few|little|wrote|sent|can|am\b|need)))")
_TIMES = re.compile(r"(?<=once)|(?<=twice)|(?<=thrice)| times?\b")
_USES = re.compile(r"\b(?:use|using|include|contain|mention|say|repeat|appear|occur|show|ha(?:s|ve))")


def read_frequency(prompt: Instructions) -> Iterator[Demand]:
    for match in prompt.find(_WORD):
        listed, end, is_choice = listed_words(prompt, match.end())
        amount = amount_after(prompt, end, _TIMES, reach=60) if listed and not is_choice else None
        if amount and _is_about(prompt, end, amount):
            for word in listed:
                yield from (Demand(check, match.start(), amount.end) for check in _word_checks(word, amount))
    for match in prompt.find(_LETTER):
        letter = prompt.as_written(*match.span(1)).lower()
        amount = amount_after(prompt, match.end(), _TIMES)
        if not amount and prompt.is_refused(match) and "with the" not in prompt.before(match.start())[-10:]:
            amount = Amount(None, 0, *match.span(), "most")
        if amount and letter:
            noun, count = f'appearance| of the letter "{letter}"', partial(_count_letter, letter)
            for check in limits(_open_ended(amount), f"letter-{slug(letter)}", noun, count):
                if check.name.startswith("max"):
                    check = _trimmed(check, re.compile(re.escape(letter), re.IGNORECASE), amount.most or 0)
                yield Demand(check, match.start(), amount.end)


def _trimmed(check: Check, use: re.Pattern[str], most: int) -> Check:
    return check._replace(trim=lambda text, spare: without_uses(text, use, most, spare, check.name))


def _is_about(prompt: Instructions, end: int, amount: Amount) -> bool:
    """No other word is named between the word and the number."""
    between = prompt.orders[end : amount.start]
    return not any(sign in between for sign in ('"', "word", "letter")) and bool(
        _USES.search(prompt.before(amount.start))
    )


def _open_ended(amount: Amount) -> Amount:
    """Whoever asks for a word "three times" does not mind four."""
    return amount._replace(most=None) if amount.relation in ("", "about") else amount


def _count_letter(letter: str, document: Document) -> int:
    return bare(document).lower().count(letter)


def _word_checks(word: str, amount: Amount) -> Iterator[Check]:
    least, most = _open_ended(amount)[:2]
    noun = f'mention| of "{word}"'
    forms, exact = phrase_pattern(word, whole=False), phrase_pattern(word)
    if least:
        check = at_least(f"min-uses-{slug(word)}", least, noun, lambda text: len(forms.findall(bare(text))))
        yield check._replace(needs=(word,) * min(least, 100))
    if most is not None and most >= 0:
        name = f"max-uses-{slug(word)}"
        check = at_most(name, most, noun, lambda text: len(exact.findall(bare(text))))
        yield _trimmed(check, exact, most)
