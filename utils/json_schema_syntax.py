"""Refuse a schema that is malformed, or that makes a demand which would go unchecked."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import Any

from utils.json_schema import BOUNDS, TYPES, Schema, referent

HOLDS_A_SCHEMA = ("items", "contains", "additionalProperties", "propertyNames", "not", "if", "then", "else")
HOLDS_A_LIST = ("allOf", "anyOf", "oneOf", "prefixItems")
HOLDS_A_TABLE = ("properties", "patternProperties", "$defs", "definitions")
UNSUPPORTED = frozenset(
    "additionalItems dependencies dependentSchemas maxContains minContains unevaluatedItems "
    "unevaluatedProperties $dynamicRef $recursiveRef".split()
)


def _is_pattern(text: Any) -> bool:
    try:
        return isinstance(text, str) and bool(re.compile(text))
    except (re.error, OverflowError):
        return False


def _is_names(names: Any) -> bool:
    return isinstance(names, list) and all(isinstance(name, str) for name in names)


def _is_type(wanted: Any) -> bool:
    names = [wanted] if isinstance(wanted, str) else wanted
    return _is_names(names) and bool(names) and all(name in TYPES for name in names)


_FORMS: dict[str, tuple[Callable[[Any], bool], str]] = {
    **dict.fromkeys(BOUNDS, (TYPES["number"], "a number")),
    **dict.fromkeys(
        HOLDS_A_LIST, (lambda parts: isinstance(parts, list) and bool(parts), "a list of schemas")
    ),
    **dict.fromkeys(HOLDS_A_TABLE, (TYPES["object"], "an object")),
    "multipleOf": (lambda step: TYPES["number"](step) and step > 0, "a number above 0"),
    "type": (_is_type, f"one or more of {', '.join(TYPES)}"),
    "enum": (TYPES["array"], "a list"),
    "required": (_is_names, "a list of names"),
    "dependentRequired": (
        lambda t: isinstance(t, dict) and all(map(_is_names, t.values())),
        "lists of names",
    ),
    "pattern": (_is_pattern, "a regular expression that Python reads"),
    "patternProperties": (lambda t: isinstance(t, dict) and all(map(_is_pattern, t)), "keyed by patterns"),
    "$ref": (
        lambda to: isinstance(to, str) and (to + "/").startswith("#/"),
        'a place such as "#/$defs/name"',
    ),
}


def require_usable(root: Schema) -> None:
    """Raise ValueError with the place and the reason."""
    waiting, seen = [("#", root)], set()
    while waiting:
        place, schema = waiting.pop()
        if isinstance(schema, bool) or id(schema) in seen:
            continue
        seen.add(id(schema))
        if not isinstance(schema, dict):
            raise ValueError(f"{place} must be an object")
        for keyword, value in schema.items():
            if keyword in UNSUPPORTED:
                raise ValueError(f"{place}/{keyword} is not supported")
            if keyword in _FORMS and not _FORMS[keyword][0](value):
                raise ValueError(f"{place}/{keyword} must be {_FORMS[keyword][1]}")
        waiting += _parts_of(schema, place, root)


def _parts_of(schema: dict[str, Any], place: str, root: Schema) -> Iterator[tuple[str, Any]]:
    for keyword, value in schema.items():
        if keyword in HOLDS_A_SCHEMA:
            yield f"{place}/{keyword}", value
        elif keyword in HOLDS_A_LIST + HOLDS_A_TABLE:
            parts = value.items() if isinstance(value, dict) else enumerate(value)
            yield from ((f"{place}/{keyword}/{name}", part) for name, part in parts)
        elif keyword == "$ref":
            try:
                yield value, referent(root, value)
            except (LookupError, TypeError, ValueError):
                raise ValueError(f"{value} leads nowhere") from None
