import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.cli import MAIN, cli

needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
TEXT = "The café is shut.\n\nWe utilize the hall.\n\nIt has 40 seats.\n\nWe came in order to sing."
BETTER = TEXT.replace("utilize", "use").replace("in order to", "to")


@needs_git
@pytest.mark.parametrize(
    ("name", "stored"),
    [
        ("notes.md", lambda text: text.encode()),
        ("my é notes.md", lambda text: f"{text}\n".replace("\n", "\r\n").encode("utf-8-sig")),
        ("docs/old.txt", lambda text: f"\f\n{text}\n".encode("cp1252")),
    ],
)
def test_git_applies_the_patch_and_gets_the_final_text(name, stored, tmp_path):
    draft = tmp_path / name
    draft.parent.mkdir(exist_ok=True)
    draft.write_bytes(stored(TEXT))
    run = subprocess.run([*MAIN, "--draft", draft, "--diff"], cwd=tmp_path, capture_output=True, check=True)
    assert draft.read_bytes() == stored(TEXT)
    apply = ["git", "-c", "core.autocrlf=false", "apply"]
    subprocess.run(apply, input=run.stdout, cwd=tmp_path, capture_output=True, check=True)
    assert draft.read_bytes() == stored(BETTER)


def test_a_draft_that_needs_no_change_gives_no_patch():
    Path("notes.md").write_text(BETTER, encoding="utf-8")
    assert cli("--draft", "notes.md", "--diff") == (0, "", "")


def test_the_text_can_be_saved_as_well():
    Path("notes.md").write_text(TEXT, encoding="utf-8")
    ran = cli("--draft", "notes.md", "--diff", "--save", "notes.md")
    assert "-We utilize the hall.\n+We use the hall.\n" in ran.out
    assert Path("notes.md").read_text(encoding="utf-8") == BETTER


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["Why is the sky blue?"], "--draft FILE"), (["--draft", "wide.md"], "UTF-16"), (["--json"], "--json")],
)
def test_what_no_patch_can_show_is_refused(arguments, cause):
    Path("wide.md").write_text(TEXT, encoding="utf-16")
    ran = cli(*arguments, "--diff")
    assert (ran.code, ran.out) == (2, "")
    assert cause in ran.screen
