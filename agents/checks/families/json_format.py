"""JSON: "reply in JSON", "wrap the whole output in a JSON object"."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import partial

from agents.checks.answer import ending, opening
from agents.checks.check import Check
from agents.checks.instructions import ANSWER, Demand, Instructions
from utils.text.document import Document
from utils.text.edits import Edit

_ASKED = re.compile(
    r"\b(?:(?:in|into|as|use|using|return|output|only|with|be|is|format:|me) (?:(?:an?|one|single|"
    r"valid|pure|raw|strict|"
    r"plain|only|the|nothing but) ){0,3}json\b(?: (?:format|object|array|(?:code )?block))?|json (?:only|"
    r"format(?:ted)?|please)\b)"
)
_ABOUT_THE_ANSWER = re.compile(
    rf"\b(?:{ANSWER}|respond|return|wrap|everything|entire|whole|format|give|list|provide|present|"
    rf"put|only|please|use)\b"
)
_ABOUT_JSON = re.compile(
    r"\b(?:what|about|between|compare|versus|vs|pars\w+|read|load|from|of|explain|describe)(?: \w+){0,2} ?$"
)
_FENCED = re.compile(r"```(?:json)?[ \t]*\r?\n?([^`]*(?:`(?!``)[^`]*)*)```", re.IGNORECASE)
_DEMAND = "Answer with valid JSON and nothing else."


def read_json_format(prompt: Instructions) -> Iterator[Demand]:
    for match in prompt.wanted(_ASKED):
        before = prompt.clause_before(match.start())
        is_format = (
            not match[0].endswith("json")
            or not before.strip(" ,")
            or _ABOUT_THE_ANSWER.search(before + match[0])
        )
        is_subject = _ABOUT_JSON.search(before) and not match[0].startswith(("in ", "as ", "using"))
        if (
            is_format
            and not is_subject
            and not prompt.after(match.end()).startswith((" file", " schema", " pars"))
        ):
            has_shape = any(sign in prompt.text.lower() for sign in ("key", "field", "schema", "array", "{"))
            yield Demand(
                Check("json", _DEMAND, _fault, partial(_to_json, has_shape=has_shape)), *match.span()
            )


def _error(text: str) -> str | None:
    try:
        json.loads(text, parse_constant=int)  # NaN and Infinity are not JSON
    except (ValueError, RecursionError) as error:
        return str(error)
    return None


def _fault(document: Document) -> str | None:
    text = document.text.lstrip("\ufeff").strip()
    fenced = _FENCED.fullmatch(text)
    error = _error(fenced[1] if fenced else text)
    return error and f"{_DEMAND} {error}."


def _to_json(document: Document, has_shape: bool) -> list[Edit]:
    """Drop the talk around JSON that is there. Prose goes under one key, unless a shape was asked for."""
    text, start, end = document.text, opening(document), ending(document)
    for opener, closer in ("{}", "[]"):
        first, last = text.find(opener), text.rfind(closer) + 1
        if first >= 0 and 2 * (last - first) > end - start and not _error(text[first:last]):
            spans = [span for span in ((start, first), (last, end)) if span[0] < span[1]]
            return [Edit(*span, "", "json", "Dropped the text around the JSON.") for span in spans]
    if has_shape or "{" in text or text[start:].startswith(("[", "```")):
        return []
    lines = [line for line in text[start:end].splitlines() if line.strip()]
    wrapped = json.dumps(
        {"answer": lines if len(lines) > 1 else text[start:end]}, ensure_ascii=False, indent=2
    )
    return [
        Edit(start, end, wrapped.replace("\n", document.newline), "json", "Put the answer in a JSON object.")
    ]
