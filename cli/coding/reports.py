"""A run or a bench as Markdown."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from cli.coding.phrases import figures, outcome_lines, short_name, state_of, totals
from features.coding.bench.results import Bench, Measure, Trial
from features.coding.overview import Overview
from utils.wording import counted

MEASURES = {
    "solved": ("Solved", ".0%"),
    "cost": ("Dollars a task", ".4f"),
    "calls": ("Model calls a task", ".1f"),
    "seconds": ("Seconds a task", ".1f"),
}
_ESCAPES = {ord(mark): f"\\{mark}" for mark in "\\`*_[]<>|#&~"}


def solved_in_words(trial: Trial) -> str:
    return {True: "solved", False: "not solved", None: "not judged"}[trial.solved]


def describe_measure(measure: Measure) -> tuple[str, str, str, str, str]:
    (name, form), paired = MEASURES[measure.name], measure.paired
    difference = f"{paired.difference:+{form}}"
    if paired.wins + paired.draws + paired.losses > 1:  # one task has no spread to draw an interval from
        difference += f" (95% interval {paired.low:+{form}} to {paired.high:+{form}})"
    verdict = paired.verdict if paired.verdict == "no clear difference" else f"recursive is {paired.verdict}"
    tally = f"{paired.wins} won, {paired.draws} drawn, {paired.losses} lost, p = {paired.p_value:.2g}"
    return name, f"{measure.flat:{form}}", f"{measure.recursive:{form}}", difference, f"{verdict} ({tally})"


def bench_report(bench: Bench) -> str:
    trials = (
        (t.task, t.arm, solved_in_words(t), t.ending, t.nodes, t.calls, _dollars(t.cost), f"{t.seconds:.1f}")
        for t in bench.trials
    )
    return _document(
        f"# Flat against recursive: {_plain(bench.id)}",
        _plain(f"{counted(len(bench.pairs), 'task')} from {bench.tasks}, with {bench.workers}."),
        _table(
            ("Measure", "Flat", "Recursive", "Recursive minus flat", "Verdict"),
            map(describe_measure, bench.measures()),
        ),
        "A verdict needs a bootstrap and a sign test to agree, which takes at least six tasks that differ.",
        _table(("Task", "Arm", "Hidden tests", "Own verdict", "Nodes", "Calls", "Cost", "Seconds"), trials),
    )


def run_report(overview: Overview) -> str:
    run = overview.run
    result = f" The work is on the branch {run.branch}." if overview.patch else ""
    parts = [
        f"# Run {run.id}",
        _plain(
            f"Started {run.started} from {run.base[:10]}, now {overview.status}: {totals(overview)}.{result}"
        ),
    ]
    for number, request in enumerate(overview.requests):
        is_answered = number < len(overview.outcomes)
        lines = outcome_lines(overview.outcomes[number]) if is_answered else [(f"No verdict. {run.note}", "")]
        parts += [f"## Request {number + 1}", f"> {_plain(request)}", *(_plain(text) for text, _ in lines)]
    nodes = (
        (short_name(n.id), state_of(n, overview), ", ".join(n.domain), n.task, figures(n.usage, n.seconds))
        for n in overview.nodes
    )
    return _document(*parts, "## Nodes", _table(("Node", "State", "Domain", "Task", "Spent"), nodes))


def _dollars(cost: float | None) -> str:
    return "unknown" if cost is None else f"${cost:.4f}"


def _plain(text: object) -> str:
    return " ".join(str(text).split()).translate(_ESCAPES)


def _table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [heads, ["---"] * len(heads), *([_plain(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _document(*parts: str) -> str:
    return "\n\n".join(parts) + "\n"
