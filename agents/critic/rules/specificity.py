"""Specificity: does it give concrete detail on the subject, and say where its claims come from?"""

from __future__ import annotations

import math
import re
from collections.abc import Iterator

from agents.critic.analysis.padding import HEARSAY, is_a_statistic
from agents.critic.analysis.parts import ROOM_TO_ELABORATE, answers, need_for_depth
from agents.critic.analysis.reading import Reading
from agents.critic.analysis.word_order import fit, word_pairs
from agents.critic.rule import A_PARAGRAPH, Dimension, Flaw, rule
from utils.text.lexicon import is_word
from utils.text.phrases import Phrases
from utils.text.vocabulary import earns_nothing
from utils.text.words import stem

_ENOUGH_IN_AN_ANSWER, _ENOUGH_IN_A_TEXT = 14, 30  # weight of detail, with a prompt and with none
_DENSE = 1.05  # weight of detail, for each different term
_FEWEST_TERMS, _A_SHORT_TEXT = 4, 100
_NAME_OR_NUMBER = re.compile(r"(?<=[\w,] )[A-Z]\w+|\d+(?:[.,]\d+)*")
_SOURCE = re.compile(
    r"\[\^?\d|https?://|\]\(|\b(?:1[89]|20)\d\d\b|\bet al\b|\b(?:by|at|from|to) (?:the )?[A-Z]"
)
_LINK = re.compile(r"\[\^?\d|https?://|\]\(")
_VAGUE = Phrases(
    """stuff, and so on/forth, and whatnot, somehow, some kind/sort of, in some/many/various ways,
    various/many/several/certain/numerous aspects/factors/reasons, or something/whatever, some people say"""
)


@rule()
def few_details(reading: Reading) -> Iterator[Flaw]:
    """There are few names, numbers and exact terms. Each counts once, and only in a sentence that counts."""
    points = _lack_in_an_answer(reading) if reading.prompt else _lack_in_a_text(reading)
    yield Flaw("There is little concrete detail. Add names, numbers or exact terms.", points)


def _lack_in_an_answer(reading: Reading) -> float:
    """A dozen details will do. Whether the answer goes far enough is for `thin-answer` to say."""
    request = reading.request
    wanted = min(_ENOUGH_IN_AN_ANSWER, reading.room / 3)
    if request.form == "rewrite":
        wanted = min(wanted, 2 + len(request.subject))
    lacking = max(0, 1 - (len(reading.details) + _weight_of_names(reading)) / wanted)
    return (2 if request.form == "brief" else 5 * need_for_depth(reading)) * math.pow(lacking, 1.5)


def _lack_in_a_text(reading: Reading) -> float:
    """Each word that fits its neighbours weighs a little. A short text that is full of detail passes."""
    if len(reading.details) >= 2 * _ENOUGH_IN_A_TEXT:
        return 0
    letters = sum(len(word) for word in reading.vocabulary if not earns_nothing(word))
    misfit = sum(min(0, fit(pair)) for statement in reading.counted for pair in word_pairs(statement.mended))
    misfit *= min(1, _A_SHORT_TEXT / max(reading.counted_length, 1))
    weight = max(0, _weight_of_names(reading) + 0.6 * len(reading.details) + 0.06 * letters + 0.7 * misfit)
    terms = {term for statement in reading.counted for term in statement.terms}
    vagueness = min(1, 3 * (_DENSE - weight / max(len(terms), _FEWEST_TERMS)))
    return 4.5 * vagueness * math.pow(max(0, 1 - weight / _ENOUGH_IN_A_TEXT), 1.5)


def _weight_of_names(reading: Reading) -> float:
    """Of names and numbers, beyond what any detail weighs. A word in capitals is no name."""
    found = (match for statement in reading.counted for match in _NAME_OR_NUMBER.findall(statement.text))
    marked = {stem(match.lower()) for match in found if not (match.isupper() and is_word(match.lower()))}
    return 2.5 * len(marked & reading.details)


@rule()
def no_example(reading: Reading) -> Iterator[Flaw]:
    """A topic is explained with no example. This costs most when the prompt asks for nothing else."""
    kinds = {part.kind for part in reading.request.parts}
    is_bare = len(kinds) == 1 and len(reading.request.terms) <= 5
    is_wanted = reading.request.form == "explanation" and kinds & {"explanation", "example"}
    if (
        is_wanted
        and (reading.room >= ROOM_TO_ELABORATE or "example" in kinds)
        and not answers("example", reading)
    ):
        yield Flaw('There is no example. Add a real case, after "For example".', 6.5 if is_bare else 3.5)


@rule(limit=7)
def unsourced_claim(reading: Reading) -> Iterator[Flaw]:
    """A claim such as "studies show" or "experts agree", or a stray statistic, names no source."""
    for claim in reading.judged("hearsay"):
        if not _SOURCE.search(reading.text, claim.start, claim.end):
            for start, end in HEARSAY.spans(reading.document.editable, claim.start, claim.end):
                phrase = " ".join(reading.text[start:end].split())
                yield Flaw(f'"{phrase}" names no source. Cite one, or cut it.', 3, start, end)
    for claim in reading.judged("aside", "stray"):
        if is_a_statistic(claim) and not _LINK.search(reading.text, claim.start, claim.end):
            yield Flaw.at(claim, "This figure has no source and no clear tie to the subject. Give both.", 2)


@rule(limit=3, per_words=A_PARAGRAPH)
def vague_word(reading: Reading) -> Iterator[Flaw]:
    """A word such as "stuff" or "somehow" stands where the thing itself could be named."""
    for phrase, start, end in reading.find(_VAGUE):
        yield Flaw(f'"{phrase}" is vague. Name what you mean.', 0.5, start, end)


SPECIFICITY = Dimension(
    "specificity",
    "It gives concrete detail on the subject, and names the source of a claim.",
    (few_details, no_example, unsourced_claim, vague_word),
)
