"""Begin a run: from a template, or again with the workflow that is there. The caller holds the lock."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from features.home import inside
from features.workflow.advance import archive, copies_of
from features.workflow.definition import Workflow
from features.workflow.definition_file import read_workflow
from features.workflow.paths import DEFINITION, STATE, TASK, WORKFLOW
from features.workflow.run import MAX_ARTIFACT_BYTES, WorkflowRun, digest, open_workflow, read_artifact
from features.workflow.state import State, new_state, read_state
from utils.errors import InputError
from utils.files import read_bytes, write_atomically, write_json
from utils.wording import suggestion

TEMPLATES = Path(__file__).parent / "templates"


def template_names() -> list[str]:
    return sorted(path.parent.name for path in TEMPLATES.glob(f"*/{DEFINITION}"))


def template_folder(name: str) -> Path:
    if name not in (names := template_names()):
        raise InputError(f"There is no template '{name}'.", suggestion(name, names))
    return TEMPLATES / name


def init(template: Path, task: str | None, *, replace: bool = False) -> WorkflowRun:
    """The definition comes last: until it is there, `init` can simply be run again."""
    if (WORKFLOW / DEFINITION).exists() and not replace:
        raise InputError(
            f"{WORKFLOW / DEFINITION} exists already.",
            "Give it a new task with `workflow reset --task TEXT`, or add --force to replace it.",
        )
    if task and not replace and read_artifact(TASK) not in ("", task.strip()):
        raise InputError(
            f"{WORKFLOW / TASK} exists already.", "Leave out --task, or add --force to replace it."
        )
    run = _start(read_workflow(template / DEFINITION), task)
    write_atomically(inside(WORKFLOW, DEFINITION), read_bytes(template / DEFINITION))
    return run


def reset(task: str | None, *, clean: bool = False) -> WorkflowRun:
    """`clean` deletes the artifacts that stages write, and nothing else."""
    workflow = open_workflow()
    artifacts = [inside(WORKFLOW, name) for name in workflow.artifacts] if clean else []
    run = _start(workflow, task)
    for path in artifacts:
        path.unlink(missing_ok=True)
    return run


def _start(workflow: Workflow, task: str | None) -> WorkflowRun:
    """An earlier run goes to the history, finished or not, so nothing is lost and its rejections teach."""
    if task and len(task.encode("utf-8", "replace")) >= MAX_ARTIFACT_BYTES:
        raise InputError(f"The task is over the limit of {MAX_ARTIFACT_BYTES / 1e6:g} MB.", "Shorten it.")
    earlier = _earlier_state() or new_state(workflow.start, {})
    waiting = list(filter(WorkflowRun(workflow, earlier).is_new, workflow.artifacts))
    if earlier.steps or waiting:
        archive(earlier, waiting)
    left_behind = {name: digest(read_artifact(name)) for name in waiting}
    state = new_state(workflow.start, earlier.handed_in | left_behind)
    write_json(inside(WORKFLOW, STATE), state.to_dict())
    if task:
        write_atomically(inside(WORKFLOW, TASK), task.strip() + "\n")
    for name in copies_of(earlier):
        inside(WORKFLOW, name).unlink(missing_ok=True)
    return WorkflowRun(workflow, state)


def _earlier_state() -> State | None:
    """One that cannot be read is kept under another name."""
    path = inside(WORKFLOW, STATE)
    with suppress(InputError):
        return read_state(path)
    if path.exists():
        write_atomically(inside(WORKFLOW, f"{STATE}.unreadable"), read_bytes(path))
    return None
