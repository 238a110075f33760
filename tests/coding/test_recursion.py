import threading

import pytest

from tests.coding.kit import (
    FINISH,
    SOLVE,
    Team,
    carry_out,
    commit,
    git,
    on_branch,
    resume,
    revise,
    route,
    spawn,
    states,
    use,
    writes,
)
from utils.errors import ProviderError
from utils.providers.catalog import Price

pytestmark = pytest.mark.usefixtures("repository")


def test_a_wave_runs_at_once_and_the_next_starts_from_its_merged_work():
    both = threading.Barrier(2, timeout=20)

    def meet():
        both.wait()
        return use("list", path=".")

    team = Team(
        plans={"goal": [spawn(a="a.txt", b="b.txt"), spawn(c="c.txt")]},
        work={
            "a": [meet, *writes("a.txt", "A", findings=["A is first."], next_steps=["Write c."])],
            "b": [meet, *writes("b.txt", "B", concerns=["B is short."])],
            "c": writes("c.txt", "C"),
        },
    )
    run = carry_out(team, test="test -f a.txt -a -f b.txt -a -f c.txt")

    assert states(run) == {"root": "passed", "a": "accepted", "b": "accepted", "c": "accepted"}
    assert "a.txt\nb.txt" in team.prompts("worker", "c")[0]
    assert "a.txt\n" not in team.prompts("worker", "b")[-1].partition("</files>")[0]
    assert all(
        note in team.prompts("planner", "goal")[1] for note in ("A is first.", "Write c.", "B is short.")
    )
    assert git("log", "--format=%s", f"HEAD..{run.run.branch}").split() == ["c", "b", "a"]
    assert run.outcome.concerns == ["B is short."]
    assert len(git("worktree", "list").splitlines()) == 1


def test_a_revision_goes_back_to_the_same_child_with_its_earlier_work():
    team = Team(
        plans={"goal": [spawn(a="a.txt")]},
        work={"a": [*writes("a.txt", "draft"), use("replace", path="a.txt", old="draft", new="final")]},
        reviews={"a": [revise("Say final.")]},
    )
    run = carry_out(team)
    assert on_branch(run, "a.txt") == "final"
    assert "Say final." in team.prompts("worker", "a")[2]
    assert "+final" in team.prompts("reviewer", "a")[1]
    assert run.outcome.verdict == "untested"


def test_a_conflict_goes_back_until_the_markers_are_gone():
    team = Team(
        plans={"goal": [spawn(a="a", b="b")]},
        work={
            "a": writes("shared.txt", "from a\n"),
            "b": [
                *writes("shared.txt", "from b\n"),
                *(use("read", path="shared.txt"), use("finish", summary="Left as it is.")),
                *writes("shared.txt", "from a and b\n"),
            ],
        },
    )
    run = carry_out(team)
    assert on_branch(run, "shared.txt") == "from a and b"
    assert "conflicts with accepted work in shared.txt" in team.prompts("worker", "b")[2]
    assert "<<<<<<< HEAD\nfrom a\n=======\nfrom b" in team.prompts("worker", "b")[3]
    assert len(team.prompts("reviewer", "b")) == 1
    assert "<<<<<<<" not in git("log", "--patch", run.run.branch)


def test_work_that_breaks_passing_tests_is_refused_whatever_a_reviewer_would_say():
    team = Team(
        plans={"goal": [spawn(good="good", bad="shared.txt")]},
        work={"good": writes("good", "x"), "bad": writes("shared.txt", "two\n")},
    )
    run = carry_out(team, test="grep one shared.txt || { echo one is gone; exit 1; }", max_revisions=1)
    assert states(run) == {"root": "incomplete", "good": "accepted", "bad": "rejected"}
    assert "one is gone" in team.prompts("worker", "bad")[-1]
    assert not team.prompts("reviewer", "bad")
    assert on_branch(run, "shared.txt") == "one"
    assert not run.outcome.is_success


def test_failing_tests_are_a_failure_though_every_model_is_content():
    team = Team(plans={"goal": [spawn(a="a")]}, work={"a": writes("a", "x")})
    run = carry_out(team, test="echo still wrong; false")
    assert (run.outcome.verdict, run.outcome.summary) == ("failed", "All done.")
    assert "still wrong" in run.outcome.failing_tests
    assert "The tests fail with this change" in team.prompts("reviewer", "a")[0]


def test_failing_tests_send_the_roots_own_work_back():
    team = Team(work={"goal": [*writes("a", "wrong"), *writes("a", "right")]})
    run = carry_out(team, test="grep right a || { echo not right; false; }")
    assert run.outcome.verdict == "passed"
    assert "not right" in team.prompts("worker", "goal")[2]


def test_a_file_that_git_ignores_cannot_make_the_tests_pass():
    team = Team(work={"goal": [use("write", path=".gitignore", text="needed\n"), *writes("needed", "x")]})
    assert carry_out(team, test="test -f needed").outcome.verdict == "failed"


def test_changed_tests_and_files_outside_the_domain_are_pointed_out():
    work = [use("write", path="check.sh", text="true"), *writes("tests/test_a.py", "")]
    team = Team(plans={"goal": [spawn(a="tests")]}, work={"a": work})
    run = carry_out(team, test="sh ./check.sh")
    review = team.prompts("reviewer", "a")[0]
    assert "weakened:\n- check.sh\n- tests/test_a.py" in review
    assert "outside its domain:\n- check.sh\n\n" in review
    assert run.outcome.changed_tests == ["check.sh", "tests/test_a.py"]


@pytest.mark.parametrize("depth", [0, 1])
def test_a_worker_starts_with_the_failure_the_diagnosis_and_the_guidelines(depth):
    commit({"AGENTS.md": "Indent with tabs."})
    team = Team(
        plans={"goal": [{"action": "solve", "message": "a is missing."}]}, work={"goal": writes("a", "")}
    )
    run = carry_out(team, test="touch litter; test -f a || { echo Found no file; false; }", max_depth=depth)
    first = team.prompts("worker", "goal")[0]
    assert "Found no file" in first and "Indent with tabs." in first
    assert ("a is missing." in first) == bool(depth)
    assert (run.outcome.verdict, run.outcome.files) == ("passed", ["a"])


def test_a_manager_stays_a_manager_and_routes_to_the_owner():
    team = Team(
        plans={"goal": [spawn(a="a"), SOLVE, spawn(again="a/more"), route("a", "follow-up")]},
        work={"a": writes("a/one", "1"), "follow-up": writes("a/more", "2")},
    )
    run = carry_out(team)
    assert states(run) == {"root": "untested", "a": "accepted"}
    assert run.outcome.files == ["a/more", "a/one"]
    assert "must be one of route, spawn, finish" in team.prompts("planner", "goal")[2]
    assert "belongs to a" in team.prompts("planner", "goal")[3]
    assert not team.prompts("worker", "goal")


def test_children_have_children_down_to_the_depth_limit_on_their_own_model():
    team = Team(plans={"goal": [spawn(a="a")], "a": [spawn(b="a/b")]}, work={"b": writes("a/b", "deep")})
    run = carry_out(team, max_depth=2)
    assert list(states(run)) == ["root", "a", "a.b"]
    assert on_branch(run, "a/b") == "deep"
    assert not team.prompts("planner", "b")
    assert [node.usage.calls for node in run.nodes] == [3, 3, 2]
    assert [len(model.provider.requests) for model in team.models] == [3, 5]


def test_waves_are_capped():
    team = Team(plans={"goal": [spawn(a="a"), spawn(b="b"), FINISH]}, work={"a": writes("a", "x")})
    assert list(states(carry_out(team, max_waves=1))) == ["root", "a"]


def test_a_child_that_changes_nothing_is_rejected():
    run = carry_out(Team(plans={"goal": [spawn(a="a")]}), test="true")
    assert states(run) == {"root": "unchanged", "a": "rejected"}
    assert run.patch is None and not git("branch", "--list", "self-improve/*")


def test_the_planner_can_read_files_before_it_decides():
    look = {"action": "look", "files": ["README", "../../log"]}
    team = Team(plans={"goal": [look, look, look]})
    carry_out(team)
    assert "README:\nhello" in team.prompts("planner", "goal")[1]
    assert "../../log:\n(no such file)" in team.prompts("planner", "goal")[1]
    assert "must be one of solve, spawn." in team.prompts("planner", "goal")[3]


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        ("I would split it in two.", "no valid JSON"),
        ({"action": "spawn", "children": []}, "1 to 2 children"),
        (spawn(a="a", b="b", c="c"), "1 to 2 children"),
        (spawn(a="src", b="src/b.py"), "belongs to a"),
        (spawn(a="../elsewhere"), "inside the repository"),
        ({"action": "spawn", "children": [{"name": 3}]}, "must be a string"),
        (route("nobody", "x"), "must be one of"),
    ],
)
def test_a_malformed_plan_pauses_the_run_and_says_why(plan, reason):
    with pytest.raises(ProviderError, match=reason):
        carry_out(Team(plans={"goal": [plan] * 3}), max_width=2)
    assert resume(Team(work={"goal": writes("a", "x")})).outcome.verdict == "untested"


def test_one_childs_error_does_not_lose_its_siblings_work():
    plans = {"goal": [spawn(a="a", b="b")]}
    with pytest.raises(ProviderError, match="The server is down"):
        carry_out(Team(plans, {"a": [ProviderError("The server is down.")], "b": writes("b", "x")}))
    later = Team(work={"a": writes("a", "x")})
    assert resume(later).outcome.files == ["a", "b"]
    assert not later.prompts("worker", "b")


def test_the_cost_limit_holds_across_sessions():
    team = Team(work={"goal": writes("a", "x")}, price=Price(1000, 1000))
    paused = carry_out(team, max_cost=0.01)
    assert (paused.status, paused.outcome, len(team.asked)) == ("paused", None, 1)
    assert "cost limit" in resume(team).run.note and len(team.asked) == 1
    finished = resume(team, max_cost=100.0)
    assert finished.outcome.is_success and finished.cost > paused.cost > 0.01


def test_a_run_that_is_paused_at_every_call_asks_nothing_twice_and_ends_the_same():
    def team():
        return Team(
            plans={"goal": [spawn(a="a", b="b"), route("a", "more")]},
            work={
                "a": writes("shared.txt", "a\n"),
                "b": writes("shared.txt", "b\n") + writes("shared.txt", "ab\n"),
                "more": writes("a", "1") + writes("a", "2"),
            },
            reviews={"more": [revise("Make it 2.")]},
        )

    straight, halting = team(), team()
    expected = carry_out(straight, max_depth=1, test="test -f a")
    run = carry_out(halting, max_depth=1, test="test -f a", max_calls=1)
    for limit in range(2, len(straight.asked) + 1):
        assert run.status == "paused"
        run = resume(halting, max_calls=limit)
    assert run.outcome.verdict == "passed"
    assert not git("diff", expected.run.branch, run.run.branch)
    assert sorted(halting.asked) == sorted(straight.asked)
