"""Test a value against a JSON Schema, and say what is wrong in words that a model or a person can act on."""

from __future__ import annotations

import json
import operator
import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any
from urllib.parse import unquote

Schema = dict[str, Any] | bool
Outcomes = Iterator[str | None]  # for each demand that applies: what is wrong, or None

TYPES: dict[str, Callable[[Any], bool]] = {
    "null": lambda value: value is None,
    "boolean": lambda value: isinstance(value, bool),
    "integer": lambda value: type(value) is int or (type(value) is float and value.is_integer()),
    "number": lambda value: type(value) in (int, float),
    "string": lambda value: isinstance(value, str),
    "array": lambda value: isinstance(value, list),
    "object": lambda value: isinstance(value, dict),
}
# For each keyword: the type that it is about, the test of the number or the length, and the demand.
BOUNDS: dict[str, tuple[str, Callable[[Any, Any], bool], str]] = {
    "minimum": ("number", operator.ge, "be at least {}"),
    "maximum": ("number", operator.le, "be at most {}"),
    "exclusiveMinimum": ("number", operator.gt, "be over {}"),
    "exclusiveMaximum": ("number", operator.lt, "be under {}"),
    "multipleOf": ("number", lambda a, b: not Fraction(str(a)) % Fraction(str(b)), "be a multiple of {}"),
    "minLength": ("string", operator.ge, "have a length of at least {}"),
    "maxLength": ("string", operator.le, "have a length of at most {}"),
    "minItems": ("array", operator.ge, "have a length of at least {}"),
    "maxItems": ("array", operator.le, "have a length of at most {}"),
    "minProperties": ("object", operator.ge, "have a field count of at least {}"),
    "maxProperties": ("object", operator.le, "have a field count of at most {}"),
}
LONGEST_QUOTE = 60


class Validator:
    """For a schema that `json_schema_syntax` has accepted."""

    def __init__(self, root: Schema) -> None:
        self.root = root

    def outcomes(self, value: Any, schema: Schema, path: str = "$") -> Outcomes:
        if isinstance(schema, bool):
            yield None if schema else f"{path} is not allowed."
            return
        yield from _of_the_value(value, schema, path)
        yield from self._of_combinations(value, schema, path)
        if isinstance(value, dict):
            yield from self._of_fields(value, schema, path)
        if isinstance(value, list):
            yield from self._of_items(value, schema, path)

    def _faults(self, value: Any, schema: Schema, path: str = "$") -> list[str]:
        return list(filter(None, self.outcomes(value, schema, path)))

    def _of_combinations(self, value: Any, schema: dict[str, Any], path: str) -> Outcomes:
        parts = [
            *schema.get("allOf", ()),
            *([referent(self.root, schema["$ref"])] if "$ref" in schema else ()),
        ]
        if "if" in schema:
            parts.append(schema.get("else" if self._faults(value, schema["if"]) else "then", True))
        for part in parts:
            yield from self.outcomes(value, part, path)
        for keyword in [keyword for keyword in ("anyOf", "oneOf") if keyword in schema]:
            faults = [self._faults(value, part, path) for part in schema[keyword]]
            if all(faults):
                yield "Mend one of these: " + " Or: ".join(found[0] for found in faults)
            else:
                is_ambiguous = keyword == "oneOf" and faults.count([]) > 1
                yield f"{path} must fit only one of the forms in oneOf." if is_ambiguous else None
        if "not" in schema:
            yield (
                None
                if self._faults(value, schema["not"])
                else f"{path} must not fit {_quoted(schema['not'])}."
            )

    def _of_fields(self, value: dict[str, Any], schema: dict[str, Any], path: str) -> Outcomes:
        implied = (names for name, names in schema.get("dependentRequired", {}).items() if name in value)
        for names in (schema.get("required", ()), *implied):
            yield from (None if name in value else f"{path}.{name} is missing." for name in names)
        for name, field in value.items():
            parts = [
                part for form, part in schema.get("patternProperties", {}).items() if re.search(form, name)
            ]
            parts += [schema["properties"][name]] if name in schema.get("properties", {}) else []
            for part in parts or _if_given(schema, "additionalProperties"):
                yield from self.outcomes(field, part, f"{path}.{name}")
            for part in _if_given(schema, "propertyNames"):
                yield from self.outcomes(name, part, f"The name of {path}.{name}")

    def _of_items(self, value: list[Any], schema: dict[str, Any], path: str) -> Outcomes:
        first = schema.get("prefixItems", ())
        for index, item in enumerate(value):
            for part in first[index : index + 1] or _if_given(schema, "items"):
                yield from self.outcomes(item, part, f"{path}[{index}]")
        if schema.get("uniqueItems"):
            yield (
                None if len(set(map(_identity, value))) == len(value) else f"{path} must not repeat an item."
            )
        for part in _if_given(schema, "contains"):
            has_one = any(not self._faults(item, part) for item in value)
            yield None if has_one else f"{path} must have an item that fits {_quoted(part)}."


def referent(root: Schema, reference: str) -> Any:
    """What a reference such as "#/$defs/person" points to."""
    found: Any = root
    for step in unquote(reference).split("/")[1:]:
        found = found[int(step) if isinstance(found, list) else step.replace("~1", "/").replace("~0", "~")]
    return found


def _of_the_value(value: Any, schema: dict[str, Any], path: str) -> Outcomes:
    def demand(is_met: bool, wish: str, found: Any = value) -> str | None:
        return None if is_met else f"{path} must {wish}, not {_quoted(found)}."

    for wanted in _if_given(schema, "type"):
        names = [wanted] if isinstance(wanted, str) else wanted
        yield demand(any(TYPES[name](value) for name in names), f"be of type {' or '.join(names)}")
    for choices in [*_if_given(schema, "enum"), *([const] for const in _if_given(schema, "const"))]:
        yield demand(_identity(value) in map(_identity, choices), f"be {' or '.join(map(_quoted, choices))}")
    for keyword, (kind, holds, wish) in BOUNDS.items():
        if keyword in schema and TYPES[kind](value):
            amount = value if kind == "number" else len(value)
            yield demand(holds(amount, schema[keyword]), wish.format(schema[keyword]), amount)
    if "pattern" in schema and isinstance(value, str):
        yield demand(bool(re.search(schema["pattern"], value)), f"match {schema['pattern']}")


def _if_given(schema: dict[str, Any], keyword: str) -> list[Any]:
    return [schema[keyword]] if keyword in schema else []


def _identity(value: Any) -> object:
    """Equal for equal JSON: 1 is 1.0, but it is not true."""
    if isinstance(value, dict):
        return frozenset((name, _identity(field)) for name, field in value.items())
    return tuple(map(_identity, value)) if isinstance(value, list) else (isinstance(value, bool), value)


def _quoted(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}..."
