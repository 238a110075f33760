"""Logic: does it hold together, keep its promises and agree with itself?"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, pairwise

from agents.critic.analysis.reading import Reading
from agents.critic.analysis.statements import Statement
from agents.critic.analysis.sums import wrong_sums
from agents.critic.rule import Dimension, Flaw, rule
from agents.critic.rules.essay import essay_structure
from agents.critic.rules.layout import (
    chopped_prose,
    empty_heading,
    heavy_emphasis,
    needless_wrapping,
    no_headings,
)
from agents.critic.rules.notes import not_in_notes
from agents.critic.rules.style import SENTENCE_MISTAKES
from utils.text.numbers import whole_number
from utils.text.phrases import Phrases
from utils.text.word_classes import NEGATIONS
from utils.text.words import FUNCTION_WORDS

_ORDINALS = {"first": 1, "firstly": 1, "second": 2, "secondly": 2, "third": 3, "thirdly": 3, "fourth": 4}
_CARRYING_ON = Phrases(
    """however, furthermore, moreover, additionally, therefore, thus, consequently, also, finally, lastly,
    hence, in addition/conclusion/summary, as a result, on the other hand, nevertheless, similarly,
    overall"""
)
_LOOKING_BACK = Phrases(
    "they, these, those, then, next, another, but, second, third, this means/makes/allows/can"
)
_CONCLUDING = Phrases("in conclusion, to conclude, to sum up")
_NEVER_LAST = frozenset("the a an and or but of to with that which because your their is are".split())
_BEFORE_AN_AMOUNT = frozenset("is are was were has have had about cost costs takes weighs".split())


@rule(limit=8)
def wrong_arithmetic(reading: Reading) -> Iterator[Flaw]:
    """A sum in the text comes out wrong."""
    for block in reading.document.blocks:
        for start, end, result in wrong_sums(reading.document.editable[block.start : block.end]):
            yield Flaw(
                f"This comes to {result:.10g}. Correct the sum.", 4, block.start + start, block.start + end
            )


@rule(limit=6)
def contradiction(reading: Reading) -> Iterator[Flaw]:
    """A sentence comes back with another amount, or with a "not"."""
    claims: dict[tuple[str, ...], list[Statement]] = {}
    for sentence in reading.sentences:
        if sentence.block.kind == "paragraph" and sentence.text.endswith(".") and len(sentence.words) > 3:
            claims.setdefault(tuple(filter(str.isalpha, sentence.terms)), []).append(sentence)
    for alike in claims.values():
        stated: dict[tuple[str, ...], tuple[bool, list[str]]] = {}
        for sentence in alike if len(alike) > 1 else ():
            pairs = pairwise(sentence.words)
            amounts = [word for before, word in pairs if word[0].isdigit() and before in _BEFORE_AN_AMOUNT]
            frame = tuple(word for word in sentence.words if word not in NEGATIONS and word not in amounts)
            claim = (NEGATIONS.isdisjoint(sentence.words), amounts)
            if stated.setdefault(frame, claim) != claim:
                yield Flaw.at(sentence, "This contradicts an earlier sentence. Keep the true one.", 2.5)


@rule(limit=6)
def broken_promise(reading: Reading) -> Iterator[Flaw]:
    """A list is announced and never comes, or has another length than announced."""
    lengths = {items[0]: len(items) for items in reading.lists}
    for sentence, following in pairwise(reading.statements):
        found = lengths.get(following.block, 0) if sentence.text.endswith(":") else 0
        if found > 1 and (promised := _promised_count(sentence.words)) and promised != found:
            yield Flaw.at(sentence, f"This promises {promised}, and {found} follow. Make them agree.", 2.5)
    for last in reading.sentences[-1:]:
        is_the_end = last.end == len(reading.text.rstrip())
        if is_the_end and last.text.endswith(":") and last.block.kind != "item":
            yield Flaw.at(last, "This announces something that never comes. Add it.", 4)


def _promised_count(words: list[str]) -> int | None:
    numbers = [(place, number) for place, word in enumerate(words) if (number := whole_number(word))]
    if len(numbers) != 1:
        return None
    place, number = numbers[0]
    is_announced = place == 0 or words[place - 1] in ("are", "the", "these", "following", "top", "of", "has")
    is_plural = any(w.endswith("s") and w not in FUNCTION_WORDS for w in words[place + 1 : place + 4])
    return number if is_announced and is_plural and 2 <= number <= 20 else None


@rule()
def cut_off(reading: Reading) -> Iterator[Flaw]:
    """The text stops in the middle of a sentence, or its substance does and only padding follows."""
    for last in reading.statements[-1:]:
        if last.text.startswith("```") and last.text.count("```") == 1:
            yield Flaw.at(last, "The block of code is never closed. Finish it.", 2)
    if reading.request.form in ("verse", "code"):
        return
    for ending in (
        reading.statements[-4:],
        reading.judged("counts", "repeat")[-4:],
        reading.judged("counts")[-4:],
    ):
        if ending and _is_unfinished(ending[-1], ending[:-1]):
            yield Flaw.at(ending[-1], "The text stops mid-sentence. Finish it.", 2)
            return


def _is_unfinished(last: Statement, before: list[Statement]) -> bool:
    """It ends on a word such as "the", or it lacks the full stop that the sentences before it have."""
    is_open = last.text[-1].isalnum() or last.text[-1] == ","
    if not is_open or not last.is_prose or set(last.text) & set("#:="):
        return False
    peers = [statement.text[-1] in ".!?" for statement in before if statement.block.kind == last.block.kind]
    dangles = len(last.words) > 2 and last.text.split()[-1] in _NEVER_LAST
    goes_on = bool(before) and before[-1].block == last.block
    return dangles or (bool(peers) and all(peers) and len(last.words) >= (2 if goes_on else 4))


@rule()
def dangling_opening(reading: Reading) -> Iterator[Flaw]:
    """The answer opens with a word such as "however" or "they", which points back at nothing."""
    if reading.request.form not in ("none", "rewrite", "story"):
        for first in reading.sentences[:1]:
            if _CARRYING_ON.open(first.words) or _LOOKING_BACK.open(first.words):
                yield Flaw.at(first, "The opening carries on from nothing. Start with the answer.", 1.5)


@rule(limit=6)
def out_of_order(reading: Reading) -> Iterator[Flaw]:
    """Steps come in the wrong order, or the conclusion comes early."""
    reached, has_begun = 0, False
    for place, sentence in enumerate(reading.sentences):
        step = _ORDINALS.get(sentence.words[0]) if "," in sentence.text[:10] else None
        if step and step < reached and not (step == 1 and has_begun):
            yield Flaw.at(sentence, "This step is out of order. Put the steps in sequence.", 1.5)
        reached, has_begun = step or reached, has_begun or step == 1
        if _CONCLUDING.open(sentence.words) and place < len(reading.sentences) / 2:
            yield Flaw.at(sentence, "The conclusion comes early. Move it to the end.", 3)


@rule(limit=3)
def idle_signposts(reading: Reading) -> Iterator[Flaw]:
    """Three sentences in a row open with a word such as "furthermore"."""
    in_a_row = 0
    for sentence in reading.sentences:
        in_a_row = in_a_row + 1 if _CARRYING_ON.open(sentence.words) else 0
        if in_a_row >= 3:
            yield Flaw.at(sentence, "Linking words pile up here. Keep those that mark a real turn.", 0.7)


@rule(limit=5)
def digression(reading: Reading) -> Iterator[Flaw]:
    """A passage has next to nothing in common with the prompt or with the rest of the text."""
    for _, group in groupby(reading.judged("stray"), key=lambda statement: statement.block):
        strays = list(group)
        yield Flaw(
            "This strays from the subject. Tie it in, or cut it.", 0.8, strays[0].start, strays[-1].end
        )


LOGIC = Dimension(
    "logic",
    "It is in order, keeps to its subject, agrees with itself and comes to an end.",
    (
        wrong_arithmetic,
        contradiction,
        not_in_notes,
        broken_promise,
        cut_off,
        dangling_opening,
        out_of_order,
        idle_signposts,
        digression,
        essay_structure,
        no_headings,
        empty_heading,
        chopped_prose,
        heavy_emphasis,
        needless_wrapping,
        *SENTENCE_MISTAKES,
    ),
)
