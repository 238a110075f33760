"""`code`: run the loop over a git repository."""

from __future__ import annotations

from cli.coding.bench import bench, report
from cli.coding.chat import chat
from cli.coding.inspect import clean, domains, inspect, tree
from cli.coding.run import baseline, resume, run
from cli.parser import Action, Actions

_ACTIONS = {
    "baseline": Action(
        baseline, "give a task to one flat worker", '"Fix the date parser" --test "pytest -q"'
    ),
    "run": Action(run, "solve a task, or split it among children", '"Add CSV export" --test "pytest -q"'),
    "resume": Action(resume, "go on after a crash, an error or a limit", "3f9a --max-calls 500"),
    "chat": Action(chat, "talk to a run that lasts, beside its live tree", '--test "pytest -q"'),
    "tree": Action(tree, "show a run's nodes, costs and times", "3f9a"),
    "domains": Action(domains, "show which node owns which files", "3f9a"),
    "inspect": Action(inspect, "show every step of one node", "3f9a.parser"),
    "clean": Action(clean, "remove the worktrees that runs have left"),
    "bench": Action(bench, "compare flat with recursive on hidden tests", "builtin"),
    "report": Action(report, "export a run or a bench", "3f9a -o report.md"),
}


def main(arguments: list[str]) -> int:
    description = (
        "Run the loop over a git repository. The result is a branch and a patch.\n"
        "Tests run model-written code with your rights."
    )
    return Actions("code", description, _ACTIONS).perform(arguments)
