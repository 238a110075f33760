import copy
import json
import random
from pathlib import Path

import pytest

from cli.web.report import write_report
from core.history_reading import best_entry, read_history, revised_entry
from core.inputs import DEMO_PROMPT
from core.loop_controller import LoopController
from utils.errors import InputError
from utils.text.edits import Edit, apply_edits

ORIGINAL = Path(__file__).parents[1] / "frozen" / "history-original.json"


@pytest.fixture(scope="module")
def stored():
    return json.loads(json.dumps(LoopController().run(DEMO_PROMPT).to_dict()))


def reread(history):
    Path("history.json").write_text(json.dumps(history))
    return read_history("history.json")


def test_a_history_of_today_is_read_unchanged(stored):
    assert reread(stored) == stored


def test_fields_of_a_later_release_are_kept(stored):
    assert reread({**stored, "novelty": 1})["novelty"] == 1


def test_the_original_format_is_read_in_todays_shape(stored):
    history = read_history(ORIGINAL)
    assert set(history) == set(stored)
    assert set(history["session_metadata"]) == set(stored["session_metadata"])
    first_release = json.loads(ORIGINAL.with_name("history-v1.json").read_bytes())["iterations"][0]
    assert all(set(entry) == set(first_release) for entry in history["iterations"])
    assert history["session_metadata"]["stop_reason"] is None
    assert best_entry(history)["overall_score"] == 7.4
    assert history["final_response"] == history["iterations"][1]["response"]


def test_the_changes_of_an_original_history_are_derived():
    history = read_history(ORIGINAL)
    for entry in history["iterations"][1:]:
        edits = [Edit(c["start"], c["end"], c["replacement"], "") for c in entry["changes"]]
        assert apply_edits(revised_entry(history, entry)["response"], edits) == entry["response"]


def test_a_history_saved_by_notepad_is_read():
    Path("saved.json").write_bytes(ORIGINAL.read_text().replace("\n", "\r\n").encode("utf-16"))
    assert read_history("saved.json") == read_history(ORIGINAL)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda h: h.pop("iterations"), "iterations is missing"),
        (lambda h: h.update(format_version=2), "format_version 2"),
        (lambda h: h["iterations"][1].pop("response"), "iterations[1].response is missing"),
        (lambda h: h["iterations"][0].update(overall_score="high"), 'a score from 0 to 10, not "high"'),
        (lambda h: h["iterations"][0]["scores"].update(tone=float("nan")), "scores.tone must be a score"),
        (lambda h: h["iterations"][0]["findings"][0].update(end=10**6), "points outside its text"),
        (lambda h: h["iterations"][1].update(revises=7), "revises no accepted iteration"),
        (lambda h: [e.update(accepted=False) for e in h["iterations"]], "none of its iterations"),
        (lambda h: h.update(calls=[{"role": "critic"}]), "calls[0] is no model call"),
        (lambda h: h["details"].update(x=float("inf")), "Infinity"),
    ],
)
def test_damage_is_named(stored, damage, cause):
    history = copy.deepcopy(stored)
    damage(history)
    with pytest.raises(InputError) as refusal:
        reread(history)
    assert cause in refusal.value.cause


def places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_whatever_is_read_can_be_reported(stored):
    chance, outcomes = random.Random(5), set()
    for _ in range(200):
        history = copy.deepcopy(stored)
        owner, key = chance.choice(list(places(history)))
        owner[key] = chance.choice([None, True, -1, 0, 2.5, 10**400, "", "\ud800", [], [[]], {}, {"a": None}])
        try:
            history = reread(history)
        except InputError:
            outcomes.add("refused")
        else:
            write_report(history, "report.html")
            outcomes.add("reported")
    assert outcomes == {"refused", "reported"}
