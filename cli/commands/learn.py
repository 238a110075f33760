"""`lessons learn`: find lessons that help on rows with a judge."""

from __future__ import annotations

import json
import sys
from pathlib import Path

from cli.commands.batch import add_job_options, exit_code, require_file
from cli.commands.compare import trusted_judges
from cli.configuration import adopt_addresses, read_settings
from cli.options import flag_type, whole_number
from cli.parser import Parser
from cli.terminal.learning import show_learning, show_trial
from cli.terminal.progress import ProgressBar, warn_of_misreading
from features.compare.comparison import DEMO_PROMPTS
from features.learning.learn import ROUNDS, Trial, learn_lessons
from utils.errors import BudgetError, InputError
from utils.logger import Console


def learn(parser: Parser, arguments: list[str]) -> int:
    parser.add_argument("file", nargs="?", metavar="FILE", help="prompts with an answers or check column")
    parser.add_argument("--demo", action="store_true", help="use built-in prompts, and save nothing")
    parser.add_argument("--judge", metavar="MODEL", help="a model to judge rows with no answers or check")
    parser.add_argument(
        "--rounds",
        type=flag_type(whole_number),
        default=ROUNDS,
        metavar="N",
        help=f"additions to try (default {ROUNDS}; 0 only retires lessons that harm)",
    )
    parser.add_argument("--dry-run", action="store_true", help="report, and leave the lessons as they are")
    add_job_options(parser)
    flags = parser.read(arguments)
    if flags.demo == bool(flags.file):
        raise InputError("Give either a file of prompts or --demo.", "For example: lessons learn rows.csv")
    source = Path(flags.file or DEMO_PROMPTS)
    require_file(str(source), "lessons", ["learn", *arguments])
    settings = read_settings(flags)
    if flags.judge:
        adopt_addresses(flags.trust)
    console, bar = Console(sys.stderr if flags.json else sys.stdout), ProgressBar(Console(sys.stderr))

    def on_trial(trial: Trial) -> None:
        bar.clear()
        show_trial(console, trial)

    try:
        with bar:
            report, tally = learn_lessons(
                source,
                settings,
                rounds=flags.rounds,
                judges=trusted_judges(source, flags.trust),
                judge_model=flags.judge,
                workers=flags.workers,
                restart=flags.restart,
                save=not (flags.demo or flags.dry_run),
                on_progress=bar.update,
                on_trial=on_trial,
            )
    except BudgetError as error:
        console.warning(f"{error.cause} Run the same command to go on.")
        if flags.json:
            Console().write(json.dumps({"stopped_by": error.cause}) + "\n")
        return 0
    warn_of_misreading(tally)
    if flags.json:
        Console().write_json(report)
    else:
        show_learning(console, report)
    return exit_code(tally)
