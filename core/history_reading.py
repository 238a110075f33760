"""Open a stored history, of this program or of the original design, in today's shape."""

from __future__ import annotations

import json
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from agents.critique import grade_of
from core.history_format import FORMAT_VERSION, change_entry
from utils.call_log import Call
from utils.errors import InputError
from utils.files import read_json
from utils.formats import require_version
from utils.text.diff import edits_between, similarity

Json = dict[str, Any]
_Reader = Callable[[Any, str], Any]  # takes a value and its place in the file

_LARGEST_NUMBER = 1e15


class _DamageError(Exception):
    """Names the place in the file and what is wrong there."""


class _Optional(NamedTuple):
    """A field that may be missing or null."""

    read: _Reader
    default: object = None


class _Added(NamedTuple):
    """A field that the first release did not write. It stays missing."""

    read: _Reader


def read_history(path: str | Path) -> Json:
    """Every field of docs/history.md is there. One that the file does not record is None or empty."""
    data = read_json(path, "history")
    if not isinstance(data, dict) or not {"session_metadata", "iterations"} & set(data):
        raise InputError(f"{path} is not the history of a run.", "A run writes one to output/history.json.")
    require_version(Path(path), data.get("format_version", FORMAT_VERSION), FORMAT_VERSION)
    try:
        history: Json = _HISTORY(data, "")
        _require_plain_json(history)
        if "format_version" not in data:
            _derive_changes(history["iterations"])
        _complete(history, is_original="format_version" not in data)
        _require_spans_inside_texts(history)
    except _DamageError as damage:
        raise InputError(
            f"The history {path} is damaged: {damage}.", "Each run also has a copy under output/runs/."
        ) from None
    return history


def revised_entry(history: Json, entry: Json) -> Json | None:
    """The entry whose text this one's `changes` apply to."""
    kept = (other for other in history["iterations"] if other["accepted"])
    return next((other for other in kept if other["iteration"] == entry["revises"]), None)


def best_entry(history: Json) -> Json | None:
    """None if the run ended before anything was scored."""
    best = history["session_metadata"]["best_iteration"]
    return next((e for e in history["iterations"] if e["accepted"] and e["iteration"] == best), None)


def _derive_changes(entries: list[Json]) -> None:
    """The original kept every revision, and stored no list of what it changed."""
    for earlier, entry in pairwise(entries):
        old, new = earlier["response"], entry["response"]
        entry["revises"], entry["similarity"] = earlier["iteration"], similarity(old, new)
        entry["changes"] = [change_entry(edit, old) for edit in edits_between(old, new)]


def _complete(history: Json, *, is_original: bool) -> None:
    entries, metadata = history["iterations"], history["session_metadata"]
    for entry in entries:
        entry["label"] = entry["label"] or f"Iteration {entry['iteration']}"
        entry["grade"] = grade_of(entry["overall_score"])
    kept = [entry for entry in entries if entry["accepted"]]
    if entries and not kept:
        raise _DamageError("none of its iterations is accepted")
    history["format_version"], metadata["total_iterations"] = FORMAT_VERSION, len(entries)
    if kept:
        best = max(kept, key=lambda entry: entry["overall_score"]) if is_original else kept[-1]
        metadata["initial_score"], metadata["final_score"] = kept[0]["overall_score"], best["overall_score"]
        metadata["best_iteration"] = best["iteration"]
        history["final_response"] = history["final_response"] or best["response"]


def _require_spans_inside_texts(history: Json) -> None:
    for number, entry in enumerate(history["iterations"]):
        revised = revised_entry(history, entry)
        if entry["changes"] and revised is None:
            raise _DamageError(f"iterations[{number}] has changes, but revises no accepted iteration")
        for field, owner in (("findings", entry), ("changes", revised or entry)):
            for index, span in enumerate(entry[field]):
                if not span["start"] <= span["end"] <= len(owner["response"]):
                    raise _DamageError(f"iterations[{number}].{field}[{index}] points outside its text")


def _require_plain_json(history: Json) -> None:
    try:
        json.dumps(history, allow_nan=False)
    except ValueError:
        raise _DamageError("it holds NaN or Infinity") from None


def _value(expected: str, *types: type, within: tuple[float, float] | None = None) -> _Reader:
    def read(value: Any, place: str) -> Any:
        if type(value) not in types or (within and not within[0] <= value <= within[1]):
            raise _DamageError(f"{place} must be {expected}, not {json.dumps(value)[:40]}")
        return value

    return read


def _list_of(read_item: _Reader) -> _Reader:
    return lambda items, place: [
        read_item(item, f"{place}[{n}]") for n, item in enumerate(_LIST(items, place))
    ]


def _table_of(read_item: _Reader) -> _Reader:
    return lambda table, place: {k: read_item(v, f"{place}.{k}") for k, v in _OBJECT(table, place).items()}


def _record(**fields: _Reader | _Optional | _Added) -> _Reader:
    """Fields that a later release added are kept as they are."""

    def read(value: Any, place: str) -> Json:
        record = dict(_OBJECT(value, place))
        for name, field in fields.items():
            inner = f"{place}.{name}".lstrip(".")
            if isinstance(field, _Optional):
                given = field.default if record.get(name) is None else record[name]
                record[name] = None if given is None else field.read(given, inner)
            elif isinstance(field, _Added):
                record |= {name: field.read(record[name], inner)} if name in record else {}
            elif name in record:
                record[name] = field(record[name], inner)
            else:
                raise _DamageError(f"{inner} is missing")
        return record

    return read


def _change(value: Any, place: str) -> Json:
    change: Json = _EDIT(value, place)
    if "parts" in change:
        change["parts"] = _list_of(_EDIT)(change["parts"], f"{place}.parts")
    return change


def _call(value: Any, place: str) -> Json:
    try:
        call = Call.from_dict(value)
    except ValueError as error:
        raise _DamageError(f"{place} is no model call, as {error}") from None
    for name in ("input_tokens", "output_tokens", "seconds", "cost"):
        _NUMBER(getattr(call, name) or 0, f"{place}.{name}")
    return call.to_dict()


_TEXT = _value("text", str)
_FLAG = _value("true or false", bool)
_LIST = _value("a list", list)
_OBJECT = _value("an object", dict)
_COUNT = _value("a whole number", int, within=(0, _LARGEST_NUMBER))
_NUMBER = _value("a number", int, float, within=(-_LARGEST_NUMBER, _LARGEST_NUMBER))
_SCORE = _value("a score from 0 to 10", int, float, within=(0, 10))
_ANY_TEXT = _Optional(_TEXT, "")

_FINDING = _record(
    rule=_TEXT,
    dimension=_TEXT,
    message=_TEXT,
    start=_COUNT,
    end=_COUNT,
    points=_Optional(_NUMBER, 0),
    severity=_Added(_TEXT),
)
_CHECK = _record(name=_TEXT, passed=_FLAG, reason=_TEXT, credit=_Added(_NUMBER))
_EDIT = _record(
    start=_COUNT, end=_COUNT, replacement=_TEXT, rule=_ANY_TEXT, reason=_ANY_TEXT, original=_ANY_TEXT
)
_ENTRY = _record(
    iteration=_COUNT,
    label=_ANY_TEXT,
    response=_TEXT,
    origin=_Optional(_TEXT),
    accepted=_Optional(_FLAG, True),
    rejection=_ANY_TEXT,
    reviewed=_Added(_FLAG),
    merit=_Added(_TEXT),
    contradiction=_Added(_TEXT),
    is_fresh=_Added(_FLAG),
    revises=_Optional(_COUNT),
    similarity=_Optional(_NUMBER),
    overall_score=_SCORE,
    scores=_Optional(_table_of(_SCORE), {}),
    weights=_Optional(_table_of(_NUMBER), {}),
    weaknesses=_Optional(_list_of(_TEXT), []),
    findings=_Optional(_list_of(_FINDING), []),
    findings_omitted=_Optional(_COUNT, 0),
    checks=_Optional(_list_of(_CHECK), []),
    changes=_Optional(_list_of(_change), []),
    warnings=_Optional(_list_of(_TEXT), []),
)
_HISTORY = _record(
    session_metadata=_record(
        timestamp=_ANY_TEXT,
        prompt=_ANY_TEXT,
        mode=_ANY_TEXT,
        threshold=_Optional(_SCORE),
        max_iterations=_Optional(_COUNT),
        initial_score=_Optional(_SCORE),
        final_score=_Optional(_SCORE),
        best_iteration=_Optional(_COUNT),
        stop_reason=_Optional(_TEXT),
        stop_detail=_ANY_TEXT,
    ),
    iterations=_list_of(_ENTRY),
    final_response=_ANY_TEXT,
    sources=_Optional(_list_of(_record(title=_TEXT, location=_TEXT)), []),
    calls=_Optional(_list_of(_call), []),
    details=_Optional(_table_of(lambda value, _place: value), {}),
)
