"""`--step`: pause before each phase, explain it, and let the class guess the score."""

from __future__ import annotations

from cli.inputs import is_terminal
from cli.options import number
from cli.terminal.outcome import has_no_answer
from cli.terminal.scores import shown
from core.events import Event, Scored, Started, Stopped, Working
from core.result import Result
from utils.logger import Console

CLOSE_ENOUGH = 0.5  # points
LESSONS = {
    "own draft": ("Your text becomes the first draft.", "Nothing changes until the critic has read it."),
    "generator": ("The generator writes a first draft.", "It has the prompt, but no feedback yet."),
    "first critique": (
        "The critic scores each dimension out of 10, and explains each loss.",
        "The overall score is the weighted mean of the dimensions.",
    ),
    "improver": (
        "The loop has no reason to stop yet, so it goes round.",
        "The improver reads the findings and works on the weakest points.",
    ),
    "critic": (
        "The critic scores the revision by the same standard as before.",
        "It is kept only if it beats the best draft and breaks no check.",
    ),
}


class Stepper:
    """When the input ends, the run goes on without pausing."""

    def __init__(self, console: Console) -> None:
        self.console = console
        self._is_listening = True
        self._result: Result
        self._guess: float | None = None
        self._misses: list[float] = []

    def before(self, event: Event) -> None:
        match event:
            case Started(result):
                self._result, self._misses = result, []
            case Working() if has_no_answer(self._result):
                pass
            case Working("critic", iteration):
                self._explain("critic" if iteration else "first critique")
                self._guess = self._ask_for_a_guess()
            case Working(agent, _):
                self._explain("own draft" if agent == "generator" and self._result.given_draft else agent)
                self._ask("Press Enter to go on.")

    def after(self, event: Event) -> None:
        match event:
            case Scored(attempt) if self._guess is not None:
                self._reveal(self._guess, shown(attempt.critique.overall_score))
                self._guess = None
            case Stopped() if len(self._misses) > 1:
                mean = sum(self._misses) / len(self._misses)
                self.console.info(f"Your {len(self._misses)} guesses were {mean:.1f} points off on average.")

    def _explain(self, phase: str) -> None:
        self.console.blank()
        for lead, line in zip(("Next: ", "      "), LESSONS[phase], strict=True):
            self.console.line((lead, "bold"), (line, "cyan"), hang=len(lead))

    def _ask_for_a_guess(self) -> float | None:
        while answer := self._ask("Guess the score, 0 to 10 (Enter skips):"):
            if (guess := _as_score(answer)) is not None:
                return guess
            self.console.warning("Type a number from 0 to 10, such as 6.5.")
        return None

    def _ask(self, question: str) -> str:
        if not self._is_listening:
            return ""
        self.console.write(f"  {question} ", "bold")
        try:
            answer = input()
        except (EOFError, OSError, ValueError, RuntimeError):
            answer, self._is_listening = "", False
        if not (self._is_listening and is_terminal()):  # no terminal has echoed the line end
            self.console.blank()
        return answer.strip()

    def _reveal(self, guess: float, score: str) -> None:
        miss = round(guess - float(score), 1)
        self._misses.append(abs(miss))
        outcome = f"{abs(miss):.1f} too {'high' if miss > 0 else 'low'}" if miss else "spot on"
        tell = self.console.success if abs(miss) <= CLOSE_ENOUGH else self.console.info
        tell((f"You guessed {guess:g} and the critic gave {score}: {outcome}.", "bold"))


def _as_score(answer: str) -> float | None:
    try:
        score = number(answer.replace(",", ".").removesuffix("/10"))
    except ValueError:
        return None
    return score if 0 <= score <= 10 else None
