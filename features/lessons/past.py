"""Collect what went wrong in past runs: for the loop, the findings on its first drafts."""

from __future__ import annotations

import json
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from core.history_reading import read_history
from features.lessons.lesson import AUTHOR, GENERATOR
from features.lessons.page import one_line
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

    def together_with(self, *others: Past) -> Past:
        pasts = (self, *others)
        return Past(sorted(run for x in pasts for run in x.runs), [why for x in pasts for why in x.skipped])


def loop_runs(output_dir: str | Path) -> Past:
    return read_runs(Path(output_dir).glob("runs/*.json"), _loop_run)


def job_runs(output_dir: str | Path) -> Past:
    """The rows of batches and comparisons. A request counts once, however often it was run."""
    runs: dict[str, PastRun] = {}
    skipped = []
    for path in sorted(Path(output_dir).glob("jobs/*.jsonl")):
        try:
            day = time.strftime("%Y%m%d", time.gmtime(path.stat().st_mtime))
            for first in _first_drafts(path):
                role = _ROLE_OF_ORIGIN.get(first["origin"])
                faults = [Fault(role, message, rule) for rule, message in first["findings"] if role]
                runs[first["request"]] = past_run(f"{day}-{path.stem}", first["prompt"], faults)
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            skipped.append(f"The journal {path} is damaged.")
    return Past(sorted(runs.values()), skipped)


def _first_drafts(journal: Path) -> Iterator[dict[str, Any]]:
    """It is read without its lock, so the job may still be running, and the last line unfinished."""
    with journal.open("rb") as lines:
        for line in lines:
            if line.endswith(b"\n") and b'"first_draft"' in line:
                yield from filter(None, [json.loads(line)["value"].get("first_draft")])


def read_runs(paths: Iterable[Path], read: Callable[[Path], PastRun]) -> Past:
    past = Past([], [])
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
    return past_run(path.stem, history["session_metadata"]["prompt"], faults)


def past_run(id: str, task: str, faults: Iterable[Fault]) -> PastRun:
    title = one_line(task.lstrip("# "), LONGEST_LABEL)
    label = f'{one_line(id, LONGEST_LABEL)} "{title}"'.removesuffix(' ""')
    return PastRun(label, tuple(dict.fromkeys(terms(task[:CHARACTERS_FOR_TOPICS]))), tuple(faults))
