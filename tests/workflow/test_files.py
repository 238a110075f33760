"""Validation, stored formats, and what init, reset and export may touch."""

import json
import os
import random
import shutil
from pathlib import Path

import pytest

from features.workflow.definition import Role, Stage, Workflow
from features.workflow.graph import problems_in_graph
from features.workflow.run import WorkflowRun, open_run
from features.workflow.state import State, WorkflowStep
from tests.support.cli import ROOT, cli

needs_links = pytest.mark.skipif(os.name == "nt", reason="links need a privilege on Windows")
SPARE_STAGE = '[stages.spare]\nrole = "writer"\nwrites = "spare.md"\nnext = "done"\n\n[stages.review]'


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("lessons = true", "lesson = true", "unknown key 'lesson'. Did you mean 'lessons'?"),
        ("description =", "colour =", "unknown key 'colour'"),
        ("[stages.review]", SPARE_STAGE, "[stages.spare] is unreachable"),
        ("\nmax_rounds = 3", "", "draft -> review -> draft has no cap. Set max_rounds in [stages.review]"),
        ('next = "review"', 'next = "review"\nmin_score = 7', "draft -> draft has no cap"),
        ('approve = "done"', 'approve = "draft"', "Only a rejection may lead back"),
        ('next = "review"', 'next = "reveiw"', "Did you mean 'review'?"),
        ('reject = "draft"', 'reject = "done"', "leads to 'done', which is no stage"),
        ('reject = "draft"', "", "both 'approve' and 'reject'"),
        ('reject = "draft"', 'reject = "draft"\nmin_score = 7', "Move 'min_score'"),
        ('next = "review"', 'next = "review"\nreject = "draft"', "nothing can reject it"),
        ('role = "writer"', 'role = "author"', "unknown role 'author'"),
        ('role = "writer"', "", "lacks 'role'"),
        ("\nmax_rounds = 3", "\nmax_rounds = true", "a whole number"),
        ("[stages.review]", '[stages."../review"]', "needs a name"),
        ('writes = "draft.md"', 'writes = "Task.md"', "would write over task.md"),
        ("format_version = 1", "format_version = 2", "format_version"),
        ("[roles.writer]", "[[roles.writer]]", "must be a table"),
        ("[roles.writer]", "[roles.writer", "not valid TOML"),
    ],
)
def test_validate_names_the_problem(desk, old, new, problem):
    desk.change(old, new)
    ran = cli("workflow", "validate")
    assert ran.code == cli("workflow", "status").code == 2
    assert problem in ran.screen


def test_validate_names_every_problem_at_once(desk):
    desk.change("\nmax_rounds = 3", "\nrounds = 3")
    desk.change("[stages.review]", SPARE_STAGE)
    screen = cli("workflow", "validate").screen
    assert all(problem in screen for problem in ("unknown key", "unreachable", "no cap"))


def test_every_run_of_a_sound_workflow_ends():
    chance, names, sound = random.Random(3), ["a", "b", "c"], 0
    for _ in range(1500):
        stages = {
            name: Stage(name, "r", "x.md", approve=chance.choice([*names, "done"]))._replace(
                reject=chance.choice(names), max_rounds=chance.choice([None, 2, 2])
            )
            for name in names
        }
        run = WorkflowRun(Workflow("w", "", {"r": Role("r", "")}, stages, 10), State("id", "a", (), {}))
        if any(problems_in_graph(run.workflow)):
            continue
        sound += 1
        while run.status == "active":
            stage, verdict = run.active_stage(), chance.choice(["approve", "reject", "reject"])
            step = WorkflowStep(stage.name, "r", "x.md", verdict, "", getattr(stage, verdict), "")
            run = run._replace(state=run.state._replace(stage=step.to, steps=(*run.state.steps, step)))
            assert len(run.state.steps) < 30
    assert sound > 50


@pytest.mark.parametrize(
    "path",
    ["../a.md", "/tmp/a.md", "a/../../b.md", r"..\a.md", "C:a.md", "~/a.md", "state.json", "rounds/a.md"],
)
@pytest.mark.parametrize("line", ["writes = '{}'", "writes = 'draft.md'\nreads = ['{}']"])
def test_an_artifact_path_cannot_leave_the_folder(desk, line, path):
    desk.change('writes = "draft.md"', line.format(path))
    assert "inside the workflow's folder" in cli("workflow", "validate").screen


@needs_links
@pytest.mark.parametrize("name", ["draft.md", "task.md", "state.json"])
def test_a_link_cannot_lead_out_either(desk, name):
    Path("private.md").write_text("Private.")
    (desk.folder / name).unlink(missing_ok=True)
    (desk.folder / name).symlink_to(Path("private.md").resolve())
    for action in (["status"], ["run", "--command", "echo text"], ["reset", "--clean", "--task", "New."]):
        ran = cli("workflow", *action)
        assert "leads out" in ran.err
        assert "Private." not in ran.screen
    assert Path("private.md").read_text() == "Private."


def test_init_replaces_nothing_unless_forced(desk):
    desk.hand_in("A draft.")
    assert cli("workflow", "init", "--template", "bug-rca-fix").code == 2
    assert desk.stage == "review"
    assert cli("workflow", "init", "--template", "bug-rca-fix", "--force").code == 0
    assert desk.stage == "reproduce"
    assert (desk.folder / "task.md").read_text() == "Announce the outage.\n"
    assert (desk.folder / "draft.md").exists()


def test_an_unknown_template_or_action_is_named():
    assert "bug-rca-fix" in cli("workflow", "init", "--template", "../nope").err
    assert "Did you mean 'status'?" in cli("workflow", "staus").err
    assert "workflow init" in cli("workflow", "advance").err
    assert not Path(".self-improve").exists()


def test_reset_keeps_artifacts_but_they_do_not_count_for_the_new_run(desk):
    desk.hand_in("A draft.")
    desk.write("VERDICT: APPROVE")
    assert cli("workflow", "reset", "--task", "Another task.").code == 0
    assert (desk.folder / "draft.md").read_text() == "A draft."
    assert "A draft." not in cli("workflow", "next").out
    assert cli("workflow", "advance").code == 2
    desk.hand_in("Another draft.")
    assert (cli("workflow", "advance").code, desk.stage) == (2, "review")


def test_reset_clean_deletes_only_artifacts_and_the_history_has_them(desk):
    (desk.folder / "mine.md").write_text("Mine.")
    desk.hand_in("A draft.")
    desk.write("Half a review")
    cli("workflow", "reset", "--clean")
    assert sorted(path.name for path in desk.folder.rglob("*.md")) == ["mine.md", "task.md"]
    kept = {path.read_text().strip() for path in Path(".self-improve/history").rglob("*.md")}
    assert kept == {"A draft.", "Half a review", "Announce the outage."}


@pytest.mark.parametrize(
    "damage",
    [{"stage": "gone"}, {"run_id": "../../x"}, {"steps": [{}]}, {"steps": 3}, {"format_version": 2}, None],
)
def test_a_damaged_state_is_named_and_reset_recovers(desk, damage):
    path = desk.folder / "state.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | damage) if damage else "<<<<<<< HEAD")
    assert cli("workflow", "status").code == 2
    assert (cli("workflow", "reset").code, desk.stage) == (0, "draft")


def test_the_frozen_formats_open(blank_desk):
    blank_desk.folder.mkdir(parents=True)
    shutil.copy(ROOT / "tests/frozen/workflow-v1.toml", blank_desk.folder / "workflow.toml")
    shutil.copy(ROOT / "tests/frozen/workflow-state-v1.json", blank_desk.folder / "state.json")
    assert open_run().status == "done"
    assert [len(step.reasons) for step in blank_desk.steps] == [0, 2, 0, 0]


@pytest.mark.parametrize(
    ("tool", "pattern", "keys"),
    [
        ("claude-code", ".claude/agents/*.md", {"name", "description"}),
        ("claude-code", ".claude/skills/*/SKILL.md", {"name", "description", "disable-model-invocation"}),
        ("cursor", ".cursor/rules/*.mdc", {"description", "alwaysApply"}),
    ],
)
def test_exports_have_their_front_matter(desk, tool, pattern, keys):
    assert cli("workflow", "export", tool).code == 0
    paths = list(Path().glob(pattern))
    assert paths
    for path in paths:
        before, front_matter, body = path.read_text().split("---\n", 2)
        fields = dict(line.split(": ") for line in front_matter.splitlines())
        assert (before, set(fields)) == ("", keys)
        assert fields.get("name", path.stem) in (path.stem, path.parent.name)
        assert " workflow " in body


def test_export_writes_over_nothing_unless_forced(desk):
    assert cli("workflow", "export", "cursor").code == cli("workflow", "export", "cursor").code == 0
    edited, missing, _ = sorted(Path(".cursor/rules").iterdir())
    edited.write_text("Mine.")
    missing.unlink()
    assert cli("workflow", "export", "cursor").code == 2
    assert (edited.read_text(), missing.exists()) == ("Mine.", False)
    assert cli("workflow", "export", "cursor", "--force").code == 0
    assert "Judge whether the draft" in edited.read_text()


def test_in_a_subfolder_the_workflow_and_lessons_above_are_pointed_out(desk, monkeypatch):
    Path(".self-improve/LESSONS.md").write_text("## writer\n\n- Be brief.\n")
    top = Path.cwd()
    Path("src/deep").mkdir(parents=True)
    monkeypatch.chdir("src/deep")
    for command in ("workflow status", "lessons show", "lessons distill", "Tides --lessons", "workflow init"):
        assert f"{top}." in cli(*command.split()).screen.replace(" ", ""), command


def test_a_second_init_says_how_to_keep_the_workflow(desk):
    assert "workflow reset --task" in cli("workflow", "init", "--task", "Another task.").err
