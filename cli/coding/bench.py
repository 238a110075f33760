"""`code bench` and `code report`."""

from __future__ import annotations

import argparse
import json
import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from cli.coding.flags import RECURSIVE, add_run_flags, models_for, new_options
from cli.coding.reports import bench_report, describe_measure, run_report, solved_in_words
from cli.coding.run import add_run_argument
from cli.coding.views import describe_workers
from cli.configuration import read_settings
from cli.options import OPTIONS, OUT, Group, add_options
from cli.parser import PROGRAM, Parser
from cli.trust import require_trust
from features.coding.bench.results import ARMS, RESULTS, Bench, benches_folder, read_bench, save_bench
from features.coding.bench.swe_bench import (
    check_rows,
    harness_command,
    missing_for_harness,
    run_harness,
    with_harness_verdicts,
    write_predictions,
)
from features.coding.bench.tasks import BUILT_IN, Instance, OwnTask, read_tasks
from features.coding.bench.trials import run_trial
from features.coding.overview import overview_of
from features.coding.project import Project
from utils.errors import InputError
from utils.files import write_atomically
from utils.logger import Console
from utils.outputs import OutputFile, check_outputs

FOLDERS = Group("folders", (OPTIONS["output_dir"]._replace(help="where benches go (default output)"),))


def bench(parser: Parser, arguments: list[str]) -> int:
    parser.add_argument("tasks", metavar="TASKS", help="builtin, a TOML file, or SWE-bench instances")
    parser.add_argument("--limit", type=int, metavar="N", help="only the first N tasks")
    parser.add_argument(
        "--repos", metavar="DIR|URL", help="for SWE-bench: your clones, or https://github.com"
    )
    add_run_flags(parser, (*RECURSIVE, FOLDERS))
    flags = parser.read(arguments)
    tasks, options = _tasks(flags), new_options(flags)
    if options.max_depth == 0:
        raise InputError("With --max-depth 0 both arms would be flat.", "Allow a depth of 1 or more.")
    models, console = models_for(options, flags), Console(sys.stderr if flags.json else sys.stdout)
    results = Bench(f"bench-{os.urandom(3).hex()}", Path(flags.tasks).name, describe_workers(options, models))
    folder = benches_folder(read_settings(flags).output_dir) / results.id
    instances = [task for task in tasks if isinstance(task, Instance)]
    if warning := check_rows(instances):
        console.warning(warning)
    console.info((results.id, "bold"), f": {results.workers}. Each trial gets the whole budget.")
    try:
        for number, task in enumerate(tasks):
            for arm in ARMS[:: -1 if number % 2 else 1]:  # in turns, so that warm caches favour neither
                trial = run_trial(task, arm, folder, options, models, flags.repos)
                results = results._replace(trials=[*results.trials, trial])
                save_bench(results, folder)
                console.line(
                    (f"{task.id}, {arm}: ", "bold"), f"{solved_in_words(trial)} ({trial.ending})", hang=4
                )
    finally:
        if instances and results.trials:
            write_predictions(results, folder, instances)
    if instances:
        results = _judged_by_harness(console, results, folder)
    _show_results(console, results, folder)
    if flags.json:
        Console().write_json(results.to_dict())
    return 0


def report(parser: Parser, arguments: list[str]) -> int:
    add_run_argument(parser)
    parser.add_argument(*OUT, metavar="FILE", help="Markdown, or JSON for .json (default: print)")
    parser.add_argument("--json", action="store_true", help="JSON in place of Markdown")
    add_options(parser, [FOLDERS])
    flags = parser.read(arguments)
    if (flags.out or "").lower().endswith((".html", ".htm")):
        raise InputError("`code report` writes no HTML.", "Name a .md or .json file.")
    if (flags.run or "").startswith("bench"):
        folder = _bench_folder(flags.run, read_settings(flags).output_dir)
        results = with_harness_verdicts(read_bench(folder), folder)
        document, text = results.to_dict(), bench_report(results)
    else:
        with closing(Project(Path.cwd())) as project:
            overview = overview_of(project, flags.run)
        document, text = overview.to_dict(), run_report(overview)
    if flags.json or (flags.out or "").lower().endswith(".json"):
        text = json.dumps(document, indent=2) + "\n"
    if flags.out:
        check_outputs([OutputFile(flags.out)])
        write_atomically(flags.out, text, durable=True)
    Console().write(f"Report saved to: {flags.out}\n" if flags.out and not flags.json else text)
    return 0


def _tasks(flags: argparse.Namespace) -> Sequence[OwnTask | Instance]:
    if flags.limit is not None and flags.limit < 1:
        raise InputError(f"--limit must be 1 or more, not {flags.limit}.")
    path = BUILT_IN if flags.tasks == "builtin" else Path(flags.tasks)
    tasks = read_tasks(path)[: flags.limit]
    own = [task for task in tasks if isinstance(task, OwnTask)]
    if not own and not flags.repos:
        raise InputError(
            "SWE-bench instances need their repositories.",
            "Give --repos a folder of clones, or https://github.com to fetch them.",
        )
    if own and path != BUILT_IN:
        commands = {command for task in own for command in (task.test, task.judge) if command}
        require_trust(path, {"commands": sorted(commands)}, flags.trust)
    return tasks


def _judged_by_harness(console: Console, results: Bench, folder: Path) -> Bench:
    if missing := missing_for_harness():
        console.warning(f"The predictions are written but not judged, as {missing}. To judge them:")
        for command in (["cd", str(folder)], *(harness_command(results, arm) for arm in ARMS)):
            console.write(f"    {shlex.join(command)}\n")
        return results
    for arm in ARMS:
        console.info(f"The SWE-bench harness is judging the {arm} arm. That can take hours.")
        run_harness(results, folder, arm)
    results = with_harness_verdicts(results, folder)
    save_bench(results, folder)
    return results


def _show_results(console: Console, results: Bench, folder: Path) -> None:
    console.blank()
    for measure in results.measures():
        name, flat, recursive, difference, verdict = describe_measure(measure)
        console.line(
            (f"{name}: ", "bold"), f"flat {flat}, recursive {recursive}; {difference}; {verdict}.", hang=4
        )
    console.write(f"  Results: {folder / RESULTS}\n  Export:  {PROGRAM} code report {results.id}\n")


def _bench_folder(name: str, output_dir: str) -> Path:
    """The latest bench whose id starts with `name`."""
    saved = [
        path for path in benches_folder(output_dir).glob(f"*/{RESULTS}") if path.parent.name.startswith(name)
    ]
    if not saved:
        raise InputError(f"There is no '{name}' in {benches_folder(output_dir)}.", "Check --output-dir.")
    return max(saved, key=os.path.getmtime).parent
