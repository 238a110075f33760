"""Whatever can be nested is read to any depth, or refused past the stated limit."""

import json
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.cli import cli
from tests.support.files import saved
from tests.support.scripted import scripted_model
from utils.call_log import CallLog
from utils.errors import InputError, ProviderError
from utils.files import read_json, read_toml

TOO_DEEP = "nested over the limit of 100"
TOML_OF_DEPTH = {
    "arrays": lambda depth: "a = " + "[" * (depth - 1) + "]" * (depth - 1),
    "inline tables": lambda depth: "a = " + "{a = " * (depth - 1) + "1" + "}" * (depth - 1),
    "dotted keys": lambda depth: ".".join("a" * depth) + " = 1",
    "quoted keys": lambda depth: " . ".join(['"a b"'] * depth) + " = 1",
    "headers": lambda depth: "[" + ".".join("a" * (depth - 1)) + "]",
}


def lists(depth):
    return "[" * depth + "]" * depth


@contextmanager
def folders(root, depth):
    """Made and removed in a loop, since the standard library does both by recursion."""
    paths = [Path(root, *"a" * level) for level in range(depth + 1)]
    for path in paths:
        path.mkdir()
    try:
        yield
    finally:
        for path in reversed(paths[101:]):
            path.rmdir()


@pytest.mark.parametrize("toml", TOML_OF_DEPTH.values(), ids=TOML_OF_DEPTH)
def test_toml(toml):
    assert read_toml(saved("a.toml", toml(100)))
    for depth in (101, 50_000):
        with pytest.raises(InputError, match=TOO_DEEP):
            read_toml(saved("a.toml", toml(depth)))


def test_json():
    assert read_json(saved("a.json", lists(100)))
    for depth in (101, 50_000):
        with pytest.raises(InputError, match=TOO_DEEP):
            read_json(saved("a.json", lists(depth)))


@pytest.mark.parametrize(
    ("value", "cause"),
    [("{" + ".".join("a" * 3000) + " = 1}", TOO_DEEP), ("0x" + "f" * 5000, "64 bits"), (r'"a\u0000"', "NUL")],
    ids=["deep", "huge", "nul"],
)
@pytest.mark.parametrize(
    ("file", "key", "command"),
    [
        ("self-improve.toml", "output_dir", "--demo"),
        ("rubric.toml", "weights.tone", "--demo --rubric rubric.toml"),
        ("companion.toml", "description", "--demo --companion companion.toml"),
        (".self-improve/workflow/workflow.toml", "name", "workflow status"),
    ],
)
def test_each_kind_of_toml_file_refuses_a_value_that_cannot_be_used(file, key, command, value, cause):
    saved(file, f"{key} = {value}")
    ran = cli(*command.split())
    assert ran.code == 2 and cause in ran.err and Path(file).name in ran.err


def test_a_deep_row_spoils_no_other():
    rows = (f'{{"prompt": "What is 1 + 1?", "more": {lists(depth)}}}\n' for depth in (900, 50_000, 99))
    tally = json.loads(cli("batch", saved("rows.jsonl", "".join(rows)), "--json").out)
    assert (
        tally["done"] == 1 and [TOO_DEEP in problem["error"] for problem in tally["problems"]] == [True] * 2
    )


@pytest.mark.parametrize("depth", [100, 50_000])
def test_a_deep_reply_from_a_model(depth):
    model = scripted_model(lambda request: f'{{"a": {lists(depth)}}}')
    with pytest.raises(ProviderError, match=TOO_DEEP):
        model.ask_json(CallLog(), "critic", "", "Score it.", {}, dict)


@pytest.mark.parametrize(
    ("opening", "closing"),
    [(">", ""), ("- ", ""), ("[", "]"), ("(", ")"), ("*", "*"), ("<div>", "</div>"), ("[a](", ")")],
)
def test_markdown_and_html_of_any_depth(opening, closing):
    deep = f"{opening * 3000}Moss is a plant.{closing * 3000}"
    for name in ("note.md", "note.html"):
        saved(name, f"{deep}\n\n<p>\n\nFerns grow in shade.\n")
        assert "Ferns grow in shade." in cli("Where do ferns grow?", "--sources", name, "--quiet").out
    assert "Ferns grow in shade." in cli("--draft", "note.md", "--quiet").out


def test_brackets_in_a_sum():
    assert "= 42" in cli(f"What is {'(' * 20}6 * 7{')' * 20}?", "--quiet").out
    assert "nested more than 50 deep" in cli(f"What is {'(' * 200}6 * 7{')' * 200}?", "--quiet").screen


@pytest.mark.skipif(sys.platform != "linux", reason="needs long paths")
def test_folders_of_sources():
    with folders("notes", 1100):
        saved(Path("notes", *"a" * 100, "ferns.md"), "Ferns grow in shade.")
        ran = cli("Where do ferns grow?", "--sources", "notes", "--quiet")
        assert "Ferns grow in shade." in ran.out and TOO_DEEP in ran.screen
        assert cli("batch", saved("rows.txt", "Where do ferns grow?"), "--sources", "notes").code == 0


@pytest.mark.parametrize("command", ["--demo --save", "--demo --output-dir", "batch rows.txt --out"])
def test_folders_to_write_in(command):
    saved("rows.txt", "What is 1 + 1?")
    ran = cli(*command.split(), "a/" * 1100 + "out.csv")
    assert ran.code == 3 and TOO_DEEP in ran.err and not Path("a").exists()
