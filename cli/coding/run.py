"""`code baseline`, `code run` and `code resume`."""

from __future__ import annotations

import argparse
from contextlib import closing
from pathlib import Path

from cli.coding.flags import (
    FLAT,
    RECURSIVE,
    RESUMED,
    add_run_flags,
    confirm_commands,
    models_for,
    new_options,
    resumed_run,
)
from cli.coding.views import show_ending, show_event, show_start
from cli.inputs import read_input
from cli.parser import PROGRAM, Parser
from features.coding.options import Models
from features.coding.overview import Overview, overview_of
from features.coding.project import Project
from features.coding.store import CodingRun
from utils.errors import InputError, SelfImproveError
from utils.locks import BusyError
from utils.logger import Console


def baseline(parser: Parser, arguments: list[str]) -> int:
    add_run_flags(parser, FLAT)
    return _start("baseline", parser, arguments)


def run(parser: Parser, arguments: list[str]) -> int:
    add_run_flags(parser, RECURSIVE)
    return _start("run", parser, arguments)


def resume(parser: Parser, arguments: list[str]) -> int:
    add_run_argument(parser)
    add_run_flags(parser, RESUMED)
    flags = parser.read(arguments)
    with closing(Project(Path.cwd())) as project:
        overview = overview_of(project, flags.run)
        if overview.status == "finished" and overview.outcome:
            if not flags.json:
                Console().info(f"Run {overview.run.id} is finished, so there is nothing to resume.")
            return _end(overview, flags)
        resumed = resumed_run(project, overview.run, flags)
        return _carry_on(project, resumed, models_for(resumed.options, flags), flags)


def add_run_argument(parser: Parser) -> None:
    parser.add_argument(
        "run", nargs="?", metavar="RUN", help="a run's id, or its start (default: the latest)"
    )


def _start(kind: str, parser: Parser, arguments: list[str]) -> int:
    parser.add_argument("task", nargs="*", metavar="TASK", help="what should change; - reads standard input")
    flags = parser.read(arguments)
    if not flags.task:
        raise InputError("There is no task.", f'Give one: {PROGRAM} code {kind} "Fix the date parser"')
    task = read_input("-", "task").text if flags.task == ["-"] else " ".join(flags.task)
    options = new_options(flags)._replace(max_depth=0) if kind == "baseline" else new_options(flags)
    with closing(Project(Path.cwd())) as project:
        models = models_for(options, flags)
        started = project.start(kind, options, task)
        confirm_commands(project, options, confirmed=True)
        return _carry_on(project, started, models, flags)


def _carry_on(project: Project, run: CodingRun, models: Models | None, flags: argparse.Namespace) -> int:
    console = Console()
    if not flags.json:
        show_start(console, project, run, models)
    try:
        project.carry_on(run, models, lambda event: None if flags.json else show_event(console, event))
    except BusyError:
        raise
    except (SelfImproveError, KeyboardInterrupt):
        _end(overview_of(project, run.id), flags, says_why=False)
        raise
    return _end(overview_of(project, run.id), flags)


def _end(overview: Overview, flags: argparse.Namespace, says_why: bool = True) -> int:
    if flags.json:
        Console().write_json(overview.to_dict())
    else:
        show_ending(Console(), overview, says_why)
    return 0 if overview.outcome and overview.outcome.is_success else 1
