"""`--fail-under` on a run and on a batch."""

from pathlib import Path

import pytest

from tests.support.cli import cli

TEXT = "We met on Friday to plan the concert.\n"


@pytest.mark.parametrize(
    ("flags", "code", "said"),
    [
        (["--demo", "--fail-under", 8], 0, ""),
        (["--demo", "--iterations", 0, "--fail-under", 8], 1, "--fail-under 8 is not met: score"),
        (["--demo", "--require", "zebra", "--fail-under", 0], 1, "failed check: own-require-zebra"),
        (["--demo", "--require", "zebra"], 0, ""),
        (["What is a zorblax?", "--fail-under", 0], 1, "no scored answer"),
        (["--demo", "--fail-under", 11], 2, "from 0 to 10"),
        (["--lab", "goodhart", "--fail-under", 5], 2, "Leave out --fail-under"),
    ],
)
def test_a_run_exits_1_for_a_low_score_or_a_failed_check(flags, code, said):
    ran = cli(*flags)
    assert ran.code == code and said in " ".join(ran.err.split()) and bool(ran.err) == bool(said)


def test_the_answer_is_still_saved_and_a_failed_check_stands_beside_the_grade():
    ran = cli("--draft", "-", "--require", "zebra", "--fail-under", 1, "--save", "out.md", stdin=TEXT)
    assert ran.code == 1 and Path("out.md").read_text() == TEXT
    assert ", failed check: own-require-zebra):" in ran.screen.partition("Best response (score")[2][:80]
    assert (
        "), failed check: own-require-zebra"
        in cli("score", "out.md", "--require", "zebra").out.split("\n")[0]
    )


def test_a_batch_names_its_failing_rows_also_when_they_come_from_the_journal():
    Path("rows.csv").write_text(f"draft\n{TEXT}The zebra ate grass at dawn.\n")
    for _ in range(2):
        ran = cli("batch", "rows.csv", "--require", "zebra", "--fail-under", 1, "-o", "out.csv")
        assert (
            ran.code == 1 and "1 of 2 rows, on line 2." in ran.err and "zebra" in Path("out.csv").read_text()
        )
    assert cli("batch", "rows.csv", "--fail-under", 1).code == 0
    Path("prompts.txt").write_text("Explain gravity\n")
    assert cli("batch", "prompts.txt", "--iterations", 0, "--fail-under", 9.5).code == 1
