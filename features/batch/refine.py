"""Run the loop on every row of a file, and write each result beside its row."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

from core.result import Result
from core.settings import Settings
from features.batch.fingerprint import digest
from features.batch.job import Job, Tally
from features.batch.output import check_destination, write_rows
from features.batch.records import field_of
from features.batch.rows import Row, Sheet
from features.batch.worker import Outcome, WorkerContext, finish
from utils.call_log import Call, CallLog

LONGEST_PROMPT_KEPT, MOST_FINDINGS_KEPT = 500, 30
COLUMNS = (
    *("final_response", "initial_score", "final_score", "rounds", "stop_reason"),
    *("failed_checks", "weaknesses", "warnings", "sources", "calls", "tokens", "cost", "error"),
)


def run_batch(
    path: str | Path,
    out: str | Path,
    settings: Settings | None = None,
    *,
    workers: int = 1,
    executor: Executor | None = None,
    restart: bool = False,
    fail_under: float | None = None,
    on_progress: Callable[[Tally], object] | None = None,
) -> Tally:
    """Refine the rows of `path` into `out`, going on from where an earlier call stopped.

    With an `executor`, `workers` says how many of its workers to keep busy.
    """
    sheet = Sheet(path)
    check_destination(Path(out), [sheet.path])
    names = _our_names(sheet.columns)
    with Job("batch", sheet, settings or Settings(), Refine(), restart) as job:
        tally = job.run(workers, executor, on_progress)
        results = ((row.cells, outcome or {"error": row.problem}) for row, outcome in job.outcomes())
        rows = (cells | {name: ours.get(column) for column, name in names.items()} for cells, ours in results)
        write_rows(Path(out), [*sheet.columns, *names.values()], rows)
        if fail_under is not None:
            tally.below_the_bar = [row.line for row, found in job.outcomes() if not _meets(fail_under, found)]
    return tally


class Refine(NamedTuple):
    def inputs(self, row: Row) -> object:
        return row.prompt, row.draft

    def run(self, row: Row, bench: WorkerContext, call_log: CallLog) -> Outcome:
        result = finish(bench.loop.stream(row.prompt, row.draft, ledger=call_log))
        calls = [call for call in call_log.calls if call.answered]
        outcome: Outcome = {
            "final_response": result.final_response,
            "rounds": result.rounds,
            "stop_reason": result.stop_reason,
            "warnings": list(result.final_draft.warnings) if result.final_draft else [],
            "sources": [f"[{n}] {s.title} ({s.location})" for n, s in enumerate(result.sources, 1)],
            "calls": len(calls),
            "tokens": sum(call.input_tokens + call.output_tokens for call in calls),
            "cost": cost_of(calls),
            "error": result.stop_detail,
        }
        if result.attempts:
            critique = result.best.critique
            outcome["initial_score"] = _rounded_down(result.attempts[0].critique.overall_score)
            outcome["final_score"] = _rounded_down(critique.overall_score)
            outcome["failed_checks"] = [check.reason for check in critique.failed_checks]
            outcome["weaknesses"] = critique.weaknesses
            outcome["first_draft"] = first_draft_of(result)
        return outcome


def first_draft_of(result: Result) -> Outcome:
    """What `lessons distill` reads from a journal."""
    first, task = result.attempts[0], result.task
    return {
        "request": digest(task.prompt, task.users_draft),
        "prompt": task.prompt[:LONGEST_PROMPT_KEPT],
        "origin": first.draft.origin,
        "findings": [[x.rule, x.message] for x in first.critique.findings[:MOST_FINDINGS_KEPT]],
    }


def cost_of(calls: Sequence[Call]) -> float | None:
    """None if a price is unknown."""
    costs = [call.cost for call in calls if call.cost is not None]
    return round(sum(costs), 8) if len(costs) == len(calls) else None


def _meets(lowest: float, outcome: Outcome | None) -> bool:
    """A row that was not run, not scored or not answered cannot pass."""
    if not outcome or "final_score" not in outcome or outcome["stop_reason"] == "no_source":
        return False
    return outcome["final_score"] >= lowest and not outcome["failed_checks"]


def _rounded_down(score: float) -> float:
    """So that a score written as 8.0 has really reached 8."""
    return int(score * 100 + 1e-6) / 100


def _our_names(users_columns: Sequence[str]) -> dict[str, str]:
    """Where the user has a column of the same name, ours becomes `error_2`, and so on."""
    taken, names = set(map(field_of, users_columns)), {}
    for column in COLUMNS:
        choices = (column, *(f"{column}_{number}" for number in range(2, len(taken) + 2)))
        names[column] = next(name for name in choices if name not in taken)
    return names
