"""`run`: answer a prompt or refine a draft."""

from __future__ import annotations

import argparse
from textwrap import fill
from typing import Any

from cli.configuration import adopt_addresses, chosen_settings
from cli.gate import add_fail_under, exit_code_of_run
from cli.inputs import DraftFile, is_terminal, names_a_draft, piped_prompt, read_input
from cli.options import EVERY_GROUP, add_options
from cli.parser import COMMANDS, PROGRAM, Parser
from cli.session import Output, Session
from core.inputs import DEMO_PROMPT
from core.result import Result
from core.settings import Settings
from features.factory import build_library
from utils.errors import InputError
from utils.logger import Console
from utils.search.library import built_in_notes

FIRST_FLAGS = "--mode --iterations --threshold --demo --draft --sources --save --output-dir --json"


def main(arguments: list[str]) -> int:
    flags = _parser().read(arguments)
    _refuse_conflicts(flags)
    chosen = chosen_settings(flags)
    if flags.topics:
        from cli.terminal.topics import show_topics

        show_topics(Console(), build_library(Settings(**chosen)) or built_in_notes())
    elif flags.check_connection:
        from cli.connection_check import check_connection

        check_connection(Settings(**chosen), flags.trust)
    elif (result := _answer(flags, chosen)) and flags.fail_under is not None:
        return exit_code_of_run(result, flags.fail_under)
    return 0


def _answer(flags: argparse.Namespace, chosen: dict[str, Any]) -> Result | None:
    """The lab and the menu have no one result."""
    file = None if flags.draft is None else read_input(flags.draft, "draft")
    prompt, draft, output = _given_prompt(flags), file.text if file else None, _output(flags, file)
    if flags.lab:
        from cli.terminal.lab import show_goodhart_lab

        show_goodhart_lab(Console(), Settings(**chosen), prompt or ("" if draft else DEMO_PROMPT), draft)
    elif flags.replay or flags.resume:
        from cli.earlier_run import run_to_repeat

        settings, earlier = run_to_repeat(flags, chosen, prompt, draft)
        output = output._replace(draft=file or earlier.draft_file(flags.save))
        return Session(settings, output).run_again(earlier)
    elif prompt is not None or draft is not None:
        return _session(flags, chosen, output).run(prompt or "", draft)
    elif is_terminal() and not (flags.json or flags.quiet):
        from cli.interactive import converse

        if flags.fail_under is not None:
            raise InputError("--fail-under needs a prompt or a draft.", "Give one, or leave the flag out.")
        converse(Settings(**chosen), output, ask_mode="mode" not in chosen)
    else:
        prompt, mode = piped_prompt()
        return _session(flags, chosen if flags.mode else chosen | mode, output).run(prompt)
    return None


def _session(flags: argparse.Namespace, chosen: dict[str, Any], output: Output) -> Session:
    settings = Settings(**chosen)
    if flags.demo and settings.mode == "api" and not settings.min_iterations and settings.iterations != 0:
        settings = settings._replace(min_iterations=1)  # a model's first draft often passes at once
    if settings.uses_a_model:
        adopt_addresses(flags.trust)
    elif flags.record:
        raise InputError("Rule mode makes no model calls to record.", "Add --mode api.")
    return Session(settings, output)


def _output(flags: argparse.Namespace, draft: DraftFile | None) -> Output:
    files = flags.save, flags.record, flags.report
    if flags.diff:
        from cli.patch import require_a_text_file

        require_a_text_file(draft)
    is_quiet = flags.quiet or flags.diff
    return Output(flags.json, is_quiet, flags.verbose, *files, flags.step, draft, flags.replay, flags.diff)


def _parser() -> Parser:
    parser = Parser(
        "",
        "Draft an answer, critique it and improve it until it is good enough.\n"
        "With no prompt, it asks for one.",
        [
            "--demo",
            '"Why is the sky blue?" --threshold 9',
            "--draft essay.md --save essay-better.md",
            '"What caused the fire?" --sources notes/',
        ],
        usage="[PROMPT] [flags]",
    )
    parser.add_argument("prompt", nargs="*", metavar="PROMPT", help="a question, a task, or 'Fix this: TEXT'")
    parser.add_argument("--demo", action="store_true", help="run the built-in example")
    parser.add_argument(
        "--draft", metavar="FILE", help="refine this text, Markdown or .docx file (- for stdin)"
    )
    parser.add_argument(
        "--save", metavar="FILE", help="write the final text here (.docx: as tracked changes)"
    )
    add_fail_under(parser)
    parser.add_argument("--topics", action="store_true", help="list the topics of the notes")
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--verbose", "-v", action="store_true", help="also show each draft and a word diff")
    shown.add_argument("--quiet", "-q", action="store_true", help="print only the answer")
    shown.add_argument("--json", action="store_true", help="print only the history, as JSON")
    shown.add_argument("--diff", action="store_true", help="print only the draft's changes, as a patch")
    add_options(parser, EVERY_GROUP)
    lesson = parser.add_argument_group("for a lesson")
    lesson.add_argument("--step", action="store_true", help="pause before each phase, and guess the score")
    lesson.add_argument(
        "--lab", type=str.lower, choices=["goodhart"], help="watch the loop fool a naive critic"
    )
    lesson.add_argument(
        "--report", nargs="?", const="", metavar="FILE", help="also write a .html or .md report"
    )
    calls = parser.add_argument_group("model calls")
    calls.add_argument("--check-connection", action="store_true", help="make one small call, and stop")
    calls.add_argument("--record", metavar="FILE", help="keep this run, to show it again with no key")
    again = calls.add_mutually_exclusive_group()
    again.add_argument("--replay", metavar="FILE", help="show a recorded run, or repair, rejected or caught")
    again.add_argument("--resume", action="store_true", help="go on from the latest history")
    names = fill(f"commands, each with its own --help: {', '.join(COMMANDS)}", 78, subsequent_indent="  ")
    parser.keep_help_short(FIRST_FLAGS.split(), f"{parser.epilog}\n{names}")
    commands = "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items())
    parser.epilog = f"{parser.epilog}\n\ncommands ({PROGRAM} COMMAND --help):\n{commands}"
    return parser


def _refuse_conflicts(flags: argparse.Namespace) -> None:
    if flags.lab and (flags.save or flags.record or flags.report is not None):
        raise InputError("The lab writes no file.", "Leave out --save, --report and --record.")
    if flags.lab and flags.fail_under is not None:
        raise InputError("The lab has no result to pass or fail.", "Leave out --fail-under.")
    if (flags.step or flags.lab) and (flags.json or flags.quiet or flags.diff):
        raise InputError("--step and --lab are for watching.", "Leave out --json, --quiet and --diff.")
    if flags.demo and (flags.prompt or flags.draft):
        raise InputError("--demo has its own prompt.", "Leave out --demo, or the prompt and the draft.")


def _given_prompt(flags: argparse.Namespace) -> str | None:
    if flags.demo:
        return DEMO_PROMPT
    if len(flags.prompt) == 1 and flags.draft is None and names_a_draft(flags.prompt[0]):
        raise InputError(
            f"{flags.prompt[0]} is a file, not a prompt.", f"To refine it: --draft {flags.prompt[0]}"
        )
    return " ".join(flags.prompt) if flags.prompt else None
