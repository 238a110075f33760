"""`compare`: test whether refinement helped, by a judge outside the loop."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import Any

from cli.commands.batch import add_job_options, exit_code, require_file
from cli.configuration import adopt_addresses, files_read, read_settings
from cli.options import OPTIONS, OUT, Group
from cli.options import RESEARCH as RESEARCH_AGENTS
from cli.parser import Parser
from cli.terminal.comparison import show_comparison
from cli.terminal.progress import following, show_tally, warn_of_misreading
from cli.trust import require_trust
from cli.web.comparison import comparison_page
from features.batch.fingerprint import NO_BEARING
from features.batch.job import Tally
from features.batch.output import check_destination, default_output
from features.batch.rows import Sheet
from features.compare.arms import Experiment
from features.compare.comparison import DEMO_PROMPTS, run_comparison
from features.compare.judges import Judge, by_command, by_gold
from features.compare.refinement import REFINEMENT
from features.compare.report import Json
from features.compare.setups import two_setups
from features.factory import build_library
from utils.errors import InputError
from utils.files import write_atomically, write_json
from utils.logger import Console
from utils.wording import closest

SUFFIXES = (".html", ".json")


def main(arguments: list[str]) -> int:
    flags = _parser().read(arguments)
    experiment, source = _what_to_run(flags)
    require_file(str(source), "compare", arguments)
    settings = read_settings(_with(flags, "old"))
    if flags.old or flags.new:
        experiment = two_setups(settings, read_settings(_with(flags, "new")))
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
            judges=trusted_judges(source, flags.trust),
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
        console.write_json(report)
    else:
        if tally.done:
            show_comparison(console, report)
        show_tally(console, tally)
        console.info(f"Report saved to: {' and '.join(map(str, outputs))}")
    return max(exit_code(tally), _gate(report, tally) if flags.fail_if_worse else 0)


def _gate(report: Json, tally: Tally) -> int:
    """A comparison that was cut short cannot pass."""
    worse = [name for name, paired in report["overall"]["against"].items() if paired["verdict"] == "worse"]
    faults = [f"The {report['tested']} is clearly worse than the {name}." for name in worse]
    faults += ["Not every row was judged."] if tally.done < tally.rows else []
    for fault in faults:
        Console(sys.stderr).failure(f"--fail-if-worse: {fault}")
    return int(bool(faults))


def _with(flags: argparse.Namespace, side: str) -> argparse.Namespace:
    """The flags, with the settings of --old or --new in place of the shared ones."""
    own: dict[str, Any] = {}
    for entry in getattr(flags, side) or ():
        name, equals, value = entry.partition("=")
        name = name.strip().lower().replace("-", "_")
        if not equals or name not in OPTIONS or name in NO_BEARING:
            meant = closest(name, [name for name in OPTIONS if name not in NO_BEARING]) or "lessons"
            raise InputError(
                f"--{side} takes a setting of the loop and its value, not {entry!r}.",
                f"For example: --{side} {meant}={OPTIONS[meant].placeholder or 'true'}",
            )
        own[name] = [*own.get(name, ()), value] if OPTIONS[name].repeats else value
    return argparse.Namespace(**vars(flags) | own)


def _what_to_run(flags: argparse.Namespace) -> tuple[Experiment, Path]:
    if (flags.demo and flags.file) or not (flags.demo or flags.file or flags.research):
        raise InputError("Give either a file of prompts or --demo.", "For example: compare prompts.csv")
    if flags.research and (flags.old or flags.new):
        raise InputError("--old and --new compare two setups of the loop.", "Leave out --research.")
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
            "compare questions.csv --mode api --new prompts=v2 --fail-if-worse",
            "compare prompts.txt --mode api --judge claude-opus-5-5 --out report.html",
        ],
        usage="FILE [flags]",
    )
    parser.add_argument("file", nargs="?", metavar="FILE", help="the prompts, as for batch")
    parser.add_argument("--demo", action="store_true", help="use the built-in, model-written prompts")
    parser.add_argument(
        "--research", action="store_true", help="test research against one search; FILE is optional"
    )
    for side in ("old", "new"):
        parser.add_argument(
            f"--{side}",
            action="append",
            metavar="NAME=VALUE",
            help=f"compare two setups: a setting of the {side} one alone; may be repeated",
        )
    parser.add_argument("--fail-if-worse", action="store_true", help="exit 1 if the verdict is 'worse'")
    parser.add_argument("--judge", metavar="MODEL", help="a model to judge rows with no answers or check")
    parser.add_argument(
        *OUT, action="append", metavar="FILE", help="an .html or .json file (default: both, in output/)"
    )
    add_job_options(parser, Group("the agents of --research", RESEARCH_AGENTS.options))
    return parser


def trusted_judges(source: Path, trust: bool) -> list[Judge]:
    """The file may have come from someone else, so its commands need one confirmation."""
    commands = tuple(dict.fromkeys(command for row in Sheet(source) if (command := row.text("check"))))
    require_trust(source, {"check": commands} if commands else {}, trust)
    return [by_gold, by_command] if commands else [by_gold]
