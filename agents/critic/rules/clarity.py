"""Clarity: can the intended reader follow it, and does every word do some work?"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from agents.critic.analysis.forms import ROOM_TO_ELABORATE
from agents.critic.analysis.parts import answers
from agents.critic.analysis.reading import Reading
from agents.critic.analysis.statements import Statement
from agents.critic.rule import Dimension, Flaw, rule
from agents.critic.rules.style import WORD_MISTAKES, issue_rule
from utils.text.document import read_document
from utils.text.spans import MASK
from utils.text.vocabulary import empty_terms, is_a_detail
from utils.text.words import FUNCTION_WORDS, stem

_STRICTNESS = {"child": 1.4, "beginner": 1.0, "general": 0.6, "expert": 0.3}
_THREE_SYLLABLES = re.compile(r"^[^aeiouy]*(?:[aeiouy]+[^aeiouy]+){2}[aeiouy]")
_LONGEST_SENTENCE, _LONGEST_PARAGRAPH = 35, 150


def _hardness(word: str) -> float:
    """1 for three syllables or more, not counting an ending such as -ed. Less for a longish, rarer word."""
    if len(word) <= 5 or word in FUNCTION_WORDS:
        return 0
    root = stem(word)
    if _THREE_SYLLABLES.search(root):
        return 1
    return 0.3 if len(root) > 5 and is_a_detail(root) else 0


@rule(limit=8)
def hard_to_read(reading: Reading) -> Iterator[Flaw]:
    """Long words and long sentences, weighed for the audience. The prompt's own words are free."""
    sentences = [statement for statement in reading.counted if statement.is_prose]
    uses = Counter(chain.from_iterable(sentence.words for sentence in sentences))
    if not uses:
        return
    hard = {
        word: load for word in uses if (load := _hardness(word)) and stem(word) not in reading.request.terms
    }
    average = uses.total() / len(sentences)
    sample = 40 if reading.prompt else 25  # so that one long word does not sink a short reply
    from_words = 11 * sum(load * uses[word] for word, load in hard.items()) / max(uses.total(), sample)
    from_length = 0.05 * min(average, 50)
    points = (from_words + from_length - 1) * (
        _STRICTNESS[reading.request.audience] if reading.prompt else 1.2
    )
    label = "This is hard to read" if points > 1.5 else "It reads well enough"
    if from_words >= from_length - 0.3:
        hardest = ", ".join(sorted(hard, key=len, reverse=True)[:3])
        yield Flaw(f"{label}. Plainer words would help, if any fit for: {hardest}.", points)
    else:
        yield Flaw(f"{label}. Shorter sentences would help: these average {average:.0f} words.", points)


@rule(limit=1.5)
def long_sentence(reading: Reading) -> Iterator[Flaw]:
    """A sentence has more than 35 words."""
    for sentence in reading.sentences:
        if (count := len(sentence.words)) > _LONGEST_SENTENCE:
            points = count / 150
            yield Flaw.at(sentence, f"This sentence has {count} words. Split it.", points)


@rule(limit=1)
def long_paragraph(reading: Reading) -> Iterator[Flaw]:
    """A paragraph has more than 150 words."""
    for block in reading.document.blocks:
        text = reading.text[block.start : block.end]
        count = len(text.split())
        if block.kind == "paragraph" and count > _LONGEST_PARAGRAPH and reading.request.form != "verse":
            yield Flaw.at(block, f"This paragraph has {count} words. Split it.", count / 600)


@rule()
def no_analogy(reading: Reading) -> Iterator[Flaw]:
    """An explanation for a beginner or a child compares its subject to nothing familiar."""
    is_for_a_novice = reading.request.audience in ("child", "beginner")
    if (
        is_for_a_novice
        and reading.request.form == "explanation"
        and reading.room >= ROOM_TO_ELABORATE
        and not answers("analogy", reading)
    ):
        yield Flaw("A beginner has nothing familiar to hold on to. Add a plain comparison.", 0.8)


def _can_be_cut(sentence: Statement, reading: Reading) -> bool:
    """Plain prose in a paragraph, with no quotation, code or link that would go with it."""
    editable = read_document(reading.text).editable[sentence.start : sentence.end]
    is_plain = editable.replace(MASK, "").replace("**", "").strip() == sentence.text
    return is_plain and sentence.block.kind == "paragraph" and len(sentence.words) >= 4


@lru_cache(maxsize=1)
def _exact_repeats(reading: Reading) -> set[int]:
    repeats = reading.judged("repeat")
    if not repeats:
        return set()
    first: dict[str, int] = {}
    for sentence in reading.sentences:
        first.setdefault(" ".join(sentence.text.split()), sentence.start)
    return {
        repeat.start
        for repeat in repeats
        if first[" ".join(repeat.text.split())] < repeat.start
        and repeat.text[-1] in ".!?"
        and _can_be_cut(repeat, reading)
    }


def _is_pure_filler(sentence: Statement, reading: Reading) -> bool:
    return empty_terms().issuperset(sentence.terms) and _can_be_cut(sentence, reading)


@rule(limit=5)
def repeated_sentence(reading: Reading) -> Iterator[Flaw]:
    """A sentence is said again word for word, so it can simply be deleted."""
    exact = _exact_repeats(reading) if reading.judged("repeat") else set()
    for repeat in reading.judged("repeat"):
        if repeat.start in exact:
            yield Flaw.at(repeat, "This sentence was said before. Cut it.", 1)


@rule(limit=2)
def repeated_idea(reading: Reading) -> Iterator[Flaw]:
    """A sentence or a list item is mostly made of earlier wording."""
    exact = _exact_repeats(reading) if reading.judged("repeat") else set()
    for repeat in reading.judged("repeat"):
        if repeat.start not in exact:
            yield Flaw.at(repeat, "This says much the same as before. Merge the two.", 0.4)


@rule(limit=4)
def empty_sentence(reading: Reading) -> Iterator[Flaw]:
    """A sentence is pure filler, which could stand in any text, so it can simply be deleted."""
    for sentence in reading.judged("empty"):
        if _is_pure_filler(sentence, reading):
            yield Flaw.at(sentence, "This sentence says nothing. Cut it.", 0.8)


@rule(limit=2)
def vague_sentence(reading: Reading) -> Iterator[Flaw]:
    """A sentence is made of general words alone."""
    for sentence in reading.judged("empty"):
        if not _is_pure_filler(sentence, reading):
            yield Flaw.at(sentence, "This could be said of anything. Say what you mean.", 0.5)


@rule(limit=4)
def garbled_sentence(reading: Reading) -> Iterator[Flaw]:
    """Words stand in an order that English does not have, or with no grammar between them."""
    for sentence in reading.judged("garbled"):
        yield Flaw.at(sentence, "This does not read as a sentence. Rewrite it.", 1)


CLARITY = Dimension(
    "clarity",
    "The intended reader can follow it, and nothing is vague or said twice.",
    (
        hard_to_read,
        long_sentence,
        long_paragraph,
        no_analogy,
        repeated_sentence,
        repeated_idea,
        empty_sentence,
        vague_sentence,
        garbled_sentence,
        issue_rule("wordy", "A long phrase stands where a short one would do.", points=0.25, limit=2),
        issue_rule("filler-word", "A word adds nothing to its sentence.", points=0.15, limit=1.5),
        issue_rule("cliche", "A phrase is worn out.", points=0.3, limit=1.5),
        issue_rule("passive-voice", "Most sentences are passive.", points=0.1, limit=1),
        *WORD_MISTAKES,
    ),
)
