"""No run costs the user a file, a row or a paragraph without saying so."""

import codecs
import os
import subprocess
import sys
from pathlib import Path

import pytest

from core.loop_controller import LoopController
from features.batch.rows import Sheet
from tests.support.cli import ROOT, cli
from tests.support.editing_model import cli_with_revision
from tests.support.files import saved

DRAFT = "We met at the café in order to plan the concert.\n"
FIXED = DRAFT.replace("in order to", "to")
ADDED = f"{DRAFT}\nMaya will book the hall.\n"


def text(path):
    return Path(path).read_text("utf-8")


def test_what_is_added_to_a_draft_during_the_run_is_kept(monkeypatch):
    stream = LoopController.stream

    def while_typing(*arguments, **options):
        saved("e.md", ADDED)
        return stream(*arguments, **options)

    monkeypatch.setattr(LoopController, "stream", while_typing)
    saved("e-improved.md", "Taken.")
    ran = cli("--draft", saved("e.md", DRAFT), "--save", "e.md")
    assert ran.code == 2 and "The result is in e-improved-2.md" in ran.err
    assert [text(name) for name in ("e.md", "e-improved.md", "e-improved-2.md")] == [ADDED, "Taken.", FIXED]


def test_what_is_added_to_a_draft_before_resuming_is_kept():
    cli_with_revision(FIXED, "--draft", saved("e.md", DRAFT))
    assert cli_with_revision(FIXED, "--resume", "--save", saved("e.md", ADDED)).code == 2
    assert (text("e.md"), text("e-improved.md")) == (ADDED, FIXED)


@pytest.mark.parametrize("target", ["e.md", "other.md"])
def test_a_resumed_run_is_saved_in_the_encoding_and_line_ends_of_its_draft(target):
    def as_windows(draft):
        return codecs.BOM_UTF16_LE + draft.replace("\n", "\r\n").encode("utf-16-le")

    cli_with_revision(FIXED, "--draft", saved("e.md", as_windows(DRAFT)))
    assert cli_with_revision(FIXED, "--resume", "--save", target).code == 0
    assert Path(target).read_bytes() == as_windows(FIXED)


FILES = {
    "n.md": "# Moss\n\nMoss is a plant.\n",
    "notes/m.md": "# Fern\n\nA fern is a plant.\n",
    "e.md": DRAFT,
    "b.xlsx": b"PK\x03\x04\0\0",
    "photo": b"\x89PNG\0\0\0\1",
    "thesis.txt": "My thesis.\n",
    "rows.csv": "prompt\nExplain DNA\n",
    "locked.md": "Mine.\n",
    "locked.csv": "Mine.\n",
}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("moss --sources n.md --report n.md", "is the input"),
        ("moss --sources n.md --save notes/../n.md", "is the input"),
        ("fern --sources notes --save notes/m.md", "is the input"),
        ("research moss --sources n.md --save n.md", "is the input"),
        ("--draft e.md --report e.md", "is the input"),
        ("batch rows.csv --out rows.csv", "is the input"),
        ("--demo --save b.xlsx", "would not open"),
        ("--demo --save photo", "is not plain text"),
        ("moss --mode api --record thesis.txt", "is not JSON"),
        ("--demo --save locked.md", "read-only"),
        ("batch rows.csv --out locked.csv", "read-only"),
        ("--demo --save a.md --report ./a.md", "the same file"),
    ],
)
def test_an_output_replaces_no_input_and_no_file_of_another_kind(command, cause):
    before = [Path(saved(name, content)).read_bytes() for name, content in FILES.items()]
    for name in ("locked.md", "locked.csv"):
        Path(name).chmod(0o444)
    ran = cli(*command.split())
    assert ran.code == 2 and cause in ran.err
    assert [Path(name).read_bytes() for name in FILES] == before


def test_files_of_one_name_in_two_folders_each_keep_their_results():
    for folder, topic in (("a", "DNA"), ("b", "gravity"), ("a", "DNA")):
        assert cli("batch", saved(f"{folder}/essays.csv", f"prompt\nExplain {topic}\n")).code == 0
    [other] = Path("output").glob("essays-*-results.csv")
    assert "Explain DNA" in text("output/essays-results.csv") and "Explain gravity" in text(other)


def test_the_new_draft_is_on_the_disk_before_it_replaces_the_old(monkeypatch):
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda file: flushed.append((os.fstat(file).st_size, text("e.md"))))
    cli("--draft", saved("e.md", DRAFT), "--save", "e.md")
    assert (len(FIXED.encode()), DRAFT) in flushed and text("e.md") == FIXED


@pytest.mark.parametrize(
    ("rows", "prompts"),
    [
        ("prompt,stage,next\nExplain rain,a,b\nExplain DNA,draft,check\n", ["Explain rain", "Explain DNA"]),
        ('prompt,draft\nOne,"We list:\nid,prompt,draft,check\nas usual."\nTwo,b\n', ["One", "Two"]),
        ('"Notes on\nprompt,draft,id\nand more"\nprompt,who\nOne,Ann\n', ["One"]),
    ],
    ids=["in a row", "in an essay", "in a title"],
)
def test_names_of_columns_elsewhere_are_not_the_header(rows, prompts):
    assert [row.prompt for row in Sheet(saved("rows.csv", rows))] == prompts


@pytest.mark.parametrize(
    "command", ["--draft a.txt -q", "score a.txt", "café --sources a.txt", "batch a.txt"]
)
def test_reading_a_file_as_windows_1252_is_reported(command):
    saved("a.txt", DRAFT)
    assert "Windows-1252" not in cli(*command.split()).screen
    saved("a.txt", DRAFT.encode() + b"\xa0")
    assert "a.txt is not UTF-8, so it was read as Windows-1252" in cli(*command.split()).screen


FAILING_IMPORT = """
import runpy, sys
class Finder:
    def find_spec(self, name, *_):
        if name == "{module}":
            raise {failure}
sys.meta_path.insert(0, Finder())
sys.path.insert(0, sys.argv[1])
sys.argv[:] = ["self-improve", "--demo"]
{start}
"""


@pytest.mark.parametrize("start", ["runpy.run_module('main', run_name='__main__')", "import self_improve"])
@pytest.mark.parametrize(
    ("failure", "code", "message"), [("KeyboardInterrupt", 130, "Interrupted."), ("MemoryError", 3, "memory")]
)
def test_ctrl_c_or_a_lack_of_memory_during_start_up(start, failure, code, message):
    script = FAILING_IMPORT.format(module="utils.errors", failure=failure, start=start)
    done = subprocess.run([sys.executable, "-c", script, ROOT], capture_output=True, text=True)
    assert done.returncode == code and message in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("command", ["--draft e.md --save e.md", "score e.md", "batch e.md"])
def test_running_out_of_memory_in_the_middle(command, monkeypatch):
    def exhausted(*arguments, **options):
        raise MemoryError

    saved("e.md", DRAFT)
    monkeypatch.setattr("utils.text.document.Document.__init__", exhausted)
    ran = cli(*command.split())
    assert ran.code == 3 and "ran out of memory" in ran.err and text("e.md") == DRAFT
