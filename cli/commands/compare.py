"""`compare`: test whether refinement helped, by a judge outside the loop."""

from __future__ import annotations

import argparse
import json
from pathlib import Path

from cli.commands.batch import add_job_options, exit_code, require_file
from cli.configuration import adopt_addresses, files_read, read_settings
from cli.options import OUT, Group
from cli.options import RESEARCH as RESEARCH_AGENTS
from cli.parser import Parser
from cli.terminal.comparison import show_comparison
from cli.terminal.progress import following, show_tally, warn_of_misreading
from cli.trust import require_trust
from cli.web.comparison import comparison_page
from features.batch.output import check_destination, default_output
from features.batch.rows import Sheet
from features.compare.arms import Experiment
from features.compare.comparison import DEMO_PROMPTS, run_comparison
from features.compare.judges import Judge, by_command, by_gold
from features.compare.refinement import REFINEMENT
from features.factory import build_library
from utils.errors import InputError
from utils.files import write_atomically, write_json
from utils.logger import Console

SUFFIXES = (".html", ".json")


def main(arguments: list[str]) -> int:
    flags = _parser().read(arguments)
    experiment, source = _what_to_run(flags)
    require_file(str(source), "compare", arguments)
    settings = read_settings(flags)
    outputs = [Path(out) for out in flags.out or ()] or [
        default_output(experiment.name, source, settings.output_dir, experiment.name + suffix)
        for suffix in SUFFIXES
    ]
    inputs = [str(source), *files_read(settings, build_library(settings))]
    for out in outputs:
        check_destination(out, inputs, SUFFIXES)
    if flags.judge:
        adopt_addresses(flags.trust)
    with following() as progress:
        report, tally = run_comparison(
            source,
            settings,
            experiment,
            judges=_judges(source, flags),
            judge_model=flags.judge,
            workers=flags.workers,
            restart=flags.restart,
            on_progress=progress,
        )
    for out in outputs:
        if out.suffix.lower() == ".json":
            write_json(out, report, durable=True)
        else:
            write_atomically(out, comparison_page(report), durable=True)
    warn_of_misreading(tally)
    console = Console()
    if flags.json:
        console.write(json.dumps(report, indent=2) + "\n")
    else:
        if tally.done:
            show_comparison(console, report)
        show_tally(console, tally)
        console.info(f"Report saved to: {' and '.join(map(str, outputs))}")
    return exit_code(tally)


def _what_to_run(flags: argparse.Namespace) -> tuple[Experiment, Path]:
    if (flags.demo and flags.file) or not (flags.demo or flags.file or flags.research):
        raise InputError("Give either a file of prompts or --demo.", "For example: compare prompts.csv")
    if flags.research:
        from features.research.arms import QUESTIONS, RESEARCH

        return RESEARCH, Path(flags.file or QUESTIONS)
    if flags.planner or flags.worker:
        raise InputError("--planner and --worker are agents of research.", "Add --research.")
    return REFINEMENT, Path(flags.file or DEMO_PROMPTS)


def _parser() -> Parser:
    parser = Parser(
        "compare",
        "Test the loop against its first draft, and against the best of N drafts\n"
        "at the same number of calls. The judge is a row's answers or check column,\n"
        "or else --judge. The same command resumes.",
        [
            "compare --demo",
            "compare --research",
            "compare questions.csv --mode api --temperature 0.7 --workers 4",
            "compare prompts.txt --mode api --judge claude-opus-5-5 --out report.html",
        ],
        usage="FILE [flags]",
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="the prompts, as for batch")
    parser.add_argument("--demo", action="store_true", help="use the built-in, model-written prompts")
    parser.add_argument(
        "--research", action="store_true", help="test research against one search; FILE is optional"
    )
    parser.add_argument("--judge", metavar="MODEL", help="a model to judge rows with no answers or check")
    parser.add_argument(
        *OUT, action="append", metavar="FILE", help="an .html or .json file (default: both, in output/)"
    )
    add_job_options(parser, Group("the agents of --research", RESEARCH_AGENTS.options))
    return parser


def _judges(source: Path, flags: argparse.Namespace) -> list[Judge]:
    """The file may have come from someone else, so its commands need one confirmation."""
    commands = tuple(dict.fromkeys(command for row in Sheet(source) if (command := row.text("check"))))
    require_trust(source, {"check": commands} if commands else {}, flags.trust)
    return [by_gold, by_command] if commands else [by_gold]
