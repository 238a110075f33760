"""Critics that must list faults sometimes list compliments. Those teach nothing."""

from __future__ import annotations

import re

_FAULTS = "issue|problem|error|fault|flaw|weakness|concern|mistake|change|improvement|objection|blocker"
_MERITS = (
    "good|great|excellent|nice|fine|solid|strong|perfect|thorough|accurate|concise|helpful|appropriate|well"
)
_ALSO_VERBS = "clear|correct|complete|clean"
_CLEAN_BILL = re.compile(
    rf"(?:none|nothing|n/a|lgtm|overall)(?: (?:found|noted|identified|major|significant|of note|to \w+))?$"
    rf"|(?:[\w']+ ){{0,3}}(?:no|not (?:\w+ )?any) (?:\w+ ){{0,3}}(?:{_FAULTS})(?:e?s)?"
    r"(?:$| (?:were|was|found|noted|identified|detected|needed|required|here|with|in|to report)\b)"
)
_COMPLIMENT = re.compile(
    rf"(?:[\w']+ ){{0,5}}(?:is|are|was|looks?|reads?|works?) (?:very |\w+ly )?(?:{_MERITS}|{_ALSO_VERBS})\b"
    rf"|(?:very )?(?:{_MERITS})\b|(?:{_ALSO_VERBS})(?: and\b|$)"
)
_RESERVATION = re.compile(
    r"n't|\b(?:not|no|never|too|only|lacks?|missing|needs?|should|must|could|would|if|unless|except|without"
    r"|sure|ensure|check|verify|confirm|whether)\b"
)
_CLAUSE_END = re.compile(r"[.!?;:,]|\b(?:but|however|though|although|yet)\b")


def is_praise(text: str) -> bool:
    """True only if every clause is. "Clear, but too long" is a fault."""
    clauses = [" ".join(part.split()) for part in _CLAUSE_END.split(text[:1000].lower()) if part.strip()]
    return bool(clauses) and all(
        _CLEAN_BILL.match(clause) or (_COMPLIMENT.match(clause) and not _RESERVATION.search(clause))
        for clause in clauses
    )
