"""What recursive coding costs beyond its models and tests: `python -m benchmarks.coding_overhead`.

The model answers at once and the test command does nothing, so what is left is git, SQLite and us.
"""

from __future__ import annotations

import argparse
import json
import os
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from features.coding.git import git
from features.coding.options import Models, Options
from features.coding.overview import overview_of
from features.coding.project import Project
from utils.providers.base import Json, ModelRequest, OnText, Reply
from utils.providers.model import Model

WAVES, WIDTH = 2, 4
TARGET_SECONDS = 0.5


class InstantModel:
    """The root spawns its waves, and each child decides to solve, writes one file and is accepted."""

    name = model = "instant"

    def complete(self, request: ModelRequest, on_text: OnText) -> Reply:
        assert request.schema
        return Reply(json.dumps(self._reply(request.prompt, request.schema["properties"])))

    def _reply(self, prompt: str, fields: Json) -> Json:
        task = prompt.partition("<task>\n")[2].partition("\n")[0]
        if "verdict" in fields:
            return {"verdict": "accept", "reason": "Fine."}
        if list(fields) == ["action"]:
            tool = "finish" if "<your_steps>" in prompt else "write"
            return {"action": {"tool": tool, "path": task, "text": task, "summary": "Done."}}
        if task != "root":
            return {"action": "solve"}
        made = prompt.count(", accepted: ")
        names = [f"part-{number}" for number in range(made, made + WIDTH)]
        children = [{"name": name, "task": name, "domain": [name]} for name in names]
        return {"action": "spawn" if made < WAVES * WIDTH else "finish", "children": children}


def make_repository(folder: Path, files: int) -> None:
    git(folder, "init", "--quiet")
    git(folder, "config", "user.name", "benchmark")
    git(folder, "config", "user.email", "benchmark@self-improve.invalid")
    for number in range(files):
        (folder / f"package{number % 20}").mkdir(exist_ok=True)
        (folder / f"package{number % 20}" / f"module{number}.py").write_text(f"value = {number}\n" * 200)
    git(folder, "add", "--all")
    git(folder, "commit", "--quiet", "--no-gpg-sign", "--allow-empty", "--message", "Start")


def seconds_a_node(folder: Path) -> float:
    model, started = Model(InstantModel()), time.perf_counter()
    with closing(Project(folder)) as project:
        run = project.carry_on(project.start("run", Options(test="exit 0"), "root"), Models(model, model))
        seconds, overview = time.perf_counter() - started, overview_of(project, run.id)
    if not overview.outcome or len(overview.outcome.files) != WAVES * WIDTH:
        raise SystemExit(f"The run did not do its work: {overview.outcome or run.note}")
    return seconds / len(overview.nodes)


def seconds_a_bare_worktree(folder: Path) -> float:
    """What git alone needs to give one node a folder, and to take it away."""
    with tempfile.TemporaryDirectory() as parent:
        started = time.perf_counter()
        git(folder, "worktree", "add", "--detach", f"{parent}/worktree")
        git(folder, "worktree", "remove", f"{parent}/worktree")
        return time.perf_counter() - started


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=200, help="the size of the repository (default 200)")
    parser.add_argument("--repeats", type=int, default=5, help="the median of this many runs (default 5)")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        make_repository(Path(name), flags.files)
        times = [
            (seconds_a_node(Path(name)), seconds_a_bare_worktree(Path(name))) for _ in range(flags.repeats)
        ]
    node, bare = map(median, zip(*times, strict=True))
    load = f", load {os.getloadavg()[0]:.1f}" if hasattr(os, "getloadavg") else ""
    sys.stdout.write(
        f"{1 + WAVES * WIDTH} nodes, {flags.files:,} files, {os.cpu_count()} cores{load}\n"
        f"Overhead: {node:.3f} s a node (target: under {TARGET_SECONDS} s), "
        f"{node / bare:.1f} times a bare `git worktree add` and `remove`\n"
    )
    return int(node >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
