"""Bullet points: "exactly three bullets", "as a bulleted list", "no bullet points"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from agents.checks.amounts import (
    Amount,
    amount_after,
    amounts,
    limits,
    plural,
)
from agents.checks.answer import opening
from agents.checks.instructions import Demand, Instructions
from utils.text.blocks import Block
from utils.text.citations import without_citations
from utils.text.document import Document
from utils.text.edits import Edit
from utils.text.spans import MASK

_UNIT = re.compile(
    r"[- ](?:(?!of|in|with|as|and|words?|using)\w+,? ){0,3}bullet(?:s|(?:ed)?[- ]?(?:points?|items?))?\b"
)
_ANY = re.compile(r"\bbullet(?:s\b|[- ]?points\b|(?:ed)?[- ](?:point )?(?:list|form(?:at)?)\b)")
_LEAD_IN = re.compile(r"\b(?:in|as|use|using|into|with|no|any|avoid|without|or) (?:an? |short |markdown )?$")
_LABEL = re.compile(r"\bnumber of bullet")
_NO_UNIT = re.compile(r"(?![ -]?\w)")
_MARKS = "-*+•"


def read_bullets(prompt: Instructions) -> Iterator[Demand]:
    found = list(amounts(prompt, _UNIT))
    for label in prompt.find(_LABEL):
        if amount := amount_after(prompt, label.end(), _NO_UNIT):
            found.append(amount._replace(start=label.start()))
    if not found:
        for match in prompt.find(_ANY):
            if _LEAD_IN.search(prompt.before(match.start())):
                least, most = (None, 0) if prompt.is_refused(match) else (1, None)
                found.append(Amount(least, most, *match.span(), ""))
    if len({(amount.least, amount.most) for amount in found}) != 1 or found[0].relation == "about":
        return
    least, most = found[0][:2]
    for check in limits(found[0], "bullets", "bullet point", lambda document: len(_bullets(document))):
        if check.name == "min-bullets":
            check = check._replace(repair=partial(_make_bullets, least=least or 1, most=most))
        else:
            check = check._replace(repair=partial(_fewer_bullets, most=most or 0))
        yield from (Demand(check, amount.start, amount.end) for amount in found)


def _bullets(document: Document) -> list[Block]:
    return [
        block for block in document.blocks if block.kind == "item" and document.text[block.start] in _MARKS
    ]


def _make_bullets(document: Document, least: int, most: int | None) -> list[Edit]:
    """Numbered items become bullets, and failing that the sentences of plain prose do."""
    reason = "Set the points out as bullets."
    if _bullets(document):
        return []
    items = [block for block in document.blocks if block.kind == "item"]
    if least <= len(items) <= (most or len(items)):
        return [Edit(item.start, item.body, "- ", "min-bullets", reason) for item in items]
    sentences = document.sentences
    if items or len(sentences) < least or any(s.block.kind != "paragraph" for s in sentences):
        return []
    count = min(len(sentences), most or len(sentences))
    firsts = [n for n, s in enumerate(sentences) if s.start == s.block.start]
    within = [
        n
        for n, s in enumerate(sentences)
        if s.start != s.block.start and document.editable[s.start - 1] != MASK
    ]
    wanted = min(count - len(firsts), len(within))
    edits = [Edit(sentences[n].start, sentences[n].start, "- ", "min-bullets", reason) for n in firsts]
    for n in (within[(k + 1) * (len(within) + 1) // (wanted + 1) - 1] for k in range(wanted)):
        edits.append(
            Edit(sentences[n - 1].end, sentences[n].start, f"{document.newline}- ", "min-bullets", reason)
        )
    return edits


def _fewer_bullets(document: Document, most: int) -> list[Edit]:
    """The shortest neighbours that are whole sentences share a bullet, or else the last become prose."""
    text, bullets = document.text, _bullets(document)
    neighbours = [
        (a, b)
        for a, b in pairwise(bullets)
        if not text[a.end : b.start].strip()
        and without_citations(text[a.start : a.end]).endswith((".", "!", "?"))
    ]
    if len(neighbours) < len(bullets) - most or not most:
        return [_as_paragraph(document, bullet) for bullet in bullets[most:]]
    neighbours.sort(key=lambda pair: pair[1].end - pair[0].start)
    reason = f"Joined short points to leave {plural(most, 'bullet')}."
    return [Edit(a.end, b.body, " ", "max-bullets", reason) for a, b in neighbours[: len(bullets) - most]]


def _as_paragraph(document: Document, bullet: Block) -> Edit:
    line_start = document.text.rfind("\n", 0, bullet.start) + 1 or bullet.start
    is_apart = line_start == bullet.start == opening(document) or document.text.endswith(
        document.newline * 2, 0, line_start
    )
    gap = "" if is_apart else document.newline
    return Edit(line_start, bullet.body, gap, "max-bullets", "Turned the extra bullets into paragraphs.")
