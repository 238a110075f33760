"""Every stage must be reachable, and every run must end."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from features.workflow.definition import Workflow

Edges = dict[str, list[str]]


def problems_in_graph(workflow: Workflow) -> Iterator[str]:
    stages = workflow.stages.values()
    reached = _paths_from(workflow.start, {stage.name: [stage.onward, stage.back] for stage in stages})
    for name in workflow.stages:
        if name != workflow.start and name not in reached:
            yield f"[stages.{name}] is unreachable: nothing leads there from '{workflow.start}'."

    uncapped = {stage.name: [stage.onward, "" if stage.max_rounds else stage.back] for stage in stages}
    reported: set[str] = set()
    for name in workflow.stages:
        if name not in reported and (loop := _paths_from(name, uncapped).get(name)):
            reported.update(loop)
            yield f"The loop {' -> '.join(loop)} has no cap. {_remedy(workflow, loop)}"


def _paths_from(start: str, edges: Edges) -> dict[str, list[str]]:
    """The shortest path of one step or more to each stage, breadth first."""
    paths: dict[str, list[str]] = {}
    waiting = [[start]]
    for path in waiting:
        for target in edges[path[-1]]:
            if target in edges and target not in paths:
                paths[target] = [*path, target]
                waiting.append(paths[target])
    return paths


def _remedy(workflow: Workflow, loop: list[str]) -> str:
    for name, target in pairwise(loop):
        if workflow.stages[name].onward != target:
            return f"Set max_rounds in [stages.{name}]."
    return "Only a rejection may lead back."
