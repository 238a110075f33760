"""`compare --old --new`: two of the user's own setups."""

import json
from pathlib import Path

import pytest

from tests.support.cli import cli
from tests.support.jobs import write_jsonl
from tests.support.model_server import ModelServer


@pytest.fixture
def server():
    def answer(request):
        return "Paris." if request.body["model"] == "good" or "Think of France" in request.system else "Rome."

    write_jsonl("a.jsonl", [{"prompt": f"Name capital {n}", "answers": "Paris"} for n in range(7)])
    with ModelServer(answer) as server:
        yield server


def compare(server, *flags):
    shared = "--mode=api --critic=rule --iterations=0 --model=poor --json --fail-if-worse".split()
    ran = cli("compare", "a.jsonl", "--base-url", server.url, *shared, *flags)
    return ran.code, json.loads(ran.out)["overall"]["against"]["old setup"]["verdict"]


def test_a_worse_model_fails_the_gate_and_gets_no_reply_of_the_other(server):
    assert compare(server, "--new", "model=good") == (0, "better")
    assert compare(server, "--old", "model=good") == (1, "worse")
    assert compare(server, "--new", "model=other") == (0, "no clear difference")


def test_an_edit_to_a_setups_prompts_is_noticed(server):
    Path("v2").mkdir()
    Path("v2/generator_system.txt").write_text("Be brief.")
    assert compare(server, "--new", "prompts=v2") == (0, "no clear difference")
    Path("v2/generator_system.txt").write_text("Think of France.")
    assert compare(server, "--new", "prompts=v2") == (0, "better")


def test_a_comparison_that_is_cut_short_cannot_pass_and_resumes(server):
    assert compare(server, "--new", "model=good", "--max-calls=7")[0] == 1
    assert compare(server, "--new", "model=good", "--max-calls=7") == (0, "better")


@pytest.mark.parametrize(
    ("setting", "said"),
    [("promts=x", "--new prompts="), ("max_calls=3", "takes a setting"), ("mode=rule", "same")],
)
def test_a_bad_setup_is_refused(setting, said):
    ran = cli("compare", "--demo", "--new", setting)
    assert (ran.code, said in ran.screen) == (2, True)
