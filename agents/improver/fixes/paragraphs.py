"""Split long paragraphs, put paragraphs in the order that they announce, and thin out idle links."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from agents.improver.fix import Fix, Workbench
from utils.text.blocks import Block
from utils.text.document import Document, Sentence
from utils.text.edits import Edit
from utils.text.numbers import COUNTING_WORDS
from utils.text.sentences import leans_on_the_one_before
from utils.text.spans import MASK
from utils.text.words import words

_TOO_MANY_WORDS = 200  # whatever the critic says
_FEWEST_WORDS, _MOST_WORDS = 35, 110
_CLOSING_MARKS = "\"'”’)*_[]0123456789, "
_TURNS = frozenset(
    "however another second secondly third thirdly finally next meanwhile lastly overall".split()
)
_CONCLUSIONS = ("In conclusion", "To conclude, ", "To sum up, ")
_CONSEQUENCES = ("Therefore", "Hence", "Consequently", "As a result", "In other words", "That is")
_ORDINALS = {"First": 1, "Second": 2, "Third": 3, "Fourth": 4, "Fifth": 5}
_MERE_ADDITIONS = ("Furthermore, ", "Moreover, ", "Additionally, ", "In addition, ", "Also, ")
_POINTS = ("First", "Another ", "Second", "Third", "Finally, ", *_MERE_ADDITIONS)
_AFTERWORDS = ("P.S", "PS", "Thank", "I look forward", "Please ", "References", "Sources", "Works ", "[")
_ANNOUNCING = COUNTING_WORDS | {"several", "few", "following", "these"}
_FEWEST_WORDS_OF_A_POINT = 15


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
    is_plain_gap = gap.isspace() and MASK not in gap and sentence.text[0].isupper()
    follows_a_statement = previous.text.rstrip(_CLOSING_MARKS).endswith((".", "!"))  # an answer stays
    follows_from_it = leans_on_the_one_before(sentence.words) or sentence.text.startswith(_CONSEQUENCES)
    return is_plain_gap and follows_a_statement and not follows_from_it


def _tie(previous: Sentence, sentence: Sentence) -> int:
    turns = sentence.words[0] in _TURNS or sentence.text.startswith(
        ("In addition", "On the other", "In conclusion")
    )
    return len(set(previous.terms) & set(sentence.terms)) - 3 * turns


def sort_numbered_points(bench: Workbench) -> Iterator[Edit]:
    """Neighbouring paragraphs that open with "Second," and "First,", each number once."""
    text, blocks = bench.document.text, bench.document.blocks
    places = [place for place, block in enumerate(blocks) if _ordinal(text, block)]
    points = blocks[places[0] : places[-1] + 1] if places else []
    in_order = sorted(points, key=lambda block: _ordinal(text, block))
    if in_order != points and [_ordinal(text, block) for block in in_order] == list(
        range(1, len(points) + 1)
    ):
        yield _rearranged(text, points, in_order, "The points now come in the order of their numbers.")


def _ordinal(text: str, block: Block) -> int:
    opening = text[block.start : block.start + 10].partition(",")[0].removesuffix("ly")
    return _ORDINALS.get(opening, 0) if block.kind == "paragraph" else 0


def move_conclusion_last(bench: Workbench) -> Iterator[Edit]:
    """Only past plain paragraphs that make points: never past a heading, a sign-off or a postscript."""
    text, blocks = bench.document.text, bench.document.blocks
    places = [place for place, block in enumerate(blocks) if text.startswith(_CONCLUSIONS, block.start)]
    if len(places) != 1 or places == [0] or blocks[places[0] - 1].kind == "heading":
        return
    run = list(takewhile(lambda block: _is_plain_prose(text, block), blocks[places[0] :]))
    if len(run) < 2 or _leads_into(*(text[block.start : block.end] for block in run[:2])):
        return
    is_early = any(
        each.rule == "out-of-order" and each.start == run[0].start for each in bench.critique.findings
    )
    while run and not _makes_a_point(text[run[-1].start : run[-1].end]):
        run.pop()
    if len(run) > 1 and (is_early or text.startswith(_POINTS, run[1].start)):
        yield _rearranged(text, run, [*run[1:], run[0]], "The conclusion belongs after the last point.")


def _is_plain_prose(text: str, block: Block) -> bool:
    paragraph = text[block.start : block.end]
    is_finished = paragraph.rstrip(_CLOSING_MARKS).endswith((".", "?", "!"))
    return block.kind == "paragraph" and is_finished and not paragraph.startswith(_AFTERWORDS)


def _leads_into(conclusion: str, following: str) -> bool:
    """As "In conclusion, I ask for two things." does before "First, ..."."""
    announces = following.startswith("First") and not _ANNOUNCING.isdisjoint(words(conclusion))
    return announces or following.startswith(_CONSEQUENCES) or leans_on_the_one_before(words(following))


def _makes_a_point(paragraph: str) -> bool:
    return paragraph.startswith(_POINTS) or len(words(paragraph)) >= _FEWEST_WORDS_OF_A_POINT


def _rearranged(text: str, old: Sequence[Block], new: Sequence[Block], reason: str) -> Edit:
    """One edit, so that a move is made whole or not at all."""
    gaps = [text[block.end : following.start] for block, following in pairwise(old)]
    moved = "".join(text[block.start : block.end] + gap for block, gap in zip(new, [*gaps, ""], strict=True))
    return Edit(old[0].start, old[-1].end, moved, "order", reason)


def thin_out_linking_words(bench: Workbench) -> Iterator[Edit]:
    """Of sentences in a row that each open with a word such as "Moreover", only the first keeps it."""
    document, last_linked = bench.document, None
    for sentence in document.sentences:
        has_one = document.editable.startswith(_MERE_ADDITIONS, sentence.start)
        link, _, rest = sentence.text.partition(", ")
        passage = document.passage_at(sentence.start)
        if has_one and last_linked == passage and rest[:1].isalpha():
            first = rest[0].upper() if rest.split()[0].islower() else rest[0]
            reason = f'"{link}" only repeats the link before it.'
            yield Edit(sentence.start, sentence.start + len(link) + 3, first, "idle-signposts", reason)
        last_linked = passage if has_one else None


SPLITS = (Fix("long-paragraph", "clarity", split_long_paragraphs),)
ORDER = (
    Fix("sort-points", "logic", sort_numbered_points, safe=True),
    Fix("conclusion-last", "logic", move_conclusion_last, safe=True),
    Fix("idle-signposts", "logic", thin_out_linking_words, safe=True),
)
