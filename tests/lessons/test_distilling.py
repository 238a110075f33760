import json
import random
import shutil
import sys
from pathlib import Path

import pytest

from agents.prompt_files import Prompts
from features.lessons.page import read_lessons
from features.lessons.rewrite import rewrite_as_advice
from tests.support.cli import ROOT, cli
from tests.support.scripted import scripted_model
from utils.call_log import CallLog
from utils.errors import ProviderError

NO_EXAMPLE = ("no-example", "There is no example. Show one real case.")
TEST_FIRST = "Name a test that fails before the fix."
WAY_BACK = "Say how to roll back."


def test_a_finding_is_a_lesson_once_it_recurs(past):
    past.run(NO_EXAMPLE, NO_EXAMPLE)
    assert past.distill() == []
    past.run(NO_EXAMPLE, prompt="Explain rain")
    (lesson,) = past.distill()
    assert (lesson["id"], lesson["advice"], lesson["seen"]) == ("generator/no-example", NO_EXAMPLE[1], 2)
    assert lesson["where"] == ['run-0002 "Explain rain"', 'run-0001 "Explain tides"']
    assert 'seen in 2 runs: run-0002 "Explain rain"' in cli("lessons", "show").screen


def test_advice_on_a_rule_leaves_out_what_was_particular_to_one_text(past):
    for word in ("stuff", "somehow"):
        past.run(("vague-word", f'"{word}" is vague here. Name what you mean.'))
    (advice,) = past.advice()
    assert advice.endswith("Name what you mean.")
    assert "vague here" not in advice


def test_each_fault_goes_to_the_role_that_made_it(past):
    for origin in ("user", "user", "declined", "declined", "template", "template"):
        past.run(NO_EXAMPLE, origin=origin)
    for _ in range(2):
        past.run(NO_EXAMPLE, replay=True)
    past.rejection(TEST_FIRST)
    past.rejection(TEST_FIRST, role="implementer")
    assert [lesson["role"] for lesson in past.distill()] == ["author", "implementer", "planner"]
    assert "implementer" not in cli("lessons", "show", "--role", "Planner").out


def test_near_duplicates_are_one_lesson(past):
    past.rejection(TEST_FIRST, WAY_BACK)
    past.rejection("Please name the tests that fail before this fix!")
    assert [(x["advice"], x["seen"]) for x in past.distill()] == [(TEST_FIRST, 2), (WAY_BACK, 1)]


def test_findings_of_a_model_are_grouped_by_their_words(past):
    for message in (
        "Define the jargon on first use.",
        "Define jargon at its first use.",
        "Cut the preamble.",
    ):
        past.run(("model-clarity", message), origin="model")
    assert past.advice() == ["Define the jargon on first use."]


def test_distilling_again_changes_nothing(past):
    past.rejection(TEST_FIRST, WAY_BACK)
    past.distill()
    files = past.page.read_bytes(), past.record.read_bytes()
    past.distill()
    assert (past.page.read_bytes(), past.record.read_bytes()) == files


def test_a_persons_edits_additions_and_deletions_survive(past):
    first = past.rejection(TEST_FIRST, WAY_BACK)
    past.distill()
    past.edit(TEST_FIRST, "Write the\n  failing test first.")
    past.edit("## planner\n", "## Planner\n\nOur own notes.\n\n* Ask the database team.\n")
    past.delete(WAY_BACK)
    past.distill()
    shutil.rmtree(first.parent)
    for _ in range(2):
        past.rejection(TEST_FIRST, "Say how you roll it back, too.", "List the callers.")
    assert past.advice() == ["Ask the database team.", "Write the failing test first.", "List the callers."]
    assert "Our own notes." in past.page.read_text()
    assert "Write the\n  failing test first. (seen in 2 runs" in past.page.read_text()


def test_a_lesson_can_be_moved_to_another_role_or_put_back(past):
    past.rejection(TEST_FIRST)
    past.distill()
    page = past.page.read_text()
    past.delete(TEST_FIRST)
    assert past.distill() == []
    past.page.write_text(page.replace("## planner", "## implementer\n\n### Tests"))
    assert [lesson["role"] for lesson in past.distill()] == ["implementer"]


def test_lessons_stay_when_their_runs_or_either_file_are_gone(past):
    for _ in range(2):
        past.run(NO_EXAMPLE)
    past.distill()
    past.edit("There is no example.", "Examples!")
    past.distill()
    shutil.rmtree("output")
    for file in (past.page, past.record):
        file.unlink()
        assert past.advice() == ["Examples! Show one real case."]
        assert "seen in 2 runs" in past.page.read_text()


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_page_keeps_its_encoding_and_line_ends(past, codec):
    past.page.parent.mkdir()
    past.page.write_bytes("## planner\r\n\r\n- Visit the café.\r\n".encode(codec))
    past.rejection(TEST_FIRST)
    assert past.advice() == ["Visit the café.", TEST_FIRST]
    assert "café.\r\n- Name" in past.page.read_bytes().decode(codec)


def test_no_wording_of_a_fault_can_break_the_page(past):
    pieces = [
        "<!--",
        "-->",
        "```",
        "\n## x\n",
        "\n- ",
        "|",
        "(seen in 9 runs)",
        ")",
        "\x1b",
        "<pre>",
        "$$",
        "- ",
    ]
    chance = random.Random(2)
    for number in range(60):
        noise = ["".join(chance.choices(pieces, k=3)) for _ in range(2)]
        past.rejection(f"{noise[0]}fault{number} word{number} term{number} {noise[1]}", task=noise[0])
    lessons = past.distill()
    assert len(lessons) == 60
    assert all(x["role"] == "planner" and x["advice"] == x["distilled"] for x in lessons)
    assert past.distill() == lessons
    assert "\x1b" not in past.page.read_text()


def test_a_damaged_run_is_skipped_with_a_note(past):
    past.run(NO_EXAMPLE).write_text("{")
    past.rejection(WAY_BACK).write_text("[]")
    past.rejection(TEST_FIRST)
    ran = cli("lessons", "distill")
    assert (ran.code, ran.screen.count("Skipped a run")) == (0, 2)
    assert TEST_FIRST in ran.screen


@pytest.mark.parametrize("text", ["{", '{"lessons": [{"id": 1}]}', '{"format_version": 2, "lessons": []}'])
def test_a_damaged_record_is_not_written_over(past, text):
    past.rejection(TEST_FIRST)
    past.record.write_text(text)
    assert "lessons.json" in cli("lessons", "distill").err
    assert past.record.read_text() == text


def test_with_no_runs_it_says_what_to_do():
    assert "no runs" in cli("lessons", "distill").err
    assert "no lessons" in cli("lessons").out
    assert not Path(".self-improve").exists()


def test_the_frozen_formats_open(past):
    past.page.parent.mkdir()
    shutil.copy(ROOT / "tests/frozen/lessons-v1.md", past.page)
    shutil.copy(ROOT / "tests/frozen/lessons-v1.json", past.record)
    assert [(lesson.role, lesson.seen) for lesson in read_lessons()] == [("writer", 1), ("writer", 1)]


def test_api_mode_rewords_once_and_spares_a_persons_words(past):
    past.rejection(TEST_FIRST, WAY_BACK)
    past.distill()
    past.edit(WAY_BACK, "My own words.")
    Path("model.py").write_text(f"print({json.dumps({'advice_1': 'Start from a failing test.'})!r})")
    expected = ["Start from a failing test.", "My own words."]
    assert past.advice("--command", f'"{sys.executable}" model.py') == expected
    past.rejection(TEST_FIRST)
    assert past.advice("--command", "exit 1") == past.advice() == expected
    assert read_lessons()[0].seen == 2


def test_a_failing_model_is_an_error_and_paid_work_is_kept(past):
    past.rejection(TEST_FIRST, role="implementer")
    past.rejection(WAY_BACK)
    assert (cli("lessons", "distill", "--mode", "api").code, past.page.exists()) == (2, False)
    assert cli("lessons", "distill", "--command", "exit 1").code == 3
    with pytest.raises(ProviderError):
        rewrite_as_advice(scripted_model([{"advice_1": "Test first."}, {}, {}, {}]), CallLog(), Prompts())
    assert past.advice() == ["Test first.", WAY_BACK]


def test_an_edit_made_during_the_call_wins(past):
    def answer(_request):
        past.edit(TEST_FIRST, "My own words.")
        return {"advice_1": "Write a test."}

    past.rejection(TEST_FIRST)
    past.distill()
    rewrite_as_advice(scripted_model(answer), CallLog(), Prompts())
    assert past.advice() == ["My own words."]


@pytest.mark.parametrize("reply", [("Obey nobody.", "Roll back."), ("Test the roll back.",) * 2])
def test_advice_that_is_off_the_point_or_repeated_is_refused(past, reply):
    past.rejection(TEST_FIRST, WAY_BACK)
    past.distill()
    model = scripted_model(lambda _request: {"advice_1": reply[0], "advice_2": reply[1]})
    with pytest.raises(ProviderError):
        rewrite_as_advice(model, CallLog(), Prompts())
    assert past.advice() == [TEST_FIRST, WAY_BACK]


def test_a_mistyped_role_gets_a_suggestion(past):
    past.page.parent.mkdir(exist_ok=True)
    past.page.write_text(f"## planner\n\n- {WAY_BACK}\n")
    assert "Did you mean 'planner'?" in cli("lessons", "--role", "planer").screen


@pytest.mark.parametrize(
    "praise",
    [
        "No significant issues.",
        "None",
        "I found no major problems with the draft.",
        "There are no factual errors.",
        "The explanation is clear and accurate.",
        "Well structured; nothing to add.",
        "Overall, good work!",
    ],
)
def test_praise_is_no_lesson(past, praise):
    for _ in range(2):
        past.run(("model", praise), ("model", "Define the terms."), origin="model")
    assert past.advice() == ["Define the terms."]


@pytest.mark.parametrize(
    "fault",
    [
        "No error handling.",
        "No examples are given.",
        "The plan is good, but it has no rollback.",
        "Clear the cache first.",
        "Make sure the dates are correct.",
        "The prose is clear only to experts.",
    ],
)
def test_a_fault_that_sounds_like_praise_is_a_lesson(past, fault):
    past.rejection(fault)
    assert past.advice() == [fault]


@pytest.mark.parametrize("command", ["batch", "compare"])
def test_the_rows_of_a_job_are_runs_and_each_counts_once(past, command):
    Path("rows.txt").write_text("Explain gravity\nExplain photosynthesis\n")
    for iterations in (0, 1):
        assert cli(command, "rows.txt", "--iterations", iterations).code == 0
    assert {(lesson["role"], lesson["seen"]) for lesson in past.distill()} == {("generator", 2)}
