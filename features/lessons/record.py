"""lessons.json: the evidence for each lesson, and the memory of those that a person deleted."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from features.home import HOME, inside
from features.lessons.lesson import Lesson
from utils.errors import InputError
from utils.files import write_json
from utils.formats import read_stored

FORMAT_VERSION = 1
RECORD = HOME / "lessons.json"


def read_record() -> dict[str, Lesson]:
    if not RECORD.exists():
        return {}
    remedy = "Restore it from git. Or delete it: the lessons stay, but deleted ones may come back."
    match read_stored(inside(HOME, RECORD.name), "record of lessons", FORMAT_VERSION, remedy):
        case {"lessons": list(entries)} if all(lessons := list(map(_lesson, entries))):
            return {lesson.id: lesson for lesson in lessons if lesson}
    raise InputError(f"The record of lessons {RECORD} is damaged.", remedy)


def write_record(lessons: Iterable[Lesson]) -> None:
    write_json(inside(HOME, RECORD.name), as_document(lessons))


def as_document(lessons: Iterable[Lesson]) -> dict[str, object]:
    return {"format_version": FORMAT_VERSION, "lessons": [lesson._asdict() for lesson in lessons]}


def _lesson(entry: object) -> Lesson | None:
    given = Lesson._field_defaults | (entry if isinstance(entry, dict) else {})
    fields: dict[str, Any] = {}
    for name, blank in Lesson("", "", "")._asdict().items():
        value = given.get(name)
        is_list_of_texts = isinstance(value, list) and all(isinstance(item, str) for item in value)
        fields[name] = tuple(given[name]) if is_list_of_texts else value
        if type(fields[name]) is not type(blank):
            return None
    return Lesson(**fields)
