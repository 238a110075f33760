"""Keep the list of sources and the [n] marks in step."""

from __future__ import annotations

import re
from collections.abc import Sequence

from agents.draft import Source
from utils.text.document import Document
from utils.text.edits import Edit

_NUMBER = re.compile(r"(?<![\^\d])\d+")


def mark_for(sources: list[Source], source: Source) -> str:
    """Its mark, such as "[2]". A source that is new joins the list."""
    if source not in sources:
        sources.append(source)
    return f"[{sources.index(source) + 1}]"


def renumbered(document: Document, sources: Sequence[Source]) -> tuple[list[Edit], tuple[Source, ...]]:
    """The sources that the text still cites, in order of first mention, and the edits to their marks."""
    new_numbers: dict[int, int] = {}
    edits = []
    for span in document.verbatim if sources else ():
        for mark in _NUMBER.finditer(document.text, span.start, span.end) if span.kind == "citation" else ():
            old = int(mark[0])
            if 1 <= old <= len(sources):
                new = new_numbers.setdefault(old, len(new_numbers) + 1)
                if new != old:
                    edits.append(Edit(*mark.span(), str(new), "citation"))
    return edits, tuple(sources[old - 1] for old in new_numbers)
