"""A user's whole folder, as release 1.0 left it, still opens and can be carried on.

frozen/folder-v1.json maps each path to its text. The model in it is a stand-in, model.txt.
Coding state and indexes are binary: tests/coding/test_command.py and tests/research/test_stored_index.py.
"""

import json
import os
import sys
from pathlib import Path

import pytest

from core.history_reading import read_history
from features.batch.journal import Journal
from features.batch.output import journal_path
from features.lessons.page import read_lessons
from tests.support.cli import ROOT, cli
from tests.support.files import saved
from tests.support.jobs import read_csv

FILES = json.loads((ROOT / "tests/frozen/folder-v1.json").read_bytes())
HISTORIES = [name for name in FILES if name.startswith(("output/runs", "output/history", "recording"))]
[JOURNAL] = [name for name in FILES if name.startswith("output/jobs")]
MODEL = ("--command", "python model.txt")


@pytest.fixture(autouse=True)
def folder(monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable), prepend=os.pathsep)
    for name, text in FILES.items():
        saved(name, text)


def test_every_history_is_read_unchanged_and_reported():
    assert len(HISTORIES) == 5
    for name in HISTORIES:
        stored = json.loads(FILES[name])
        assert read_history(name) == stored
        assert cli("report", name, "-o", "run.md").code == 0
        assert stored["final_response"] in Path("run.md").read_text("utf-8")


def test_a_recording_replays_with_its_own_scores_and_no_model():
    stored, played = (
        json.loads(FILES["recording.json"]),
        json.loads(cli("--replay", "recording.json", "--json").out),
    )
    for field in ("response", "scores", "accepted"):
        assert [each[field] for each in played["iterations"]] == [
            each[field] for each in stored["iterations"]
        ]
    assert not Path("calls.log").exists()


def test_a_run_that_ran_out_of_budget_goes_on_from_its_draft():
    stored = json.loads(FILES["output/history.json"])
    resumed = json.loads(cli("--resume", *MODEL, "--max-calls", 20, "--json").out)
    assert stored["session_metadata"]["stop_reason"] == "budget" != resumed["session_metadata"]["stop_reason"]
    assert resumed["iterations"][0]["response"] == stored["iterations"][0]["response"]
    assert resumed["calls"][0]["replayed"]


def test_a_journal_gives_every_value_and_spares_the_calls_that_are_the_same():
    entries = [json.loads(line) for line in FILES[JOURNAL].splitlines()[1:]]
    path = Path(JOURNAL).rename(journal_path("batch", Path("rows.csv"), "output"))
    with Journal(path) as journal:
        assert len(entries) > 2 and all(entry["value"] in journal.values(entry["key"]) for entry in entries)
    ran = cli("batch", "rows.csv", "--mode", "api", *MODEL, "--critic", "rule", "-o", "new.csv", "--json")
    old, new = read_csv("output/rows-results.csv"), read_csv("new.csv")
    assert ran.code == 0 and json.loads(ran.out)["calls"] < sum(int(row["calls"]) for row in new)
    assert list(new[0])[: len(old[0])] == list(old[0])
    assert path.read_text("utf-8").startswith(FILES[JOURNAL])


def test_lessons_survive_another_distill():
    before = read_lessons()
    assert len(before) == 5 and cli("lessons", "distill").code == 0
    assert {(each.role, each.advice) for each in before} <= {
        (each.role, each.advice) for each in read_lessons()
    }


def test_a_workflow_goes_on_from_its_rejection():
    assert "Name the pigment that fades." in cli("workflow", "next").out
    Path(".self-improve/workflow/draft.md").write_text("Chlorophyll fades.")
    assert cli("workflow", "advance").code == cli("workflow", "run", *MODEL).code == 0
    stored, state = (
        json.loads(FILES[".self-improve/workflow/state.json"]),
        Path(".self-improve/workflow/state.json"),
    )
    now = json.loads(state.read_bytes())
    assert now["stage"] == "done" and now["steps"][:2] == stored["steps"]


def test_settings_and_the_env_file_still_apply():
    history = json.loads(cli("Fix this: We need synergy.", "--json").out)
    metadata, first = history["session_metadata"], history["iterations"][0]
    assert (metadata["threshold"], metadata["max_iterations"]) == (7.5, 2)
    assert first["weights"]["tone"] == pytest.approx(0.2 / 1.1) and not first["checks"][0]["passed"]
