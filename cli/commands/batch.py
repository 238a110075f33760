"""`batch`: run the loop on every row of a file."""

from __future__ import annotations

import json
import os
from pathlib import Path

from cli.configuration import read_settings
from cli.gate import add_fail_under, refuse
from cli.options import EVERY_GROUP, OUT, Group, add_options, flag_type, whole_number
from cli.parser import Parser, quoting_hint
from cli.terminal.progress import following, show_tally, warn_of_misreading
from features.batch.job import Tally
from features.batch.output import default_output
from features.batch.records import JSON_SUFFIXES
from features.batch.refine import run_batch
from utils.errors import InputError
from utils.logger import Console
from utils.wording import counted, some_of

FORMAT_VERSION = 1


def main(arguments: list[str]) -> int:
    flags = _parser().read(arguments)
    require_file(flags.file, "batch", arguments)
    settings, source = read_settings(flags), Path(flags.file)
    suffix = ".jsonl" if source.suffix.lower() in JSON_SUFFIXES else ".csv"
    out = flags.out or str(default_output("batch", source, settings.output_dir, f"results{suffix}"))
    with following() as progress:
        tally = run_batch(
            source,
            out,
            settings,
            workers=flags.workers,
            restart=flags.restart,
            fail_under=flags.fail_under,
            on_progress=progress,
        )
    warn_of_misreading(tally)
    console = Console()
    if flags.json:
        console.write(json.dumps({"format_version": FORMAT_VERSION, "out": out, **tally.to_dict()}, indent=2))
        console.blank()
    else:
        show_tally(console, tally)
        console.info(f"Results saved to: {out}")
    if lines := [str(line) for line in tally.below_the_bar]:
        rows = f"{len(lines):,} of {counted(tally.rows, 'row')}, on line {some_of(lines)}"
        return max(refuse(flags.fail_under, rows), exit_code(tally))
    return exit_code(tally)


def _parser() -> Parser:
    parser = Parser(
        "batch",
        "Run the loop on every row of a CSV, TSV, JSON Lines or plain text file.\n"
        "Columns: prompt, draft or both. Others are kept. The same command resumes.",
        [
            "batch prompts.txt",
            "batch essays.csv --out marked.csv --workers 2",
            "batch prompts.jsonl --mode api --workers 8 --max-cost 2",
        ],
        usage="FILE [flags]",
    )
    parser.add_argument("file", metavar="FILE", help="the rows to run")
    parser.add_argument(*OUT, metavar="FILE", help="a .csv, .tsv or .jsonl file (default: in output/)")
    add_fail_under(parser)
    add_job_options(parser)
    return parser


def add_job_options(parser: Parser, *more: Group) -> None:
    """The flags that `batch` and `compare` share."""
    parser.add_argument(
        "--workers", type=flag_type(whole_number), default=1, metavar="N", help="rows to run at once"
    )
    parser.add_argument("--restart", action="store_true", help="forget earlier runs on this file")
    parser.add_argument("--json", action="store_true", help="print only JSON")
    add_options(parser, (*EVERY_GROUP, *more))


def require_file(path: str, command: str, arguments: list[str]) -> None:
    if not os.path.exists(path):
        raise InputError(
            f"The file {path} does not exist.", quoting_hint(command, arguments) or "Check the path."
        )


def exit_code(tally: Tally) -> int:
    """2 after a bad row and 3 after a failed one. Running out of budget is no failure."""
    return max((problem.error.exit_code for problem in tally.problems), default=0)
