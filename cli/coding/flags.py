"""From the flags of `code` to the options and models of a run."""

from __future__ import annotations

import argparse
import os
from typing import Any

from cli.configuration import adopt_addresses, chosen_settings, parse_option
from cli.options import BUDGET, MODEL, OPTIONS, Group, Option, add_options, number, whole_number
from cli.parser import Parser
from cli.trust import require_trust
from features.coding.options import Models, Options, check_options, connect_models
from features.coding.project import Project
from features.coding.store import CodingRun
from utils.errors import InputError

DEFAULTS = Options()


def _limit(name: str, placeholder: str, help: str) -> Option:
    parse = whole_number if placeholder == "N" else number
    return Option(name, placeholder, f"{help} (default {getattr(DEFAULTS, name):g})", parse)


TEST = Option("test", "COMMAND", "must exit 0; it runs model-written code with your rights", needs_trust=True)
REVISIONS = _limit("max_revisions", "N", "times that work may be sent back")
WORK = (
    Option("worker_command", "COMMAND", "an outside coding agent, given the task on stdin", needs_trust=True),
    OPTIONS["lessons"]._replace(help="give workers the lessons of past coding runs"),
    _limit("max_steps", "N", "replies that the built-in worker gets for one attempt"),
    _limit("test_timeout", "SECONDS", "time limit for the tests"),
    _limit("worker_timeout", "SECONDS", "time limit for --worker-command"),
)
SHAPE = (
    _limit("max_depth", "N", "levels of children"),
    _limit("max_width", "N", "children in one wave"),
    _limit("max_waves", "N", "waves that a node may start for one task"),
)
NODE_MODELS = (
    Option("root_model", "NAME", "a model for the root alone"),
    Option("child_model", "NAME", "a model for all other nodes"),
)
FIXED = (TEST, REVISIONS, *SHAPE)  # these shape the stored steps, so a run keeps them for good
OWN = (*FIXED, *WORK, *NODE_MODELS)

_BUDGET = Group(
    BUDGET.title,
    (
        _limit("max_calls", "N", "pause after this many model calls"),
        OPTIONS["max_cost"]._replace(help="pause at this cost"),
        _limit("timeout", "SECONDS", "pause after this long"),
    ),
)
_MODELS = Group("the models", (*MODEL.options, *NODE_MODELS))
FLAT = (Group("the work", (TEST, REVISIONS, *WORK)), MODEL._replace(title="the model"), _BUDGET)
RECURSIVE = (FLAT[0], Group("the tree", SHAPE), _MODELS, _BUDGET)
RESUMED = (Group("the work", WORK), _MODELS, _BUDGET)


def add_run_flags(parser: Parser, groups: tuple[Group, ...]) -> None:
    parser.add_argument("--json", action="store_true", help="print only JSON")
    parser.accept_api_mode()
    add_options(parser, groups)


def new_options(flags: argparse.Namespace) -> Options:
    return _with(DEFAULTS, _chosen(flags))


def resumed_run(project: Project, run: CodingRun, flags: argparse.Namespace) -> CodingRun:
    """Only flags change a run's options. Its commands need trust if the repository came from elsewhere."""
    if fixed := [option.flag for option in FIXED if getattr(flags, option.name, None) is not None]:
        raise InputError(f"{fixed[0]} cannot be changed once a run has begun.", "Start a new run.")
    given = {name: value for name, value in _chosen(flags).items() if getattr(flags, name) is not None}
    confirm_commands(project, run.options, flags.trust)
    options = run.options._replace(root_model=None, child_model=None) if "model" in given else run.options
    run = run._replace(options=_with(options, given))
    confirm_commands(project, run.options, confirmed=True)
    return run


def confirm_commands(project: Project, options: Options, confirmed: bool) -> None:
    values = ((option, getattr(options, option.name)) for option in (*OWN, *MODEL.options))
    risky = {option.name: value for option, value in values if value and option.reaches_out(value)}
    require_trust(project.store.path, risky, confirmed)


def models_for(options: Options, flags: argparse.Namespace) -> Models | None:
    if options.needs_a_model:
        adopt_addresses(flags.trust)
    return connect_models(options)


def _chosen(flags: argparse.Namespace) -> dict[str, Any]:
    shared = {name: value for name, value in chosen_settings(flags).items() if name in Options._fields}
    given = (option for option in OWN if getattr(flags, option.name, None) is not None)
    return shared | {o.name: parse_option(o, getattr(flags, o.name), o.flag) for o in given}


def _with(options: Options, changes: dict[str, Any]) -> Options:
    options = options._replace(**changes)
    check_options(options)
    return options._replace(prompts=options.prompts and os.path.abspath(options.prompts))
