"""Everything that one run produced."""

from __future__ import annotations

import time
from typing import Any

from agents.draft import Attempt, Draft, Source
from agents.task import Task
from core.history_format import FORMAT_VERSION, iteration_entry
from core.stopping import Limits, StopReason


class Result:
    def __init__(self, task: Task, given_draft: Draft | None, mode: str, limits: Limits) -> None:
        self.task = task
        self.given_draft = given_draft  # None when the generator writes the first draft
        self.mode = mode
        self.limits = limits
        self.timestamp = time.strftime("%Y-%m-%dT%H:%M:%S%z")
        self.first_draft: Draft | None = None
        self.attempts: list[Attempt] = []  # rejected ones too
        self.stop_reason: StopReason = "interrupted"  # true of a run that never gets to say otherwise
        self.stop_detail = ""

    @property
    def best(self) -> Attempt:
        return next(attempt for attempt in reversed(self.attempts) if attempt.accepted)

    @property
    def final_draft(self) -> Draft | None:
        """The best draft. A run that ended before its first score still has its first draft."""
        return self.best.draft if self.attempts else self.first_draft

    @property
    def final_response(self) -> str:
        return self.final_draft.text if self.final_draft else ""

    @property
    def final_score(self) -> float | None:
        """None if the run ended before anything was scored."""
        return self.best.critique.overall_score if self.attempts else None

    @property
    def sources(self) -> list[Source]:
        return list(self.final_draft.sources) if self.final_draft else []

    @property
    def details(self) -> dict[str, Any]:
        """What the agents noted. The licence of a web page counts only once the answer cites one."""
        cites_the_web = any(source.location.startswith(("http://", "https://")) for source in self.sources)
        return {key: value for key, value in self.task.details.items() if key != "credit" or cites_the_web}

    @property
    def rounds(self) -> int:
        return self.attempts[-1].iteration if self.attempts else 0

    def revised_by(self, attempt: Attempt) -> Attempt | None:
        """The attempt that was the best when this one was written."""
        earlier = (a for a in reversed(self.attempts) if a.accepted and a.iteration < attempt.iteration)
        return next(earlier, None)

    def rejected_since_best(self) -> list[Attempt]:
        best = self.best
        return [attempt for attempt in self.attempts if attempt.iteration > best.iteration]

    def to_dict(self) -> dict[str, Any]:
        """The history, as stored in history.json."""
        attempts = self.attempts
        return {
            "format_version": FORMAT_VERSION,
            "session_metadata": {
                "timestamp": self.timestamp,
                "prompt": self.task.prompt,
                "mode": self.mode,
                "threshold": self.limits.threshold,
                "max_iterations": self.limits.max_iterations,
                "initial_score": attempts[0].critique.overall_score if attempts else None,
                "final_score": self.final_score,
                "total_iterations": len(attempts),
                "best_iteration": self.best.iteration if attempts else None,
                "stop_reason": self.stop_reason,
                "stop_detail": self.stop_detail,
            },
            "iterations": [iteration_entry(attempt, self.revised_by(attempt)) for attempt in attempts],
            "final_response": self.final_response,
            "sources": [source._asdict() for source in self.sources],
            "calls": [call.to_dict() for call in self.task.call_log.calls],
            "details": self.details,
        }

    def __repr__(self) -> str:
        return f"<Result: score {self.final_score} after {self.rounds} round(s), {self.stop_reason}>"
