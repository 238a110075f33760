"""Repeating the request: "first repeat the question word for word, then answer it"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agents.checks.answer import opening, put_first
from agents.checks.check import Check
from agents.checks.instructions import Demand, Instructions
from utils.text.document import Document
from utils.text.edits import Edit
from utils.text.words import words

_REQUEST = r"(?:request|question|prompt|sentence|line|instruction|text|query|task|message)s?"
_ASKED = re.compile(
    rf"\b(?:repeat|restate|echo|copy)(?:ing)?,? (?:back )?(?:(?:(?:the|my|this|exact|entire|"
    rf"whole|full|original|above|"
    rf"following|first|same|all|of) ){{1,5}}{_REQUEST}\b|it\b(?=.{{0,40}}(?:first|beginning|"
    rf"word for word|verbatim|exactly)))"
)
_UP_FRONT = re.compile(
    r"\b(?:first|before|then|begin\w*|start\w*|verbatim|word[- ](?:for|by)[- ]word|exact\w*)\b"
)
_STILL_ABOUT_REPEATING = re.compile(
    r"\b(?:repeat\w*|change|request|word for word|before|then (?:give|answer))\b"
)


def read_repeat(prompt: Instructions) -> Iterator[Demand]:
    for match in prompt.wanted(_ASKED):
        sentence = prompt.before(match.start()) + prompt.after(match.start())
        if not _UP_FRONT.search(sentence) or "own words" in sentence:
            continue
        start, end = next(span for span in prompt.sentences if span[1] >= match.end())
        points_down = "below" in sentence or "following" in sentence or not prompt.text[:start].strip()
        if points_down:
            end = _end_of_order(prompt, end)
        request = (prompt.text[end:] if points_down else prompt.text[:start]).strip()
        if "first line" in sentence:
            request = request.partition("\n")[0].strip()
        if words(request):
            yield Demand(_repeats(request), start, end if points_down else _end_of_order(prompt, end))
        return


def _end_of_order(prompt: Instructions, end: int) -> int:
    for start, stop in prompt.sentences:
        if start > end and prompt.text[start:stop].strip():
            if "\n\n" in prompt.text[end : start + 1] or not _STILL_ABOUT_REPEATING.search(
                prompt.text[start:stop].lower()
            ):
                break
            end = stop
    return end


def _repeats(request: str) -> Check:
    demand = "Repeat the request word for word before you answer."
    wanted = " ".join(request.lower().split())

    def fault(document: Document) -> str | None:
        return None if " ".join(document.text.lstrip("\ufeff").lower().split()).startswith(wanted) else demand

    def repair(document: Document) -> list[Edit]:
        """A first line that is a near miss is replaced, so that the request is not said twice."""
        reason, start = "Repeated the request word for word.", opening(document)
        line, _, rest = document.text[start:].partition("\n")
        said, asked = words(line), words(request)
        known = set(asked)
        is_near_miss = (
            said and sum(word in known for word in said) >= 0.9 * len(said) and 3 * len(said) >= len(asked)
        )
        if is_near_miss and rest.strip():
            exact = document.newline.join(request.splitlines())
            return [Edit(start, start + len(line.rstrip()), exact, "repeat-request", reason)]
        return put_first(document, request, "repeat-request", reason)

    return Check("repeat-request", demand, fault, repair, needs=(request,))
