"""Put paragraphs in the order that their own words announce, and thin out idle linking words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from agents.improver.fix import Fix, Workbench
from utils.text.blocks import Block
from utils.text.edits import Edit

_CONCLUSIONS = ("In conclusion, ", "To conclude, ", "To sum up, ")
_ORDINALS = {"First": 1, "Second": 2, "Third": 3, "Fourth": 4, "Fifth": 5}
_MERE_ADDITIONS = ("Furthermore, ", "Moreover, ", "Additionally, ", "In addition, ", "Also, ")
_FURTHER_POINTS = ("Another ", "Second", "Third", "Finally, ", *_MERE_ADDITIONS)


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
    """Only past plain paragraphs that make further points: never past a sign-off or a postscript."""
    text, blocks = bench.document.text, bench.document.blocks
    places = [place for place, block in enumerate(blocks) if text.startswith(_CONCLUSIONS, block.start)]
    if len(places) != 1 or not 0 < places[0] < len(blocks) - 1:
        return
    conclusion, *later = tail = blocks[places[0] :]
    are_points = text.startswith(_FURTHER_POINTS, later[0].start) and all(
        text[block.end - 1] == "." and not text.startswith(("P.S", "PS"), block.start) for block in later
    )
    if are_points and all(block.kind == "paragraph" for block in tail):
        yield _rearranged(text, tail, [*later, conclusion], "The conclusion belongs after the last point.")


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


FIXES = (
    Fix("sort-points", "logic", sort_numbered_points, safe=True),
    Fix("conclusion-last", "logic", move_conclusion_last, safe=True),
    Fix("idle-signposts", "logic", thin_out_linking_words, safe=True),
)
