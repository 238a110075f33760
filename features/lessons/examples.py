"""A worked example is a lesson of the form: Example: "a request" → "its right answer"."""

from __future__ import annotations

import json
import re

_STRING = r'("(?:[^"\\]|\\.)*")'
_EXAMPLE = re.compile(rf"Example: {_STRING} (?:→|->) {_STRING}")
_LOST_IN_A_BULLET = re.compile(r"<(?=[!/?a-zA-Z])|[`~](?=[`~]{2})|(?<= ) |\((?=seen|tried)")


def as_advice(request: str, answer: str) -> str:
    """The strings are JSON, so that one line of Markdown gives back every character."""
    return f"Example: {_quoted(request)} → {_quoted(answer)}"


def read_example(advice: str) -> tuple[str, str] | None:
    if not (match := _EXAMPLE.fullmatch(advice)):
        return None
    try:
        request, answer = json.loads(match[1]), json.loads(match[2])
    except ValueError:
        return None
    return (request, answer) if request.strip() and answer.strip() else None


def _quoted(text: str) -> str:
    quoted = json.dumps(text, ensure_ascii=False)
    visible = "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in quoted)
    return _LOST_IN_A_BULLET.sub(lambda mark: f"\\u{ord(mark[0]):04x}", visible)
