"""All that a browser may send. No field is a path, a command, an address or a key."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from utils.errors import InputError

MAX_CHARACTERS = {"prompt": 4_000, "draft": 20_000}
MOST_ROUNDS = 10
_WHERE_LONGER_FITS = {
    "prompt": "A text of your own goes under “Improve my text”.",
    "draft": "The command line takes longer texts.",
}


class Form(NamedTuple):
    """What is None stays as the teacher set it."""

    prompt: str = ""
    draft: str | None = None
    mode: str = "rule"
    companion: str | None = None
    iterations: int | None = None
    threshold: float | None = None
    weights: dict[str, float] | None = None


_TYPES: dict[str, tuple[type, ...]] = {"iterations": (int,), "threshold": (int, float), "weights": (dict,)}


def read_form(body: bytes) -> Form:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError):
        fields = None
    if not isinstance(fields, dict):
        raise InputError("The request is not a JSON object.")
    given = {name: value for name, value in fields.items() if value is not None}
    for name, value in given.items():
        _check(name, value)
    return Form(**given)


def _check(name: str, value: Any) -> None:
    if name not in Form._fields:
        raise InputError(
            f"The page has no field {name[:40]!r}.", f"Its fields are: {', '.join(Form._fields)}."
        )
    if type(value) not in _TYPES.get(name, (str,)):
        raise InputError(f"The field {name!r} has the wrong type.")
    if name in MAX_CHARACTERS and len(value) > MAX_CHARACTERS[name]:
        raise InputError(
            f"The {name} has {len(value):,} characters, and this page takes {MAX_CHARACTERS[name]:,}.",
            _WHERE_LONGER_FITS[name],
        )
    if name == "iterations" and not 0 <= value <= MOST_ROUNDS:
        raise InputError(f"The number of rounds must be from 0 to {MOST_ROUNDS}.")
