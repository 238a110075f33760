"""The run in the current folder: a workflow, its state and its artifacts."""

from __future__ import annotations

from pathlib import Path
from typing import Literal, NamedTuple

from features.home import found_above, inside
from features.workflow.definition import DONE, Stage, Workflow
from features.workflow.definition_file import read_workflow
from features.workflow.paths import DEFINITION, STATE, WORKFLOW
from features.workflow.state import State, WorkflowStep, read_state
from utils.errors import InputError
from utils.files import read_text

MAX_ARTIFACT_BYTES = 1_000_000


class WorkflowRun(NamedTuple):
    workflow: Workflow
    state: State

    @property
    def status(self) -> Literal["active", "done", "capped"]:
        """A cap is not stored, so raising max_rounds lets a capped run go on."""
        if self.state.stage == DONE:
            return "done"
        stage = self.workflow.stages.get(self.rejection.stage) if self.rejection else None
        if stage and stage.max_rounds and self.state.rejections_at(stage.name) >= stage.max_rounds:
            return "capped"
        return "active"

    @property
    def rejection(self) -> WorkflowStep | None:
        """The last step, if it sent the work back."""
        return next((step for step in self.state.steps[-1:] if step.is_rejection), None)

    @property
    def proposals(self) -> list[str]:
        """The artifacts that describe changes to code which nobody has made."""
        latest = {step.artifact: step for step in self.state.steps}
        return [artifact for artifact, step in latest.items() if step.is_proposal]

    def active_stage(self) -> Stage:
        if self.status == "done":
            raise InputError("This run is done.", "Start another with `workflow reset --task TEXT`.")
        if self.status == "capped":
            raise InputError(
                f"This run has used up the rounds of '{self.state.steps[-1].stage}'.",
                f"Raise max_rounds in {WORKFLOW / DEFINITION} to go on, or use `workflow reset`.",
            )
        return self.workflow.stages[self.state.stage]

    def is_new(self, artifact: str) -> bool:
        """Whether it has been written since it was last handed in."""
        text = read_artifact(artifact)
        return bool(text) and digest(text) != self.state.handed_in.get(artifact)


def open_workflow() -> Workflow:
    if not (WORKFLOW / DEFINITION).exists():
        remedy = found_above(WORKFLOW) or "Make one with `workflow init`."
        raise InputError("There is no workflow in this folder.", remedy)
    return read_workflow(inside(WORKFLOW, DEFINITION))


def open_run() -> WorkflowRun:
    workflow = open_workflow()
    if not (WORKFLOW / STATE).exists():
        raise InputError("The workflow has no run yet.", "Start one with `workflow reset --task TEXT`.")
    state = read_state(inside(WORKFLOW, STATE))
    if state.stage not in (*workflow.stages, DONE):
        raise InputError(
            f"The run stands at '{state.stage}', which is not a stage of {WORKFLOW / DEFINITION}.",
            "Put that stage back, or start again with `workflow reset`.",
        )
    return WorkflowRun(workflow, state)


def read_artifact(name: str, folder: Path = WORKFLOW) -> str:
    """Empty if it is not there."""
    path = inside(folder, name)
    if not path.exists():
        return ""
    text = read_text(path, "artifact", MAX_ARTIFACT_BYTES)
    return text.replace("\r\n", "\n").strip()


def digest(text: str) -> str:
    from hashlib import sha256

    return sha256(text.encode("utf-8", "replace")).hexdigest()[:16]
