"""Two responses: "give two different answers, separated by six asterisks"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agents.checks.answer import bare
from agents.checks.check import Check
from agents.checks.instructions import Demand, Instructions
from utils.text.document import Document
from utils.text.edits import Edit

_SEPARATOR = "******"
_ASKED = re.compile(r"\b(?:six|6) asterisks?(?: (?:symbols|marks))?(?:\W{1,3}\*{6}\)?)?|(?<!\*)\*{6}(?!\*)")
_MORE_THAN_TWO = re.compile(
    r"\b(?:three|four|five|[345]) (?:different |separate )?(?:responses|answers|versions|\w+s, separated)"
)
_SECOND_LABEL = re.compile(r"(?mi)^[#* ]{0,6}(?:[a-z]{2,20} ){1,3}(?:2|two)(?::|\**\r?$)")
_DIVIDER = re.compile(r"(?m)^(\*{3,}|-{3,}|_{3,}) *(?:\r?\n|\Z)")
_DEMAND = f"Give two different responses with {_SEPARATOR} between them."


def read_two_responses(prompt: Instructions) -> Iterator[Demand]:
    if "separat" in prompt.orders or "between" in prompt.orders or "divide" in prompt.orders:
        for match in prompt.find(_ASKED):
            if not _MORE_THAN_TWO.search(prompt.orders):
                yield Demand(Check("two-responses", _DEMAND, _fault, _separate), *match.span())


def _fault(document: Document) -> str | None:
    parts = [part.strip() for part in bare(document).split(_SEPARATOR) if part.strip()]
    return None if len(parts) == 2 and parts[0] != parts[1] else _DEMAND


def _separate(document: Document) -> list[Edit]:
    """Only where the text already shows where its second response begins: by a label, or by one divider."""
    reason = f"Put {_SEPARATOR} between the two responses."
    dividers = list(_DIVIDER.finditer(document.text))
    labels = list(_SECOND_LABEL.finditer(document.text))
    if len(labels) == 1:
        start = labels[0].start()
        misplaced = [
            Edit(*old.span(), "", "two-responses", reason) for old in dividers if old[1] == _SEPARATOR
        ]
        return [Edit(start, start, _SEPARATOR + document.newline * 2, "two-responses", reason), *misplaced]
    return [Edit(*old.span(1), _SEPARATOR, "two-responses", reason) for old in dividers if len(dividers) == 1]
