"""Code as a draft: the user's checks judge it, with partial credit, and no prose rule touches it."""

import json
import sys
from pathlib import Path

import pytest

from agents.checks.own import own_checks
from self_improve import CriticAgent, LoopController
from tests.support.cli import cli
from tests.support.scripted import scripted_model

BROKEN = "def sign(n):\n    # in order to find the the sign\n    return None\n"
BETTER = "def sign(n):\n    return 1 if n > 0 else -1\n"
RIGHT = "def sign(n):\n    return (n > 0) - (n < 0)\n"
TESTS = """import unittest
from f import sign

class Sign(unittest.TestCase):
    def test_up(self): self.assertEqual(sign(5), 1)
    def test_down(self): self.assertEqual(sign(-5), -1)
    def test_zero(self): self.assertEqual(sign(0), 0)
"""


def fenced(code):
    return f"Here is the code:\n\n```python\n{code}```\n\nIt should work now."


def gives_the_sign(code):
    names = {}
    exec(code, names)
    wrong = [n for n, sign in ((5, 1), (-5, -1), (0, 0)) if names["sign"](n) != sign]
    return 1 - len(wrong) / 3, f"Wrong for {wrong}."


def run(replies, prompt="Make this pass the tests", draft=None):
    model = scripted_model(map(fenced, replies))
    loop = LoopController("api", model=model, critic=CriticAgent(checks=[gives_the_sign]))
    return loop.run(prompt, draft), [request.prompt for request in model.provider.requests]


def test_tests_that_import_the_draft_meet_each_revision_and_the_file_stays_as_it_was(monkeypatch):
    model = scripted_model([fenced(BETTER), fenced(RIGHT)])
    monkeypatch.setattr("features.factory.build_model", lambda *_: model)
    Path("f.py").write_text(BROKEN)
    Path("test_f.py").write_text(TESTS)
    flags = ["--check", f'"{sys.executable}" -m unittest', "--mode", "api", "--critic", "rule", "--json"]
    history = json.loads(cli("Make this pass the tests", "--draft", "f.py", *flags).out)
    assert [round(entry["overall_score"], 1) for entry in history["iterations"]] == [0, 6.7, 10]
    assert (history["final_response"], Path("f.py").read_text()) == (RIGHT, BROKEN)
    latest = model.provider.requests[1].prompt
    assert "test_zero" in latest and "test_up" not in latest


def test_a_revision_that_fails_more_is_rejected_and_the_improver_sees_how():
    result, prompts = run([BROKEN, RIGHT], draft=BETTER)
    assert [attempt.accepted for attempt in result.attempts] == [True, False, True]
    assert "Wrong for [5, -5, 0]." in prompts[1] and BETTER in prompts[1]


def test_the_models_code_is_revised_if_it_passes_something_and_written_afresh_if_not():
    for first, is_fresh in ((BETTER, False), (BROKEN, True)):
        result, _ = run([first, RIGHT], "Write a Python function sign(n).")
        assert (result.final_response.strip(), result.best.draft.is_fresh) == (RIGHT.strip(), is_fresh)


def test_rule_mode_leaves_code_alone():
    result = LoopController(critic=CriticAgent(checks=[gives_the_sign])).run(draft=BROKEN)
    assert result.final_response == BROKEN
    assert {finding.rule for finding in result.best.critique.findings} == {"failed-check"}


@pytest.mark.parametrize(
    "prompt",
    [
        "Write a script for a school play.",
        "Write about the function of the liver.",
        "Write a code of conduct.",
    ],
)
def test_a_check_does_not_make_prose_into_code(prompt):
    critic = CriticAgent(checks=[lambda text: True])
    assert (
        not LoopController("api", 0, model=scripted_model(["Be kind."]), critic=critic)
        .run(prompt)
        .task.is_code
    )


@pytest.mark.parametrize(
    ("outcome", "passed", "credit"), [(1, True, 0), (0.25, False, 0.25), ((0.5, "Half."), False, 0.5)]
)
def test_a_function_may_give_partial_credit(outcome, passed, credit):
    result = own_checks(functions=[lambda _: outcome])[0].run("Text.")
    assert (result.passed, result.credit) == (passed, credit)


def test_a_function_may_ask_for_the_prompt():
    critic = CriticAgent(checks=[lambda text, prompt: f"Asked: {prompt}"])
    assert critic.evaluate("Text.", "Why?").failed_checks[0].reason == "Asked: Why?"


def test_an_exception_about_the_draft_is_feedback():
    assert "invalid literal" in own_checks(functions=[int])[0].run("Text.").reason
    assert "NameError" in own_checks(functions=[gives_the_sign])[0].run("def sign(n): return m").reason


@pytest.mark.parametrize(
    ("summary", "credit"),
    [
        ("==== 1 failed, 3 passed, 2 warnings in 0.12s ====", 0.75),
        ("1 failed, 1 passed, 2 errors in 1.00s", 0.25),
        ("Ran 5 tests in 0.001s\n\nFAILED (failures=1, errors=1, skipped=1)", 0.5),
        ("Segmentation fault", 0),
    ],
)
def test_a_command_earns_the_share_of_its_tests_that_pass(summary, credit):
    (check,) = own_checks(commands=[f'"{sys.executable}" -c "import sys; sys.exit(sys.stdin.read())"'])
    assert check.run(summary).credit == credit
