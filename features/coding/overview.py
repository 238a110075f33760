"""A run as it stands: what the views show, and what `--json` and the report hold."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from features.coding.project import Project
from features.coding.records import Outcome, as_json
from features.coding.store import CodingRun, NodeRow, Usage

FORMAT_VERSION = 1


class Overview(NamedTuple):
    run: CodingRun
    status: str
    requests: Sequence[str]
    outcomes: Sequence[Outcome]
    nodes: Sequence[NodeRow]  # each parent is followed by its descendants
    usage: Usage
    patch: str | None  # None until some work has been accepted

    @property
    def outcome(self) -> Outcome | None:
        """None while a request is open, since an earlier verdict does not cover the work on it."""
        return self.outcomes[-1] if self.outcomes and len(self.outcomes) == len(self.requests) else None

    @property
    def cost(self) -> float | None:
        """None if a price is unknown. An outside worker's bill is never known."""
        return None if self.usage.unpriced_calls or self.run.options.worker_command else self.usage.cost

    def to_dict(self) -> dict[str, Any]:
        run = self.run
        return {
            "format_version": FORMAT_VERSION,
            "id": run.id,
            "kind": run.kind,
            "started": run.started,
            "status": self.status,
            "note": run.note,
            "verdict": self.outcome and self.outcome.verdict,
            "base": run.base,
            "branch": self.patch and run.branch,
            "patch": self.patch,
            "calls": self.usage.calls,
            "cost": self.cost,
            "seconds": round(run.seconds, 3),
            "requests": self.requests,
            "outcomes": as_json(self.outcomes),
            "nodes": as_json(self.nodes),
        }


def overview_of(project: Project, name: str | None) -> Overview:
    """With no name, of the latest run."""
    store = project.store
    run = store.run(name)
    nodes, patch = store.nodes(run.id), project.patch_path(run)
    return Overview(
        run,
        project.status(run),
        store.requests(run.id),
        store.outcomes(run.id),
        list(_depth_first(nodes[0], nodes)),
        store.usage(run.id),
        str(patch) if patch.exists() else None,
    )


def children_of(parent: NodeRow, nodes: Sequence[NodeRow]) -> list[NodeRow]:
    return [node for node in nodes if node.id.rpartition(".")[0] == parent.id]


def _depth_first(node: NodeRow, nodes: Sequence[NodeRow]) -> Iterator[NodeRow]:
    yield node
    for child in children_of(node, nodes):
        yield from _depth_first(child, nodes)
