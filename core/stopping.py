"""When the loop stops, and the name of each reason."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from agents.critique import Critique
from agents.draft import NOT_AN_ANSWER, Attempt
from utils.errors import InputError

StopReason = Literal[
    "threshold",
    "max_iterations",
    "plateau",
    "converged",
    "no_source",
    "budget",
    "interrupted",
    "error",
    "care",
]
EXPLANATIONS: dict[StopReason, str] = {
    "threshold": "The score reached the threshold and every check passed.",
    "max_iterations": "All the rounds allowed were used.",
    "plateau": "The improver has nothing left that helps.",
    "converged": "The last revision barely differs from the one before.",
    "no_source": "There is no source for this, and none is invented.",
    "budget": "The budget ran out.",
    "interrupted": "The run was interrupted.",
    "error": "The run ended with an error.",
    "care": "The prompt speaks of someone being harmed, so it gets a message and no score.",
}

MOST_ITERATIONS = 100
# Rule edits are small on purpose, so by default only a model's rewrite can count as converged.
MODEL_SIMILARITY = 0.98


class Limits(NamedTuple):
    max_iterations: int
    min_iterations: int
    threshold: float
    similarity: float | None

    def validated(self) -> "Limits":
        _require("The number of iterations", self.max_iterations, MOST_ITERATIONS, whole=True)
        _require("The minimum number of iterations", self.min_iterations, self.max_iterations, whole=True)
        _require("The threshold", self.threshold, 10)
        if self.similarity is not None:
            _require("The similarity", self.similarity, 1)
        return self

    def met_by(self, critique: Critique) -> bool:
        is_blocked = critique.failed_checks or critique.major_findings
        return critique.overall_score >= self.threshold and not is_blocked

    def reason_to_stop(self, best: Attempt, attempts: Sequence[Attempt]) -> StopReason | None:
        rounds = attempts[-1].iteration
        owed_rounds = max(self.min_iterations, 1 if attempts[0].draft.origin == "user" else 0)
        if best.draft.origin in NOT_AN_ANSWER:
            return "no_source"
        if rounds < min(owed_rounds, self.max_iterations):
            return None
        if self.met_by(best.critique):
            return "threshold"
        if rounds >= self.max_iterations:
            return "max_iterations"
        barely_differs = all(self._barely_differs(a) for a in attempts if a.iteration == rounds)
        if barely_differs and (self.similarity is not None or not _deserves_another_try(best, attempts)):
            return "converged"
        return None

    def _barely_differs(self, attempt: Attempt) -> bool:
        bar = (
            MODEL_SIMILARITY
            if self.similarity is None and attempt.draft.origin == "model"
            else self.similarity
        )
        return bar is not None and attempt.similarity is not None and attempt.similarity >= bar


def _deserves_another_try(best: Attempt, attempts: Sequence[Attempt]) -> bool:
    """A model that hands back its draft has stalled. It may yet pass a check, or do better afresh."""
    can_start_afresh = attempts[0].draft.origin != "user" and attempts[-1].iteration == best.iteration + 1
    return bool(best.critique.failed_checks) or can_start_afresh


def _require(what: str, value: object, highest: int, *, whole: bool = False) -> None:
    is_number = isinstance(value, int) or (isinstance(value, float) and not whole)
    if not (is_number and isinstance(value, int | float) and 0 <= value <= highest):
        kind = "a whole number" if whole else "a number"
        raise InputError(f"{what} must be {kind} from 0 to {highest}, not {value!r}.")
