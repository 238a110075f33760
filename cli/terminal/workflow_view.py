"""Show a workflow: its stages, the steps so far and what to do next."""

from __future__ import annotations

import time

from cli.parser import PROGRAM
from features.workflow.definition import Stage
from features.workflow.paths import DEFINITION, HISTORY, TASK, WORKFLOW
from features.workflow.run import WorkflowRun, open_run, read_artifact
from features.workflow.state import WorkflowStep
from utils.errors import InputError
from utils.logger import Console, Piece

LATEST_STEPS_SHOWN = 4
REASONS_SHOWN = 3
OUTPUT_LINES_SHOWN = 8
SECONDS_BETWEEN_LOOKS = 0.3
CLEAR_SCREEN = "\x1b[H\x1b[2J"

_REJECTED = {"flag": "rejected by you", "score": "scored too low", "check": "failed its check"}


def status_document(run: WorkflowRun) -> dict[str, object]:
    stage = run.active_stage() if run.status == "active" else None
    return {
        **run.state.to_dict(),
        "workflow": run.workflow.name,
        "status": run.status,
        "role": stage and stage.role,
        "artifact": stage and (WORKFLOW / stage.writes).as_posix(),
        "ready": stage is not None and run.is_new(stage.writes),
    }


def show_status(console: Console, run: WorkflowRun) -> None:
    task = read_artifact(TASK).partition("\n")[0].lstrip("# ")
    console.banner(f"{run.workflow.name}: {task[:200] or 'no task yet'}", f"run {run.state.run_id}")
    for stage in run.workflow.stages.values():
        _show_stage(console, run, stage)
    console.blank()
    for step in run.state.steps[-LATEST_STEPS_SHOWN:]:
        show_step(console, step)
    show_ending(console, run)


def _show_stage(console: Console, run: WorkflowRun, stage: Stage) -> None:
    verdicts = [step.verdict for step in run.state.steps if step.stage == stage.name]
    marks: dict[str, Piece] = {"approve": ("✓", "green"), "reject": ("✗", "red")}
    mark: Piece = marks[verdicts[-1]] if verdicts else ("•", "dim")
    if run.status == "active" and stage.name == run.state.stage:
        mark = ("▶", "cyan")
    name = stage.name.ljust(max(map(len, run.workflow.stages)))
    rejections = verdicts.count("reject")
    rounds = f", rejected in {rejections} of {stage.max_rounds} rounds" if stage.max_rounds else ""
    console.line(
        mark, (f" {name}", "bold"), f"  {stage.role} → {stage.writes}{rounds * bool(rejections)}", hang=2
    )


def show_step(console: Console, step: WorkflowStep) -> None:
    if not step.is_rejection:
        outcome = {"artifact": "approved", "flag": "approved by you"}.get(step.decided_by, "handed in")
        console.success(f"{step.stage}: {outcome}" + " as a proposal" * step.is_proposal)
        return
    console.failure(f"{step.stage}: {_REJECTED.get(step.decided_by, 'rejected')}, back to {step.to}")
    for reason in step.reasons[:REASONS_SHOWN]:
        console.line(("• ", "yellow"), reason, indent=4, hang=2)
    if step.reasons[REASONS_SHOWN:]:
        console.line((f"and {len(step.reasons) - REASONS_SHOWN} more", "dim"), indent=4)
    if step.check_output:
        console.text("\n".join(step.check_output.splitlines()[-OUTPUT_LINES_SHOWN:]), style="dim")


def show_ending(console: Console, run: WorkflowRun) -> None:
    """What is to be done now."""
    for artifact in run.proposals:
        console.warning(f"No code was changed for {WORKFLOW / artifact}: it is only a proposal.")
    if run.status == "active":
        console.info(_next_move(run))
        return
    if run.status == "capped":
        stage = run.state.steps[-1].stage
        console.failure(f"'{stage}' is out of rounds. To go on, raise its max_rounds in {DEFINITION}.")
    else:
        console.success(("Done.", "bold"))
    console.info(f"The run is in {HISTORY / run.state.run_id}. Learn from it: {PROGRAM} lessons distill")


def _next_move(run: WorkflowRun) -> str:
    stage = run.active_stage()
    if run.is_new(stage.writes):
        return f"{WORKFLOW / stage.writes} is written. Hand it in: {PROGRAM} workflow advance"
    if not read_artifact(TASK):
        return f"Describe the task in {WORKFLOW / TASK}. Then: {PROGRAM} workflow next"
    return f"The {stage.role} is to write {WORKFLOW / stage.writes}. For the prompt: {PROGRAM} workflow next"


def watch(console: Console) -> WorkflowRun:
    """Draws again whenever the run changes. It only reads, so it holds up no other command."""
    run, drawn = open_run(), None
    while True:
        try:
            run = open_run()
            seen: object = status_document(run), run.workflow, read_artifact(TASK)
        except InputError as error:  # someone may be halfway through an edit
            seen = str(error)
        if seen != drawn:
            drawn = seen
            if console.stream.isatty() and console.colour:
                console.stream.write(CLEAR_SCREEN)
            if isinstance(seen, str):
                console.failure(seen)
            else:
                show_status(console, run)
        if run.status != "active":
            return run
        time.sleep(SECONDS_BETWEEN_LOOKS)
