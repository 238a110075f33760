"""`code tree`, `code domains`, `code inspect` and `code clean`."""

from __future__ import annotations

from contextlib import closing
from pathlib import Path

from cli.coding.phrases import STYLES, describe_step, figures, first_line, short_name, state_of
from cli.coding.run import add_run_argument
from cli.coding.views import show_ending
from cli.parser import Parser
from features.coding.overview import Overview, overview_of
from features.coding.project import Project
from features.coding.records import Handoff, NodePlan, NodeStep, Review, Tests, as_json
from features.coding.store import NodeRow
from features.coding.wording import describe_handoff
from utils.errors import InputError
from utils.logger import Console
from utils.wording import counted


def tree(parser: Parser, arguments: list[str]) -> int:
    overview, wants_json = _named_run(parser, arguments)
    if wants_json:
        Console().write_json(overview.to_dict())
        return 0
    task = first_line(overview.nodes[0].task) or "no task yet"
    Console().line((f"Run {overview.run.id}", "bold"), f" ({overview.status}): {task}", hang=2)
    show_ending(Console(), overview)
    return 0


def domains(parser: Parser, arguments: list[str]) -> int:
    overview, wants_json = _named_run(parser, arguments)
    owners, console = overview.nodes[1:], Console()
    if wants_json:
        Console().write_json({node.id: node.domain for node in owners})
    elif not owners:
        console.info(f"Run {overview.run.id} has not delegated, so its root owns everything.")
    else:
        for node in owners:
            state = state_of(node, overview)
            console.line((node.id, "bold"), " ", (f"({state})", STYLES.get(state, "")))
            console.text("\n".join(node.domain))
    return 0


def inspect(parser: Parser, arguments: list[str]) -> int:
    parser.add_argument("node", metavar="NODE", help="RUN for a root, RUN.NAME for its child, and so on")
    parser.add_argument("--json", action="store_true", help="print only JSON, with every model call")
    flags = parser.read(arguments)
    with closing(Project(Path.cwd())) as project:
        overview, node = _named_node(project, flags.node)
        steps = project.store.steps(node.id)
        parent, _, name = node.id.rpartition(".")
        reviews = [s for s in project.store.steps(parent) if s.kind == "review" and s.child == name]
        if flags.json:
            calls = [call for step in range(1, len(steps) + 2) for call in project.store.calls(node.id, step)]
            Console().write_json(
                as_json(node._asdict() | {"steps": steps, "reviews": reviews, "calls": calls})
            )
        else:
            _show_node(Console(), node, state_of(node, overview), steps, reviews)
    return 0


def clean(parser: Parser, arguments: list[str]) -> int:
    parser.read(arguments)
    with closing(Project(Path.cwd())) as project:
        removed, busy = project.clean()
    for run in busy:
        Console().warning(f"Run {run.id} is at work, so it was left alone.")
    Console().success(f"Removed {counted(removed, 'worktree')}. Branches, patches and records are kept.")
    return 0


def _named_run(parser: Parser, arguments: list[str]) -> tuple[Overview, bool]:
    add_run_argument(parser)
    parser.add_argument("--json", action="store_true", help="print only JSON")
    flags = parser.read(arguments)
    with closing(Project(Path.cwd())) as project:
        return overview_of(project, flags.run), flags.json


def _named_node(project: Project, name: str) -> tuple[Overview, NodeRow]:
    """A name without a run, as `tree` shows it, means that node of the latest run."""
    latest = overview_of(project, None)
    for node in latest.nodes:
        if name in (short_name(node.id), node.id.rpartition(".")[2]):
            return latest, node
    run, _, path = name.partition(".")
    overview = overview_of(project, run)
    for node in overview.nodes:
        if short_name(node.id) == (path or "root"):
            return overview, node
    raise InputError(f"There is no node '{name}'.", f"Try: {', '.join(node.id for node in overview.nodes)}.")


def _show_node(
    console: Console, node: NodeRow, state: str, steps: list[NodeStep], reviews: list[NodeStep]
) -> None:
    console.line(
        (node.id, "bold"), " ", (f"({state})", STYLES.get(state, "")), f" {figures(node.usage, node.seconds)}"
    )
    console.text(node.task)
    console.line("Domain: ", ", ".join(node.domain) or "the whole repository", hang=2)
    for title, shown in (("Steps", steps), ("Its parent's reviews", reviews)):
        if shown:
            console.blank()
            console.line((title, "bold"))
        for number, step in enumerate(shown, 1):
            console.line(f"{number}. ", describe_step(step), (f" ({step.seconds:.1f} s)", "dim"), hang=3)
            if details := _details(step).strip():
                console.text(details, indent=7, style="dim")


def _details(step: NodeStep) -> str:
    match step.result:
        case NodePlan(_, message, assignments):
            return "\n".join([message, *(f"- {child}: {task}" for child, task, _ in assignments)])
        case Handoff() as handoff:
            rest = handoff._replace(summary=handoff.summary.partition("\n")[2], problem="")
            return f"{describe_handoff(rest)}\nCommit: {handoff.commit}"
        case Tests(False, output):
            return output
        case Review(_, reason):
            return reason.partition("\n")[2]
    return ""
