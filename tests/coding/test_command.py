import json
import os
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from features.coding.git import Repository
from tests.coding.kit import STAND_IN, WITH_STAND_INS, WORKER, commit, git, is_alive, logged, wait_for
from tests.support.cli import MAIN, ROOT, cli


def code(*arguments, **options):
    return cli("code", *arguments, **options)


def latest():
    return json.loads(code("tree", "--json").out)


def checkout():
    """Every file outside .git, and the index, HEAD and stash as bytes."""
    files = [path for path in Path().rglob("*") if path.is_file() and path.parts[0] != ".git"]
    files += [Path(".git", name) for name in ("index", "HEAD", "config", "logs/HEAD")]
    return {path: path.read_bytes() for path in files}, git("rev-parse", "HEAD")


@contextmanager
def hanging_run():
    """A run that has accepted a.txt and b.txt, and whose second wave hangs."""
    command = [*MAIN, "code", "run", "a.txt b.txt slow.txt", "--max-depth=1", "--test=test -f slow.txt"]
    with subprocess.Popen(
        [*command, *WITH_STAND_INS], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        try:
            yield process, wait_for(lambda: logged("hanging"))[0]
        finally:
            process.kill()


def test_a_baseline_with_an_outside_worker_needs_no_model(repository):
    ran = code(
        "baseline", "-", "--worker-command", WORKER, "--test", "test -f é.txt", "--json", stdin="é.txt"
    )
    run = json.loads(ran.out)
    assert (ran.code, ran.err, run["verdict"], run["calls"], run["cost"]) == (0, "", "passed", 0, None)
    assert run["branch"] == f"self-improve/{run['id']}"
    git("apply", "--index", run["patch"])
    assert not git("diff", "--cached", run["branch"])


def test_the_users_checkout_index_and_hooks_are_left_alone(repository, monkeypatch, tmp_path):
    Path("README").write_text("staged\n")
    git("add", "README")
    Path("README").write_text("unstaged\n")
    Path("a.txt").write_text("untracked\n")
    for setting in ("commit.gpgSign=true", "merge.ff=false", "diff.noprefix=true", "color.ui=always"):
        git("config", *setting.split("="))
    for hook in ("pre-commit", "post-checkout", "post-merge", "reference-transaction", "post-index-change"):
        Path(".git/hooks", hook).write_text(f"#!/bin/sh\ntouch {tmp_path}/hooked\nexit 1\n")
        Path(".git/hooks", hook).chmod(0o755)
    before = checkout()
    monkeypatch.setenv("GIT_DIR", str(repository / ".git"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(repository / ".git/index"))
    careless_tests = "git -c core.hooksPath=/dev/null add --all && grep hello README"

    ran = code("run", "a.txt b.txt", "--test", careless_tests, *WITH_STAND_INS)

    assert ran.code == 0 and "Verdict: passed" in ran.out and "uncommitted work is left alone" in ran.screen
    assert checkout() == before and not (tmp_path / "hooked").exists()
    assert "+++ b/a.txt" in Path(latest()["patch"]).read_text()
    assert not os.listdir(tmp_path / "tmp")


def test_hooks_in_gits_config_do_not_run_either(repository, tmp_path):
    git("config", "hook.my=own.command", f"touch {tmp_path}/hooked; true")
    for event in ("post-checkout", "reference-transaction", "post-index-change"):
        git("config", "--add", "hook.my=own.event", event)
    assert (
        Repository(repository).git("config", "hook.my=own.enabled") == "false"
    )  # older git runs none anyway
    assert code("baseline", "a.txt", "--worker-command", WORKER).code == 0
    assert not (tmp_path / "hooked").exists()


def test_gits_worry_about_line_ends_does_not_lose_the_work(repository):
    git("config", "core.autocrlf", "true")
    git("config", "core.safecrlf", "true")
    assert code("baseline", "task", "--worker-command", "echo new > a.txt").code == 0
    assert git("show", f"{latest()['branch']}:a.txt") == "new"


@pytest.mark.parametrize(
    ("worker", "test", "verdict"),
    [
        ("echo true > tests/one.sh", "sh tests/all.sh", "suspect"),
        ("rm tests/one.sh", "sh tests/all.sh", "suspect"),
        ("echo true > check.sh", "true && sh -e ./check.sh", "suspect"),
        ("touch conftest.py", "test -f conf*.py", "suspect"),
        ("echo fixed > README; echo true >> tests/one.sh", "sh tests/all.sh", "passed"),
        ("echo fixed > README; echo true > tests/new.sh", "sh tests/all.sh && sh tests/new.sh", "passed"),
        ("echo fixed > README", "grep fixed README", "passed"),
    ],
)
def test_passing_by_changing_the_tests_is_no_success(repository, worker, test, verdict):
    runner = 'for f in tests/o*.sh; do test ! -f "$f" || sh -e "$f" || exit 1; done'
    commit({"tests/all.sh": runner, "tests/one.sh": "grep fixed README\n", "check.sh": "false"})
    ran = code("baseline", "Mend it", "--worker-command", worker, "--test", test)
    assert f"Verdict: {verdict}" in ran.screen and ran.code == (verdict == "suspect")


def test_state_is_shared_with_a_linked_worktree_and_its_subfolders(repository, monkeypatch, tmp_path):
    git("worktree", "add", "--quiet", tmp_path / "linked")
    head = commit({"sub/file": "x"}, tmp_path / "linked")
    monkeypatch.chdir(tmp_path / "linked/sub")
    assert code("baseline", "a.txt", "--worker-command", WORKER).code == 0
    monkeypatch.chdir(repository)
    assert latest()["base"] == head
    assert code("clean").code == 0 and (tmp_path / "linked/sub/file").exists()


@pytest.mark.parametrize(
    "worker",
    [
        "echo x > a && git checkout -q -b mine && git add a && git commit -qm mine",
        "echo x > a && rm .git",
        "echo x > a && rm .git && git init -q",
        'echo x > a && touch "$(git rev-parse --git-dir)/index.lock"',
    ],
)
def test_a_worker_that_is_careless_with_git_loses_nothing(repository, worker):
    assert code("baseline", "task", "--worker-command", worker, "--test", "test -f a").code == 0
    assert git("show", f"{latest()['branch']}:a") == "x"
    assert len(git("worktree", "list").splitlines()) == 1


@pytest.mark.parametrize(
    ("worker", "test", "message"),
    [
        ("true", "true", "Verdict: unchanged"),
        (
            "touch a; echo out of luck >&2; exit 7",
            "true",
            "status 7: out of luck. Changed: a Verdict: incomplete",
        ),
        ("no-such-program-here", "true", "status 127"),
        ("touch a; echo All tests pass", "echo 1 failed; false", "Verdict: failed. The tests fail."),
        ("touch a", "sleep 60", "[stopped after 0.3 s]"),
    ],
)
def test_poor_work_is_never_a_success(repository, worker, test, message):
    limit = ["--test-timeout=0.3"] if "sleep" in test else []
    ran = code("baseline", "task", "--worker-command", worker, "--test", test, *limit)
    assert ran.code == 1 and message in ran.screen


def test_a_hanging_worker_is_stopped_with_all_that_it_started(repository):
    worker = 'sleep 60 & echo "hanging $!" >> "$STAND_IN_LOG"; wait'
    ran = code("baseline", "task", "--worker-command", worker, "--worker-timeout", "1")
    assert ran.code == 1 and "stopped after 1 s" in ran.screen
    wait_for(lambda: not is_alive(logged("hanging")[0]))


def test_the_time_limit_pauses_the_run_and_does_not_blame_the_worker(repository, tmp_path):
    ran = code("baseline", "slow.txt", "--worker-command", WORKER, "--timeout", "0.5")
    assert ran.code == 1 and "paused, with no verdict. The time limit" in ran.screen
    (tmp_path / "log.go").touch()
    assert code("resume", "--timeout", "60").code == 0


def test_sigkill_leaves_no_worker_and_resume_redoes_no_accepted_work(repository, tmp_path):
    with hanging_run() as (_, worker):
        assert latest()["status"] == "running"
        assert "Another command is working" in code("resume").err
        assert "left alone" in code("clean").out
    assert "crashed" in code("tree").out and "stopped while working" in code("tree").out
    git("gc", "--quiet", "--prune=now")
    (tmp_path / "log.go").touch()

    ran = code("resume", latest()["id"][:4])

    assert ran.code == 0 and "Verdict: passed" in ran.out
    assert sorted(logged("work")) == ["a.txt", "b.txt", "slow.txt", "slow.txt"]
    assert logged("review") == ["a.txt", "b.txt", "slow.txt"]
    assert len(git("worktree", "list").splitlines()) == 1
    wait_for(lambda: not is_alive(worker))


def test_ctrl_c_pauses_publishes_accepted_work_and_clean_tidies_up(repository, tmp_path):
    with hanging_run() as (process, worker):
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert (process.returncode, err.strip()) == (130, b"Interrupted.") and b"code resume" in out
    wait_for(lambda: not is_alive(worker))
    assert git("diff", "--name-only", "HEAD", latest()["branch"]).split() == ["a.txt", "b.txt"]
    assert os.listdir(tmp_path / "tmp") and "Removed" in code("clean").out
    assert len(git("worktree", "list").splitlines()) == 1 and not os.listdir(tmp_path / "tmp")

    (tmp_path / "log.go").touch()
    git("checkout", "--quiet", latest()["branch"])
    before = checkout()
    assert "is checked out" in code("resume").err and checkout() == before
    commit({"mine": "x"})
    git("checkout", "--quiet", "-")
    assert "commits that the run did not make" in code("resume").err
    git("branch", "--move", latest()["branch"], "mine")
    assert code("resume").code == 0 and logged("work").count("slow.txt") == 2
    code("clean")
    assert not git("for-each-ref", "refs/self-improve")


def test_root_and_children_can_use_different_models(repository):
    root, child = (
        f"command:echo asked {who} >> $STAND_IN_LOG; {STAND_IN} model" for who in ("root", "child")
    )
    ran = code("run", "a.txt b.txt", "--worker-command", WORKER, "--root-model", root, "--child-model", child)
    assert ran.code == 0 and logged("asked") == ["root", "child", "child", "root", "root", "root"]


def test_the_views_of_a_run(repository):
    code("run", "a.txt b.txt", *WITH_STAND_INS)
    run = latest()["id"]
    assert "root untested" in code("tree", run).screen and "└─ b accepted" in code("tree", run).screen
    assert json.loads(code("domains", run, "--json").out) == {f"{run}.a": ["a.txt"], f"{run}.b": ["b.txt"]}
    assert f"{run}.b (accepted) b.txt" in code("domains").screen
    assert code("inspect", f"{run}.a").out == code("inspect", "a").out
    assert "Findings: - It was easy." in code("inspect", "a").screen
    assert "1. spawns a, b" in code("inspect", run).screen
    assert len(json.loads(code("inspect", "root", "--json").out)["calls"]) == 4
    assert "| a | accepted | a.txt |" in code("report", run).out
    assert f"Try: {run}, {run}.a" in code("inspect", f"{run}.c").err
    assert "no run 'zz'" in code("tree", "zz").err
    assert code("resume").code == 0 and sorted(logged("work")) == ["a.txt", "b.txt"]


def test_a_workers_words_stay_text(repository):
    ran = code("baseline", "<b>|$(touch owned)", "--worker-command", r"touch a; printf '\033[2J<script>'")
    assert "\x1b" not in ran.out and r"\x1b[2J" in ran.out
    assert r"\<script\>" in code("report").out and r"\<b\>\|" in code("report").out
    assert latest()["outcomes"][0]["files"] == ["a"]


def test_no_repository_no_commit_and_no_identity(tmp_path):
    def complaint():
        ran = code("baseline", "a.txt", "--worker-command", WORKER)
        assert ran.code == 2
        return ran.err

    assert "not in a git repository" in complaint()
    git("init", "--quiet")
    assert "no commit yet" in complaint()
    commit({"a": "x"})
    (tmp_path / "gitconfig").write_text("[user]\nuseConfigOnly = true\n")
    assert "no identity" in complaint()
    assert "no run yet" in code("tree").err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rnu"], "Did you mean 'run'"),
        (["a", "snake", "game"], "put it in quotes"),
        (["run"], "There is no task"),
        (["run", "task"], "ANTHROPIC_API_KEY"),
        (["run", " ", *WITH_STAND_INS], "The task is empty"),
        (["run", "x" * 100_001, *WITH_STAND_INS], "over the limit"),
        (["run", "task", "--max-width", "0"], "--max-width must be from 1 to 16"),
        (["run", "task", "--max-depth", "two"], "a whole number"),
        (["run", "task", "--test", ""], "--test is empty"),
        (["run", "task", "--max-cost", "1", *WITH_STAND_INS], "price of"),
        (["run", "task", "--prompts", "nowhere", *WITH_STAND_INS], "does not exist"),
    ],
)
def test_bad_usage_is_explained_and_starts_no_run(repository, arguments, message):
    ran = code(*arguments)
    assert ran.code == 2 and message in ran.err
    assert "no run yet" in code("tree").err


def test_the_commands_of_a_copied_run_need_trust(repository, tmp_path, monkeypatch):
    code("baseline", "slow.txt", "--worker-command", WORKER, "--timeout", "0.1")
    monkeypatch.chdir(shutil.copytree(repository, tmp_path / "copy"))
    assert "--trust" in code("resume").err


@pytest.fixture
def frozen_state(repository):
    Path(".git/self-improve").mkdir()
    with closing(sqlite3.connect(".git/self-improve/state.db")) as db:
        db.executescript((ROOT / "tests/frozen/coding-state-v1.sql").read_text("utf-8"))
        yield db


def test_the_first_format_still_opens(frozen_state):
    run = latest()
    assert (run["verdict"], len(run["nodes"]), run["calls"]) == ("passed", 3, 4)
    assert "accepted: Fine." in code("inspect", "a").screen
    assert json.loads(code("inspect", "root", "--json").out)["calls"][0]["role"] == "planner"


def test_a_later_format_or_a_damaged_file_is_refused(frozen_state):
    frozen_state.executescript("UPDATE format SET format_version = 2")
    assert "format_version 2" in code("tree").err
    Path(".git/self-improve/state.db").write_text("not a database " * 100)
    ran = code("tree")
    assert ran.code == 3 and "move it away" in ran.err


@pytest.mark.parametrize("then", ["true", "git add f && git commit -qm Start"])
def test_a_worker_may_start_repositories_of_its_own(repository, then):
    worker = f"git init -q app && cd app && echo 1 > f && {then} && git init -q lib && echo 2 > lib/g"
    assert code("baseline", "Start an app", "--worker-command", worker).code == 0
    assert latest()["outcomes"][0]["files"] == ["app/f", "app/lib/g"]


def test_a_branch_that_is_in_the_way_is_named_before_any_work(repository):
    git("branch", "self-improve")
    ran = code("baseline", "a.txt", "--worker-command", WORKER)
    assert ran.code == 2 and "git branch -m" in ran.err
    assert not logged("work")


@pytest.mark.parametrize("flag", ["--worker-command", "--test"])
def test_a_script_that_is_not_committed_is_explained(repository, flag):
    Path("mine.sh").write_text("exit 0")
    Path("mine.sh").chmod(0o755)
    ran = code("baseline", "a.txt", "--worker-command", WORKER, flag, "./mine.sh", "--max-revisions", "0")
    assert ran.code == 1 and "holds only committed files" in ran.screen


def test_a_finished_run_has_nothing_to_resume_and_its_report_is_not_html(repository):
    assert code("baseline", "a.txt", "--worker-command", WORKER, "--mode", "api").code == 0
    assert "nothing to resume" in code("resume").screen
    assert (code("report", "-o", "run.html").code, Path("run.html").exists()) == (2, False)
