"""Paragraphs: "exactly three paragraphs", "separate them with ***", "start paragraph 2 with Next"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from agents.checks.amounts import (
    NUMBER,
    amounts,
    limits,
    number,
    plural,
)
from agents.checks.answer import bare
from agents.checks.check import Check
from agents.checks.instructions import QUOTED, Demand, Instructions
from utils.text.citations import without_citations
from utils.text.document import Document
from utils.text.edits import Edit
from utils.text.numbers import ORDINALS
from utils.text.words import words

_UNIT = re.compile(
    r"[- ](?:(?:short|brief|long|separate|distinct|full|concise) )?(?:paragraph|"
    r"stanza)s?\b(?! (?:each|for|that|from))"
)
_PARTS = re.compile(r"[- ](?:sections|parts|steps)\b")
_ASKS_DIVIDER = re.compile(r"(?<!\*)(?:\*\*\*|\* \* \*)(?![*\w])|\b(?:3|three) asterisk|markdown divider")
_DIVIDER = re.compile(r"(?<!\*)(?:\*\*\*|\* \* \*)(?!\*)")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
_FIRST_WORD = re.compile(
    rf"(?:(?P<ordinal>{'|'.join(ORDINALS)}|last|\d(?:st|nd|rd|th)) paragraph|"
    rf"paragraph #?(?P<place>{NUMBER}))"
    rf"(?: \w+){{0,4}}? with (?:the )?(?:word:? (?P<word>{QUOTED}|\w+)|(?P<quoted>{QUOTED}))"
)


class _Gap(NamedTuple):
    start: int
    end: int
    joined_length: int  # of the paragraphs on both sides


def read_paragraphs(prompt: Instructions) -> Iterator[Demand]:
    divided = bool(_ASKS_DIVIDER.search(prompt.text))
    found = list(amounts(prompt, _UNIT)) or (list(amounts(prompt, _PARTS)) if divided else [])
    if len({(amount.least, amount.most) for amount in found}) == 1 and found[0].relation != "about":
        count = _count_divided if divided else lambda document: len(_paragraphs(document))
        noun = "paragraph| with *** between them" if divided else "paragraph"
        for check in limits(found[0], "paragraphs", noun, count):
            goal = found[0].least if check.name.startswith("min") else found[0].most
            repair = partial(_regroup, goal=goal or 1, divided=divided, rule=check.name)
            yield from (Demand(check._replace(repair=repair), a.start, a.end) for a in found)
    for match in prompt.wanted(_FIRST_WORD):
        word = prompt.as_written(*match.span("word" if match["word"] else "quoted"))
        if words(word) and any(verb in prompt.before(match.end()) for verb in ("start", "begin", "open")):
            yield Demand(_first_word(_place(match), word), *match.span())


def _place(match: re.Match[str]) -> int:
    """From 1, and 0 for the last."""
    ordinal = match["ordinal"]
    if ordinal in ORDINALS:
        return ORDINALS.index(ordinal) + 1
    return 0 if ordinal == "last" else number(match["place"] or ordinal[0])


def _paragraphs(document: Document) -> list[tuple[int, int]]:
    """Runs of lines between blank lines. A heading or a rule on its own is not one."""
    found: list[tuple[int, int]] = []
    for block in document.blocks:
        if block.kind in ("heading", "markup"):
            continue
        if found and not _BLANK_LINE.search(document.text, found[-1][1], block.start):
            found[-1] = (found[-1][0], block.end)
        else:
            found.append((block.start, block.end))
    return found


def _count_divided(document: Document) -> int:
    return sum(bool(part.strip()) for part in _DIVIDER.split(bare(document)))


def _first_word(place: int, word: str) -> Check:
    demand = f'Start {f"paragraph {place}" if place else "the last paragraph"} with "{word}".'

    def fault(document: Document) -> str | None:
        found = [words(document.text[start:end]) for start, end in _paragraphs(document)]
        starts = found and place <= len(found) and found[place - 1][: len(words(word))] == words(word)
        return None if starts else demand

    return Check("paragraph-start", demand, fault, needs=(word,))


def _regroup(document: Document, goal: int, divided: bool, rule: str) -> list[Edit]:
    """Move the breaks between paragraphs, and change no word."""
    text, blank = document.text, document.newline * 2
    gaps = [_Gap(a[1], b[0], b[1] - a[0]) for a, b in pairwise(_paragraphs(document))]
    marked = {gap for gap in gaps if _DIVIDER.search(text, gap.start, gap.end)}
    if divided and marked:
        gaps = sorted(marked)
    extra = len(gaps) + 1 - goal
    joinable = [gap for gap in gaps if not text[gap.start : gap.end].strip("* \t\r\n")]
    joinable = joinable if divided else _within_prose(document, joinable)
    joined = set(sorted(joinable, key=lambda gap: gap.joined_length)[: max(0, extra)])
    changes = [(gap.start, gap.end, blank if divided else " ") for gap in joined]
    changes += [(*gap, f"{blank}***{blank}" if divided else blank) for gap in _new_breaks(document, -extra)]
    if divided:
        changes += [(gap.start, gap.start, f"{blank}***") for gap in set(gaps) - joined - marked]
    reason = f"Arranged the text in {plural(goal, 'paragraph')}."
    return [
        Edit(start, end, new, rule, reason) for start, end, new in sorted(changes) if text[start:end] != new
    ]


def _within_prose(document: Document, gaps: list[_Gap]) -> list[_Gap]:
    """A greeting, a list, a piece of code and a postscript stay apart."""
    prose = [block for block in document.blocks if block.kind == "paragraph"]
    starts = {block.start for block in prose if not document.text.startswith("P.", block.start)}
    ends = {
        block.end
        for block in prose
        if without_citations(document.text[block.start : block.end]).endswith((".", "!", "?"))
    }
    return [gap for gap in gaps if gap.start in ends and gap.end in starts]


def _new_breaks(document: Document, count: int) -> list[tuple[int, int]]:
    """Evenly spread places between two sentences of a paragraph, outside quotations."""
    places = [
        (a.end, b.start)
        for a, b in pairwise(document.sentences)
        if a.block == b.block and a.block.kind == "paragraph" and document.editable[a.end : a.end + 1] == " "
    ]
    if not 0 < count <= len(places):
        return []
    return [places[(n + 1) * (len(places) + 1) // (count + 1) - 1] for n in range(count)]
