"""`report`: turn the history of a run into a page or a transcript."""

from __future__ import annotations

import os

from cli.configuration import read_settings
from cli.options import OPTIONS, OUT, Group, add_options
from cli.parser import Parser
from cli.web.report import write_report
from core.history import History
from core.history_reading import read_history
from utils.errors import InputError
from utils.logger import Console
from utils.outputs import REPORT, OutputFile, check_outputs


def main(arguments: list[str]) -> int:
    flags = _parser().read(arguments)
    output_dir = read_settings(flags).output_dir
    source = flags.history or History(output_dir).latest
    if not flags.history and not os.path.exists(source):
        raise InputError(f"There is no run to report on: {source} does not exist.", "Try --demo first.")
    history = read_history(source)
    target = flags.out or os.path.join(output_dir, "report.html")
    check_outputs([OutputFile(target, REPORT)], [source])
    write_report(history, target)
    Console().write(f"Report saved to: {target}\n")
    return 0


def _parser() -> Parser:
    parser = Parser(
        "report",
        "Write a run as one self-contained HTML page, or as a Markdown transcript.",
        ["report", "report -o run.md", "report old/history.json -o old.html"],
        usage="[HISTORY] [-o FILE]",
    )
    parser.add_argument("history", nargs="?", metavar="HISTORY", help="a history (default: the latest run)")
    parser.add_argument(*OUT, metavar="FILE", help="HTML, or Markdown for .md (default output/report.html)")
    add_options(parser, [Group("folders", (OPTIONS["output_dir"],))])
    return parser
