"""Read the JSON in a reply, as models write it: amid prose, in single quotes, with numbers in quotes."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from utils.parsing import TOO_DEEP, is_too_deep
from utils.providers.base import Json

T = TypeVar("T")

MAX_JSON_CANDIDATES = 200
LONGEST_LOOSE_OBJECT = 50_000

# A single quote ends a string only before punctuation, since models leave apostrophes unescaped.
_TOKEN = re.compile(
    r"""
      "(?:\\.|[^"\\])*"?
    | '(?P<quoted>(?:\\.|[^\\])*?)(?:'(?=\s*(?:[:}\]]|,\s*(?:['"{}\[\]\d-]|\w+\s*[:,\]])))|\\?\Z)
    | (?P<key>[^\W\d]\w*)(?=\s*:)
    | (?P<last_comma>,)(?=\s*[}\]])
    | \w+ | .
    """,
    re.VERBOSE | re.DOTALL,
)
_ESCAPE_OR_QUOTE = re.compile(r'\\.|"')
_IN_DOUBLE_QUOTES = {"\\'": "'", '"': '\\"'}
_PYTHON_WORDS = {"True": "true", "False": "false", "None": "null"}
_NUMBER = re.compile(r"-?\d{1,15}(?:\.\d+)?")


def parse_json(text: str, parse: Callable[[Json], T], schema: Json | None = None) -> T:
    """Parse the last JSON object in `text` that `parse` accepts, or raise ValueError with the reason."""
    reasons = []
    for candidate in reversed(list(_json_objects(text))):
        try:
            return parse(_unquoted(candidate, schema or {}))
        except KeyError as error:
            reasons.append(f"the field {error} is missing")
        except (ValueError, TypeError, AttributeError, OverflowError) as error:
            reasons.append(str(error))
    raise ValueError(reasons[0] if reasons else "it holds no valid JSON object")


def _json_objects(text: str) -> Iterator[Json]:
    position = 0
    for _ in range(MAX_JSON_CANDIDATES):
        start = text.find("{", position)
        if start < 0:
            return
        try:
            found, position = _object_at(text, start)
        except json.JSONDecodeError as error:
            position = max(error.pos, start + 1)
        except RecursionError:
            raise ValueError(TOO_DEEP) from None
        else:
            if is_too_deep(found):
                raise ValueError(TOO_DEEP)
            yield found


def _object_at(text: str, start: int) -> tuple[Json, int]:
    """The object, and where it ends."""
    decoder = json.JSONDecoder(strict=False, parse_constant=_refuse_constant)
    try:
        return decoder.raw_decode(text, start)
    except json.JSONDecodeError:
        rewritten, end = _in_strict_json(text, start)
        with suppress(json.JSONDecodeError):
            return decoder.decode(rewritten), end
        raise


def _in_strict_json(text: str, start: int) -> tuple[str, int]:
    """An object that is written as in Python or JavaScript, up to its closing brace."""
    pieces, depth = [], 0
    for token in _TOKEN.finditer(text, start, start + LONGEST_LOOSE_OBJECT):
        pieces.append(_strict_token(token))
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth:
            break
    return "".join(pieces), token.end()


def _strict_token(token: re.Match[str]) -> str:
    if token.lastgroup in ("quoted", "key"):
        content = token[token.lastgroup]
        return '"' + _ESCAPE_OR_QUOTE.sub(lambda mark: _IN_DOUBLE_QUOTES.get(mark[0], mark[0]), content) + '"'
    return "" if token["last_comma"] else _PYTHON_WORDS.get(token[0], token[0])


def _unquoted(value: Any, schema: Json) -> Any:
    """Only where the schema wants a number or a boolean is "7" read as 7, and "true" as true."""
    for alternative in schema.get("anyOf", ()):
        value = _unquoted(value, alternative)
    if isinstance(value, dict):
        properties = schema.get("properties", {})
        return {name: _unquoted(part, properties.get(name, {})) for name, part in value.items()}
    if isinstance(value, list):
        return [_unquoted(item, schema.get("items", {})) for item in value]
    word = value.strip().lower() if isinstance(value, str) else ""
    if schema.get("type") in ("integer", "number") and _NUMBER.fullmatch(word):
        return float(word) if "." in word else int(word)
    return word == "true" if schema.get("type") == "boolean" and word in ("true", "false") else value


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")
