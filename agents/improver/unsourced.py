"""Notice the numbers and citations that a revision brings in from nowhere."""

from __future__ import annotations

import re

from agents.draft import Draft
from utils.text.citations import MARK

_LIST_NUMBER = re.compile(r"^[ \t#*]*(?:Step )?\d{1,2}[.):]", re.MULTILINE)
_CLAIM = re.compile(
    rf"(?P<citation>{MARK}"
    r"|https?://[^\s<>)\]]*[^\s<>)\].,;]"
    r"|\b[A-Z][\w-]{1,30} et al\."
    r"|\([A-Z][\w-]{1,30}(?: (?:and|&) [A-Z][\w-]{1,30})?, \d{4}\))"
    r"|(?P<number>\d+(?:[.,]\d+)*)"
)


def unsourced_claims(revision: str, before: Draft, known_text: str, source_count: int) -> tuple[str, ...]:
    """A warning for each. One that an earlier revision earned stays for as long as its claim does."""
    known = {match[0] for match in _CLAIM.finditer(f"{before.text}\n{known_text}")}
    known |= {f"[{number}]" for number in range(1, source_count + 1)}
    warnings = {
        match[0]: f"The model brought in the {match.lastgroup} {match[0]} with no source."
        for match in _CLAIM.finditer(_LIST_NUMBER.sub("", revision))
    }
    return tuple(text for claim, text in warnings.items() if claim not in known or text in before.warnings)
