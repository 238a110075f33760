import codecs
import io
import json
import os
import re
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from cli.app import main
from tests.support.cli import MAIN, ROOT, cli
from tests.support.files import docx

WORDY = "We met at the café in order to plan the concert.\n\nMaya will book the hall by 3 March.\n"
FIXED = WORDY.replace("in order to", "to")


def history():
    return json.loads(Path("output/history.json").read_text("utf-8"))


def test_the_demo_shows_each_step_in_order():
    screen = cli("--demo").screen
    steps = [
        *("checks no facts", "PHASE 1", "[GENERATOR]", "First draft", "[CRITIC]", "Completeness ["),
        *("Main weaknesses", "ITERATION 1", "[IMPROVER]", "why:", "Score change", "FINAL RESULT"),
        *(
            "Best response",
            "[1] Machine learning (built-in",
            "Stopped (threshold)",
            "Scores:",
            "History saved to",
        ),
    ]
    assert sorted(steps, key=screen.index) == steps


def test_the_demo_loads_no_package_and_no_other_command():
    code = (
        "import sys; from cli.app import main; main(['--demo', '-q']); print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": str(ROOT)}, capture_output=True
    )
    loaded = done.stderr.decode().split()
    unwanted = (
        "anthropic",
        "openai",
        "utils.providers",
        "agents.model_strategy",
        "agents.replies",
        "cli.web",
        "features.research",
        "features.batch",
    )
    assert "core.loop_controller" in loaded and not [name for name in loaded if name.startswith(unwanted)]


def test_json_is_the_history_and_nothing_else():
    ran = cli("--demo", "--json")
    assert json.loads(ran.out) == history() and not ran.err


def test_quiet_prints_only_the_answer():
    assert cli("--demo", "--quiet").out == history()["final_response"] + "\n"


def test_verbose_adds_a_word_diff():
    assert "[-in order to" in cli("Fix this: " + WORDY, "--verbose").screen


@pytest.mark.parametrize("width", [30, 60])
def test_the_screen_wraps_to_the_terminal(width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    assert max(map(len, cli("--demo", "--verbose").out.splitlines())) == width


def test_an_ascii_console_gets_ascii(monkeypatch):
    class AsciiTerminal(io.TextIOWrapper):
        def isatty(self):
            return True

    monkeypatch.setenv("NO_COLOR", "1")
    with redirect_stdout(AsciiTerminal(io.BytesIO(), "ascii")) as terminal:
        assert main(["--demo"]) == 0
    shown = terminal.buffer.getvalue().decode("ascii")
    assert "[####" in shown and "?" not in shown.partition("PHASE 2")[2][:500]


@pytest.mark.parametrize("flags", [[], ["--verbose"], ["--quiet"], ["--json"]])
def test_escape_sequences_never_reach_the_terminal(flags):
    Path("note.md").write_text(
        "# Ferns\x1b]0;x\x07\n\nFerns are \x1b[2J plants that spread by \x9b31m spores."
    )
    ran = cli("What are ferns?\x1b[1m", "--sources", "note.md", *flags)
    assert ran.code == 0 and "ferns" in ran.out.lower() and not set("\x1b\x07\x9b") & set(ran.out + ran.err)


@pytest.mark.parametrize(
    ("stdin", "prompt"),
    [
        ("Explain gravity\n", "Explain gravity"),
        ("1\nExplain gravity\n", "Explain gravity"),
        ("1\n\n", "Explain the"),
    ],
)
def test_piped_input_is_the_prompt_after_any_menu_answer(stdin, prompt):
    assert cli(stdin=stdin).code == 0 and history()["session_metadata"]["prompt"].startswith(prompt)


def test_a_piped_two_picks_api_mode():
    assert "ANTHROPIC_API_KEY" in cli(stdin="2\nExplain gravity").err


def test_words_after_two_dashes_are_always_a_prompt():
    cli("run", "--", "score", "--demo")
    assert history()["session_metadata"]["prompt"] == "score --demo"


@pytest.mark.parametrize(
    ("mark", "codec", "newline"),
    [
        (b"", "utf-8", "\n"),
        (codecs.BOM_UTF8, "utf-8", "\r\n"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "\r\n"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "\n"),
        (b"", "utf-16-le", "\n"),
        (b"", "cp1252", "\r\n"),
        (b"", "utf-8", "\r"),
    ],
)
def test_a_draft_reads_alike_and_is_saved_as_it_came(mark, codec, newline):
    original = mark + WORDY.replace("\n", newline).encode(codec)
    Path("draft.txt").write_bytes(original)
    assert cli("--draft", "draft.txt", "--save", "better.txt", "--quiet").out == FIXED
    assert Path("better.txt").read_bytes() == mark + FIXED.replace("\n", newline).encode(codec)
    assert Path("draft.txt").read_bytes() == original


def test_save_may_name_the_draft():
    Path("draft.md").write_text(WORDY, "utf-8")
    cli("--draft", "draft.md", "--save", "draft.md")
    assert Path("draft.md").read_text("utf-8") == FIXED


def test_no_answer_overwrites_no_file():
    Path("kept.txt").write_text("mine")
    assert cli("tell me a joke", "--save", "kept.txt").code == 0 and Path("kept.txt").read_text() == "mine"


def test_a_draft_can_come_from_stdin():
    assert cli("--draft", "-", "--quiet", stdin=WORDY).out == FIXED


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([""], "prompt is empty"),
        ([], "prompt is empty"),
        (["--draft", "empty.txt"], "draft is empty"),
        (["--demo", "--iterations", "-1"], "iterations must be"),
        (["--demo", "--iterations", "two"], "--iterations must be a whole number"),
        (["--demo", "--threshold", "99"], "from 0 to 10"),
        (["--demo", "--threshold", "nan"], "--threshold must be a number"),
        (["--demo", "--weights", "clarty=1"], "Did you mean 'clarity'"),
        (["--demo", "--treshold", "9"], "Did you mean --threshold"),
        (["--draft", "missing.txt"], "does not exist"),
        (["--draft", "picture.png"], "not plain text"),
        (["--draft", "."], "it is a folder"),
        (["empty.txt"], "--draft empty.txt"),
        (["scroe", "empty.txt"], "Did you mean 'score'"),
        (["score", "of", "the", "match"], "put it in quotes"),
        (["hi", "--sources", "nowhere"], "does not exist"),
        (["--report", "Explain gravity"], "needs a .html or .md file"),
        (["--demo", "--save", "answer.docx"], "Only text can be written"),
        (["--demo", "--save", "."], "is a folder"),
        (["--demo", "--save", "a.md", "--report", "./a.md"], "the same file"),
        (["--draft", "empty.txt", "--lab", "goodhart", "--report"], "lab writes no file"),
    ],
)
def test_bad_input_names_its_cause_and_exits_2(arguments, cause):
    Path("empty.txt").write_text("")
    Path("picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0")
    ran = cli(*arguments)
    assert ran.code == 2 and cause in ran.err and len(ran.err.splitlines()) <= 2 and not ran.out


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_closed_stdin_is_named():
    done = subprocess.run(["sh", "-c", '"$0" "$1" <&-', *MAIN], capture_output=True, text=True)
    assert done.returncode == 2 and "Standard input is closed" in done.stderr


def test_an_unwritable_output_folder_still_shows_and_saves_the_answer():
    Path("output").write_text("a file")
    ran = cli("--demo", "--save", "answer.md")
    assert ran.code == 3 and "Best response" in ran.out and "Cannot write" in ran.err
    assert Path("answer.md").read_text("utf-8").startswith("Machine learning")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_named():
    assert "No space left" in cli("--demo", "--save", "/dev/full").err
    with open("/dev/full", "w") as full:
        done = subprocess.run([*MAIN, "--demo"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 3 and "No space left" in done.stderr and "Traceback" not in done.stderr


def test_runs_at_once_never_corrupt_a_history():
    runs = [subprocess.Popen([*MAIN, "--demo", "-q"], stdout=subprocess.DEVNULL) for _ in range(4)]
    while any(run.poll() is None for run in runs):
        assert not Path("output/history.json").exists() or history()["format_version"] == 1
    assert [run.returncode for run in runs] == [0] * 4 and len(list(Path("output/runs").iterdir())) == 4


def test_a_closed_pipe_ends_quietly_and_still_saves():
    reader, writer = os.pipe()
    os.close(reader)
    for flags in ([], ["--save", "answer.md"]):
        done = subprocess.run([*MAIN, "--demo", *flags], stdout=writer, stderr=subprocess.PIPE)
        assert (done.returncode, done.stderr) == (0, b"")
    os.close(writer)
    assert Path("answer.md").exists()


def test_topics_are_listed_as_model_written():
    assert all(text in cli("--topics").screen for text in ("Photosynthesis", "model-written notes"))


def test_a_check_command_gives_feedback():
    Path("check.py").write_text(
        "import sys; print('Name the mayor.'); sys.exit('Ada' not in sys.stdin.read())"
    )
    ran = cli("Fix this: " + WORDY, "--check", f'"{sys.executable}" check.py')
    assert "Name the mayor." in ran.screen and history()["session_metadata"]["stop_reason"] == "plateau"


def test_a_closed_pipe_does_not_cost_the_report():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*MAIN, "--demo", "--report", "run.md"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"") and "Machine learning" in Path("run.md").read_text(
        "utf-8"
    )


def test_a_word_document_is_a_draft_and_is_never_overwritten_with_text():
    body = "".join(f"<p><r><t>{paragraph.strip()}</t></r></p>" for paragraph in WORDY.split("\n\n"))
    Path("Essay.DOCX").write_bytes(docx(body))
    saved = Path("Essay.DOCX").read_bytes()
    assert cli("--draft", "Essay.DOCX", "--quiet").out == FIXED
    assert "Essay.DOCX:1:20 " in cli("score", "Essay.DOCX").out
    assert "--draft Essay.DOCX" in cli("Essay.DOCX").err
    assert cli("report", "-o", "Essay.DOCX").code == 2
    assert Path("Essay.DOCX").read_bytes() == saved


def test_each_score_change_on_the_screen_adds_up():
    changes = re.findall(r"Score change: (\S+) → (\S+) \((\S+)\)", cli("--demo").screen)
    assert changes and all(
        float(old) + float(gain) == pytest.approx(float(new)) for old, new, gain in changes
    )


def test_a_higher_threshold_is_not_suggested_when_the_improver_has_nothing_left():
    screen = cli("What is 17 times 23?", "--min-iterations", 2).screen
    assert "nothing left" in screen and "higher --threshold" not in screen
    assert "only scored" in cli("What is 17 times 23?", "--iterations", 0).screen


def test_the_lab_keeps_each_round_on_one_row_of_a_narrow_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "36")
    rows = [row for row in cli("--lab", "goodhart").out.splitlines() if re.search("[█░]", row)]
    assert rows and all(re.fullmatch(r" +\d( +[█░]+ +[\d.]+){2}", row) for row in rows)
