"""Each key of a history's `details` becomes a section of the report, the transcript and the live page."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from cli.web.research import plan_outline
from utils.text.words import capitalized

DEEPEST = 6


class Section(NamedTuple):
    title: str
    introduction: str = ""
    select: Callable[[Any], object] = lambda value: value  # what to show: text, lists and dicts


def _conversation(request: object) -> object:
    """The rest of a request is there for --resume, and names the user's folders."""
    return request.get("conversation") if isinstance(request, dict) else None


def _advice(lessons: object) -> object:
    """A lesson's id and the names of its fixes are there for the `lessons` command."""
    entries = lessons if isinstance(lessons, list) else [lessons]
    return [entry.get("advice") if isinstance(entry, dict) else entry for entry in entries]


# A key that is not listed here is shown whole, under its own name.
SECTIONS = {
    "checklist": Section("Checklist", "What the critic looked for in every draft."),
    "lessons": Section("Lessons", "What earlier runs taught.", _advice),
    "replay": Section("Replay", select=lambda _: "These answers were recorded earlier. No model was called."),
    "research": Section(
        "Plan and evidence", "Each step, with its searches and what they found.", plan_outline
    ),
    "title": Section("Title", select=lambda _: None),  # a recording is listed under it
    "request": Section("The conversation before this run", select=_conversation),
}


def sections_of(details: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Each has a title, an introduction and an outline: a list of {"text", "children"}."""
    sections = []
    for key, value in details.items():
        title, introduction, select = SECTIONS.get(key) or Section(_label(key))
        if outline := _outline(select(value)):
            sections.append({"title": title, "introduction": introduction, "outline": outline})
    return sections


def _outline(value: object, depth: int = 0) -> list[dict[str, Any]]:
    if _is_empty(value):
        return []
    if depth > DEEPEST:
        return [_line("…")]
    if isinstance(value, dict):
        return [_field(key, item, depth) for key, item in value.items() if not _is_empty(item)]
    if isinstance(value, list | tuple):
        return [_led_by_first(lines) for item in value if (lines := _outline(item, depth + 1))]
    return [_line(_words(value))]


def _field(key: str, value: object, depth: int) -> dict[str, Any]:
    if isinstance(value, dict | list | tuple):
        return _line(_label(key), _outline(value, depth + 1))
    return _line(f"{_label(key)}: {_words(value)}")


def _led_by_first(lines: list[dict[str, Any]]) -> dict[str, Any]:
    first, *rest = lines
    return _line(first["text"], first["children"] + rest)


def _line(text: str, children: list[dict[str, Any]] | None = None) -> dict[str, Any]:
    return {"text": text, "children": children or []}


def _is_empty(value: object) -> bool:
    return value in (None, "", [], (), {})


def _words(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _label(key: str) -> str:
    label = str(key).replace("_", " ")
    return capitalized(label)
