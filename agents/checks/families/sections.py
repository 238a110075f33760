"""Labelled sections: "four sections, each marked SECTION X"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from agents.checks.amounts import (
    at_least,
    minimums,
)
from agents.checks.check import Check
from agents.checks.instructions import Demand, Instructions
from utils.text.document import Document
from utils.text.edits import Edit
from utils.text.spans import MASK

_UNIT = re.compile(
    r"[- ](?:(?:distinct|separate|main|different) )?(?:sections?|parts?|paragraphs?|days?|chapters?)\b"
)
_LABEL = re.compile(
    r"\b(?:with|as|by|label\w*|marked|titled|headed|named):? [\"'“]?([A-Z][A-Za-z]{2,15}) (?:X|N|1)\b"
)
_PAIR = re.compile(r"(?:with |as |\()[\"'“]?([A-Z][A-Za-z]{2,15}) 1[\"'”]? and [\"'“]?\1 2\b")
_LABELLING = ("mark", "label", "start", "begin", "section", "note", "head", "title")


def read_sections(prompt: Instructions) -> Iterator[Demand]:
    if (pair := _PAIR.search(prompt.text)) and _is_ordered(prompt, pair):
        yield Demand(_sections(pair[1], 2), *pair.span())
    elif (label := _LABEL.search(prompt.text)) and _is_ordered(prompt, label):
        for demand in minimums(prompt, _UNIT, partial(_sections, label[1])):
            if "highlight" not in prompt.clause_before(demand.start):
                yield from (demand, demand._replace(start=label.start(), end=label.end()))
                return


def _is_ordered(prompt: Instructions, label: re.Match[str]) -> bool:
    before = prompt.before(label.start() + 1)
    return before[-1:] not in (" ", MASK) and any(word in before for word in _LABELLING)


def _sections(label: str, least: int) -> Check:
    numbered = re.compile(rf"\b{label} ?(?:\d+|[IVX]+\b)", re.IGNORECASE)

    def label_paragraphs(document: Document) -> list[Edit]:
        headings = [
            block for block in document.blocks if block.kind == "heading" and block.body > block.start
        ]
        paragraphs = [block for block in document.blocks if block.kind == "paragraph"]
        if numbered.search(document.text) or (len(headings) < least != len(paragraphs)):
            return []
        blocks, joint = (headings, ": ") if len(headings) >= least else (paragraphs, document.newline)
        reason = "Labelled the sections as asked."
        return [
            Edit(b.body, b.body, f"{label} {n}{joint}", "sections", reason) for n, b in enumerate(blocks, 1)
        ]

    noun = f'section| marked "{label} 1" and so on'
    check = at_least("sections", least, noun, lambda document: len(numbered.findall(document.text)))
    return check._replace(repair=label_paragraphs, needs=(label,) * min(least, 100))
