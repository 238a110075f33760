"""Forbidden punctuation: "no commas", "avoid exclamation marks and emoji"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agents.checks.answer import written
from agents.checks.check import Check
from agents.checks.commas import without_commas
from agents.checks.instructions import Demand, Instructions
from utils.text.document import Document
from utils.text.edits import Edit

_MARK = re.compile(
    r"\b(?:(?P<commas>commas?(?![- ](?:splice|separated)))|"
    r"(?P<exclamation_marks>exclamation(?: (?:mark|point))?s?)|"
    r"(?P<question_marks>question marks?)|(?P<semicolons>semi-?colons?)|(?P<colons>colons)|"
    r"(?P<dashes>(?:em[- ]?)?dashes|em[- ]?dash)|(?P<emoji>emojis?)|(?P<parentheses>parenthes[ei]s)|"
    r"(?P<punctuation>punctuation(?: marks?)?(?! (?:error|mistake))))\b"
)
_SIGNS = {
    "commas": re.compile("[,，、،]"),
    "exclamation_marks": re.compile("[!！]+"),
    "question_marks": re.compile("[?？]+"),
    "semicolons": re.compile("; ?"),
    "colons": re.compile(r":(?!\d)"),
    "dashes": re.compile(r" ?(?:—|(?<!\d)–|(?<= )--(?= )) ?"),
    "emoji": re.compile(
        " ?[\U0001f000-\U0001faff\u2600-\u27bf][\U0001f000-\U0001faff\u2600-\u27bf\ufe0f\u200d]*"
    ),
    "parentheses": re.compile(r"\("),
    "punctuation": re.compile(r"[.,;:!?](?!\d)"),
}
_REPLACEMENTS = {"exclamation_marks": ".", "dashes": ", ", "emoji": ""}
_NEXT_WORD = re.compile(r"[a-z](?=[a-z' ])")


def read_punctuation(prompt: Instructions) -> Iterator[Demand]:
    for match in prompt.find(_MARK):
        if prompt.is_refused(match) or prompt.after(match.end()).startswith(("-free", " free")):
            yield Demand(_ban(match.lastgroup or ""), *match.span())


def _ban(mark: str) -> Check:
    noun, name = mark.replace("_", " "), "no-" + mark.replace("_", "-")

    def fault(document: Document) -> str | None:
        count = len(_SIGNS[mark].findall(written(document)))
        return f"Use no {noun}. Found {count}." if count else None

    def replace(document: Document) -> list[Edit]:
        text, reason = written(document), f"Took out the {noun}."
        return [Edit(*_replacement(mark, text, sign), name, reason) for sign in _SIGNS[mark].finditer(text)]

    can_replace = mark in _REPLACEMENTS or mark == "semicolons"
    return Check(
        name,
        f"Use no {noun}.",
        fault,
        without_commas if mark == "commas" else replace if can_replace else None,
    )


def _replacement(mark: str, text: str, sign: re.Match[str]) -> tuple[int, int, str]:
    start, end = sign.span()
    if mark == "semicolons":
        letter = _NEXT_WORD.match(text, end)
        return (
            (start, end + 1, f". {letter[0].upper()}") if letter else (start, end, sign[0].replace(";", "."))
        )
    is_at_an_edge = text[start - 1 : start] in "\n" or text[end : end + 1] in '\r\n"”'
    if (mark == "dashes" and is_at_an_edge) or text[start - 1 : start] == "?":
        return start, end, ""
    return start, end, _REPLACEMENTS[mark]
