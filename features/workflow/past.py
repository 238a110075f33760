"""What finished workflows have to teach: the reasons for which work was sent back."""

from __future__ import annotations

from pathlib import Path

from features.home import inside
from features.lessons.past import Fault, Past, PastRun, past_run, read_runs
from features.workflow.paths import HISTORY, STATE, TASK
from features.workflow.run import read_artifact
from features.workflow.state import read_state


def workflow_runs() -> Past:
    return read_runs(HISTORY.glob(f"*/{STATE}"), _workflow_run)


def _workflow_run(path: Path) -> PastRun:
    state = read_state(inside(HISTORY, path.relative_to(HISTORY)))
    faults = (
        Fault(step.sent_back_to, reason, is_rejection=True) for step in state.steps for reason in step.reasons
    )
    return past_run(state.run_id, read_artifact(TASK, path.parent), faults)
