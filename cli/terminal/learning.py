"""Show `lessons learn`: each trial as it ends, then the test."""

from __future__ import annotations

from cli.terminal.comparison import show_comparison
from features.compare.report import Json
from features.learning.learn import BEFORE, Trial
from features.lessons.page import PAGE, one_line
from utils.logger import Console
from utils.wording import counted

LONGEST_SHOWN = 160
OUTCOMES = {
    ("add", True): "Kept",
    ("add", False): "Not kept",
    ("retire", True): "Retired, after a trial without it",
    ("retire", False): "Still kept, after a trial without it",
}


def show_trial(console: Console, trial: Trial) -> None:
    outcome = OUTCOMES[trial.action, trial.helped]
    counts = f": {trial.wins} better and {trial.losses} worse, of {counted(trial.rows, 'row')} tried"
    console.line((outcome, "green" if trial.helped else "dim"), counts)
    for lesson in trial.lessons:
        console.line(("• ", "yellow"), one_line(lesson.advice, LONGEST_SHOWN), indent=4, hang=2)


def show_learning(console: Console, report: Json) -> None:
    learning = report["learning"]
    show_comparison(console, report | {"categories": {}})
    calls, rows = counted(learning["calls"], "model call"), counted(learning["rows"], "other row")
    console.info(f"Learning took {calls} on {rows}, and the test took {learning['test_calls']:,}.")
    if learning["saved"]:
        console.success(f"{PAGE} is up to date. Add --lessons to a run to use it.")
    elif not any(trial["helped"] for trial in learning["trials"]):
        console.info("Nothing helped, so the lessons are as they were.")
    elif report["overall"]["against"][BEFORE]["verdict"] == "worse":
        console.warning("The changes did harm on the test rows, so the lessons are as they were.")
    else:
        console.info("Nothing was saved.")
