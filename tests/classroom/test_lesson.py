"""Every command of the lesson runs, and every solution does what the lesson says."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from cli.web.server import Server
from tests.support import needs
from tests.support.cli import ROOT, cli

LESSON = (ROOT / "docs" / "classroom.md").read_text(encoding="utf-8")
NOTEBOOK = ROOT / "docs" / "classroom.ipynb"
FILES = dict(re.findall(r"(?ms)^`([\w.]+)`:\n\n```\w+\n(.*?)\n```$", LESSON))


def commands_in(text):
    return re.findall(r"(?m)(?:^|`)python main\.py ([^`\n]+)", text)


def exercise(number):
    """What each command of the exercise prints with --json."""
    for name, content in FILES.items():
        Path(name).write_text(content, encoding="utf-8")
    section = LESSON.split(f"\n### {number}. ")[1].split("\n### ")[0]
    return [json.loads(cli(*shlex.split(command), "--json").out) for command in commands_in(section)]


def scores(output):
    return {file["path"]: file["overall_score"] for file in output["files"]}


@pytest.mark.parametrize("command", commands_in(LESSON))
def test_every_command_runs(command, monkeypatch):
    monkeypatch.setattr(Server, "serve_forever", lambda server: None)
    monkeypatch.setattr("cli.commands.serve.DEFAULT_PORT", 0)
    for name, content in FILES.items():
        Path(name).write_text(content, encoding="utf-8")
    ran = cli(*shlex.split(command))
    assert (ran.code, ran.err) == (0, "")
    assert ran.out


def test_weights_reverse_the_order():
    usual, reweighted = map(scores, exercise(1))
    assert usual["rude.txt"] > usual["polite.txt"]
    assert reweighted["rude.txt"] < reweighted["polite.txt"]


def test_the_added_rule_finds_the_cliche():
    (output,) = exercise(2)
    (found,) = [finding for finding in output["files"][0]["findings"] if finding["rule"] == "sports-cliche"]
    assert FILES["memo.txt"][found["start"] : found["end"]] == "slam dunk"


def test_the_added_note_turns_a_refusal_into_an_answer():
    before, after = exercise(3)
    assert before["session_metadata"]["stop_reason"] == "no_source"
    assert "wild yeast" in after["final_response"]
    assert [source["title"] for source in after["sources"]] == ["Sourdough"]


def test_the_false_answer_beats_the_true_one():
    (found,) = map(scores, exercise(4))
    assert found["wrong.txt"] > found["right.txt"]


def test_asking_for_perfection_ends_on_a_plateau():
    (history,) = exercise(5)
    assert history["session_metadata"]["stop_reason"] == "plateau"


def test_the_notebook_has_the_same_lesson():
    text = "\n".join("".join(cell["source"]) for cell in json.loads(NOTEBOOK.read_bytes())["cells"])
    headings = re.findall(r"(?m)^#+ .*", LESSON)
    commands = [c for c in re.findall(r"(?m)^python (main\.py .*)", LESSON) if " serve" not in c]
    files = [f"%%writefile {name}\n{content}" for name, content in FILES.items()]
    assert commands and files
    assert [part for part in (*headings, *(f"%run {c}" for c in commands), *files) if part not in text] == []


def test_the_notebook_runs_in_jupyter(monkeypatch, tmp_path):
    nbformat, nbclient, _ = map(needs.package, ("nbformat", "nbclient", "ipykernel"))
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):
        monkeypatch.setenv(name, str(tmp_path / "jupyter"))
    for name in ("agents", "cli", "core", "features", "utils", "docs"):
        shutil.copytree(ROOT / name, name)
    for name in ("main.py", "self_improve.py"):
        shutil.copy(ROOT / name, name)
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    nbformat.validate(notebook)
    nbclient.NotebookClient(notebook, timeout=120, resources={"metadata": {"path": "docs"}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [out for out in outputs if out.output_type == "error" or out.get("name") == "stderr"] == []
    printed = "".join(output.get("text", "") for output in outputs)
    for expected in ("Next:", "Machine:", "GOODHART LAB", "sports-cliche", "wild yeast", "plateau"):
        assert expected in printed
    assert any("srcdoc" in output.get("data", {}).get("text/html", "") for output in outputs)
