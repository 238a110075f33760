"""Histories that release 1.0 wrote. Never regenerate these files: add a new one for a new format."""

import json
from pathlib import Path

import pytest

from core.history_reading import read_history
from self_improve import LoopController
from tests.support.cli import ROOT, cli

FROZEN = ROOT / "tests" / "frozen"


@pytest.mark.parametrize("name", ["history-v1.json", "history-v1-api.json"])
def test_it_opens_whole(name):
    stored = json.loads((FROZEN / name).read_text("utf-8"))
    assert read_history(FROZEN / name) == stored
    assert cli("report", FROZEN / name, "-o", "run.md").code == 0
    assert stored["final_response"] in Path("run.md").read_text("utf-8")


def test_todays_history_has_every_field_of_the_first_format():
    stored = json.loads((FROZEN / "history-v1.json").read_text("utf-8"))
    today = LoopController().run(draft=stored["iterations"][0]["response"]).to_dict()
    assert stored.keys() <= today.keys()
    assert stored["session_metadata"].keys() <= today["session_metadata"].keys()
    assert stored["iterations"][1].keys() <= today["iterations"][1].keys()


def test_a_recording_replays_even_if_the_prompts_are_worded_anew():
    recording = json.loads((FROZEN / "history-v1-api.json").read_text("utf-8"))
    for call in recording["calls"]:
        call["system"] = "As an earlier release worded it."
    Path("old.json").write_text(json.dumps(recording))
    assert cli("--replay", "old.json", "--quiet").out == recording["final_response"] + "\n"
    assert cli("--replay", "old.json", "--weights", "tone=9").code == 2
    assert cli("--replay", "old.json", "--similarity", 0.99).code == 0
