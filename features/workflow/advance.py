"""Hand in the active stage's artifact and move on. The caller holds the lock."""

from __future__ import annotations

import time
from collections.abc import Iterable
from pathlib import Path

from features.home import HOME, inside
from features.workflow.authorship import changed_no_code, without_note
from features.workflow.definition import Stage
from features.workflow.gates import objection_to
from features.workflow.paths import DEFINITION, HISTORY, ROUNDS, STATE, TASK, WORKFLOW
from features.workflow.run import WorkflowRun, digest, read_artifact
from features.workflow.state import State, WorkflowStep
from features.workflow.verdict import read_reasons, read_verdict
from utils.errors import InputError
from utils.files import read_bytes, write_atomically, write_json


def advance(run: WorkflowRun, verdict: str | None = None, *, accept_unchanged: bool = False) -> WorkflowRun:
    """The state is written last and in one piece, so a kill leaves the run before the step or after it."""
    stage = run.active_stage()
    path, text = WORKFLOW / stage.writes, read_artifact(stage.writes)
    if verdict and not stage.is_review:
        raise InputError(f"The stage '{stage.name}' takes no verdict.", "Leave out --verdict.")
    if not text:
        raise InputError(f"The {stage.role} has not written {path} yet.", _remedy_for_missing(path))
    if not (accept_unchanged or run.is_new(stage.writes)):
        raise InputError(
            f"{path} has not changed since it was last handed in.", "Write it anew, or add --force."
        )
    step = _judge(run, stage, text, verdict)
    state = run.state._replace(
        stage=step.to,
        steps=(*run.state.steps, step),
        handed_in=run.state.handed_in | {stage.writes: digest(text)},
    )
    write_atomically(inside(WORKFLOW, copies_of(state)[-1]), text + "\n")
    run = run._replace(state=state)
    if run.status != "active":
        archive(state)
    write_json(inside(WORKFLOW, STATE), state.to_dict())
    return run


def copies_of(state: State) -> list[str]:
    """Each step keeps what was handed in, as a later round will write over it."""
    return [f"{ROUNDS}/{number:02}-{step.stage}.md" for number, step in enumerate(state.steps, 1)]


def archive(state: State, also: Iterable[str] = ()) -> None:
    """A folder of the history counts only once it has its state, which comes last."""
    folder = inside(HOME, f"{HISTORY.name}/{state.run_id}")
    for name in (DEFINITION, TASK, *copies_of(state), *also):
        if (original := inside(WORKFLOW, name)).exists():
            write_atomically(inside(folder, name), read_bytes(original))
    write_json(inside(folder, STATE), state.to_dict())


def _remedy_for_missing(path: Path) -> str:
    """Editors add ".txt", people add capitals, and assistants save in the current folder."""
    name = path.name.lower()
    names = (name, f"{name}.txt", f"{name}.md", f"{path.stem.lower()}.txt")
    nearby = (*path.parent.glob("*"), *Path().glob("*"))
    if not path.exists() and (stray := next((file for file in nearby if file.name.lower() in names), None)):
        return f"If you meant {stray}, move it there."
    return "`workflow next` prints the prompt for it."


def _judge(run: WorkflowRun, stage: Stage, text: str, given: str | None) -> WorkflowStep:
    stated = read_verdict(text) if stage.is_review else "approve"
    if not (verdict := given or stated):
        raise InputError(
            f"{WORKFLOW / stage.writes} gives no clear verdict.",
            'End it with the one line "VERDICT: APPROVE" or "VERDICT: REJECT", '
            "or decide with `workflow advance --verdict approve|reject`.",
        )
    decided_by = "flag" if given else "artifact" if stage.is_review else ""
    step = WorkflowStep(
        stage.name,
        stage.role,
        stage.writes,
        verdict,
        decided_by,
        to=stage.onward,
        at=time.strftime("%Y-%m-%dT%H:%M:%S%z"),
        is_proposal=stage.changes_code and changed_no_code(text),
    )
    if verdict == "reject":
        step = step._replace(reasons=() if stated == "approve" else read_reasons(text))
    elif objection := objection_to(stage, without_note(text)):
        gate, reasons, output = objection
        step = step._replace(verdict="reject", decided_by=gate, reasons=reasons, check_output=output)
    else:
        return step
    return step._replace(to=stage.back, sent_back_to=run.workflow.stages[stage.back].role)
