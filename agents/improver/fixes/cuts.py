"""Cut sentences that repeat an earlier one or say nothing, where nothing is lost with them."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby

from agents.improver.fix import Fix, Workbench
from utils.text.blocks import Block
from utils.text.document import Document, Sentence
from utils.text.edits import Edit
from utils.text.numbers import COUNTING_WORDS
from utils.text.sentences import leans_on_the_one_before
from utils.text.spans import MASK
from utils.text.words import WORD

_SHORTEST_REPEAT, _SHORTEST_FILLER = 5, 6  # a shorter sentence may be there for emphasis
_LONGEST_LINE_OF_VERSE = 60
_SHARE_OF_A_HABIT = 0.04  # of the sentences
_NEGATIONS = frozenset("no not never none nor neither nothing nobody nowhere cannot without hardly".split())
_COUNTS = COUNTING_WORDS.union("twice first second third firstly secondly thirdly".split())
_ADDS_NOTHING_TO_A_REPEAT = frozenset(
    """a an the again also indeed really very so clearly basically overall as i we said mentioned
    in other words conclusion summary short to sum up repeat""".split()
)
_POINTING = frozenset("this these those it its them here such same".split())
_RULING = _NEGATIONS.union("must should shall may default otherwise required optional".split())

# "Knead the dough" and "We waited" can be done twice, and "We will win" can be a refrain.
_STEP_OR_VOW = re.compile(
    r"(?:I|We) (?:will|shall|\w+ed)\b"
    r"|(?!(?:All|As|At|By|For|From|If|In|On|When|With)\b)\w+ (?:the|an?|it|them|your|for|left|right|\d+)\b"
)


def cut_repeats(bench: Workbench) -> Iterator[Edit]:
    """Only within a paragraph and its passage: anywhere else, the same words may be about another thing."""
    document = bench.document
    repeats: set[int] = set()
    paragraph_before: list[Sentence] = []
    for _, group in groupby(document.sentences, key=lambda s: (s.block, document.passage_at(s.start))):
        sentences = list(group)
        if _is_pasted_again(document, paragraph_before, sentences):
            repeats.update(sentence.start for sentence in sentences)
        else:
            repeats.update(sentence.start for sentence in _repeats_among(sentences))
        paragraph_before = sentences
    return _cuts(document, repeats, "repeated-sentence", "An earlier sentence already says this.")


def _is_pasted_again(document: Document, before: list[Sentence], sentences: list[Sentence]) -> bool:
    return (
        [sentence.text for sentence in before] == [sentence.text for sentence in sentences]
        and document.passage_at(before[0].start) == document.passage_at(sentences[0].start)
        and sum(len(sentence.words) for sentence in sentences) >= _SHORTEST_REPEAT
    )


def _repeats_among(sentences: list[Sentence]) -> Iterator[Sentence]:
    said: set[tuple[str, ...]] = set()
    last: tuple[str, ...] = ()
    follows_a_repeat = False
    for sentence in sentences:
        substance = _substance(sentence)
        means_the_same = substance == last or not _depends_on_its_place(sentence, follows_a_repeat)
        follows_a_repeat = substance in said and means_the_same and len(sentence.words) >= _SHORTEST_REPEAT
        if follows_a_repeat:
            yield sentence
        said.add(last := substance)


def _depends_on_its_place(sentence: Sentence, follows_a_repeat: bool) -> bool:
    """As "Children must not take this syrup" does, which holds for whichever syrup was named last."""
    points_back = leans_on_the_one_before(sentence.words) or not _POINTING.isdisjoint(sentence.words)
    is_a_rule = not _RULING.isdisjoint(sentence.words) or any(map(str.isdigit, sentence.text))
    return bool(_STEP_OR_VOW.match(sentence.text)) or ((points_back or is_a_rule) and not follows_a_repeat)


def cut_empty_sentences(bench: Workbench) -> Iterator[Edit]:
    """Only where they are a habit. A lone one in a long text is more likely a point that is made briefly."""
    flagged = _flagged(bench, "empty-sentence")
    sentences = bench.document.sentences
    empty = {
        s.start
        for s in sentences
        if s.start in flagged and len(s.words) >= _SHORTEST_FILLER and not _holds_a_detail(s)
    }
    if _SHARE_OF_A_HABIT * len(sentences) <= len(empty) < len(sentences):
        yield from _cuts(bench.document, empty, "empty-sentence", "This sentence tells the reader nothing.")


def _flagged(bench: Workbench, rule: str) -> set[int]:
    """The starts of the sentences that lie within a finding of this rule."""
    sentences = bench.document.sentences
    flagged = set()
    for finding in bench.critique.findings:
        if finding.rule == rule:
            number = bisect_left(sentences, finding.start, key=lambda sentence: sentence.start)
            while number < len(sentences) and sentences[number].end <= finding.end:
                flagged.add(sentences[number].start)
                number += 1
    return flagged


def _substance(sentence: Sentence) -> tuple[str, ...]:
    """Its words and signs as written, less the articles and any opening such as "As I said,"."""
    opening, comma, rest = sentence.text.partition(", ")
    is_only_a_lead_in = comma and _ADDS_NOTHING_TO_A_REPEAT.issuperset(opening.lower().split())
    text = (rest if is_only_a_lead_in else sentence.text).rstrip(".!")
    return tuple(
        word for word in (text[:1].lower() + text[1:]).split() if word not in ("the", "really", "very")
    )


def _holds_a_detail(sentence: Sentence) -> bool:
    has_name = any(word[0].isupper() and word != "I" for word in WORD.findall(sentence.text)[1:])
    return has_name or any(
        not word.replace("'", "").isalpha() or word in _NEGATIONS | _COUNTS or word.endswith("n't")
        for word in sentence.words
    )


def _cuts(document: Document, unwanted: set[int], rule: str, reason: str) -> Iterator[Edit]:
    if not unwanted:
        return
    before = dict(zip(document.blocks[1:], document.blocks, strict=False))
    for block, group in groupby(document.sentences, key=lambda sentence: sentence.block):
        if block.kind != "paragraph" or _is_verse(document, block):
            continue
        sentences = list(group)
        for start, end in _runs_to_cut(document, sentences, unwanted):
            if (start, end) != (block.start, block.end):
                yield Edit(*_with_its_space(document.text, start, end, block), "", rule, reason)
            elif (
                block in before
                and document.passage_at(before[block].start) == document.passage_at(block.start)
                and not _is_announced(document, before[block])
            ):
                yield Edit(before[block].end, end, "", rule, reason)


def _runs_to_cut(
    document: Document, sentences: list[Sentence], unwanted: set[int]
) -> Iterator[tuple[int, int]]:
    """Neighbours go together, unless the sentence after them would lose what it points back to."""
    done = 0
    for goes, group in groupby(sentences, key=lambda s: s.start in unwanted and _stands_alone(document, s)):
        run = list(group)
        done += len(run)
        is_needed = done < len(sentences) and leans_on_the_one_before(sentences[done].words)
        repeats_its_neighbour = done > len(run) and _substance(sentences[done - len(run) - 1]) == _substance(
            run[-1]
        )
        if goes and (repeats_its_neighbour or not is_needed):
            yield run[0].start, run[-1].end


def _stands_alone(document: Document, sentence: Sentence) -> bool:
    text = document.editable[sentence.start : sentence.end]
    return text.endswith((".", "!")) and not any(mark in text for mark in f"{MASK}*_()[]{{}}")


def _is_verse(document: Document, block: Block) -> bool:
    lines = document.text[block.start : block.end].splitlines()
    return len(lines) > 1 and max(map(len, lines)) < _LONGEST_LINE_OF_VERSE


def _is_announced(document: Document, block: Block) -> bool:
    return document.text[block.end - 1] == ":" or _is_verse(document, block)


def _with_its_space(text: str, start: int, end: int, block: Block) -> tuple[int, int]:
    """The space before it goes too, or the one after it where that keeps a line end."""
    left, right = start, end
    while left > block.start and text[left - 1].isspace():
        left -= 1
    while right < block.end and text[right].isspace():
        right += 1
    opens_a_line = left == start or "\n" in text[left:start]
    return (start, right) if opens_a_line and right > end else (left, end)


FIXES = (
    Fix("repeated-sentence", "clarity", cut_repeats),
    Fix("empty-sentence", "clarity", cut_empty_sentences),
)
