"""Draw a critique: a bar for each dimension, the checks and the main weaknesses."""

from __future__ import annotations

import math

from agents.critique import Critique
from utils.logger import Console, Style
from utils.wording import some_of

BAR_CELLS = 10


def shown(score: float) -> str:
    """Rounded down, so that a score shown as 8.0 has really reached 8."""
    return f"{math.floor(score * 10 + 1e-6) / 10:.1f}"


def shown_change(before: float, after: float) -> str:
    """The difference of the scores as shown, so that the sum is right, unless that would hide a change."""
    change = float(shown(after)) - float(shown(before))
    return f"{change:+.1f}" if change else f"{after - before:+.2f}"


def verdict(critique: Critique) -> str:
    """Such as "8.4/10 (A), failed check: max-words". A grade alone would hide that."""
    return f"{shown(critique.overall_score)}/10 ({critique.grade}){failures(critique)}"


def failures(critique: Critique) -> str:
    names = [check.name for check in critique.failed_checks]
    return f", failed check{'s' * (len(names) > 1)}: {some_of(names)}" if names else ""


def colour_of(score: float) -> Style:
    return "green" if score >= 8 else "yellow" if score >= 6 else "red"


def bar(score: float, cells: int = BAR_CELLS) -> str:
    filled = round(score / 10 * cells)
    return "█" * filled + "░" * (cells - filled)


def show_bars(console: Console, critique: Critique) -> None:
    width = max(map(len, critique.scores))
    for name, score in critique.scores.items():
        label = name.replace("_", " ").capitalize().ljust(width)
        console.line(f"{label} ", (f"[{bar(score)}]", colour_of(score)), f" {shown(score):>4}/10", indent=5)


def show_checks(console: Console, critique: Critique) -> None:
    for check in critique.checks:
        mark: tuple[str, Style] = (
            ("✓ Check passed: ", "green") if check.passed else ("✗ Check failed: ", "red")
        )
        console.line(mark, check.reason, indent=5, hang=2)


def show_weaknesses(console: Console, critique: Critique, title: str, most: int | None) -> None:
    failed = {check.reason for check in critique.failed_checks}
    weaknesses = [weakness for weakness in critique.weaknesses if weakness not in failed]
    if weaknesses:
        console.line((title, "dim"), indent=5)
    for weakness in weaknesses[:most]:
        console.line(("• ", "yellow"), weakness, indent=5, hang=2)
