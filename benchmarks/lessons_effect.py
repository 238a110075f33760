"""Do lessons help on prompts that they were not learned from? python -m benchmarks.lessons_effect

The prompts of `compare --demo` are dealt into two halves. Lessons are distilled from runs on one half
and measured on the other, and then the halves swap. It takes the flags of a run, such as --mode api.
"""

from __future__ import annotations

import argparse
import json
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cli.configuration import read_settings
from cli.options import EVERY_GROUP, add_options
from core.history import History
from core.loop_controller import LoopController
from core.settings import Settings
from features.batch.worker import WorkerContext, finish
from features.compare.arms import Arm, ArmAnswer, Experiment, Turn, answer_of
from features.compare.comparison import DEMO_PROMPTS, run_comparison
from features.compare.judges import Hearing, by_gold
from features.compare.report import build_report
from features.factory import build_loop
from features.lessons.distill import distill
from features.lessons.past import loop_runs
from utils.text.words import count_words

PLAIN, TAUGHT = "without lessons", "with lessons"


def without_lessons(turn: Turn) -> ArmAnswer:
    return answer(turn.bench.loop, turn)


def with_lessons(turn: Turn) -> ArmAnswer:
    return answer(turn.bench.once(taught_loop), turn)


def taught_loop(bench: WorkerContext) -> LoopController:
    return build_loop(bench.settings._replace(lessons=True), bench.library, bench.models)


def answer(loop: LoopController, turn: Turn) -> ArmAnswer:
    """The judge sees the final text, so it is asked about the first draft here."""
    result = finish(loop.stream(turn.row.prompt, turn.row.draft, ledger=turn.call_log))
    first, final = result.first_draft.text if result.first_draft else "", answer_of(result)
    ruling = by_gold(Hearing(turn.row, [first], turn.bench, turn.call_log))
    assert ruling, "every shipped prompt has gold answers"
    figures = (
        ("words in the first draft", count_words(first)),
        ("words in the final text", count_words(final.text)),
        ("first draft has the gold answer", ruling.marks[0].score),
    )
    return final._replace(figures=final.figures + figures)


EXPERIMENT = Experiment(
    "lessons", "Did lessons help?", (Arm(PLAIN, without_lessons), Arm(TAUGHT, with_lessons)), tested=TAUGHT
)


def measure(learn_from: list[str], test_on: list[str], settings: Settings) -> list[dict[str, Any]]:
    home = os.getcwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            loop = build_loop(settings)
            for line in learn_from:
                finish(History(settings.output_dir).follow(loop.stream(json.loads(line)["prompt"])))
            print("lessons:", ", ".join(lesson.id for lesson in distill(loop_runs(settings.output_dir).runs)))
            Path("half.jsonl").write_text("\n".join(test_on), encoding="utf-8")
            return list(run_comparison("half.jsonl", settings, EXPERIMENT).report["rows"])
        finally:
            os.chdir(home)


def table(rows: list[dict[str, Any]]) -> Iterator[str]:
    overall = build_report(EXPERIMENT, rows)["overall"]
    plain, taught, against = overall["arms"][PLAIN], overall["arms"][TAUGHT], overall["against"][PLAIN]
    lines = [(n, plain["figures"][n], taught["figures"][n], pair) for n, pair in against["figures"].items()]
    lines.append(("final text has the gold answer", plain["score"], taught["score"], against))
    yield f"{f'{len(rows)} prompts':32} without    with  difference [95% interval]"
    for name, before, after, pair in lines:
        change = f"{pair['difference']:+.2f} [{pair['low']:+.2f}, {pair['high']:+.2f}] {pair['verdict']}"
        yield f"{name:32} {before:7.2f} {after:7.2f}  {change}"
    changed = sum(row["arms"][PLAIN]["text"] != row["arms"][TAUGHT]["text"] for row in rows)
    yield f"The final text differs in {changed} rows. Scores and rounds rest on the loop's own critic."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser, EVERY_GROUP)
    settings = read_settings(parser.parse_args())._replace(lessons=False, output_dir="output")
    lines = DEMO_PROMPTS.read_text(encoding="utf-8").splitlines()
    odd, even = lines[::2], lines[1::2]
    print(*table(measure(odd, even, settings) + measure(even, odd, settings)), sep="\n")


if __name__ == "__main__":
    main()
