"""Collect what went wrong: the findings on first drafts, and the rejections in workflows."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from core.history_reading import read_history
from features.lessons.lesson import AUTHOR, GENERATOR
from features.lessons.page import one_line
from features.workflow.folder import HISTORY, STATE, TASK, inside
from features.workflow.run import read_artifact
from features.workflow.state import read_state
from utils.errors import InputError
from utils.text.words import terms

LONGEST_LABEL = 50
CHARACTERS_FOR_TOPICS = 2000
# A template or a refusal is what rule mode gives with no source, and no advice would have helped it.
_ROLE_OF_ORIGIN = {"sources": GENERATOR, "model": GENERATOR, None: GENERATOR, "user": AUTHOR}


class Fault(NamedTuple):
    role: str
    text: str
    rule: str = ""  # empty where a model or a person worded it
    is_rejection: bool = False


class PastRun(NamedTuple):
    label: str  # starts with the run's id, and so with its date
    topics: tuple[str, ...]
    faults: tuple[Fault, ...]


class Past(NamedTuple):
    runs: list[PastRun]  # oldest first
    skipped: list[str]  # why, for each damaged one


def read_past(output_dir: str | Path) -> Past:
    past = Past([], [])
    readers = ((_loop_run, Path(output_dir).glob("runs/*.json")), (_workflow_run, HISTORY.glob(f"*/{STATE}")))
    for read, paths in readers:
        for path in sorted(paths):
            try:
                past.runs.append(read(path))
            except InputError as error:
                past.skipped.append(error.cause)
    past.runs.sort()
    return past


def _loop_run(path: Path) -> PastRun:
    history = read_history(path)
    first = next(iter(history["iterations"]), None)
    role = _ROLE_OF_ORIGIN.get(first["origin"]) if first and not history["details"].get("replay") else None
    faults = []
    if first and role:
        faults = [Fault(role, finding["message"], finding["rule"]) for finding in first["findings"]]
        faults = faults or [Fault(role, weakness) for weakness in first["weaknesses"]]
    return _past_run(path.stem, history["session_metadata"]["prompt"], faults)


def _workflow_run(path: Path) -> PastRun:
    state = read_state(inside(HISTORY, path.relative_to(HISTORY)))
    faults = (
        Fault(step.sent_back_to, reason, is_rejection=True) for step in state.steps for reason in step.reasons
    )
    return _past_run(state.run_id, read_artifact(TASK, path.parent), faults)


def _past_run(id: str, task: str, faults: Iterable[Fault]) -> PastRun:
    title = one_line(task.lstrip("# "), LONGEST_LABEL)
    label = f'{one_line(id, LONGEST_LABEL)} "{title}"'.removesuffix(' ""')
    return PastRun(label, tuple(dict.fromkeys(terms(task[:CHARACTERS_FOR_TOPICS]))), tuple(faults))
