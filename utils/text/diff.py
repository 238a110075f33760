"""Compare two versions of a text that came with no list of edits."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from utils.text.edits import Edit
from utils.text.words import words

_PARAGRAPH = re.compile(r"[^\n]+\n*|\n+")
_WORD = re.compile(r"\S+\s*|\s+")
_MOST_PIECES = 3000  # difflib is not linear, so anything longer is shown as replaced whole


def similarity(one: str, other: str) -> float:
    """The share of three-word runs that two texts have in common, from 0 to 1."""
    first, second = shingles(one), shingles(other)
    return len(first & second) / len(first | second)


def shingles(text: str) -> set[tuple[str, str, str]]:
    padded = ["", "", *words(text), ""]
    return set(zip(padded, padded[1:], padded[2:], strict=False))


def edits_between(before: str, after: str, rule: str = "", reason: str = "") -> list[Edit]:
    """Edits that turn one text into the other: first by paragraph, then by word."""
    return [
        Edit(offset + start, offset + end, replacement, rule, reason)
        for offset, stop, new in _differences(_PARAGRAPH.findall(before), _PARAGRAPH.findall(after))
        for start, end, replacement in _differences(_WORD.findall(before[offset:stop]), _WORD.findall(new))
    ]


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[int, int, str]]:
    offsets = [0, *accumulate(map(len, old))]
    if max(len(old), len(new)) > _MOST_PIECES:
        if old != new:
            yield 0, offsets[-1], "".join(new)
        return
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        if tag != "equal":
            yield offsets[old_start], offsets[old_end], "".join(new[new_start:new_end])


def patience_diff(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The places of the words that stay. difflib alone would keep a moved paragraph, and move all else."""
    pairs = []
    for (start, new_start), (end, new_end) in pairwise([(0, 0), *_anchors(old, new), (len(old), len(new))]):
        runs = SequenceMatcher(None, old[start:end], new[new_start:new_end]).get_matching_blocks()
        pairs += [(start + a + n, new_start + b + n) for a, b, size in runs for n in range(size)]
    return pairs


def _anchors(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """Of the word pairs that each text has once, the most that come in the same order in both."""
    uses, new_uses = Counter(pairwise(old)), Counter(pairwise(new))
    new_places = {pair: place for place, pair in enumerate(pairwise(new))}
    ends: list[tuple[int, int]] = []  # of the best chain of each length
    earlier = {}
    for place, pair in enumerate(pairwise(old)):
        if uses[pair] == new_uses[pair] == 1:
            anchor = (place, new_places[pair])
            length = bisect_left(ends, anchor[1], key=lambda end: end[1])
            earlier[anchor] = ends[length - 1] if length else None
            ends[length : length + 1] = [anchor]
    chain = ends[-1:]
    while chain and (before := earlier[chain[-1]]):
        chain.append(before)
    return chain[::-1]
