"""Citation marks: "[1]", "[2, 3]", "[4-6]" and the footnote "[^1]". "[1](url)" is a link."""

from __future__ import annotations

import re

MARK = r"\[\^?\d{1,3}(?: ?[,;–-] ?\d{1,3}){0,20}\](?!\()"
CITATION = re.compile(rf" ?{MARK}")
CITATIONS = re.compile(rf"(?: ?{MARK}){{1,20}}")
CITATIONS_AT_THE_END = re.compile(rf"{CITATIONS.pattern}\s?$")


def without_citations(text: str) -> str:
    return CITATION.sub("", text) if "[" in text else text
