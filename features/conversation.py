"""A loop that remembers its earlier turns, so that a prompt can be a follow-up."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy

from agents.care import needs_care
from agents.draft import NOT_AN_ANSWER
from agents.improver.follow_ups import FollowUp, follow_up
from core.events import Event, Stopped, result_of
from core.loop_controller import LoopController
from core.result import Result
from utils.call_log import CallLog
from utils.errors import InputError

MOST_TURNS = 6
MOST_TURN_CHARACTERS = 20_000


class Conversation:
    def __init__(self, loop: LoopController) -> None:
        self.loop = loop
        self.turns: list[Result] = []

    def stream(
        self, prompt: str, draft: str | None = None, *, call_log: CallLog | None = None
    ) -> Iterator[Event]:
        """A model is told the earlier turns. Rule mode knows some wishes, such as "shorter"."""
        wish = self._wish(prompt) if self.turns and draft is None else None
        if wish is None:
            events = self.loop.stream(prompt, draft, ledger=call_log, conversation=self._transcript())
        else:
            loop = self.loop if wish.may_be_refined else self._with_rounds(0)
            events = loop.stream(wish.prompt, wish.draft, ledger=call_log)
        return self._remembered(events)

    def next_round(self, call_log: CallLog | None = None) -> Iterator[Event]:
        """One more round on the last answer, whatever its score."""
        if not self.turns:
            raise InputError("There is no answer to improve yet.")
        return self._remembered(self._one_more_round(call_log))

    def has_another_round(self) -> bool:
        """The rules cost nothing, so their round is tried out. A model always has something to try."""
        if not self.turns or self.turns[-1].stop_reason not in ("threshold", "max_iterations"):
            return False
        last = self.turns[-1]
        if self.loop.mode != "rule" or last.task.users_draft is not None:
            return last.stop_reason == "max_iterations" or self.loop.mode != "rule"
        return result_of(self._one_more_round(None)).best.iteration > 0

    def _one_more_round(self, call_log: CallLog | None) -> Iterator[Event]:
        last = self.turns[-1]
        draft = last.best.draft._replace(changes=(), is_fresh=False)
        return self._with_rounds(1).stream(
            last.task.prompt, draft, ledger=call_log, conversation=last.task.conversation
        )

    def _with_rounds(self, rounds: int) -> LoopController:
        loop = copy(self.loop)
        loop.limits = loop.limits._replace(max_iterations=rounds, min_iterations=rounds)
        return loop

    def _remembered(self, events: Iterator[Event]) -> Iterator[Event]:
        for event in events:
            result = event.result if isinstance(event, Stopped) else None
            if result and result.attempts and result.best.draft.origin not in NOT_AN_ANSWER:
                self.turns[:] = [*self.turns, result][-MOST_TURNS:]
            yield event

    def _wish(self, message: str) -> FollowUp | None:
        if self.loop.generator.mode != "rule" or needs_care(message):
            return None
        return follow_up(message, self.turns[-1].best, self.turns[-1].task)

    def _transcript(self) -> str:
        return "\n\n".join(
            f"{speaker}: {text[:MOST_TURN_CHARACTERS]}"
            for turn in self.turns
            for speaker, text in (
                ("User", turn.task.prompt or "Improve my draft."),
                ("Answer", turn.final_response),
            )
        )
