"""Run the loop on every row of a file, and write each result beside its row."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

from agents import care
from core.history_format import critique_entry
from core.result import Result
from core.settings import Settings
from features.batch.essays import Essays
from features.batch.fingerprint import digest
from features.batch.folder import BLANK
from features.batch.job import Job, Tally
from features.batch.marks import MOST_MARKS, Mark, is_worrying, mark_of
from features.batch.output import check_destination, write_rows
from features.batch.rows import Row, Sheet
from features.batch.tables import field_of
from features.batch.worker import Outcome, WorkerContext, finish
from features.factory import build_critic
from utils.call_log import Call, CallLog
from utils.errors import InputError

LONGEST_PROMPT_KEPT, MOST_FINDINGS_KEPT = 500, 30
COLUMNS = (
    *("final_response", "initial_score", "final_score", "rounds", "stop_reason"),
    *("failed_checks", "weaknesses", "warnings", "sources", "calls", "tokens", "cost", "error"),
    *("written_by", "fact_check"),
)
NOTES_COLUMNS = ("points_covered", "points_missed", "contradicted", "not_backed")
WRITTEN_FOR_THE_ROW = "The draft was empty, so this program wrote the answer that is scored."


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
    prompt: str = "",
    draft_column: str = "",
    on_mark: Callable[[Mark], object] | None = None,
) -> Tally:
    """Refine the rows of `path`, a file or a folder, into `out`, going on from where an earlier call stopped.

    With an `executor`, `workers` says how many of its workers to keep busy.
    At the end, `on_mark` is given each row's feedback, in order.
    """
    settings = settings or Settings()
    is_marking = prompt or draft_column or Path(path).is_dir()
    not_essays = (out, settings.output_dir, *settings.sources)
    sheet = Essays(path, prompt, draft_column, not_essays) if is_marking else Sheet(path)
    check_destination(Path(out), [sheet.path])
    if on_mark and sheet.size > MOST_MARKS:
        raise InputError(f"{path} is over the limit of {MOST_MARKS:,} rows for a report.", "Split it up.")
    work = Refine(keeps_feedback=bool(on_mark), looks_for_harm=bool(is_marking or on_mark))
    with Job("batch", sheet, settings, work, restart) as job:
        if isinstance(sheet, Essays) and sheet.folder:
            job.tally.files = [row.cells["file"] for row in sheet]
            job.tally.misread += sheet.folder.notices
        tally = job.run(workers, executor, on_progress)
        _write(job, Path(out))
        if is_marking:
            tally.blank = [row.line for row in sheet if row.is_blank]
        if work.looks_for_harm:
            tally.worrying = [row.line for row, found in job.outcomes() if is_worrying(found or {})]
        if fail_under is not None:
            tally.below_the_bar = [row.line for row, found in job.outcomes() if not _meets(fail_under, found)]
        if on_mark:
            for row, outcome in job.outcomes():
                on_mark(mark_of(row, outcome or {}))
    return tally


def _write(job: Job, out: Path) -> None:
    dimensions = list(build_critic(job.settings._replace(critic="rule")).rubric.weights)
    columns = [*COLUMNS, *(NOTES_COLUMNS if job.settings.sources else ())]
    names = _our_names(job.sheet.columns, [*columns, *dimensions])

    def cells(row: Row, outcome: Outcome) -> dict[str, object]:
        values = [*map(outcome.get, columns), *map(outcome.get("scores", {}).get, dimensions)]
        return row.cells | dict(zip(names, values, strict=True))

    rows = (cells(row, outcome or {"error": row.problem}) for row, outcome in job.outcomes())
    write_rows(out, [*job.sheet.columns, *names], rows)


class Refine(NamedTuple):
    keeps_feedback: bool = False  # the findings on each draft, which make a journal far larger
    looks_for_harm: bool = False

    def inputs(self, row: Row) -> object:
        return row.prompt, row.draft, _lacks_its_draft(row)

    def run(self, row: Row, bench: WorkerContext, call_log: CallLog) -> Outcome:
        if row.is_blank:
            return {"warnings": [BLANK]}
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
            outcome |= self._marking(result)
        if _lacks_its_draft(row):
            outcome["warnings"].append(WRITTEN_FOR_THE_ROW)
        if self.looks_for_harm and care.needs_care(row.draft or ""):
            outcome["warnings"].append(care.FOR_THE_TEACHER)
        return outcome

    def _marking(self, result: Result) -> Outcome:
        """Of a person's text as they handed it in, or else of the answer."""
        is_theirs = result.task.users_draft is not None
        critique = (result.attempts[0] if is_theirs else result.best).critique
        marking: Outcome = {
            "written_by": "user" if is_theirs else "program",
            "fact_check": critique.fact_checking,
            "scores": {name: _rounded_down(score) for name, score in critique.scores.items()},
        }
        if notes := critique.notes:
            contradicted, unbacked = map(notes.facts_that_are, ("contradicted", "not backed"))
            clashes = [f"{fact.written}: {fact.note}" for fact in contradicted]
            values = notes.covered, notes.missed, clashes, [fact.written for fact in unbacked]
            marking |= zip(NOTES_COLUMNS, values, strict=True)
        if self.keeps_feedback and is_theirs:
            marking["feedback"] = critique_entry(critique)
        return marking


def _lacks_its_draft(row: Row) -> bool:
    return row.draft is None and "draft" in map(field_of, row.cells)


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


def _our_names(users_columns: Sequence[str], ours: Sequence[str]) -> list[str]:
    """Where the user has a column of the same name, ours becomes `error_2`, and so on."""
    taken, names = set(map(field_of, users_columns)), []
    for column in ours:
        choices = (column, *(f"{column}_{number}" for number in range(2, len(taken) + 2)))
        names.append(next(name for name in choices if field_of(name) not in taken))
        taken.add(field_of(names[-1]))
    return names
