"""The commands whose first word is an action all read it alike."""

import re

import pytest

from cli.options import EVERY_GROUP
from cli.parser import COMMANDS
from tests.support.cli import cli


@pytest.mark.parametrize("command", ["workflow", "lessons", "code"])
def test_every_action_has_help_with_an_example_of_its_own(command):
    overview = cli(command, "--help").out
    assert cli(command, "help").out == overview
    actions = re.findall(r"(?m)^  (\w+)", overview.partition("actions:")[2].partition("\n\n")[0])
    assert len(actions) > 1
    for action in actions:
        shown = cli(command, action, "--help").out
        assert f" {command} {action}" in shown.partition("examples:")[2]
        assert cli(command, "help", action).out == shown


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("lessons distil", "Did you mean 'distill'?"),
        ("lessons learned from the war", "put it in quotes"),
        ("workflow --json", "needs an action"),
        ("workflow advance --verdict aprove", "Did you mean 'approve'?"),
        ("workflow export claude", "Did you mean 'claude-code'?"),
        ("workflow init --template bug-fix", "Did you mean 'bug-rca-fix'?"),
        ("code run task --mode rule", "Use one of: api"),
    ],
)
def test_a_slip_is_explained(typed, message):
    ran = cli(*typed.split())
    assert ran.code == 2 and message in ran.err


def test_flags_may_come_before_the_action():
    cli("workflow", "init")
    assert '"status": "active"' in cli("workflow", "--json", "status").out


def test_the_help_fits_one_screen_and_help_all_has_the_rest():
    short, whole = cli("--help"), cli("--help-all")
    lines = short.out.splitlines()
    assert short.code == whole.code == 0 and len(lines) < 24 and max(map(len, lines)) < 80
    flags = [line.split()[0] for line in lines if line.startswith("  --")]
    assert flags[:4] == ["--mode", "--iterations", "--threshold", "--demo"] and flags[-1] == "--help-all"
    assert all(command in short.out for command in COMMANDS)
    assert all(option.flag in whole.out for group in EVERY_GROUP for option in group.options)
    assert "--no-no-" not in whole.out
