"""Show model calls: what they may cost beforehand, their text as it arrives, and what they did cost."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from core.result import Result
from core.settings import ROLES, Role, Settings
from utils.call_log import Call
from utils.logger import Console

if TYPE_CHECKING:
    from utils.providers.model import Model

CRITIC_CALLS = 3  # for a revision, at most: a comparison in each order, and a critique
_WHOLE_WORD = re.compile(r"\n|[^\S\n]+|\S+(?=\s)")


def show_plan(console: Console, result: Result, settings: Settings, models: Mapping[Role, Model]) -> None:
    roles_by_label: dict[str, list[str]] = {}
    for role in ROLES:
        roles_by_label.setdefault(models[role].label if role in models else "rules", []).append(role)
    for label, roles in roles_by_label.items():
        console.info(f"{', '.join(roles).capitalize()}: {label}")
    most = _most_calls(result, settings)
    if settings.max_calls is not None and settings.max_calls <= most:
        console.info(f"At most {settings.max_calls} model calls (--max-calls).")
    else:
        console.info(f"At most {most} model calls, plus retries of any that fail.")


def _most_calls(result: Result, settings: Settings) -> int:
    generator, critic, improver = (settings.mode_of(role) == "api" for role in ROLES)
    checklist = critic and bool(result.task.prompt)
    revisions = result.limits.max_iterations * (settings.candidates if improver else 1)
    first = (generator and result.given_draft is None) + checklist + critic
    return first + revisions * (improver + critic * CRITIC_CALLS + bool(settings.embedding_model))


def describe_call(call: Call) -> str:
    outcome = f", failed: {call.error}" if call.error else ", replayed" if call.replayed else ""
    return f"{call.role} call: {_figures([call])}{outcome}"


def describe_total(calls: Sequence[Call]) -> str:
    replayed = sum(call.replayed for call in calls)
    note = f" ({replayed} replayed, and not paid for again)" if replayed else ""
    return f"Model calls: {len(calls)}{note}, {_figures(calls)}"


def _figures(calls: Sequence[Call]) -> str:
    sent, received = sum(c.input_tokens for c in calls), sum(c.output_tokens for c in calls)
    tokens = f"{sent:,} tokens in, {received:,} out" if sent or received else "tokens not reported"
    is_priced = all(call.cost is not None for call in calls)
    cost = f"${sum(call.cost or 0 for call in calls):.4f}" if is_priced else "price unknown"
    return f"{tokens}, {sum(call.seconds for call in calls):.1f} s, {cost}"


class TextStream:
    """Wraps text that arrives in pieces. A word is held back until it is whole."""

    INDENT = 5

    def __init__(self, console: Console) -> None:
        self.console = console
        self._held = ""
        self._column = 0
        self._has_written = False

    def write(self, text: str) -> None:
        self._held += text
        done = 0
        while word := _WHOLE_WORD.match(self._held, done):
            self._place(word[0])
            done = word.end()
        self._held = self._held[done:]

    def close(self) -> bool:
        """End the line. True if anything was shown since the last close."""
        if self._held or self._column:
            self.write("\n")
        has_written, self._has_written = self._has_written, False
        return has_written

    def _place(self, word: str) -> None:
        if word == "\n" or (self._column and self._column + len(word) > self.console.width):
            self.console.blank()
            self._column = 0
            if word.isspace():
                return
        margin = "" if self._column else " " * self.INDENT
        self.console.write(margin + word, "dim")
        self._column += len(margin + word)
        self._has_written = True
