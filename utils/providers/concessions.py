"""Servers differ in what they take. An error often says how to ask instead."""

from __future__ import annotations

import re
from collections.abc import Iterable

SCHEMA = "schema"  # left out: the prompt states it too
LIMIT_FIELD = "limit field"  # sent under its other name
SYSTEM_ROLE = "system role"  # its text opens the user's message
TEMPERATURE = "temperature"  # left out
USAGE = "usage"  # not asked for

_SIGNS = {
    SCHEMA: r"schema|response.?format|output.config|structured.output|json.(?:mode|object)|grammar",
    LIMIT_FIELD: r"max_(?:completion_)?tokens",
    SYSTEM_ROLE: r"\bsystem(?:\b|_)|developer instruction|roles must alternate",
    TEMPERATURE: r"temperature",
    USAGE: r"stream_options|include_usage",
}
_ABOUT_SIZE = re.compile(r"too (?:large|long|high)|exceed|less than|at most|context.(?:length|size|window)")


def suggested_by(status: int, body: object, possible: Iterable[str]) -> set[str]:
    """A limit that is too large is not to be got rid of by renaming it."""
    said = str(body).lower()
    named = {name for name in possible if status in (400, 422) and re.search(_SIGNS[name], said)}
    return named - {LIMIT_FIELD, SYSTEM_ROLE} if _ABOUT_SIZE.search(said) else named
