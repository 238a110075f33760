"""A title: "give it a title", "a title in double angular brackets"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from agents.checks.answer import opening, put_first
from agents.checks.check import Check
from agents.checks.instructions import Demand, Instructions
from utils.text.citations import without_citations
from utils.text.document import Document
from utils.text.edits import Edit
from utils.text.words import FUNCTION_WORDS, capitalized

_ASKED = re.compile(
    r"\b(?:(?:includ\w+|contain\w*|ha(?:ve|s)|add|with|needs?|give (?:it|\w+ \w+)|put|provide|use|and) an? "
    r"(?:\w+ ){0,2}(?:title|headline)\b(?! (?:for|of|page|slide|tag|case|deed))|"
    r"title\b(?=.{0,60}(?:<<|angular|angle)))"
    r"(?:.{0,40}(?:angular|angle) brackets?)?(?:.{0,30}<<[^<>\n]{0,60}>>)?"
)
_BRACKETED = re.compile(r"<< {0,9}[^<>\s][^<>\n]{0,200}>>")
_TOPIC = re.compile(r"\b(?:about|on|explain|describe|what (?:is|are)) ((?:[\w'-]+ ){0,7}[\w'-]+)")
_TOPIC_ENDS = frozenset("that which who with and in for to using as is are".split())
_LONGEST_TITLE = 12


def read_title(prompt: Instructions) -> Iterator[Demand]:
    for match in prompt.wanted(_ASKED):
        bracketed = "<<" in prompt.text or "angular" in prompt.orders or "angle bracket" in prompt.orders
        demand = (
            "Give the answer a title in double angle brackets, as in <<Title>>."
            if bracketed
            else "Give the answer a title."
        )
        repair = partial(_add_title, topic=_topic(prompt), bracketed=bracketed)
        yield Demand(
            Check("title", demand, partial(_fault, bracketed=bracketed, demand=demand), repair), *match.span()
        )
        return


def _fault(document: Document, bracketed: bool, demand: str) -> str | None:
    if bracketed:
        return None if _BRACKETED.search(document.text) else demand
    is_titled = (
        any(block.kind == "heading" for block in document.blocks[:3])
        or "title" in document.text[:200].lower()
    )
    return None if is_titled or _title_line(document) else demand


def _title_line(document: Document) -> tuple[int, int] | None:
    """The first line, if it is short, is no sentence, and has text under it."""
    start = opening(document)
    line, _, rest = document.text[start:].partition("\n")
    line = line.rstrip()
    is_title = (
        0 < len(line.split()) <= _LONGEST_TITLE
        and not without_citations(line).endswith((".", ",", ":"))
        and line[0] not in "-`|"
    )
    return (start, start + len(line)) if is_title and rest.strip() else None


def _topic(prompt: Instructions) -> str:
    """What the prompt says that the answer is about, in its own words."""
    match = _TOPIC.search(prompt.text[:1].lower() + prompt.text[1:400])
    found = match[1].split() if match else []
    found = found[
        : next(
            (n for n, word in enumerate(found) if n and word in _TOPIC_ENDS and found[n - 1] != "how"),
            len(found),
        )
    ]
    title = " ".join(found) if found and found[-1].lower() not in FUNCTION_WORDS else ""
    return capitalized(title)


def _add_title(document: Document, topic: str, bracketed: bool) -> list[Edit]:
    line = _title_line(document)
    first = document.text[line[0] : line[1]] if line else ""
    if line and bracketed and first.lower().startswith(("#", "**", "title:")):
        title = first.strip("#* ").removeprefix("Title:").strip('* "')
        return [Edit(*line, f"<<{title}>>", "title", "Put the title in double angle brackets.")]
    reason = "Added a title from the words of the prompt."
    return (
        put_first(document, f"<<{topic}>>" if bracketed else f"# {topic}", "title", reason) if topic else []
    )
