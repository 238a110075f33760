"""Read a review: its verdict from a line of its own, and the reasons for a rejection."""

from __future__ import annotations

import re
from itertools import pairwise

from utils.text.blocks import Block, split_blocks
from utils.text.words import words

MOST_REASONS = 20
LONGEST_REASON = 400

_VERDICTS = {
    **dict.fromkeys(("approve", "approved"), "approve"),
    **dict.fromkeys(("reject", "rejected", "request changes", "changes requested"), "reject"),
}
_LABEL = re.compile(r"(?:final )?verdict(?: ?[:：] ?|$)")
_WRAP = re.compile(r"\r?\n(?=[ \t]{0,20}(?!verdict)[a-z])")
_CHECKBOX = re.compile(r"^\[[ xX]\] ")
_EMPHASIS = str.maketrans("*_`#", "    ")
_OWN_WORDS = ("paragraph", "heading", "item")  # a quotation or a code block may hold someone else's verdict
_ASKS_FOR_CHANGES = frozenset("required blocking blockers problems issues concerns reasons".split())
_ASKS_FOR_NONE = frozenset("good strengths well passed resolved addressed optional nits non no".split())


def read_verdict(review: str) -> str | None:
    """ "approve" or "reject". None unless there is a verdict line and all such lines agree."""
    lines = [_plain(line) for block in _own_blocks(review) for line in _lines(review, block)]
    stated: set[str | None] = set()
    for line, following in pairwise([*lines, ""]):
        if label := _LABEL.match(line):
            if rest := line[label.end() :]:
                stated.add(_VERDICTS.get(rest))
            elif following in _VERDICTS:
                stated.add(_VERDICTS[following])
    return stated.pop() if len(stated) == 1 else None


def read_reasons(review: str) -> tuple[str, ...]:
    """The bullets under "Required changes", or else any that are not praise, or else the paragraphs."""
    required: list[str] = []
    other: dict[str, list[str]] = {"item": [], "paragraph": []}
    heading: set[str] = set()
    for block, text in _points(review):
        if block.kind == "heading" or (block.kind == "paragraph" and text.endswith(":")):
            heading = set(words(text))
        elif text and heading.isdisjoint(_ASKS_FOR_NONE):
            is_required = block.kind == "item" and not heading.isdisjoint(_ASKS_FOR_CHANGES)
            (required if is_required else other[block.kind]).append(text[:LONGEST_REASON])
    return tuple(dict.fromkeys(required or other["item"] or other["paragraph"]))[:MOST_REASONS]


def _points(review: str) -> list[tuple[Block, str]]:
    """Each block with its text. A nested bullet is a part of its parent's."""
    points: list[tuple[Block, str]] = []
    for block in _own_blocks(review):
        lines = [line for line in _lines(review, block) if not _is_about_the_verdict(line)]
        text = _CHECKBOX.sub("", " ".join(" ".join(lines).split()))
        parent, before = points[-1] if points else (block, "")
        is_deeper = _indent(review, block) > _indent(review, parent) + 1
        if before and is_deeper and block.kind == parent.kind == "item":
            points[-1] = parent, f"{before}{' ' if before[-1] in '.:!?' else '; '}{text}"
        else:
            points.append((block, text))
    return points


def _indent(review: str, block: Block) -> int:
    line = review[review.rfind("\n", 0, block.body) + 1 : block.body].expandtabs(4)
    return len(line) - len(line.lstrip())


def _own_blocks(review: str) -> list[Block]:
    return [block for block in split_blocks(review) if block.kind in _OWN_WORDS]


def _lines(review: str, block: Block) -> list[str]:
    """A sentence that was wrapped is one line."""
    return _WRAP.sub(" ", review[block.body : block.end]).splitlines()


def _plain(line: str) -> str:
    return " ".join(line.translate(_EMPHASIS).lower().split()).rstrip(". ")


def _is_about_the_verdict(line: str) -> bool:
    return bool(_LABEL.match(_plain(line))) or _plain(line) in _VERDICTS
