"""Each template, from init through a rejection to its end, and its lesson into the next run."""

import json
import sys
from pathlib import Path

import pytest

from features.workflow.start import TEMPLATES, template_names
from tests.support.cli import cli

every_template = pytest.mark.parametrize("template", template_names())

READS_FROM_THE_EXAMPLE = """
import json, pathlib, sys
steps = json.loads(pathlib.Path(".self-improve/workflow/state.json").read_text())["steps"]
artifact = sorted(pathlib.Path(sys.argv[1]).glob("0*.md"))[len(steps)]
assert f'at the stage "{artifact.stem[3:]}"' in sys.stdin.read()
print(artifact.read_text())
"""


def example(template):
    folder = TEMPLATES / template / "example"
    return folder, (folder / "task.md").read_text(), sorted(folder.glob("0*.md"))


def advice_on(page):
    return [line[2:].partition(" (seen")[0] for line in page.read_text().splitlines() if line[:2] == "- "]


def assert_that_the_next_run_learns(desk, template):
    folder, _, artifacts = example(template)
    assert [step.verdict for step in desk.steps].count("reject") == 1
    assert desk.stage == "done"
    (archived,) = Path(".self-improve/history").iterdir()
    assert sorted(path.name for path in (archived / "rounds").iterdir()) == [path.name for path in artifacts]
    planning = next(step.to for step in desk.steps if step.is_rejection)

    assert cli("lessons", "distill").code == 0
    advice = advice_on(folder / "LESSONS.md")
    assert len(advice) == 2
    assert advice_on(Path(".self-improve/LESSONS.md")) == advice

    assert cli("workflow", "reset", "--clean", "--task", "Something else altogether.").code == 0
    while desk.stage != planning:
        assert advice[0] not in cli("workflow", "next").out
        desk.hand_in(f"Notes for {desk.stage}.")
    prompt = cli("workflow", "next").out
    assert prompt.startswith("You are the writer" if template == "draft-review" else "You are the planner")
    assert all(line in prompt for line in advice)


@every_template
def test_by_hand(blank_desk, template):
    _, task, artifacts = example(template)
    blank_desk.start(template, task)
    assert cli("workflow", "validate").code == 0
    for artifact in artifacts:
        assert blank_desk.stage == artifact.stem[3:]
        assert task.strip() in cli("workflow", "next").out
        assert blank_desk.hand_in(artifact.read_text()).code == 0
    assert json.loads(cli("workflow", "status", "--json").out)["status"] == "done"
    assert_that_the_next_run_learns(blank_desk, template)


@every_template
def test_by_a_program(blank_desk, template):
    folder, task, _ = example(template)
    blank_desk.start(template, task)
    Path("program.py").write_text(READS_FROM_THE_EXAMPLE)
    ran = cli("workflow", "run", "--loop", "--command", f'"{sys.executable}" program.py "{folder}"')
    assert ran.code == 0, ran.screen
    assert_that_the_next_run_learns(blank_desk, template)


@every_template
def test_the_example_says_that_a_model_wrote_it(template):
    assert "model-written" in (TEMPLATES / template / "example" / "README.md").read_text()


@every_template
def test_the_gate_in_the_comments_works_as_it_says(blank_desk, template):
    blank_desk.start(template)
    path = blank_desk.folder / "workflow.toml"
    lines = path.read_text().splitlines()
    path.write_text("\n".join(line.removeprefix("# ") if " = " in line else line for line in lines))
    assert cli("workflow", "validate").code == 0
