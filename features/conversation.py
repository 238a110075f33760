"""A loop that remembers its earlier turns, so that a prompt can be a follow-up."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy

from agents.improver.follow_ups import follow_up
from core.events import Event, Stopped
from core.loop_controller import LoopController
from core.result import Result
from utils.call_log import CallLog

MOST_TURNS = 6
MOST_TURN_CHARACTERS = 20_000


class Conversation:
    def __init__(self, loop: LoopController) -> None:
        self.loop = loop
        self.turns: list[Result] = []

    def stream(
        self, prompt: str, draft: str | None = None, *, call_log: CallLog | None = None
    ) -> Iterator[Event]:
        """A model is told the earlier turns. Rule mode knows a few wishes, such as "shorter"."""
        wish = self._wish(prompt, call_log) if self.turns and draft is None else None
        for event in wish or self.loop.stream(
            prompt, draft, ledger=call_log, conversation=self._transcript()
        ):
            if (
                isinstance(event, Stopped)
                and event.result.attempts
                and event.result.best.draft.origin != "declined"
            ):
                self.turns = [*self.turns, event.result][-MOST_TURNS:]
            yield event

    def _wish(self, message: str, call_log: CallLog | None) -> Iterator[Event] | None:
        last = self.turns[-1]
        wish = follow_up(message, last.best, last.task) if self.loop.generator.mode == "rule" else None
        if wish is None:
            return None
        loop = copy(self.loop)
        loop.limits = loop.limits._replace(max_iterations=0, min_iterations=0)  # rounds would undo "shorter"
        return loop.stream(wish.prompt, wish.draft, ledger=call_log)

    def _transcript(self) -> str:
        return "\n\n".join(
            f"{speaker}: {text[:MOST_TURN_CHARACTERS]}"
            for turn in self.turns
            for speaker, text in (
                ("User", turn.task.prompt or "Improve my draft."),
                ("Answer", turn.final_response),
            )
        )
