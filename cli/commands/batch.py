"""`batch`: run the loop on every row of a file, or mark a folder of essays."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from agents.care import FOR_THE_TEACHER
from cli.configuration import files_read, read_settings
from cli.gate import add_fail_under, refuse
from cli.options import EVERY_GROUP, OUT, Group, add_options, flag_type, whole_number
from cli.parser import Parser, quoting_hint
from cli.terminal.progress import MOST_PROBLEMS_SHOWN, following, show_tally, warn_of_misreading
from features.batch.folder import BLANK
from features.batch.job import Tally
from features.batch.marks import Mark
from features.batch.output import default_output
from features.batch.records import JSON_SUFFIXES
from features.batch.refine import run_batch
from utils.errors import InputError
from utils.files import write_atomically
from utils.logger import Console
from utils.outputs import REPORT, OutputFile, check_outputs
from utils.search.collect import read_as_markdown
from utils.wording import counted, some_of

FORMAT_VERSION = 1
PAGE = REPORT._replace(suffixes=(".html", ".htm"))


def main(arguments: list[str]) -> int:
    flags = _parser().read(arguments)
    require_file(flags.file, "batch", arguments)
    settings, source = read_settings(flags), Path(flags.file)
    source = source if source.name not in ("", "..") else source.resolve()  # it lends its name to the output
    suffix = ".jsonl" if source.suffix.lower() in JSON_SUFFIXES else ".csv"
    out = flags.out or str(default_output("batch", source, settings.output_dir, f"results{suffix}"))
    marks: list[Mark] = []
    if flags.report:
        _check_report(flags.report, out, [source, *files_read(settings, None)])
    with following() as progress:
        tally = run_batch(
            source,
            out,
            settings,
            workers=flags.workers,
            restart=flags.restart,
            fail_under=flags.fail_under,
            on_progress=progress,
            prompt=flags.prompt,
            draft_column=flags.draft_column,
            on_mark=marks.append if flags.report else None,
        )
    if flags.report:
        from cli.web.marking import marking_page

        write_atomically(flags.report, marking_page(source.name, marks, tally.misread), durable=True)
    _show_ending(tally, out, flags.report, as_json=flags.json)
    if lines := tally.below_the_bar:
        where = some_of([tally.place_of(line).removeprefix("Line ") for line in lines])
        rows = f"{len(lines):,} of {counted(tally.rows, 'row')}, {'in' if tally.files else 'on line'} {where}"
        return max(refuse(flags.fail_under, rows), exit_code(tally))
    return exit_code(tally)


def _show_ending(tally: Tally, out: str, report: str | None, *, as_json: bool) -> None:
    warn_of_misreading(tally)
    for line in tally.blank[:MOST_PROBLEMS_SHOWN]:
        Console(sys.stderr).warning(f"{tally.place_of(line)}: {BLANK}")
    for line in tally.worrying:
        Console(sys.stderr).warning(f"{tally.place_of(line)}: {FOR_THE_TEACHER}")
    console = Console()
    if as_json:
        more = {"blank": tally.blank, "report": report}
        summary = {"format_version": FORMAT_VERSION, "out": out, **tally.to_dict(), **more}
        console.write_json(summary)
    else:
        show_tally(console, tally)
        console.info(f"Results saved to: {out}")
        if report:
            console.info(f"The teacher's page and the feedback sheets: {report}")


def _check_report(path: str, out: str, inputs: list[str | Path]) -> None:
    if Path(path).suffix.lower() not in PAGE.suffixes:
        raise InputError(f"The report is a web page, so {path} would not open.", "End its name in .html.")
    check_outputs([OutputFile(path, PAGE), OutputFile(out)], inputs)
    if os.path.isfile(path) and os.path.getsize(path) and read_as_markdown(path, []) is not None:
        raise InputError(f"{path} is no report of ours, so it will not be replaced.", "Name another file.")


def _parser() -> Parser:
    parser = Parser(
        "batch",
        "Run the loop on a folder of essays, or on each row of a CSV, TSV, Excel,\n"
        "JSON Lines or plain text file. Columns: prompt, draft or both. Others are kept.\n"
        "The same command resumes.",
        [
            'batch essays/ --prompt "Why did Rome fall?" --sources notes.md --report class.html',
            'batch form.xlsx --draft-column "Your essay" --out marked.csv',
            "batch prompts.jsonl --mode api --workers 8 --max-cost 2",
        ],
        usage="FILE|FOLDER [flags]",
    )
    parser.add_argument("file", metavar="FILE|FOLDER", help="the rows to run, or the essays")
    parser.add_argument("--prompt", default="", help="the question, for every essay with none of its own")
    parser.add_argument("--draft-column", default="", metavar="NAME", help="the column that holds the essays")
    parser.add_argument("--report", metavar="FILE", help="a web page: the class, then a sheet for each essay")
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
