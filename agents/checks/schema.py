"""A JSON Schema as a check. It earns partial credit for the share of the schema's demands that are met."""

from __future__ import annotations

import json
from collections.abc import Mapping
from os import PathLike, fspath
from typing import Any

from agents.checks.check import Check, Shortfall
from utils.arguments import require_type
from utils.errors import InputError
from utils.files import read_json
from utils.json_schema import Schema, Validator
from utils.json_schema_syntax import require_usable
from utils.parsing import load_json
from utils.text.document import Document

SchemaChoice = Mapping[str, Any] | str | PathLike[str]

MOST_FAULTS_TOLD = 10


def schema_check(choice: SchemaChoice) -> Check:
    schema = _load(choice)
    validator = Validator(schema)

    def fault(document: Document) -> str | Shortfall | None:
        try:
            value = _strict_json(document.text)
        except ValueError as error:
            return f"It is not valid JSON: {error}."
        try:
            outcomes = list(validator.outcomes(value, schema))
        except RecursionError:
            raise InputError("The schema refers to itself without end.", "Check its $ref entries.") from None
        if not (faults := list(filter(None, outcomes))):
            return None
        more = [f"And {len(faults) - MOST_FAULTS_TOLD:,} more."] if faults[MOST_FAULTS_TOLD:] else []
        message = " ".join(["It does not fit the schema.", *faults[:MOST_FAULTS_TOLD], *more])
        return Shortfall(message, 1 - len(faults) / (len(outcomes) + 1))  # to be JSON is one demand met

    demand = f"Be JSON that fits this schema: {json.dumps(schema, ensure_ascii=False)}"
    return Check("own-schema", demand, fault, wants_code=True)


def _load(choice: SchemaChoice) -> Schema:
    require_type("schema", choice, Mapping | str | PathLike, "a dict or the path of a JSON file")
    name = "The schema" if isinstance(choice, Mapping) else f"The schema {choice}"
    given = dict(choice) if isinstance(choice, Mapping) else read_json(fspath(choice), "schema")
    try:
        schema: Schema = _strict_json(json.dumps(given))
        require_usable(schema)
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f"{name} cannot be used: {error}.", "docs/checks.md lists what is read.") from None
    return schema


def _strict_json(text: str) -> Any:
    """Python reads NaN and Infinity, which other programs refuse."""
    value = load_json(text)
    json.dumps(value, allow_nan=False)
    return value
