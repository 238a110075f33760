"""What nodes tell each other. Work is always named by its commit, so none of this depends on a folder."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

RunStatus = Literal["passed", "suspect", "untested", "incomplete", "failed", "unchanged"]


class NodeJob(NamedTuple):
    """What a node is asked to do, starting from the commit `start`."""

    task: str
    start: str
    background: str = ""  # the larger task, or the conversation so far
    feedback: str = ""  # why the last attempt came back
    conflicts: Sequence[str] = ()  # files that were handed over with conflict markers
    diagnosis: str = ""  # what the planner made of the task


class Assignment(NamedTuple):
    child: str
    task: str
    domain: Sequence[str]  # the paths that the child owns


class NodePlan(NamedTuple):
    action: str  # solve, spawn, route or finish
    message: str = ""
    assignments: Sequence[Assignment] = ()


class Handoff(NamedTuple):
    commit: str = ""
    summary: str = ""
    deliverables: Sequence[str] = ()
    findings: Sequence[str] = ()
    concerns: Sequence[str] = ()
    next_steps: Sequence[str] = ()
    problem: str = ""  # why the work stopped short, such as a crash


class Merge(NamedTuple):
    """A child's work as one commit on top of its parent's. It counts only once it is accepted."""

    commit: str
    files: Sequence[str]
    conflicts: Sequence[str]


class Tests(NamedTuple):
    passed: bool
    output: str


class Review(NamedTuple):
    decision: Literal["accepted", "sent back", "rejected"]
    reason: str
    changed_tests: Sequence[str] = ()
    outside_domain: Sequence[str] = ()


class Outcome(NamedTuple):
    """Where the run stands after one request. The files are all those changed since it began."""

    verdict: RunStatus
    commit: str
    summary: str
    problem: str
    concerns: Sequence[str]
    files: Sequence[str]
    changed_tests: Sequence[str]
    failing_tests: str  # their output, or nothing unless they fail

    @property
    def is_success(self) -> bool:
        return self.verdict in ("passed", "untested")


StepResult = NodePlan | Handoff | Merge | Tests | Review | Outcome
RESULT_OF: dict[str, type[StepResult]] = {
    "decide": NodePlan,
    "solve": Handoff,
    "report": Handoff,
    "merge": Merge,
    "test": Tests,
    "review": Review,
    "conclude": Outcome,
}


class NodeStep(NamedTuple):
    node: str
    number: int
    kind: str
    child: str  # whose work a merge or a review is about
    result: StepResult
    seconds: float


def as_json(value: Any) -> Any:
    """Records become objects with named fields, at any depth."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {name: as_json(field) for name, field in value.items()}
    return [as_json(item) for item in value] if isinstance(value, list | tuple) else value


def read_result(kind: str, fields: dict[str, Any]) -> StepResult:
    if kind == "decide":
        fields = fields | {"assignments": [Assignment(**entry) for entry in fields["assignments"]]}
    return RESULT_OF[kind](**fields)
