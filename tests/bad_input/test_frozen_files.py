"""Files that users have written still mean the same, and what scripts read keeps its fields."""

import json
import shutil
from pathlib import Path

import pytest

from features.coding.bench.tasks import read_tasks
from tests.support.cli import ROOT, cli

FROZEN = ROOT / "tests" / "frozen"


def fields(value, place=""):
    if isinstance(value, dict):
        return {field for name, inner in value.items() for field in fields(inner, f"{place}.{name}")}
    if isinstance(value, list):
        return {field for item in value for field in fields(item, f"{place}[]")}
    return {place}


def checks_of_a_run(*flags):
    history = json.loads(cli("Fix this: We met in order to talk.", "--json", *flags).out)
    metadata, first = history["session_metadata"], history["iterations"][0]
    assert (metadata["threshold"], metadata["max_iterations"]) == (8.5, 2)
    assert not first["weights"].get("tone")
    return " ".join(check["reason"] for check in first["checks"])


def test_settings():
    shutil.copy(FROZEN / "settings-v1.toml", "self-improve.toml")
    assert checks_of_a_run() == 'Do not use "synergy". Do not use "leverage".'


def test_a_companion():
    assert "Does it say when?" in checks_of_a_run("--companion", FROZEN / "companion-v1.toml")


def test_tasks_for_a_bench():
    [task] = read_tasks(FROZEN / "coding-tasks-v1.toml")
    assert (task.id, task.test, task.judge) == (
        "greet",
        "test -s greeting.txt",
        "cmp greeting.txt wanted.txt",
    )
    assert (task.files, task.hidden) == ({"greeting.txt": "bye"}, {"wanted.txt": "hello"})


@pytest.mark.parametrize(
    ("sample", "command"), [("score-v1.json", "score a.md"), ("batch-summary-v1.json", "batch rows.csv")]
)
def test_printed_json(sample, command):
    Path("a.md").write_text("We met in order to talk.\n")
    Path("rows.csv").write_text("id,draft\n1,We met.\n2,\n")
    today = json.loads(cli(*command.split(), "--json").out)
    assert fields(json.loads((FROZEN / sample).read_bytes())) <= fields(today)
