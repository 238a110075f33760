"""Small model-written texts, each modelled on the public bug report that its `source` names."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from self_improve import CriticAgent, InputError, LoopController
from utils.text.document import Document

MAIN = Path(__file__).parents[2] / "main.py"
LINES = Path(__file__).with_name("editing_cases.jsonl").read_text(encoding="utf-8").splitlines()
CASES = {case["id"]: {"extra": {}, **case} for case in map(json.loads, LINES)}
MAY_COME = set("a an to so as because since use uses used using".split())
MAY_GO = set("a an in order due to the fact that utilize utilizes utilized utilizing".split())


def words(text):
    return set(re.findall(r"[^\W\d_]+", text.lower()))


def refined(text):
    return LoopController(quality_threshold=10).run(draft=text).final_response


def assert_as_expected(case, text):
    assert [part for part in case["must_keep"] if part not in text] == []
    banned = case["must_not_contain"] + case["extra"].get("must_not_introduce", [])
    assert [part for part in banned if part in text] == []
    assert words(text) - words(case["text"]) <= MAY_COME
    assert words(case["text"]) - words(text) <= MAY_GO
    if case["extra"].get("unchanged"):
        assert text == case["text"]
    if case["extra"].get("only_crlf"):
        assert text.count("\n") == text.count("\r") == text.count("\r\n")


def command_for(case):
    Path("draft.md").write_bytes((case["text"] * case["extra"].get("repeat", 1)).encode())
    return [sys.executable, str(MAIN), "--draft", "draft.md", "--save", "saved.md"]


def environment_for(case):
    return {**os.environ, **case["extra"].get("env", {})}


def saved():
    return Path("saved.md").read_bytes().decode()


@pytest.mark.parametrize("name", [name for name in CASES if CASES[name]["text"]])
def test_the_issue_is_mended_and_the_rest_is_kept(name):
    assert_as_expected(CASES[name], refined(CASES[name]["text"]))


@pytest.mark.parametrize("name", [name for name in CASES if CASES[name]["sentences"] is not None])
def test_sentences_are_counted_as_a_reader_would(name):
    assert len(Document(CASES[name]["text"]).sentences) == CASES[name]["sentences"]


def test_no_words_are_scored_but_not_edited():
    text = CASES["no-words"]["text"]
    assert 0 <= CriticAgent().evaluate(text).overall_score < 5
    with pytest.raises(InputError, match="empty"):
        refined(text)


def test_another_language_is_named():
    weaknesses = CriticAgent().evaluate(CASES["non-english"]["text"]).weaknesses
    assert any("Spanish" in weakness for weakness in weaknesses)


def test_an_adjective_is_not_reported_as_a_passive():
    case = CASES["passive-false-positive"]
    findings = CriticAgent().evaluate(case["text"]).findings
    assert findings
    assert not any(case["extra"]["no_finding"] in f"{found.rule} {found.message}" for found in findings)


def test_a_long_unclosed_bracket_on_one_line_survives():
    case = CASES["regex-blowup"]
    numbers = case["must_keep"][0]
    text = refined(case["text"].replace(numbers, numbers * 500))
    assert numbers * 500 in text
    assert "in order to spot" not in text


@pytest.mark.parametrize("name", ["console-encoding", "crlf", "bom", "unicode-offset", "no-color"])
def test_the_command_saves_every_character_and_pipes_no_colour(name):
    case = CASES[name]
    run = subprocess.run(command_for(case), env=environment_for(case), capture_output=True, timeout=60)
    assert (run.returncode, run.stderr) == (0, b"")
    assert b"\x1b[" not in run.stdout
    assert_as_expected(case, saved())


def test_no_color_holds_on_a_terminal():
    pty = pytest.importorskip("pty", reason="Windows has no pseudo-terminals", exc_type=ImportError)
    case, (screen, terminal), shown = CASES["no-color"], pty.openpty(), b""
    environment = {**environment_for(case), "TERM": "xterm"}
    with subprocess.Popen(
        command_for(case), env=environment, stdin=subprocess.DEVNULL, stdout=terminal
    ) as run:
        os.close(terminal)
        try:
            while chunk := os.read(screen, 4096):
                shown += chunk
        except OSError:  # how Linux says that the other end has closed
            pass
    os.close(screen)
    assert run.returncode == 0
    assert b"calm the hens" in shown
    assert b"\x1b[" not in shown


def test_a_reader_who_closes_the_pipe_sees_no_traceback():
    case = CASES["broken-pipe"]
    with subprocess.Popen(command_for(case), stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.readline()
        run.stdout.close()
        complaints = run.stderr.read().decode()
    assert not any(word in complaints for word in case["extra"]["stderr_must_not_contain"])
