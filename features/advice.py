"""What is left for the author to look at, once the loop has mended what it could."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from agents.critique import Finding
from core.result import Result

MOST_CARRIED_OVER = 200
_REACH = 40  # characters
_WORD = re.compile(r"\w+")


def advice_for_the_author(result: Result) -> list[Finding]:
    """The findings on the best draft, and the doubts about the first that no edit has settled.

    The critic trusts a text with few mistakes, so mending the sure ones can silence it about the rest.
    """
    findings = list(result.best.critique.findings)
    if result.best.draft.origin != "user":
        return findings
    marked = {(finding.rule, finding.start) for finding in findings}
    return findings + [doubt for doubt in _unsettled(result) if (doubt.rule, doubt.start) not in marked]


def _unsettled(result: Result) -> Iterator[Finding]:
    """Those whose words still stand between the same neighbours, each at its new place."""
    first = result.attempts[0]
    text = first.draft.text
    doubts = (each for each in first.critique.findings if each.suggestions and not each.is_sure)
    for doubt in islice(doubts, MOST_CARRIED_OVER):
        before = _WORD.findall(text, max(0, doubt.start - _REACH), doubt.start)[-1:]
        after = _WORD.findall(text, doubt.end, doubt.end + _REACH)[:1]
        in_context = r"\W*".join([*before, f"((?-i:{re.escape(text[doubt.start : doubt.end])}))", *after])
        places = list(islice(re.finditer(in_context, result.final_response, re.IGNORECASE), 2))
        if len(places) == 1:
            yield doubt._replace(start=places[0].start(1), end=places[0].end(1))
