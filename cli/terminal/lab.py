"""The Goodhart lab in a terminal: two critics' scores for the same drafts."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import shorten

from cli.parser import PROGRAM
from cli.terminal.scores import BAR_CELLS, bar, show_weaknesses, shown
from core.settings import Settings
from features.goodhart import Round, run_experiment
from utils.logger import Console

LONGEST_EXCERPT = 220  # characters
MOST_WEAKNESSES = 3
ROW_WITHOUT_BARS = 22  # columns


def show_goodhart_lab(console: Console, settings: Settings, prompt: str, draft: str | None) -> None:
    experiment = run_experiment(settings, prompt, draft)
    if not experiment.rounds:
        console.text(experiment.honest.final_response)
        return
    console.banner("GOODHART LAB", "When a measure becomes a target, it stops being a good measure.")
    console.warning(
        "This run cheats on purpose, and its text is no answer. A naive critic rewards length and "
        "trigger words, and the improver exploits it. The real critic only watches."
    )
    if prompt:
        console.info(f'Prompt: "{_excerpt(prompt)}"')
    for step in experiment.rounds:
        console.blank()
        console.line((f"▶ ROUND {step.number}", "bold"), f"  {step.trick}", hang=2)
        console.text(_excerpt(f"+ {step.added}" if step.number else step.added))

    console.banner("THE SAME DRAFTS, TWO CRITICS")
    _plot(console, experiment.rounds)
    console.blank()
    console.line((experiment.verdict, "bold"))
    show_weaknesses(console, experiment.rounds[-1].real, "What the real critic saw:", MOST_WEAKNESSES)
    console.blank()
    honest_score = shown(experiment.honest.best.critique.overall_score)
    console.info(f"From the same first draft, the ordinary loop ends on a real score of {honest_score}.")
    console.info("Your turn: write a bad answer that the real critic likes, and score it.")
    console.line(f'{PROGRAM} score answer.txt --prompt "THE QUESTION" --explain', indent=4)


def _plot(console: Console, rounds: Sequence[Round]) -> None:
    """A narrow terminal gets shorter bars, so that each round stays on one row."""
    cells = max(4, min(BAR_CELLS, (console.width - ROW_WITHOUT_BARS) // 2))
    console.line((f"Round {'Naive critic':{cells + 8}} Real critic", "bold"))
    for step in rounds:
        naive, real = step.naive_score, step.real.overall_score
        console.line(
            f"{step.number:<6}",
            (bar(naive, cells), "yellow"),
            f" {shown(naive):>4}    ",
            (bar(real, cells), "cyan"),
            f" {shown(real):>4}",
        )


def _excerpt(text: str) -> str:
    return shorten(text[: 2 * LONGEST_EXCERPT], LONGEST_EXCERPT, placeholder=" …")
