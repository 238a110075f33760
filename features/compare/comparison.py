"""Run an experiment on every row of a file, and report on it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import NamedTuple

from core.settings import Settings
from features.batch.job import Job, Tally
from features.batch.rows import Sheet
from features.compare.arms import Experiment
from features.compare.contest import Contest
from features.compare.judges import OWN_CRITIC, Judge, by_gold
from features.compare.refinement import BEST_OF_N, FIRST_DRAFT, REFINEMENT
from features.compare.report import Json, build_report, known_by

DEMO_PROMPTS = Path(__file__).with_name("demo_prompts.jsonl")
LONGER = 0.25  # from this change in length on, the report warns that length may explain a gain


class Comparison(NamedTuple):
    report: Json
    tally: Tally


def run_comparison(
    path: str | Path,
    settings: Settings | None = None,
    experiment: Experiment = REFINEMENT,
    *,
    judges: Sequence[Judge] = (by_gold,),
    judge_model: str | None = None,
    workers: int = 1,
    executor: Executor | None = None,
    restart: bool = False,
    on_progress: Callable[[Tally], object] | None = None,
) -> Comparison:
    """A row goes to the first of `judges` that can judge it, else the model, else the loop's critic."""
    if judge_model:
        from features.compare.model_judge import judging_model, model_judge

        judges = (*judges, model_judge(judge_model))
    contest = Contest(experiment, tuple(judges))
    with Job(experiment.name, Sheet(path), settings or Settings(), contest, restart) as job:
        judge = job.bench.once(judging_model, judge_model).label if judge_model else None
        tally = job.run(workers, executor, on_progress, uses_a_model=bool(judge_model))
        report = build_report(experiment, list(_judged_rows(job)))
    is_own_judge = judge in report["judges"] and judge in [model.label for model in job.bench.models.values()]
    report["notes"] = list(_notes(report, tally, is_own_judge))
    report["problems"] = tally.to_dict()["problems"]
    return Comparison(report, tally)


def _judged_rows(job: Job) -> Iterator[Json]:
    for row, outcome in job.outcomes():
        if outcome:
            yield known_by(row) | outcome


def _notes(report: Json, tally: Tally, is_own_judge: bool) -> Iterator[str]:
    """What a reader must know before believing the figures."""
    rows = report["rows"]
    if circular := report["judges"].get(OWN_CRITIC):
        yield (
            f"This result is circular: {circular} of {len(rows)} rows were judged by the loop's own critic, "
            "and the loop keeps only what that critic likes. "
            "Add an answers or check column, or --judge MODEL."
        )
    if is_own_judge:
        yield "The judge is a model that also works in the loop, and models favour their own text."
    if len(rows) < tally.rows:
        yield f"Only {len(rows)} of {tally.rows} rows were judged. The figures leave out the rest."
    yield from notes_on_answers(report)


def notes_on_answers(report: Json) -> Iterator[str]:
    overall, rows = report["overall"], report["rows"]
    for comparison in overall["against"].values():
        if (comparison["length_change"] or 0) >= LONGER and comparison["difference"] > 0:
            yield "Longer answers have more chances to hold a gold answer, and model judges favour them."
            break
    if rows and BEST_OF_N in overall["arms"] and FIRST_DRAFT in overall["arms"]:
        yield from _sampling_note(report)
    if errors := [f"{name}: {arm['errors']}" for name, arm in overall["arms"].items() if arm["errors"]]:
        yield (
            f"Some rows ended at a reply that was cut off or unusable ({', '.join(errors)}). "
            "Each is scored on the best draft so far, or as 0 if there was none."
        )


def _sampling_note(report: Json) -> Iterator[str]:
    arms = report["overall"]["arms"]
    if all(row["arms"][BEST_OF_N]["text"] == row["arms"][FIRST_DRAFT]["text"] for row in report["rows"]):
        sampled = arms[BEST_OF_N]["calls"] > arms[FIRST_DRAFT]["calls"]
        why = "Is --temperature above 0?" if sampled else "It had no model calls to spend on other drafts."
        yield f"Best of N is the first draft in every row. {why}"
