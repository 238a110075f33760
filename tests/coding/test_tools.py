import os
import random
from pathlib import Path

import pytest

from features.coding.domains import changed_tests
from features.coding.git import Repository
from features.coding.options import Options
from features.coding.tools import Tools
from features.coding.worktree import Worktree, new_folder
from tests.coding.kit import Team, carry_out, commit, git, use, writes
from tests.support import needs
from tests.support.cli import cli
from tests.support.model_server import ModelServer
from utils.budget import Budget


@pytest.fixture
def worktree(repository, tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/private").write_text("private words")
    for link, target in {
        "out": tmp_path / "outside",
        "peek": tmp_path / "outside/private",
        "g": ".git",
    }.items():
        os.symlink(target, link)
    head = commit({"src/app.py": "x = 1\nx = 1\n", "dos.txt": b"caf\xe9\r\nend\r\n", "pic": b"\x89PNG\0"})
    made = Worktree(Repository(repository), new_folder("run") / "node", head, Budget())
    made.start_from(head)
    return made


def every_tool(tools, path):
    yield tools.use("read", {"path": path, "line": 1})
    yield tools.use("list", {"path": path})
    yield tools.use("replace", {"path": path, "old": "private", "new": "changed"})
    yield tools.use("write", {"path": path, "text": "changed"})
    yield tools.use("delete", {"path": path})


def test_no_path_leads_out_of_the_worktree(worktree, tmp_path):
    tools = Tools(worktree, Options())
    paths = ["../x", "src/../../x", "..\\x", "out/private", "out/new", "peek", "g", ".git", ".GIT/config"]
    for path in [
        *paths,
        "src/.git/hooks/x",
        ".git.",
        ".g\u200cit",
        "C:\\x",
        str(tmp_path / "outside/private"),
    ]:
        assert all("out of bounds" in answer for answer in every_tool(tools, path)), path
    assert tools.use("search", {"text": "private words"}) == "No match."


def test_random_paths_touch_nothing_outside(worktree, tmp_path):
    tools, draw = Tools(worktree, Options()), random.Random(0)
    link = (worktree.path / ".git").read_bytes()
    parts = ["..", ".", "src", "out", "peek", "g", ".git", "private", "new", "\0", "\ud800", "x" * 300]
    for _ in range(150):
        path = "/".join(draw.choices(parts, k=draw.randint(1, 4)))
        assert not any("private words" in answer for answer in every_tool(tools, path))
    assert {path.name: path.read_text() for path in (tmp_path / "outside").iterdir()} == {
        "private": "private words"
    }
    assert os.listdir(worktree.path.parent) == ["node"] and (worktree.path / ".git").read_bytes() == link


def test_listing_searching_and_editing(worktree):
    tools = Tools(worktree, Options())
    assert tools.use("write", {"path": "src/new.py", "text": "--needle\n"}) == "Wrote src/new.py."
    assert tools.use("list", {"path": "src"}) == "src/app.py\nsrc/new.py"
    assert tools.use("search", {"text": "--NEEDLE"}) == "src/new.py:1:--needle"
    assert tools.use("read", {"path": "src/app.py", "line": 2}) == "[lines 2 to 2 of 2]\nx = 1"
    assert "not 2 times" in tools.use("replace", {"path": "src/app.py", "old": "x = 1", "new": ""})
    assert "not plain text" in tools.use("read", {"path": "pic", "line": 1})
    tools.use("delete", {"path": "src/app.py"})
    assert tools.use("list", {"path": "src"}) == "src/new.py"


def test_an_edit_keeps_the_encoding_and_line_ends(worktree):
    Tools(worktree, Options()).use("replace", {"path": "dos.txt", "old": "é\nend", "new": "é\nmore\nend"})
    assert (worktree.path / "dos.txt").read_bytes() == b"caf\xe9\r\nmore\r\nend\r\n"


def test_what_the_tests_write_is_not_committed(repository):
    team = Team(work={"goal": [use("write", path="a", text="x"), use("test"), *writes("b", "x")]})
    run = carry_out(team, test="touch junk; echo more >> README; test -f a")
    assert "The tests pass now." in team.prompts("worker", "goal")[2]
    assert run.outcome.files == ["a", "b"]


def test_tests_get_no_keys_and_a_key_in_their_output_is_hidden(repository, monkeypatch, tmp_path):
    for name in ("ANTHROPIC_API_KEY", "GITHUB_TOKEN", "AWS_SECRET_ACCESS_KEY", "PGPASSWORD"):
        monkeypatch.setenv(name, "made-up-value")
    monkeypatch.setenv("KEYBOARD", "plain")
    (tmp_path / "key").write_text("made-up-value")
    command = f"env > {tmp_path}/env; cat {tmp_path}/key; false"
    run = carry_out(Team(work={"goal": writes("a", "x")}), test=command)
    seen = (tmp_path / "env").read_text()
    assert "KEYBOARD=plain" in seen and "made-up-value" not in seen
    assert run.outcome.failing_tests.startswith("[redacted]")
    assert b"made-up-value" not in Path(".git/self-improve/state.db").read_bytes()


@pytest.mark.parametrize(
    ("steps", "problem"),
    [
        ([use("list", path=".")] * 3, "the same thing 3 times"),
        ([use("search", text=str(number)) for number in range(9)], "did not finish in 5 steps"),
        ([use("shell", command="ls")] * 3, "no usable JSON"),
    ],
)
def test_a_worker_that_gets_nowhere_is_stopped_and_its_changes_are_kept(repository, steps, problem):
    run = carry_out(Team(work={"goal": [use("write", path="a", text="x"), *steps]}), max_steps=5, test="true")
    assert run.outcome.verdict == "incomplete" and problem in run.outcome.problem
    assert git("show", f"{run.run.branch}:a") == "x"


@pytest.mark.parametrize("provider", ["anthropic", "openai"])
def test_the_built_in_worker_speaks_to_either_api(repository, provider):
    needs.package(provider)
    with ModelServer(writes("a", "x")) as server:
        flags = ("--provider", provider, "--model", "stand-in", "--base-url", server.url)
        assert cli("code", "baseline", "task", "--test", "test -f a", *flags).code == 0
    assert "anyOf" in server.requests[0].schema["properties"]["action"]


def test_tests_are_known_by_their_names():
    tests = [
        "tests/a.py",
        "a/test_b.py",
        "b_test.go",
        "c.spec.ts",
        "__tests__/d.js",
        "FooTest.java",
        "conftest.py",
    ]
    assert changed_tests([*tests, "latest.py", "contest/inspect.py", "special.c"], None) == tests
