"""Runs, nodes and steps in words. The terminal, the chat and the report all use these."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from features.coding.events import Asked, Began, Event
from features.coding.overview import Overview, children_of
from features.coding.records import Handoff, Merge, NodePlan, NodeStep, Outcome, Review, Tests
from features.coding.steps import STATES
from features.coding.store import NodeRow, Usage
from features.coding.verdicts import MEANINGS
from utils.logger import Style
from utils.wording import counted, some_of

STYLES: dict[str, Style] = {
    **dict.fromkeys(STATES.values(), "cyan"),
    **dict.fromkeys(("accepted", "passed"), "green"),
    **dict.fromkeys(("sent back", "suspect", "untested", "incomplete", "unchanged"), "yellow"),
    **dict.fromkeys(("rejected", "failed"), "red"),
}


def first_line(text: str) -> str:
    return text.strip().partition("\n")[0]


def short_name(node: str) -> str:
    return node.partition(".")[2] or "root"


def figures(usage: Usage, seconds: float) -> str:
    if not usage.calls:
        return f"{seconds:.1f} s"
    cost = "price unknown" if usage.unpriced_calls else f"${usage.cost:.4f}"
    return f"{seconds:.1f} s, {counted(usage.calls, 'call')}, {cost}"


def totals(overview: Overview) -> str:
    outside = "; what the outside worker spent is not known" if overview.run.options.worker_command else ""
    return f"{counted(len(overview.nodes), 'node')}, {figures(overview.usage, overview.run.seconds)}{outside}"


def state_of(node: NodeRow, overview: Overview) -> str:
    """A run that is not running has nobody at work."""
    is_cut_short = node.state in STATES.values() and overview.status != "running"
    return f"stopped while {node.state}" if is_cut_short else node.state


def branches(nodes: Sequence[NodeRow]) -> Iterator[tuple[str, NodeRow]]:
    """Each node with its name, drawn as part of a tree."""

    def below(parent: NodeRow, indent: str) -> Iterator[tuple[str, NodeRow]]:
        children = children_of(parent, nodes)
        for child in children:
            is_last = child is children[-1]
            yield f"{indent}{'└' if is_last else '├'}─ {child.id.rpartition('.')[2]}", child
            yield from below(child, indent + ("   " if is_last else "│  "))

    yield "root", nodes[0]
    yield from below(nodes[0], "")


def describe_step(step: NodeStep) -> tuple[str, Style]:
    match step.result:
        case NodePlan(action, _, assignments):
            names = ", ".join(assignment.child for assignment in assignments)
            phrases = {
                "spawn": f"spawns {names}",
                "route": f"routes to {names}",
                "solve": "takes the task on",
            }
            return phrases.get(action, "is done delegating"), ""
        case Handoff() as handoff:
            text = handoff.problem or f"hands back: {first_line(handoff.summary) or 'no summary'}"
            return text, "red" if handoff.problem else ""
        case Merge(_, files, conflicts):
            found = f"a conflict in {some_of(conflicts)}" if conflicts else some_of(files) or "no change"
            return f"tries the work of {step.child}: {found}", "yellow" if conflicts else "dim"
        case Tests(passed, _):
            return ("tests pass", "green") if passed else ("tests fail", "yellow")
        case Review(decision, reason, changed_tests, outside_domain):
            notes = f" It changes tests: {some_of(changed_tests)}." if changed_tests else ""
            notes += f" Outside its domain: {some_of(outside_domain)}." if outside_domain else ""
            return f"{step.child} {decision}: {first_line(reason) or 'No reason given.'}{notes}", STYLES[
                decision
            ]
        case outcome:
            return f"verdict: {outcome.verdict}", STYLES[outcome.verdict]


def trace_of(event: Event) -> str:
    """What /debug shows, the models' raw replies included."""
    if isinstance(event, Began):
        return f"{short_name(event.node)}: begins to {event.kind} {event.child}".strip()
    if isinstance(event, Asked):
        return f"{short_name(event.node)} ({event.call.role}): {event.call.reply} {event.call.error}".strip()
    return f"{short_name(event.step.node)}: {describe_step(event.step)[0]}"


def outcome_lines(outcome: Outcome) -> Iterator[tuple[str, Style]]:
    """The verdict comes last, so that no model's claim has the last word."""
    if outcome.summary:
        yield outcome.summary, ""
    for concern in outcome.concerns:
        yield f"Concern: {concern}", "yellow"
    if outcome.problem:
        yield outcome.problem, "red"
    if outcome.files:
        yield f"Changed: {some_of(outcome.files)}", "dim"
    if outcome.changed_tests:
        yield f"Tests were changed, so read them yourself: {some_of(outcome.changed_tests)}", "yellow"
    also = " The tests fail." if outcome.failing_tests and outcome.verdict != "failed" else ""
    yield f"Verdict: {outcome.verdict}. {MEANINGS[outcome.verdict]}{also}", STYLES[outcome.verdict]
