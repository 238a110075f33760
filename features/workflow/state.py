"""state.json: where a run stands, and the steps that brought it there."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, NamedTuple

from utils.errors import InputError
from utils.formats import read_stored
from utils.run_id import new_run_id

FORMAT_VERSION = 1

_NAME = re.compile(r"\w[\w-]{0,79}")


class WorkflowStep(NamedTuple):
    """One stage, handed in."""

    stage: str
    role: str
    artifact: str
    verdict: str  # "approve" or "reject"
    decided_by: str  # "artifact", "flag", "score", "check", or "" where nothing judged it
    to: str
    at: str
    reasons: tuple[str, ...] = ()  # for a rejection
    sent_back_to: str = ""  # the role that should learn from them
    check_output: str = ""
    is_proposal: bool = False  # a stage that should change code changed none

    @property
    def is_rejection(self) -> bool:
        return self.verdict == "reject"


class State(NamedTuple):
    run_id: str
    stage: str
    steps: tuple[WorkflowStep, ...]
    handed_in: dict[str, str]  # each artifact's digest at its last step, or when this run began

    def rejections_at(self, stage: str) -> int:
        return sum(step.stage == stage and step.is_rejection for step in self.steps)

    def to_dict(self) -> dict[str, Any]:
        steps = [step._asdict() for step in self.steps]
        return {"format_version": FORMAT_VERSION, **self._asdict(), "steps": steps}


def new_state(start: str, handed_in: dict[str, str]) -> State:
    return State(new_run_id(), start, (), handed_in)


def read_state(path: Path) -> State:
    remedy = "Restore it from git, or start again with `workflow reset`."
    match read_stored(path, "workflow state", FORMAT_VERSION, remedy):
        case {"run_id": str(run_id), "stage": str(stage), "steps": list(entries), "handed_in": dict(digests)}:
            steps = tuple(filter(None, map(_step, entries)))
            in_file_names = (run_id, *(step.stage for step in steps))
            if all(map(_NAME.fullmatch, in_file_names)) and len(steps) == len(entries):
                return State(run_id, stage, steps, digests)
    raise InputError(f"The workflow state {path} is damaged.", remedy)


def _step(entry: object) -> WorkflowStep | None:
    fields = WorkflowStep._field_defaults | (entry if isinstance(entry, dict) else {})
    reasons, is_proposal = fields.pop("reasons"), fields.pop("is_proposal")
    texts: dict[str, Any] = {
        n: fields.get(n) for n in WorkflowStep._fields if n not in ("reasons", "is_proposal")
    }
    if texts["verdict"] not in ("approve", "reject") or not isinstance(reasons, list | tuple):
        return None
    if all(isinstance(text, str) for text in (*reasons, *texts.values())):
        return WorkflowStep(**texts, reasons=tuple(reasons), is_proposal=is_proposal is True)
    return None
