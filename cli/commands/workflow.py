"""`workflow`: take a task through stages of writing and review."""

from __future__ import annotations

import argparse
import os
import sys

from agents.prompt_files import Prompts
from cli.parser import PROGRAM, Action, Actions, Parser
from cli.terminal.workflow_view import show_ending, show_status, show_step, status_document, watch
from cli.trust import require_trust
from features.home import found_above, locked
from features.workflow.definition import Workflow
from features.workflow.definition_file import InvalidWorkflowError
from features.workflow.paths import DEFINITION, HISTORY, TASK, WORKFLOW
from features.workflow.run import WorkflowRun, open_run, open_workflow
from utils.errors import InputError
from utils.logger import Console


def main(arguments: list[str]) -> int:
    description = "Take a task through stages of writing and review."
    return Actions("workflow", description, _ACTIONS).perform(arguments)


def _init(parser: Parser, arguments: list[str]) -> int:
    from features.workflow.start import init, template_folder, template_names

    parser.add_argument(
        "--template", type=str.lower, default="draft-review", metavar="NAME", help=", ".join(template_names())
    )
    parser.add_argument("--task", metavar="TEXT", help=f"what is to be done (or write {TASK} yourself)")
    parser.add_argument("--force", action="store_true", help="replace the workflow that is there")
    flags = parser.read(arguments)
    template = template_folder(flags.template)
    with locked("workflow"):
        run = init(template, flags.task, replace=flags.force)
    console = Console()
    console.success(f"Made {WORKFLOW / DEFINITION}. A model-written worked example is in:")
    console.write(f"    {template / 'example'}\n")
    if other := found_above(WORKFLOW):
        console.warning(other)
    show_status(console, run)
    return 0


def _status(parser: Parser, arguments: list[str]) -> int:
    parser.add_argument("--json", action="store_true", help="print only JSON")
    if parser.read(arguments).json:
        Console().write_json(status_document(open_run()))
    else:
        show_status(Console(), open_run())
    return 0


def _next(parser: Parser, arguments: list[str]) -> int:
    from features.workflow.briefing import briefing

    parser.add_argument("--prompts", metavar="DIR", help="a folder of prompt files that override ours")
    folder = parser.read(arguments).prompts
    Console().write(briefing(open_run(), Prompts([folder] if folder else [])) + "\n")
    return 0


def _advance(parser: Parser, arguments: list[str]) -> int:
    from features.workflow.advance import advance

    parser.add_argument(
        "--verdict", type=str.lower, choices=("approve", "reject"), help="decide a review yourself"
    )
    parser.add_argument("--force", action="store_true", help="accept an artifact that has not changed")
    parser.add_argument("--trust", action="store_true", help="confirm the workflow's check commands")
    flags = parser.read(arguments)
    before = open_run()
    if before.active_stage().check:
        _confirm_checks(before.workflow, flags)
    with locked("workflow"):
        if open_run() != before:
            raise InputError("Another command has just changed the workflow.", "See `workflow status`.")
        run = advance(before, flags.verdict, accept_unchanged=flags.force)
    console = Console()
    show_step(console, run.state.steps[-1])
    show_ending(console, run)
    return _exit_code(run)


def _run(parser: Parser, arguments: list[str]) -> int:
    from cli.configuration import adopt_addresses, read_settings
    from cli.options import BUDGET, MODEL, add_options
    from cli.terminal.calls import describe_total
    from features.factory import build_budget, build_model
    from features.workflow.drive import play_stage
    from utils.call_log import CallLog

    parser.add_argument("--loop", action="store_true", help="go on to the end, not for one stage")
    parser.accept_api_mode()
    add_options(parser, [MODEL._replace(title="the model"), BUDGET])
    flags = parser.read(arguments)
    settings, console = read_settings(flags), Console()
    open_run().active_stage()
    adopt_addresses(flags.trust)
    model, call_log = build_model(settings), CallLog(build_budget(settings))
    prompts = Prompts([settings.prompts] if settings.prompts else [])
    with locked("workflow"):
        run = open_run()
        _confirm_checks(run.workflow, flags)
        try:
            while True:
                stage = run.active_stage()
                author = f"{stage.writes} is written already" if run.is_new(stage.writes) else model.label
                console.line(("▶ ", "cyan"), f"{stage.name}, by the {stage.role}: {author}", hang=2)
                run = play_stage(run, model, call_log, prompts)
                show_step(console, run.state.steps[-1])
                if run.status != "active" or not flags.loop:
                    break
        finally:
            if call_log.calls:
                console.info(describe_total(call_log.calls))
    show_ending(console, run)
    return _exit_code(run)


def _validate(parser: Parser, arguments: list[str]) -> int:
    parser.read(arguments)
    try:
        workflow = open_workflow()
    except InvalidWorkflowError as invalid:
        for problem in invalid.problems:
            Console().failure(problem)
        raise InputError(f"{WORKFLOW / DEFINITION} cannot be used until that is mended.") from None
    Console().success(f"{WORKFLOW / DEFINITION} is valid: {' → '.join(workflow.stages)}.")
    return 0


def _reset(parser: Parser, arguments: list[str]) -> int:
    from features.workflow.start import reset

    parser.add_argument("--task", metavar="TEXT", help="replace the task with this one")
    parser.add_argument("--clean", action="store_true", help="also delete the artifacts that stages wrote")
    flags = parser.read(arguments)
    open_workflow()
    with locked("workflow"):
        run = reset(flags.task, clean=flags.clean)
    Console().success(f"Started a new run. Any work of the last one is in {HISTORY}.")
    show_status(Console(), run)
    return 0


def _watch(parser: Parser, arguments: list[str]) -> int:
    parser.read(arguments)
    return _exit_code(watch(Console()))


def _export(parser: Parser, arguments: list[str]) -> int:
    from features.workflow.export import export

    parser.add_argument("tool", type=str.lower, choices=("claude-code", "cursor"))
    parser.add_argument("--force", action="store_true", help="write over files that differ")
    flags = parser.read(arguments)
    for path in export(open_workflow(), flags.tool, _program(), replace=flags.force):
        Console().success(f"Wrote {path}")
    return 0


def _program() -> str:
    """How another tool can start this program from the current folder."""
    script = sys.argv[0].replace(os.sep, "/")
    if PROGRAM == "self-improve" or not script.endswith("main.py"):
        return PROGRAM
    python = sys.executable.replace(os.sep, "/")  # its shell may know no `python`, or an older one
    return " ".join(f'"{word}"' if " " in word else word for word in (python, script))


def _confirm_checks(workflow: Workflow, flags: argparse.Namespace) -> None:
    checks = {f"stages.{stage.name}.check": stage.check for stage in workflow.stages.values() if stage.check}
    require_trust(WORKFLOW / DEFINITION, checks, flags.trust)


def _exit_code(run: WorkflowRun) -> int:
    """1 if a gate has just failed or the rounds are used up. A reviewer's rejection is no failure."""
    has_failed_a_gate = run.rejection is not None and run.rejection.decided_by in ("score", "check")
    return int(run.status == "capped" or has_failed_a_gate)


_ACTIONS = {
    "init": Action(_init, "make a workflow from a template", '--template bug-rca-fix --task "Login fails"'),
    "status": Action(_status, "show where the run stands"),
    "next": Action(_next, "print the active role's prompt, for any assistant"),
    "advance": Action(_advance, "hand in the stage's artifact and move on"),
    "run": Action(_run, "let a model do the stage, or all of them", "--loop --max-calls 20"),
    "validate": Action(_validate, f"check {DEFINITION}"),
    "reset": Action(_reset, "start a new run", '--clean --task "Export loses the last row"'),
    "watch": Action(_watch, "show the run live, until it ends"),
    "export": Action(_export, "write files for Claude Code or Cursor", "claude-code"),
}
