"""How fast are `lessons distill`, `workflow status` and `workflow next`? python -m benchmarks.lessons_speed

Whole processes are timed, in a folder with 1,000 real runs of the loop and 1,000 of a workflow.
"""

from __future__ import annotations

import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from core.loop_controller import LoopController
from features.home import HOME
from features.workflow.advance import advance
from features.workflow.paths import HISTORY, STATE, TASK, WORKFLOW
from features.workflow.start import init, template_folder
from utils.files import write_atomically, write_json
from utils.search.library import Library

MAIN = [sys.executable, str(Path(__file__).resolve().parents[1] / "main.py")]
RUNS = 1000
MOST_SECONDS_TO_DISTILL = 5
REPEATS = 15


def seconds(*arguments: str) -> float:
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHONDONTWRITE")}
    start = time.perf_counter()
    subprocess.run([*MAIN, *arguments], check=True, stdout=subprocess.DEVNULL, env=env)
    return time.perf_counter() - start


def write_loop_runs() -> list[str]:
    """Each built-in topic is run once, and the histories are repeated. Returns their words."""
    loop = LoopController(quality_threshold=9)
    histories = [loop.run(f"Explain {note.title}").to_dict() for note in Library().notes]
    for number, history in enumerate(islice(cycle(histories), RUNS)):
        write_json(f"output/runs/{number:04}.json", history)
    return " ".join(history["final_response"] for history in histories).split()


def write_workflow_runs(words: list[str]) -> None:
    """Each has five reasons that no other has, the worst case for grouping. Leaves a run at a rejection."""
    example, chance = template_folder("bug-rca-fix") / "example", random.Random(0)
    run = init(example.parent, (example / TASK).read_text(encoding="utf-8"))
    for artifact in sorted(example.glob("0[1-4]*.md")):
        shutil.copy(artifact, WORKFLOW / run.active_stage().writes)
        run = advance(run)
    for number in range(RUNS):
        state = json.loads(json.dumps(run.state._replace(run_id=f"{number:04}").to_dict()))
        state["steps"][-1]["reasons"] = [" ".join(chance.choices(words, k=15)) for _ in range(5)]
        write_json(HISTORY / state["run_id"] / STATE, state)
        write_atomically(HISTORY / state["run_id"] / TASK, " ".join(chance.choices(words, k=40)))


def report(work: str, figure: str, is_met: bool) -> bool:
    print(f"{'ok   ' if is_met else 'SHORT'} {work}: {figure}")
    return is_met


def distilling(kind: str, *flags: str) -> bool:
    taken = seconds("lessons", "distill", *flags)
    figure = f"{taken:.2f} s (target: under {MOST_SECONDS_TO_DISTILL} s)"
    return report(f"distill {RUNS:,} {kind} runs", figure, taken < MOST_SECONDS_TO_DISTILL)


def measure() -> list[bool]:
    words = write_loop_runs()
    met = [distilling("loop")]
    write_workflow_runs(words)
    met.append(distilling("workflow", "--output-dir", "elsewhere"))
    print(f"      {(HOME / 'LESSONS.md').read_text(encoding='utf-8').count('<!--')} lessons")
    commands = (("--demo",), ("workflow", "status"), ("workflow", "next"))
    rounds = [[seconds(*command) for command in commands] for _ in range(REPEATS)]
    demo, *others = (min(times) for times in zip(*rounds, strict=True))
    for command, taken in zip(commands[1:], others, strict=True):
        figure = f"{taken:.3f} s / {demo:.3f} s = {taken / demo:.2f} (target: at most 1)"
        met.append(report(f"{' '.join(command)} / demo", figure, taken <= demo))
    return met


def main() -> int:
    home = os.getcwd()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        try:
            return int(not all(measure()))
        finally:
            os.chdir(home)


if __name__ == "__main__":
    sys.exit(main())
