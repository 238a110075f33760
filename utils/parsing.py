"""Parse JSON and TOML within limits, so that what comes out is safe to print, compare and store."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

MAX_NESTING = 100
MOST_BRACKETS = 3_000_000  # each list or object takes far more memory than its few bytes
TOO_DEEP = f"it is nested over the limit of {MAX_NESTING} levels"

_LARGEST_TOML_INTEGER = 2**63
# The TOML parser needs time and memory by the square of a dotted key's length.
_LONG_DOTTED_KEY = re.compile(
    rf"""(?:\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*){{{MAX_NESTING}}}"""
)
# What a web page or a word processor puts in.
_PLAIN_SPACES = str.maketrans("\u00a0\u2002\u2003\u2007\u2009\u202f", " " * 6, "\u200b\ufeff")
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")


def load_json(text: str, *, strict: bool = True) -> Any:
    """Every fault is a ValueError."""
    if text.count("[") + text.count("{") > MOST_BRACKETS:
        raise ValueError(f"it is over the limit of {MOST_BRACKETS:,} opening brackets")
    return _within_the_limit(lambda: json.loads(text, strict=strict))


def load_toml(text: str) -> dict[str, Any]:
    """Every fault is a ValueError. Python 3.10 without tomli gives an ImportError."""
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib

    def load(text: str) -> dict[str, Any]:
        if _LONG_DOTTED_KEY.search(text):
            raise ValueError(TOO_DEEP)
        table: dict[str, Any] = _within_the_limit(lambda: tomllib.loads(text))
        _require_usable_values(table)
        return table

    text = text.translate(_PLAIN_SPACES)
    try:
        return load(text)
    except ValueError as error:
        if (straightened := text.translate(_STRAIGHT_QUOTES)) != text:
            with suppress(ValueError):
                return load(straightened)
        raise ValueError(f"{error}{_hint_for_backslashes(str(error))}") from None


def is_too_deep(value: object) -> bool:
    return any(depth > MAX_NESTING for depth, _ in enumerate(_levels(value), 1))


def _within_the_limit(parse: Callable[[], Any]) -> Any:
    with suppress(RecursionError):
        if not is_too_deep(value := parse()):
            return value
    raise ValueError(TOO_DEEP)


def _levels(value: object) -> Iterator[list[Any]]:
    """What the outermost list or table holds, then what those inside it hold, and so on."""
    level = [value]
    while holders := [item for item in level if isinstance(item, dict | list)]:
        level = [item for held in holders for item in (held.values() if isinstance(held, dict) else held)]
        yield level


def _require_usable_values(table: dict[str, Any]) -> None:
    for value in (value for level in _levels(table) for value in level):
        if isinstance(value, int) and abs(value) > _LARGEST_TOML_INTEGER:
            raise ValueError("it holds a whole number that does not fit in 64 bits")
        if isinstance(value, str) and "\0" in value:
            raise ValueError("it holds a NUL character")


def _hint_for_backslashes(error: str) -> str:
    is_bad_escape = error.startswith(("Unescaped '\\'", "Invalid hex value", "Escaped character"))
    return ". Put a Windows path in 'single quotes'" if is_bad_escape else ""
