import json
import os
import shutil
from pathlib import Path

import pytest

from features.coding.bench.results import Bench, Trial
from features.coding.bench.swe_bench import FIELDS_OF_VERSION_5
from features.coding.bench.tasks import BUILT_IN, read_tasks
from features.coding.bench.trials import run_trial
from features.coding.options import Options
from tests.coding.kit import WITH_STAND_INS, Team, commit, git, use
from tests.support.cli import ROOT, cli
from utils.files import read_toml

TASKS = """
format_version = 1
[[tasks]]
id = "pair"
task = "a.txt b.txt"
test = "test ! -e secret.sh"
judge = "sh secret.sh"
hidden = {"secret.sh" = "test -f a.txt -a -f b.txt"}
[[tasks]]
id = "more-than-it-says"
task = "c.txt"
test = "test -f c.txt"
judge = "sh secret.sh"
hidden = {"secret.sh" = "test -f d.txt"}
"""
HARNESS = """
import json, sys
flags = dict(zip(sys.argv[1::2], sys.argv[2::2]))
known = {json.loads(line)["instance_id"] for line in open(flags["--dataset_name"])}
rows = [json.loads(line) for line in open(flags["--predictions_path"])]
name = rows[0]["model_name_or_path"]
resolved = [row["instance_id"] for row in rows if row["instance_id"] in known and "recursive" in name]
json.dump({"resolved_ids": resolved}, open(f"{name}.{flags['--run_id']}.json", "w"))
"""


def bench(*arguments):
    return cli("code", "bench", *arguments, *WITH_STAND_INS)


@pytest.mark.parametrize("task", read_tasks(BUILT_IN), ids=lambda task: task.id)
def test_a_shipped_task_is_unsolved_at_first_and_can_be_solved(task, tmp_path):
    solution = read_toml(Path(__file__).with_name("solutions.toml"))[task.id]
    team = Team(
        work={task.task.partition("\n")[0]: [use("write", path=p, text=t) for p, t in solution.items()]}
    )
    solved = run_trial(task, "flat", tmp_path, Options(), team.models, "")
    idle = run_trial(task, "recursive", tmp_path, Options(), team.models, "")
    assert (solved.solved, solved.ending, idle.solved, idle.ending) == (True, "passed", False, "unchanged")
    assert not any("hidden_checks" in prompt for *_, prompt in team.asked)


def test_hidden_tests_judge_both_arms_and_the_report_exports_it(tmp_path):
    Path("tasks.toml").write_text(TASKS)
    assert "--trust" in bench("tasks.toml").err
    results = json.loads(bench("tasks.toml", "--trust", "--json").out)
    assert {(t["task"], t["arm"], t["ending"], t["solved"], t["nodes"]) for t in results["trials"]} == {
        ("pair", "flat", "passed", True, 1),
        ("pair", "recursive", "passed", True, 3),
        ("more-than-it-says", "flat", "passed", False, 1),
        ("more-than-it-says", "recursive", "passed", False, 1),
    }
    assert [measure["name"] for measure in results["measures"]] == ["solved", "calls", "seconds"]
    cli("code", "report", results["id"], "-o", "report.md")
    assert "| Solved | 50% | 50% | +0% (95% interval +0% to +0%) | no clear" in Path("report.md").read_text()
    assert not os.listdir(tmp_path / "tmp")


def test_two_flat_arms_are_refused():
    assert "both arms would be flat" in bench("builtin", "--max-depth", "0").err


def test_more_solved_is_better_and_more_spent_is_worse():
    trials = [Trial(str(n), "flat", "", False, "", 1, 2, 0.1, 5.0) for n in range(8)]
    trials += [Trial(str(n), "recursive", "", True, "", 3, 6, 0.3, 4.0) for n in range(8)]
    measures = {measure.name: measure.paired for measure in Bench("", "", "", trials).measures()}
    verdicts = {name: paired.verdict for name, paired in measures.items()}
    assert verdicts == {"solved": "better", "cost": "worse", "calls": "worse", "seconds": "better"}
    assert (measures["calls"].difference, measures["calls"].losses) == (4, 8)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.toml", "[[tasks]]", "format_version"),
        ("t.toml", "format_version = 1", "holds no task"),
        ("t.toml", TASKS.replace("judge", "jugde"), "unknown key 'jugde'"),
        ("t.toml", TASKS.replace('"secret.sh" =', '"../secret.sh" ='), "outside its repository"),
        ("t.toml", TASKS.replace('"pair"', '"../pair"'), "no usable 'id'"),
        ("t.toml", TASKS.replace("more-than-it-says", "pair"), "same id"),
        ("t.jsonl", '{"instance_id": "a"}', "no usable 'problem_statement'"),
        ("t.json", "[1,", "neither a JSON list"),
    ],
)
def test_a_bad_tasks_file_is_explained(name, text, message):
    Path(name).write_text(text)
    ran = bench(name, "--trust")
    assert ran.code == 2 and message in ran.err


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """One SWE-bench instance with its clone, and a PATH that cannot hold a real Docker."""
    git("init", "--quiet", "clones/owner__name")
    base = commit({"old.txt": "old\n"}, "clones/owner__name")
    commit({"the-fix.txt": "fix\n"}, "clones/owner__name")
    row = {
        "instance_id": "owner__name-1",
        "repo": "owner/name",
        "base_commit": base,
        "problem_statement": "a.txt",
    }
    Path("instances.jsonl").write_text("\ufeff" + json.dumps(row) + "\r\n\r\n", "utf-8")
    (tmp_path / "bin").mkdir()
    for name in ("git", "sleep"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    return tmp_path / "bin"


def test_without_docker_the_predictions_are_written_and_the_command_is_printed(programs):
    assert "--repos" in bench("instances.jsonl").err
    assert "Cannot get the code" in bench("instances.jsonl", "--repos", "bin", "--output-dir", "other").err
    ran = bench("instances.jsonl", "--repos", "clones")
    assert ran.code == 0 and "Docker is not installed" in ran.screen and "Solved" not in ran.out
    assert ran.screen.index("swebench 5 cannot judge") < ran.screen.index("flat:")
    assert "-m swebench.harness.run_evaluation --dataset_name instances.jsonl --predictions_path" in ran.out
    (folder,) = Path("output/code-bench").iterdir()
    prediction = json.loads((folder / "predictions-flat.jsonl").read_text())
    assert set(prediction) == {"instance_id", "model_name_or_path", "model_patch"}
    assert prediction["model_patch"].startswith("diff --git a/a.txt b/a.txt")
    assert "the-fix" not in git("log", "--all", "--stat", cwd=folder / "repositories/owner__name-1-flat.git")

    (folder / f"self-improve-flat.{folder.name}.json").write_text('{"resolved_ids": ["owner__name-1"]}')
    report = cli("code", "report", "bench").out
    assert "| flat | solved |" in report and "| recursive | not judged |" in report


@pytest.mark.parametrize(
    ("version", "is_whole", "code", "has_namespace"),
    [("5.0.2", False, 2, False), ("5.0.2", True, 0, False), ("4.1.0", False, 0, True)],
)
def test_rows_and_flags_suit_the_installed_harness(
    programs, monkeypatch, version, is_whole, code, has_namespace
):
    Path("packages/swebench-0.dist-info").mkdir(parents=True)
    Path("packages/swebench-0.dist-info/METADATA").write_text(f"Name: swebench\nVersion: {version}\n")
    monkeypatch.syspath_prepend("packages")
    monkeypatch.setattr("platform.machine", lambda: "arm64")
    if is_whole:
        row = json.loads(Path("instances.jsonl").read_text("utf-8-sig"))
        Path("instances.jsonl").write_text(json.dumps(row | dict.fromkeys(FIELDS_OF_VERSION_5, "x")))
    ran = bench("instances.jsonl", "--repos", "clones")
    assert (ran.code, "--namespace" in ran.out, "no image, eval_script" in ran.err) == (
        code,
        has_namespace,
        code == 2,
    )
    assert Path("output").exists() == (code == 0)


def test_with_a_stand_in_for_docker_and_the_harness_its_verdicts_are_read(programs, tmp_path, monkeypatch):
    (programs / "docker").touch(0o755)
    harness = tmp_path / "packages/swebench/harness"
    harness.mkdir(parents=True)
    (harness.parent / "__init__.py").touch()
    (harness / "run_evaluation.py").write_text(HARNESS)
    monkeypatch.syspath_prepend(tmp_path / "packages")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "packages"))
    assert "Solved: flat 0%, recursive 100%" in bench("instances.jsonl", "--repos", "clones").screen


def test_the_first_format_of_results_still_opens():
    Path("output/code-bench/bench-1").mkdir(parents=True)
    shutil.copy(ROOT / "tests/frozen/coding-bench-v1.json", "output/code-bench/bench-1/results.json")
    assert "| pair | recursive | solved | passed | 3 |" in cli("code", "report", "bench-1").out


@pytest.mark.parametrize(("limit", "has_interval"), [(1, False), (2, True)])
def test_one_task_gives_no_interval(limit, has_interval):
    Path("tasks.toml").write_text(TASKS)
    ran = bench("tasks.toml", "--trust", "--limit", limit)
    assert (ran.code, "95% interval" in ran.screen) == (0, has_interval)
