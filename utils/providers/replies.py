"""From what a model wrote to what it meant: no reasoning, no keys, no prose around the JSON."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from utils.parsing import TOO_DEEP, is_too_deep
from utils.providers.base import Json
from utils.redaction import redact

T = TypeVar("T")

THINK, END_THINK = "<think>", "</think>"
MAX_JSON_CANDIDATES = 200


def without_thinking(text: str) -> str:
    """Drop the reasoning that opens a reply. Tags further on are part of the answer."""
    text = text.strip()
    if text.startswith(THINK):
        return text.partition(END_THINK)[2].strip()
    reasoning, closed, answer = text.partition(f"\n{END_THINK}\n")
    opened_by_template = closed and THINK not in reasoning
    return answer.strip() if opened_by_template else text


class StreamFilter:
    """Passes a stream on without its reasoning or secrets, even those split between chunks."""

    def __init__(self, secrets: Sequence[str]) -> None:
        self._secrets = secrets
        self._held = ""
        self._thinking = False
        self._answering = False

    def feed(self, chunk: str) -> str:
        """Return the text that is now safe to show."""
        self._held += chunk
        if not self._answering and not self._skip_to_answer():
            return ""
        text = redact(self._held, self._secrets)
        safe = min((_start_of_partial(secret, text) for secret in self._secrets), default=len(text))
        self._held = text[safe:]
        return text[:safe]

    def flush(self) -> str:
        return "" if self._thinking else self._held

    def _skip_to_answer(self) -> bool:
        self._thinking = self._thinking or self._held.lstrip().startswith(THINK)
        if self._thinking:
            _, closed, answer = self._held.partition(END_THINK)
            self._held = answer if closed else self._held[-len(END_THINK) :]
            self._thinking = not closed
        if not self._thinking:
            self._held = self._held.lstrip()
            self._answering = not THINK.startswith(self._held)
        return self._answering


def _start_of_partial(secret: str, text: str) -> int:
    """Where the end of `text` begins to spell `secret`, or the length of `text`."""
    starts = range(max(0, len(text) - len(secret)), len(text))
    return next((start for start in starts if secret.startswith(text[start:])), len(text))


def parse_json(text: str, parse: Callable[[Json], T]) -> T:
    """Parse the last JSON object in `text` that `parse` accepts, or raise ValueError with the reason."""
    reasons = []
    for candidate in reversed(list(_json_objects(text))):
        try:
            return parse(candidate)
        except KeyError as error:
            reasons.append(f"the field {error} is missing")
        except (ValueError, TypeError, AttributeError, OverflowError) as error:
            reasons.append(str(error))
    raise ValueError(reasons[0] if reasons else "it holds no valid JSON object")


def _json_objects(text: str) -> Iterator[Json]:
    decoder = json.JSONDecoder(strict=False, parse_constant=_refuse_constant)
    position = 0
    for _ in range(MAX_JSON_CANDIDATES):
        start = text.find("{", position)
        if start < 0:
            return
        try:
            found, position = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            position = max(error.pos, start + 1)
        except RecursionError:
            raise ValueError(TOO_DEEP) from None
        else:
            if is_too_deep(found):
                raise ValueError(TOO_DEEP)
            yield found


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not a number")
