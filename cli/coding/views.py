"""A run in the terminal: its start, its events, its tree and its ending."""

from __future__ import annotations

from cli.coding.phrases import (
    STYLES,
    branches,
    describe_step,
    figures,
    outcome_lines,
    short_name,
    state_of,
    totals,
)
from cli.parser import PROGRAM
from features.coding.events import Began, Ended, Event
from features.coding.options import Models, Options
from features.coding.overview import Overview
from features.coding.project import Project
from features.coding.store import CodingRun
from utils.logger import Console

FAILING_LINES_SHOWN = 15


def describe_workers(options: Options, models: Models | None) -> str:
    parts = [] if models is None else [models.root.label]
    if models and models.child.label != models.root.label:
        parts = [f"{models.root.label} at the root", f"{models.child.label} below it"]
    return ", ".join([*parts, "an outside worker" if options.worker_command else "the built-in worker"])


def start_notes(project: Project, run: CodingRun) -> list[str]:
    notes = [] if run.options.test else ["There is no --test command, so nothing will be tested."]
    if project.repository.has_uncommitted_work():
        notes.append("Your uncommitted work is left alone, and the workers do not see it.")
    return notes


def show_start(console: Console, project: Project, run: CodingRun, models: Models | None) -> None:
    options = run.options
    console.info(
        (f"Run {run.id}", "bold"), f" from commit {run.base[:10]}: {describe_workers(options, models)}."
    )
    calls = f"{options.max_calls:,} model calls or " if models else ""
    cost = f"${options.max_cost:g} or " if models and options.max_cost else ""
    console.info(f"It pauses after {calls}{cost}{options.timeout:,g} s.")
    for note in start_notes(project, run):
        console.warning(note)
    console.blank()


def show_event(console: Console, event: Event) -> None:
    if isinstance(event, Began) and event.kind == "solve":
        console.line((f"{short_name(event.node)}: ", "bold"), ("working", "dim"), hang=4)
    elif isinstance(event, Ended) and event.step.kind != "conclude":
        console.line((f"{short_name(event.step.node)}: ", "bold"), describe_step(event.step), hang=4)


def show_tree(console: Console, overview: Overview) -> None:
    rows = [(name, state_of(node, overview), node) for name, node in branches(overview.nodes)]
    names, states = (max(len(row[column]) for row in rows) + 2 for column in (0, 1))
    for name, state, node in rows:
        spent = figures(node.usage, node.seconds)
        console.line(name.ljust(names), (state.ljust(states), STYLES.get(state, "")), (spent, "dim"), hang=4)


def show_ending(console: Console, overview: Overview, says_why: bool = True) -> None:
    """`says_why` is False where an error message follows, to say why the run paused."""
    run, outcome = overview.run, overview.outcome
    console.blank()
    show_tree(console, overview)
    console.line((f"In all: {totals(overview)}", "dim"), hang=2)
    console.blank()
    if outcome and outcome.failing_tests:
        console.text("\n".join(outcome.failing_tests.split("\n")[-FAILING_LINES_SHOWN:]), style="dim")
    for line in outcome_lines(outcome) if outcome else ():
        console.line(line)
    if not outcome and overview.requests:
        why = f" {run.note}" if says_why and run.note else ""
        console.warning(f"The run is {overview.status}, with no verdict.{why}")
    if overview.patch:
        console.write(f"  Branch: {run.branch}\n  Patch:  {overview.patch}\n")
    if overview.status in ("paused", "crashed"):
        console.write(f"  Go on:  {PROGRAM} code {'chat' if run.kind == 'chat' else 'resume'} {run.id}\n")
