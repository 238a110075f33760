import json
import subprocess
import sys
from pathlib import Path

import pytest

from agents.critic_agent import CriticAgent
from agents.improver.rule_improver import FIXES
from core.inputs import DEMO_PROMPT
from core.settings import Settings
from features.factory import build_loop
from features.lessons.generator import FIXES_FOR_RULE
from features.lessons.page import read_lessons
from features.lessons.select import most_relevant
from tests.support.cli import MAIN, cli
from tests.support.scripted import scripted_model

NO_EXAMPLE = ("no-example", "There is no example. Show one real case.")


def history(*arguments):
    ran = cli(*arguments, "--json")
    assert ran.code == 0, ran.err
    return json.loads(ran.out)


def rules_broken_at_first(history):
    return {finding["rule"] for finding in history["iterations"][0]["findings"]}


@pytest.fixture
def learned(past):
    for _ in range(2):
        past.run(NO_EXAMPLE)
    past.distill()
    return past


def test_real_runs_make_the_next_first_draft_better():
    for topic in ("gravity", "photosynthesis", "democracy"):
        history(f"Explain {topic}")
    assert cli("lessons", "distill").code == 0
    plain, taught = history(DEMO_PROMPT), history(DEMO_PROMPT, "--lessons")
    assert taught["session_metadata"]["initial_score"] > plain["session_metadata"]["initial_score"]
    assert "lessons" not in plain["details"]
    assert taught["sources"]


def test_a_lesson_applies_its_rules_fix_and_the_history_says_so(learned):
    assert "no-example" in rules_broken_at_first(history(DEMO_PROMPT))
    taught = history(DEMO_PROMPT, "--lessons")
    assert "no-example" not in rules_broken_at_first(taught)
    (entry,) = taught["details"]["lessons"]
    assert entry["id"] == "generator/no-example"
    assert FIXES_FOR_RULE["no-example"][-1] in entry["fixes"]


def test_a_deleted_lesson_has_no_effect(learned):
    learned.delete("no-example")
    assert history(DEMO_PROMPT, "--lessons")["iterations"] == history(DEMO_PROMPT)["iterations"]


def test_a_lesson_about_checks_repairs_the_first_draft(past):
    for _ in range(2):
        past.run(("failed-check", "Use at most 50 words. Found 90."))
    past.distill()
    prompt = "Explain gravity. Write your entire answer in lowercase letters."
    passed = [history(prompt, *flag)["iterations"][0]["checks"][0]["passed"] for flag in ([], ["--lessons"])]
    assert passed == [False, True]


def test_a_lesson_breaks_no_check_and_leaves_a_users_draft_alone(learned):
    first = history(DEMO_PROMPT, "--lessons", "--max-words", "70")["iterations"][0]
    assert all(check["passed"] for check in first["checks"])
    assert history("Fix this: Tides rise.", "--lessons")["iterations"][0]["response"] == "Tides rise."


def test_every_name_in_the_table_of_fixes_exists():
    rules = {rule.name for dimension in CriticAgent().rubric.dimensions for rule in dimension.rules}
    assert set(FIXES_FOR_RULE) <= rules
    named = {name for names in FIXES_FOR_RULE.values() for name in names}
    assert named - {fix.name for fix in FIXES} == {"repair-checks"}


def test_a_model_gets_the_ten_most_relevant(past):
    for number in range(12):
        for _ in range(3):
            past.rejection(f"fault{number}", role="generator", task="Explain tides")
    past.rejection("Name the lava.", role="generator", task="Describe a volcano")
    past.rejection("Not for the generator.", task="Describe a volcano")
    past.distill()
    past.edit("## generator\n", "## generator\n\n- Use metric units.\n")
    model = scripted_model(["An answer."])
    result = build_loop(Settings(generator="api", model=model, iterations=0, lessons=True)).run("Volcanoes?")
    given = [entry["advice"] for entry in result.to_dict()["details"]["lessons"]]
    assert (len(given), given[:2]) == (10, ["Use metric units.", "Name the lava."])
    prompt = model.provider.requests[0].prompt
    assert all(f"- {advice}\n" in prompt for advice in given)
    assert prompt.count("\n- ") == 10


def test_the_setting_can_come_from_the_file_and_be_switched_off(learned):
    Path("self-improve.toml").write_text("lessons = true\nmax_lessons = 1\n")
    assert len(history(DEMO_PROMPT)["details"]["lessons"]) == 1
    assert "lessons" not in history(DEMO_PROMPT, "--no-lessons")["details"]
    assert cli(DEMO_PROMPT, "--max-lessons", "0").code == 2
    Path("self-improve.toml").write_text('lessons = "maybe"\n')
    assert "true or false" in cli(DEMO_PROMPT).err


def test_asking_for_lessons_before_there_are_any_says_what_to_do():
    assert "lessons distill" in cli(DEMO_PROMPT, "--lessons").err


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--demo"], ("features.lessons", "features.workflow")),
        (["workflow", "status"], ("core.loop_controller", "agents.critic", "subprocess")),
        (["workflow", "next"], ("core.loop_controller", "agents.critic", "subprocess")),
    ],
)
def test_a_quick_command_loads_only_what_it_needs(learned, arguments, unwanted):
    cli("workflow", "init", "--task", "Announce the outage.")
    ran = subprocess.run([sys.executable, "-X", "importtime", MAIN[1], *arguments], capture_output=True)
    loaded = [line.rpartition("|")[2].strip() for line in ran.stderr.decode().splitlines()]
    assert "cli.app" in loaded
    assert (ran.returncode, [name for name in loaded if name.startswith(unwanted)]) == (0, [])


@pytest.mark.parametrize(
    ("reason", "is_general"),
    [
        ("Also cover n=0", False),
        ("Call `last_page` with an empty list.", False),
        ("The pagination drops a page.", False),
        ("Name a test that fails before the fix.", True),
    ],
)
def test_a_lesson_about_one_case_goes_only_to_tasks_like_it(past, reason, is_general):
    past.rejection(reason, task="Fix the pagination: the last page is lost")
    past.distill()
    assert most_relevant(read_lessons(), "planner", "Pagination shows the last page twice", 10)
    assert bool(most_relevant(read_lessons(), "planner", "Fix the login timeout", 10)) == is_general
