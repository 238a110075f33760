"""`lessons`: learn from past runs."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from agents.prompt_files import Prompts
from cli.configuration import read_settings
from cli.options import BUDGET, MODEL, OPTIONS, Group, add_options
from cli.parser import PROGRAM, Action, Actions, Parser
from cli.terminal.calls import describe_total
from core.settings import Settings
from features.factory import build_budget, build_model
from features.home import HOME, found_above, locked
from features.lessons.distill import distill
from features.lessons.lesson import CODER, GENERATOR, Lesson
from features.lessons.page import PAGE, evidence, read_lessons
from features.lessons.past import job_runs, loop_runs
from features.lessons.record import RECORD, as_document
from features.workflow.past import workflow_runs
from features.workflow.paths import HISTORY
from utils.call_log import CallLog
from utils.errors import InputError
from utils.logger import Console
from utils.wording import suggestion

if TYPE_CHECKING:
    from utils.providers.model import Model

MOST_SKIPPED_SHOWN = 5
MOST_NEW_SHOWN = 20


def main(arguments: list[str]) -> int:
    actions = {
        "learn": Action(_learn, "find lessons that help on rows with a judge", "questions.csv --mode api"),
        "distill": Action(_distill, "turn the faults of past runs into lessons", "--output-dir output"),
        "show": Action(_list, "list the lessons", "--role planner"),
    }
    description = f"Learn from past runs and workflows. Add --lessons to a run to use {PAGE}."
    return Actions("lessons", description, actions, default="show").perform(arguments)


def _learn(parser: Parser, arguments: list[str]) -> int:
    from cli.commands.learn import learn

    return learn(parser, arguments)


def _list(parser: Parser, arguments: list[str]) -> int:
    parser.add_argument("--role", type=str.lower, metavar="NAME", help="show only this role's lessons")
    parser.add_argument("--json", action="store_true", help="print only JSON")
    flags = parser.read(arguments)
    known, console = read_lessons(), Console()
    lessons = [lesson for lesson in known if flags.role in (None, lesson.role)]
    if flags.json:
        _show_json(lessons)
    elif lessons:
        _show(console, lessons)
    elif known:
        roles = dict.fromkeys(lesson.role for lesson in known)
        console.info(f"There are no lessons for '{flags.role}'. {suggestion(flags.role, roles)}")
    else:
        advice = found_above(PAGE) or f"After a few runs: {PROGRAM} lessons distill"
        console.info(f"There are no lessons in this folder yet. {advice}")
    return 0


def _distill(parser: Parser, arguments: list[str]) -> int:
    parser.add_argument("--json", action="store_true", help="print only the lessons, as JSON")
    mode = OPTIONS["mode"]._replace(help="rule: group like faults (default); api: also reword them as advice")
    output_dir = OPTIONS["output_dir"]._replace(help="where the histories are (default output)")
    add_options(parser, [Group("distilling", (mode, output_dir)), MODEL, BUDGET])
    flags = parser.read(arguments)
    _distill_past(read_settings(flags), Console(sys.stderr if flags.json else sys.stdout))
    if flags.json:
        _show_json(read_lessons())
    return 0


def _distill_past(settings: Settings, console: Console) -> None:
    model = build_model(settings) if settings.mode == "api" else None
    from features.coding.past import coding_runs

    others = job_runs(settings.output_dir), workflow_runs(), coding_runs()
    runs, skipped = loop_runs(settings.output_dir).together_with(*others)
    for cause in skipped[:MOST_SKIPPED_SHOWN]:
        console.warning(f"Skipped a run. {cause}")
    if skipped[MOST_SKIPPED_SHOWN:]:
        console.warning(f"Skipped {len(skipped) - MOST_SKIPPED_SHOWN} more.")
    if not (runs or PAGE.exists() or RECORD.exists()):
        raise InputError(
            f"There are no runs in {settings.output_dir}/runs or {HISTORY}.",
            f"Run a few prompts, or finish a workflow, first. {found_above(HOME)}".strip(),
        )
    with locked("lessons"):
        new = {lesson.id for lesson in distill(runs)}
        console.success(f"Runs read: {len(runs):,}. New lessons in {PAGE}: {len(new)}.")
        if model:
            _rewrite(model, settings, console)
    lessons = read_lessons()
    _show(console, [lesson for lesson in lessons if lesson.id in new][:MOST_NEW_SHOWN])
    if not lessons:
        console.info("A lesson takes one rejection, or the same finding in two runs.")
    if any(lesson.role in (GENERATOR, CODER) for lesson in lessons):
        console.info("Add --lessons to a run to use them.")


def _rewrite(model: Model, settings: Settings, console: Console) -> None:
    from features.lessons.rewrite import rewrite_as_advice

    call_log = CallLog(build_budget(settings))
    console.info(f"{model.label} is rewording as advice those that nobody has reworded yet.")
    try:
        rewrite_as_advice(model, call_log, Prompts([settings.prompts] if settings.prompts else []))
    finally:
        if call_log.calls:
            console.info(describe_total(call_log.calls))


def _show_json(lessons: list[Lesson]) -> None:
    Console().write_json(as_document(lessons))


def _show(console: Console, lessons: list[Lesson]) -> None:
    for role in dict.fromkeys(lesson.role for lesson in lessons):
        console.blank()
        console.line((role or "(under no role)", "bold"))
        for lesson in (lesson for lesson in lessons if lesson.role == role):
            console.line(("• ", "yellow"), lesson.advice, hang=2)
            if evidence(lesson):
                console.line((evidence(lesson), "dim"), indent=4)
    if lessons:
        console.blank()
