"""Split a long paragraph where a new point starts."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from agents.improver.fix import Fix, Workbench
from utils.text.document import Document, Sentence
from utils.text.edits import Edit
from utils.text.sentences import leans_on_the_one_before
from utils.text.spans import MASK

_TOO_MANY_WORDS = 200  # whatever the critic says
_FEWEST_WORDS, _MOST_WORDS = 35, 110
_CLOSING_MARKS = "\"'”’)*_[]0123456789, "
_TURNS = frozenset(
    "however another second secondly third thirdly finally next meanwhile lastly overall".split()
)


def split_long_paragraphs(bench: Workbench) -> Iterator[Edit]:
    document = bench.document
    flagged = {finding.start for finding in bench.critique.findings if finding.rule == "long-paragraph"}
    for block, group in groupby(document.sentences, key=lambda sentence: sentence.block):
        sentences = list(group)
        is_long = block.start in flagged or sum(len(s.words) for s in sentences) > _TOO_MANY_WORDS
        if is_long and document.can_split(block):
            for number in _breaks(document, sentences):
                yield Edit(
                    sentences[number - 1].end,
                    sentences[number].start,
                    document.newline * 2,
                    "long-paragraph",
                    "The paragraph was long, and a new point starts here.",
                )


def _breaks(document: Document, sentences: list[Sentence]) -> Iterator[int]:
    """The sentences that should open a paragraph: in each stretch, the one least tied to the one before."""
    words_left = sum(len(sentence.words) for sentence in sentences)
    words_before, open_marks = [0], [False]
    depth = stars = 0
    for sentence in sentences:
        text = document.editable[sentence.start : sentence.end]
        depth += sum(map(sentence.text.count, "([{")) - sum(map(sentence.text.count, ")]}"))
        stars += text.replace("**", "*").count("*")
        words_before.append(words_before[-1] + len(sentence.words))
        open_marks.append(depth > 0 or stars % 2 == 1)

    opened_at, choices = 0, []
    for number in range(1, len(sentences)):
        length, rest = words_before[number] - opened_at, words_left - words_before[number]
        if (
            min(length, rest) >= _FEWEST_WORDS
            and not open_marks[number]
            and _may_open(document, sentences, number)
        ):
            choices.append(number)
        is_due = words_before[number + 1] - opened_at > _MOST_WORDS or (
            number == len(sentences) - 1 and not opened_at
        )
        if choices and is_due:
            best = min(choices, key=lambda choice: (_tie(sentences[choice - 1], sentences[choice]), -choice))
            yield best
            opened_at, choices = words_before[best], []


def _may_open(document: Document, sentences: list[Sentence], number: int) -> bool:
    previous, sentence = sentences[number - 1], sentences[number]
    gap = document.editable[previous.end : sentence.start]
    is_plain_gap = (
        gap.isspace() and MASK not in gap and previous.text.rstrip(_CLOSING_MARKS).endswith((".", "!", "?"))
    )
    return is_plain_gap and sentence.text[0].isupper() and not leans_on_the_one_before(sentence.words)


def _tie(previous: Sentence, sentence: Sentence) -> int:
    turns = sentence.words[0] in _TURNS or sentence.text.startswith(
        ("In addition", "On the other", "In conclusion")
    )
    return len(set(previous.terms) & set(sentence.terms)) - 3 * turns


FIXES = (Fix("long-paragraph", "clarity", split_long_paragraphs),)
