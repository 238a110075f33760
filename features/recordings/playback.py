"""A stored history as the loop's events again. Nothing is judged anew, so it outlives changes to the loop."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterator
from itertools import groupby
from typing import Any, Literal

from agents.critique import CheckResult, Critique, Finding
from agents.draft import Attempt, Draft, Source
from agents.task import Task
from core.events import Drafted, Event, Scored, Started, Stopped, Working
from core.history_reading import Json
from core.result import Result
from core.stopping import Limits, StopReason
from utils.call_log import Call, CallLog
from utils.errors import InputError
from utils.text.edits import Edit

ENDS_HERE = "The recording ends here."
_FINISHED: tuple[StopReason, ...] = ("threshold", "max_iterations", "plateau", "converged", "no_source")


def play(history: Json, **changed_limits: Any) -> Iterator[Event]:
    """Other limits, named as in `Limits`, can end the run sooner than it did."""
    about = history["session_metadata"]
    sources = tuple(Source(source["title"], source["location"]) for source in history["sources"])
    attempts = [_attempt(entry, sources) for entry in history["iterations"]]
    first = attempts[0].draft if attempts else Draft(history["final_response"], "model", sources)
    task = Task(about["prompt"], (), call_log=CallLog(offline=True))
    task.details = history["details"] | {"replay": True}
    limits = Limits(about["max_iterations"] or 0, 0, about["threshold"] or 0, None)._replace(**changed_limits)
    result = Result(task, first if first.origin == "user" else None, about["mode"], limits.validated())
    calls = deque(Call.from_dict(call)._replace(replayed=True) for call in history["calls"])

    yield Started(result)
    result.first_draft = first if first.text else None
    reason = yield from _rounds(result, attempts, calls, stops_anew=bool(changed_limits))
    if not reason:
        task.call_log.calls += calls
        as_recorded = about["stop_reason"] in ("plateau", "converged") or not changed_limits
        reason = about["stop_reason"] if as_recorded and about["stop_reason"] in _FINISHED else "budget"
    result.stop_reason = reason
    result.stop_detail = f"{ENDS_HERE} {about['stop_detail']}".strip() if reason == "budget" else ""
    yield Stopped(result)


def _rounds(
    result: Result, attempts: list[Attempt], calls: deque[Call], *, stops_anew: bool
) -> Generator[Event, None, StopReason | None]:
    log = result.task.call_log
    for iteration, group in groupby(attempts, key=lambda attempt: attempt.iteration):
        this_round = list(group)
        writer: Literal["improver", "generator"] = "improver" if iteration else "generator"
        yield Working(writer, iteration)
        for attempt in this_round:
            if calls and calls[0].role == writer:
                log.add(calls.popleft())
            yield Drafted(attempt.draft, iteration)

        yield Working("critic", iteration)
        while calls and not _writes(calls[0]):
            log.add(calls.popleft())
        for attempt in this_round:
            result.attempts.append(attempt)
            yield Scored(attempt)
        if stops_anew and (reason := result.limits.reason_to_stop(result.best, result.attempts)):
            return reason
    return None


def _writes(call: Call) -> bool:
    return call.role in ("generator", "improver")


def _attempt(entry: Json, sources: tuple[Source, ...]) -> Attempt:
    scores, weights = entry["scores"], entry["weights"]
    is_first = not entry["iteration"]
    if scores.keys() != weights.keys() or sum(weights.values()) <= 0 or (is_first and not entry["accepted"]):
        raise InputError(f"{entry['label']} of the recording is damaged.", "Record the run again.")
    changes = tuple(map(_edit, entry["changes"]))
    draft = Draft(entry["response"], entry["origin"], sources, changes, tuple(entry["warnings"]))
    findings = tuple(Finding(**_fields(Finding, finding)) for finding in entry["findings"])
    checks = tuple(CheckResult(**_fields(CheckResult, check)) for check in entry["checks"])
    return Attempt(
        draft=draft._replace(is_fresh=entry.get("is_fresh", False)),
        critique=Critique(scores, weights, findings, checks),
        **_fields(Attempt, entry),
    )


def _edit(change: Json) -> Edit:
    return Edit(**_fields(Edit, change))._replace(parts=tuple(map(_edit, change.get("parts", ()))))


def _fields(kind: type[Attempt | CheckResult | Edit | Finding], stored: Json) -> Json:
    return {name: stored[name] for name in kind._fields if name in stored}
