from tests.coding.kit import WORKER, Team, carry_out, revise, spawn, writes
from tests.support.cli import cli

REASON = "Explain each change in the summary."


def test_a_reviewers_reason_reaches_the_next_worker_only_when_asked_for(repository):
    work = {"a": [*writes("a.txt", "1"), *writes("a.txt", "2")], "b": writes("b.txt", "1")}
    carry_out(Team({"goal": [spawn(a="a.txt", b="b.txt")]}, work, {"a": [revise(REASON)]}), max_depth=1)
    assert f"coder • {REASON}" in cli("lessons", "distill").screen
    for lessons in (True, False):
        team = Team(work={"other": writes("c.txt", "1")})
        carry_out(team, "other", max_depth=0, lessons=lessons)
        assert (REASON in team.prompts("worker", "other")[0]) == lessons


def test_a_run_that_fails_its_tests_teaches_and_the_flag_needs_lessons(repository):
    baseline = "code", "baseline", "a.txt", "--worker-command", WORKER
    assert "There are no lessons" in cli(*baseline, "--lessons").screen
    cli(*baseline, "--test=false", "--max-revisions=0")
    assert "Run the tests before you finish" in cli("lessons", "distill").screen
    assert cli(*baseline, "--lessons").code == 0
