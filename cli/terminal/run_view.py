"""The screen of a run: each event of the loop, as it happens."""

from __future__ import annotations

from agents.draft import Attempt, Draft
from agents.task import Task
from cli.terminal.calls import TextStream, describe_call
from cli.terminal.changes import show_changes, show_word_diff
from cli.terminal.outcome import has_no_answer, show_outcome
from cli.terminal.scores import colour_of, show_bars, show_checks, show_weaknesses, shown, shown_change
from core.events import Drafted, Event, Scored, Started, Stopped, Working
from core.result import Result
from utils.logger import Console, Style
from utils.text.words import count_words
from utils.wording import counted, shortened

MOST_WEAKNESSES = 3
MOST_CHANGES = 8
MOST_PREVIEW_CHARACTERS = 1200
AGENT_COLOURS: dict[str, Style] = {"generator": "cyan", "critic": "yellow", "improver": "magenta"}


def show_title(console: Console) -> None:
    console.banner(
        "SELF-IMPROVING AI AGENT", "Generate, critique, improve: with every point explained", rule="═"
    )


class RunView:
    def __init__(self, console: Console, *, verbose: bool = False, needs_title: bool = False) -> None:
        self.console = console
        self.verbose = verbose
        self._stream = TextStream(console)
        self.result: Result
        self._needs_title = needs_title
        self._calls_shown = 0

    def show(self, event: Event) -> None:
        was_streamed = self._stream.close()
        if not isinstance(event, Started):
            self._show_new_calls()
        match event:
            case Started(result):
                self.result, self._calls_shown = result, 0
                self._show_start()
            case Drafted() | Working() | Scored() if has_no_answer(self.result):
                pass
            case Working(agent, iteration):
                self._show_phase(agent, iteration)
            case Drafted(draft, 0):
                self._show_first_draft(draft, was_streamed)
            case Drafted(draft, _):
                self._show_revision(draft)
            case Scored(attempt):
                self._show_critique(attempt)
            case Stopped(result):
                show_outcome(self.console, result)

    def show_text(self, text: str) -> None:
        """A model's text as it arrives. A try that failed is shown as such before the next one begins."""
        if self._calls_shown < len(self.result.task.call_log.calls):
            self._stream.close()
            self._show_new_calls()
        self._stream.write(text)

    def _show_start(self) -> None:
        console, result = self.console, self.result
        if self._needs_title:
            show_title(console)
            self._needs_title = False
        console.banner("STARTING IMPROVEMENT LOOP")
        if result.task.prompt:
            console.info(f'Prompt: "{_preview(result.task.prompt)}"')
        self._show_reading(result.task)
        self._show_limits(result)
        if result.mode == "rule":
            console.info(("Rule mode assembles its answers from notes, and checks no facts.", "dim"))

    def _show_limits(self, result: Result) -> None:
        self.console.info(
            f"Mode: {result.mode.upper()}  |  Max iterations: {result.limits.max_iterations}"
            f"  |  Threshold: {float(result.limits.threshold)}/10"
        )

    def _show_reading(self, task: Task) -> None:
        if task.request.read_as:
            self.console.info(f"Read as: {_preview(task.request.read_as)}")
        in_use = {check.name for check in task.checks}
        if demands := [check.demand for check in task.request.checks if check.name in in_use]:
            self.console.info("Checks read from the prompt (--no-prompt-checks switches them off):")
            for demand in demands:
                self.console.info(f"  {_preview(demand)}")

    def _show_phase(self, agent: str, iteration: int) -> None:
        has_own_draft = self.result.given_draft is not None
        phase, title, activity = {
            ("generator", False): (
                "PHASE 1",
                "Initial Generation",
                "Taking the given text as the first version"
                if has_own_draft
                else "Creating initial response",
            ),
            ("critic", False): ("PHASE 2", "Initial Evaluation", "Evaluating response quality"),
            ("improver", True): (
                f"ITERATION {iteration}",
                "Improvement Cycle",
                "Working on the weakest points",
            ),
            ("critic", True): ("", "", "Re-evaluating the revision"),
        }[agent, iteration > 0]
        if phase:
            self.console.blank()
            self.console.line((f"▶ {phase}", "bold"), f"  {title}")
        self.console.blank()
        self.console.line((f"[{agent.upper()}]", AGENT_COLOURS[agent]), f" {activity}...")

    def _show_first_draft(self, draft: Draft, was_streamed: bool) -> None:
        if lessons := self.result.task.lessons:
            self.console.info(f"Lessons from past runs: {len(lessons)}")
        self.console.success(f"First draft ({counted(count_words(draft.text), 'word')})")
        if not was_streamed:
            self.console.text(draft.text if self.verbose else _preview(draft.text), indent=5)

    def _show_new_calls(self) -> None:
        for call in self.result.task.call_log.calls[self._calls_shown :]:
            self.console.line((describe_call(call), "dim"), indent=4, hang=2)
            self._calls_shown += 1

    def _show_revision(self, draft: Draft) -> None:
        console, before = self.console, self.result.final_response
        old, new = count_words(before), count_words(draft.text)
        made = "Written afresh" if draft.is_fresh else "Revised"
        console.success(f"{made}: {old:,} → {new:,} words ({new - old:+,})")
        show_changes(console, before, draft.changes, None if self.verbose else MOST_CHANGES)
        for warning in draft.warnings:
            console.warning(warning)
        if self.verbose:
            console.info("Word diff:")
            show_word_diff(console, before, draft.changes)
            console.info("The revision:")
            console.text(draft.text, indent=5)

    def _show_critique(self, attempt: Attempt) -> None:
        if attempt.reviewed:
            self._show_score(attempt)
        if attempt.contradiction:
            self.console.warning(f"The critic is unreliable here. {attempt.contradiction}")
        if attempt.rejection:
            self.console.failure(f"Revision rejected. {attempt.rejection}")
        elif attempt.merit:
            self.console.success(f"Revision kept. {attempt.merit}")

    def _show_score(self, attempt: Attempt) -> None:
        console, critique = self.console, attempt.critique
        score = critique.overall_score
        console.success("Score: ", (f"{shown(score)}/10 ({critique.grade})", colour_of(score)))
        show_bars(console, critique)
        show_checks(console, critique)
        show_weaknesses(console, critique, "Main weaknesses:", None if self.verbose else MOST_WEAKNESSES)
        if revised := self.result.revised_by(attempt):
            before = revised.critique.overall_score
            console.info(f"Score change: {shown(before)} → {shown(score)} ({shown_change(before, score)})")


def _preview(text: str) -> str:
    return shortened(text, MOST_PREVIEW_CHARACTERS)
