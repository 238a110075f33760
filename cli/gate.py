"""`--fail-under`: exit 1 for a low score or a failed check, so that a script can act on it."""

from __future__ import annotations

import argparse
import sys

from agents.critique import Critique
from cli.options import flag_type, number
from cli.terminal.scores import verdict
from core.result import Result
from utils.logger import Console


def add_fail_under(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--fail-under",
        type=flag_type(_score),
        metavar="SCORE",
        help="exit 1 below this, or on a failed check",
    )


def fails(critique: Critique, lowest: float) -> bool:
    return critique.overall_score < lowest or bool(critique.failed_checks)


def exit_code_of_run(result: Result, lowest: float) -> int:
    """What was not scored, or is no answer, cannot pass."""
    if not result.attempts or result.stop_reason == "no_source":
        return refuse(lowest, "there is no scored answer")
    critique = result.best.critique
    return refuse(lowest, f"score {verdict(critique)}") if fails(critique, lowest) else 0


def refuse(lowest: float, reason: str) -> int:
    Console(sys.stderr).failure(f"--fail-under {lowest:g} is not met: {reason}.")
    return 1


def _score(text: str) -> float:
    if not 0 <= (score := number(text)) <= 10:
        raise ValueError("a score from 0 to 10")
    return score
