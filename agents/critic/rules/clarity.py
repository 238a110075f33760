"""Clarity: can the intended reader follow it, and does every word do some work?"""

from __future__ import annotations

from collections.abc import Iterator

from agents.critic.analysis.parts import ROOM_TO_ELABORATE, answers
from agents.critic.analysis.reading import Reading
from agents.critic.analysis.statements import Statement
from agents.critic.rule import A_PARAGRAPH, Dimension, Flaw, rule
from agents.critic.rules.essay import unusual_wording
from agents.critic.rules.style import WORD_MISTAKES, issue_rule
from utils.text.document import read_document
from utils.text.lexicon import is_word, lemma, lookup, zipf
from utils.text.spans import MASK
from utils.text.vocabulary import empty_terms, is_showy
from utils.text.word_cache import word_cache
from utils.text.words import stem

# For each audience: the share of hard words, and the mean length of a sentence, that cost nothing.
_EASY_ENOUGH = {"child": (0.01, 15), "beginner": (0.03, 22), "general": (0.09, 30), "expert": (0.15, 35)}
_LONGEST_SENTENCE, _LONGEST_PARAGRAPH = 35, 150
_A_TERM_OF_THE_SUBJECT = 0.45  # closeness
_FEWEST_WORDS = 25  # so that one hard word does not sink a short reply


@word_cache
def _is_hard(word: str) -> bool:
    """Long and uncommon. A name is never hard, and what is no word is the speller's business."""
    entry = lookup(word)
    return (
        len(word) >= 9
        and is_word(word)
        and not (entry and entry.name)
        and max(zipf(word), zipf(lemma(word))) < 4.1
    )


def _belongs_to_the_subject(word: str, reading: Reading) -> bool:
    """Such as "evaporates", in the water cycle. A beginner needs plainer words all the same."""
    is_known = reading.request.audience in ("general", "expert")
    return is_known and reading.closeness_to([stem(word)]) >= _A_TERM_OF_THE_SUBJECT


@rule(limit=8)
def hard_to_read(reading: Reading) -> Iterator[Flaw]:
    """Too many long, uncommon words or long sentences for the audience. The prompt's words are free."""
    sentences = [statement for statement in reading.counted if statement.is_prose]
    length = sum(len(sentence.words) for sentence in sentences)
    most_hard, longest = _EASY_ENOUGH[reading.request.audience]
    hard = {word for word in reading.vocabulary if _is_hard(word) and stem(word) not in reading.request.terms}
    hard = {word for word in hard if is_showy(word) or not _belongs_to_the_subject(word, reading)}
    load = sum(2 if is_showy(word) else 1 for word in hard) / max(length, _FEWEST_WORDS)
    if len(hard) > 1:
        hardest = ", ".join(f'"{word}"' for word in sorted(sorted(hard), key=zipf)[:3])
        yield Flaw(f"It has many hard words, such as {hardest}. Use plainer ones.", 20 * (load - most_hard))
    average = length / max(len(sentences), 1)
    yield Flaw(f"Its sentences average {average:.0f} words. Split some.", min(1, 0.1 * (average - longest)))


@rule(limit=1.5, per_words=A_PARAGRAPH)
def long_sentence(reading: Reading) -> Iterator[Flaw]:
    """A sentence has more than 35 words."""
    for sentence in reading.sentences:
        if (count := len(sentence.words)) > _LONGEST_SENTENCE:
            points = count / 150
            yield Flaw.at(sentence, f"This sentence has {count} words. Split it.", points)


@rule(limit=1, per_words=2 * A_PARAGRAPH)
def long_paragraph(reading: Reading) -> Iterator[Flaw]:
    """A paragraph has more than 150 words."""
    for block in reading.document.blocks:
        text = reading.text[block.start : block.end]
        count = len(text.split())
        is_long = count > _LONGEST_PARAGRAPH and reading.request.form != "verse"
        if is_long and block.kind == "paragraph" and reading.document.can_split(block):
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
        yield Flaw("A beginner has nothing familiar to hold on to. Add a plain comparison.", 1.5)


def _can_be_cut(sentence: Statement, reading: Reading) -> bool:
    """Plain prose in a paragraph, with no quotation, code or link that would go with it."""
    editable = read_document(reading.text).editable[sentence.start : sentence.end]
    is_plain = editable.replace(MASK, "").replace("**", "").strip() == sentence.text
    return is_plain and sentence.block.kind == "paragraph" and len(sentence.words) >= 4


def _repeats(reading: Reading) -> Iterator[tuple[Statement, bool]]:
    """Each, and whether it can simply be deleted. Under another heading, the same words say something new."""
    repeats, text, passage_at = reading.judged("repeat"), reading.text, reading.document.passage_at
    firsts = {" ".join(s.text.split()): s for s in reversed(reading.sentences)} if repeats else {}
    for repeat in repeats:
        first = firsts[" ".join(repeat.text.split())]
        if first == repeat or repeat.block.kind != "paragraph":
            yield repeat, False
        elif passage_at(first.start) == passage_at(repeat.start):
            is_beside_it = first.block == repeat.block or _paragraph(first, text) == _paragraph(repeat, text)
            yield repeat, is_beside_it and repeat.text[-1] in ".!?" and _can_be_cut(repeat, reading)


def _paragraph(sentence: Statement, text: str) -> str:
    return text[sentence.block.start : sentence.block.end]


def _is_pure_filler(sentence: Statement, reading: Reading) -> bool:
    return empty_terms().issuperset(sentence.terms) and _can_be_cut(sentence, reading)


@rule(limit=5)
def repeated_sentence(reading: Reading) -> Iterator[Flaw]:
    """A sentence is said again word for word, so it can simply be deleted."""
    for repeat, is_exact in _repeats(reading):
        if is_exact:
            yield Flaw.at(repeat, "This sentence was said before. Cut it.", 1)


@rule(limit=2, per_words=2 * A_PARAGRAPH)
def repeated_idea(reading: Reading) -> Iterator[Flaw]:
    """A sentence or a list item is mostly made of earlier wording."""
    for repeat, is_exact in _repeats(reading):
        if not is_exact:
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
        unusual_wording,
        issue_rule("wordy", "A long phrase stands where a short one would do.", points=0.25, limit=2),
        issue_rule("filler-word", "A word adds nothing to its sentence.", points=0.15, limit=1.5),
        issue_rule("cliche", "A phrase is worn out.", points=0.3, limit=1.5),
        issue_rule("passive-voice", "Most sentences are passive.", points=0.1, limit=1),
        *WORD_MISTAKES,
    ),
)
