"""Predictions in the format of the official SWE-bench harness, and that harness's verdicts."""

from __future__ import annotations

import json
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import PackageNotFoundError, version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from features.coding.bench.results import ARMS, Bench, Trial
from features.coding.bench.tasks import Instance
from features.coding.bench.trials import patch_of
from features.coding.git import environment
from utils.commands import without_keys
from utils.errors import InputError, ProviderError
from utils.files import read_json, write_atomically

INSTANCES = "instances.jsonl"
FIELDS_OF_VERSION_5 = (
    "image",
    "eval_script",
    "log_parser",
    "eval_type",
    "version",
    "FAIL_TO_PASS",
    "PASS_TO_PASS",
)


def check_rows(instances: Sequence[Instance]) -> str:
    """Before any trial is paid for: an error if the harness here cannot judge it, or else any warning."""
    installed = _harness_version()
    for instance in instances if installed is None or installed >= 5 else ():
        if missing := [field for field in FIELDS_OF_VERSION_5 if instance.row.get(field) is None]:
            problem = InputError(
                f"swebench 5 cannot judge {instance.id}, whose row has no {', '.join(missing)}.",
                'Export the data set again, or install "swebench<5".',
            )
            if installed is not None:
                raise problem
            return str(problem)
    return ""


def write_predictions(bench: Bench, folder: Path, instances: Sequence[Instance]) -> None:
    _write_lines(folder / INSTANCES, (instance.row for instance in instances))
    for arm in ARMS:
        predictions = (
            {
                "instance_id": trial.task,
                "model_name_or_path": _name(arm),
                "model_patch": patch_of(folder, trial),
            }
            for trial in bench.trials
            if trial.arm == arm
        )
        _write_lines(folder / _predictions(arm), predictions)


def missing_for_harness() -> str:
    if not shutil.which("docker"):
        return "Docker is not installed"
    return "" if find_spec("swebench") else "the swebench package is not installed"


def harness_command(bench: Bench, arm: str) -> list[str]:
    """To be run in the bench's folder. Before version 5, ARM had a flag to build its own images."""
    builds_images = platform.machine().lower() in ("arm64", "aarch64") and (_harness_version() or 5) < 5
    return [
        *(sys.executable, "-m", "swebench.harness.run_evaluation", "--dataset_name", INSTANCES),
        *("--predictions_path", _predictions(arm), "--run_id", bench.id),
        *(("--namespace", "") if builds_images else ()),
    ]


def run_harness(bench: Bench, folder: Path, arm: str) -> None:
    log = folder / f"harness-{arm}.log"
    with log.open("wb") as output:
        command = harness_command(bench, arm)
        done = subprocess.run(
            command, cwd=folder, env=without_keys(environment()), stdout=output, stderr=output
        )
    if done.returncode != 0:
        raise ProviderError(
            f"The SWE-bench harness ended with status {done.returncode}.",
            f"The predictions are kept. See {log}",
        )


def with_harness_verdicts(bench: Bench, folder: Path) -> Bench:
    """An arm whose report is not there stays unjudged."""
    resolved = {arm: _resolved(folder / f"{_name(arm)}.{bench.id}.json") for arm in ARMS}

    def judged(trial: Trial) -> Trial:
        ids = resolved.get(trial.arm)
        return trial if ids is None else trial._replace(solved=trial.task in ids)

    return bench._replace(trials=[judged(trial) for trial in bench.trials])


def _harness_version() -> int | None:
    try:
        return int(version("swebench").partition(".")[0])
    except PackageNotFoundError:
        return None


def _resolved(report: Path) -> list[str] | None:
    if not report.exists():
        return None
    data = read_json(report, "harness report")
    if not isinstance(data, dict) or not isinstance(data.get("resolved_ids"), list):
        raise InputError(f"{report} has no list of resolved_ids.", "Run the harness again.")
    return list(data["resolved_ids"])


def _name(arm: str) -> str:
    return f"self-improve-{arm}"


def _predictions(arm: str) -> str:
    return f"predictions-{arm}.jsonl"


def _write_lines(path: Path, rows: Iterable[Mapping[str, Any]]) -> None:
    write_atomically(path, "".join(json.dumps(row) + "\n" for row in rows))
