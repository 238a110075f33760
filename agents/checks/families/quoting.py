"""Quoting: "wrap your whole answer in double quotation marks"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agents.checks.answer import bare, ending, opening
from agents.checks.check import Check
from agents.checks.instructions import ANSWER, Demand, Instructions
from utils.text.document import Document
from utils.text.edits import Edit

_MARKS = re.compile(r"\b(?:double[- ])?(?:quot(?:e|ation)s? marks?|quotes|quotations?)\b")
_AROUND = re.compile(r"\b(?:wrap\w*|enclos\w+|surround\w*|around|inside|within|in (?:double|quot)|between)")
_WHOLE = re.compile(rf"\b(?:{ANSWER}|entire|whole|everything|(?:wrap|put|enclose) it)\b")
_DEMAND = "Wrap the whole answer in double quotation marks."


def read_quoting(prompt: Instructions) -> Iterator[Demand]:
    for match in prompt.wanted(_MARKS):
        clause = prompt.clause_before(match.start()) + prompt.after(match.start())[:70]
        if (
            _AROUND.search(clause)
            and _WHOLE.search(prompt.before(match.start()) + clause)
            and "single quot" not in clause
        ):
            start = match.start() - len(prompt.clause_before(match.start()))
            verb = _AROUND.search(prompt.orders, start, match.start())
            yield Demand(
                Check("quoted", _DEMAND, _fault, _wrap), verb.start() if verb else match.start(), match.end()
            )


def _fault(document: Document) -> str | None:
    text = bare(document)
    return None if len(text) > 1 and text[0] in '"“' and text[-1] in '"”' else _DEMAND


def _wrap(document: Document) -> list[Edit]:
    text, start, end = document.text, opening(document), ending(document)
    is_unpaired = text.count('"') % 2 == 1
    first, last = (
        document.newline * (block.kind != "paragraph") for block in (document.blocks[0], document.blocks[-1])
    )
    marks = [(start, f'"{first}', text[start]), (end, f'{last}"', text[end - 1])]
    reason = "Wrapped the answer in quotation marks."
    return [
        Edit(at, at, mark, "quoted", reason) for at, mark, edge in marks if not (is_unpaired and edge == '"')
    ]
