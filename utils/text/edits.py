"""An edit replaces one span of a text, and names the rule that asked for it."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str
    rule: str
    reason: str = ""
    parts: tuple["Edit", ...] = ()  # earlier edits that this one took in, as a move takes in the mends


def without_overlaps(edits: Iterable[Edit]) -> list[Edit]:
    """In the order of the text. Of two edits that overlap, the one that starts first stays."""
    kept: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.start != edit.end, -edit.end)):
        if not kept or edit.start >= kept[-1].end:
            kept.append(edit)
    return kept


def merged(made: Sequence[Edit], more: Iterable[Edit]) -> list[Edit]:
    """`made`, which is in order, with those of `more` that overlap none of it."""
    ends = [edit.end for edit in made]

    def is_clear(edit: Edit) -> bool:
        following = bisect_right(ends, edit.start)
        return following == len(made) or made[following].start >= edit.end

    return without_overlaps([*made, *filter(is_clear, more)])


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    pieces, done = [], 0
    for edit in without_overlaps(edits):
        pieces += [text[done : edit.start], edit.replacement]
        done = edit.end
    return "".join([*pieces, text[done:]])


def compose(text: str, first: Sequence[Edit], second: Sequence[Edit]) -> list[Edit]:
    """Edits to `text` that do what `first` does and then what `second` does to that result."""
    middle = apply_edits(text, first)
    placed, growth = [], 0
    for edit in without_overlaps(first):
        start = edit.start + growth
        placed.append(_Placed(start, start + len(edit.replacement), edit, is_first=True))
        growth += _growth(edit)
    placed += [_Placed(edit.start, edit.end, edit, is_first=False) for edit in without_overlaps(second)]

    composed, growth = [], 0
    for group in _touching(placed):
        start, end = group[0].start, max(member.end for member in group)
        later = [m.edit._replace(start=m.start - start, end=m.end - start) for m in group if not m.is_first]
        original_start = start - growth
        growth += sum(_growth(member.edit) for member in group if member.is_first)
        reason = " ".join(dict.fromkeys(member.edit.reason for member in group)).strip()
        replacement = apply_edits(middle[start:end], later)
        taken_in = [member.edit for member in group if member.is_first and (later or member.edit.parts)]
        parts = tuple(part for edit in taken_in for part in edit.parts or (edit,))
        composed.append(Edit(original_start, end - growth, replacement, group[0].edit.rule, reason, parts))
    return composed


class _Placed(NamedTuple):
    """An edit with its place in the text between the two rounds of edits."""

    start: int
    end: int
    edit: Edit
    is_first: bool


def _growth(edit: Edit) -> int:
    return len(edit.replacement) - (edit.end - edit.start)


def _touching(placed: list[_Placed]) -> list[list[_Placed]]:
    groups: list[list[_Placed]] = []
    reach = -1
    for member in sorted(placed, key=lambda member: (member.start, member.end)):
        if member.start >= reach:
            groups.append([])
        groups[-1].append(member)
        reach = max(reach, member.end)
    return groups
