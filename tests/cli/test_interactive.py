"""The interactive run, on a real pseudo-terminal."""

import json
import os
import select
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import needs
from tests.support.cli import MAIN
from tests.support.model_server import ModelServer

pty = pytest.importorskip("pty", reason="needs a POSIX terminal")


class Terminal:
    def __init__(self, *arguments, program=MAIN, **variables):
        self.ours, theirs = pty.openpty()
        env = os.environ | {"TERM": "xterm", "COLUMNS": "100"} | variables
        self.process = subprocess.Popen(
            [*program, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=env
        )
        os.close(theirs)
        self.unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.ours)

    def read_until(self, text):
        while text.encode() not in self.unread:
            assert select.select([self.ours], [], [], 30)[0], f"no {text!r} in {self.unread.decode()}"
            self.unread += os.read(self.ours, 65536)
        seen, _, self.unread = self.unread.partition(text.encode())
        return seen.decode()

    def answer(self, question, keys):
        seen = self.read_until(question)
        os.write(self.ours, keys.encode())
        return seen


def history():
    return json.loads(Path("output/history.json").read_text("utf-8"))


def test_enter_runs_the_demo_then_follow_ups_act_on_it():
    with Terminal() as terminal:
        assert "API mode: not ready" in terminal.answer("Mode [1]: ", "2\n")
        assert "ANTHROPIC_API_KEY" in terminal.answer("Mode [1]: ", "\n")
        terminal.answer("  > ", "\n")
        terminal.read_until("Another go?")
        full = history()["final_response"]
        terminal.answer("  > ", "shorter\n")
        terminal.read_until("Another go?")
        terminal.answer("  > ", "\n")
        assert terminal.process.wait(30) == 0
    assert full.startswith("Machine learning") and len(history()["final_response"]) < len(full)


@pytest.mark.parametrize("count", [2, 6])
def test_a_paste_of_many_paragraphs_is_one_draft(count):
    text = "\n\n".join(
        f"We moved crate {number} in order to clear the dock by noon." for number in range(count)
    )
    with Terminal("--mode", "rule") as terminal:
        terminal.answer("  > ", text + "\n")
        terminal.answer("type END on a line", "END\n")
        terminal.answer("(p)? ", "\n")
        terminal.read_until("Another go?")
    assert history()["iterations"][0]["response"] == text


def test_no_source_offers_ways_on():
    with Terminal("--mode", "rule") as terminal:
        terminal.answer("  > ", "hi\n")
        offers = terminal.read_until("Enter to quit: ")
        assert "Score" not in offers
        number = offers.partition("  Refine a sample draft")[0][-1]
        os.write(terminal.ours, f"{number}\n".encode())
        terminal.read_until("Another go?")
    assert history()["iterations"][0]["origin"] == "user"


def test_the_next_round_is_offered_while_it_helps():
    with Terminal("--mode", "rule", "--threshold", "7") as terminal:
        terminal.answer("  > ", "What is photosynthesis?\n")
        scores = []
        while "Run the next round" in terminal.read_until("Enter quits."):
            scores.append(history()["session_metadata"]["final_score"])
            terminal.answer("  > ", "r\n")
    scores.append(history()["session_metadata"]["final_score"])
    assert len(scores) > 1 and scores == sorted(set(scores))
    assert history()["sources"]


def test_someone_in_danger_gets_the_message_and_no_offers():
    long_and_typed = "i dont know who to tell " * 8 + "but my stepdad hits me"
    with Terminal("--mode", "rule") as terminal:
        terminal.answer("  > ", "What is gravity?\n")
        terminal.answer("Another go?", "")
        terminal.answer("  > ", long_and_typed + "\n")
        screen = terminal.answer("Enter to leave.", "\n")
        assert terminal.process.wait(30) == 0
    assert "someone you trust" in screen
    assert [word for word in ("Score", "/10", "Wikipedia", "topic", "draft") if word in screen] == []


def test_a_decline_leads_on_to_a_model_for_that_prompt_alone():
    needs.package("openai")
    with ModelServer(lambda request: "Zorblat won the cup.", models=("tiny",)) as server:
        flags = "--mode", "rule", "--iterations", "0"
        with Terminal(*flags, program=with_local_servers({"Ollama": server.url})) as terminal:
            terminal.answer("  > ", "Who won the Zorblat cup?\n")
            assert "Look it up on Wikipedia" in terminal.read_until("Enter to quit: ")
            assert not server.listings
            os.write(terminal.ours, b"m\n")
            terminal.read_until("History saved")
            assert history()["final_response"] == "Zorblat won the cup."
            calls = len(server.requests)
            terminal.answer("  > ", "What is gravity?\n")
            terminal.read_until("Another go?")
    assert (history()["session_metadata"]["mode"], len(server.requests)) == ("rule", calls)


def test_with_no_model_at_hand_the_other_ways_on_remain():
    with Terminal("--mode", "rule", program=with_local_servers({})) as terminal:
        terminal.answer("  > ", "Who won the Zorblat cup?\n")
        terminal.answer("Enter to quit: ", "m\n")
        assert "Found no model" in terminal.read_until("Look it up on Wikipedia")


def with_local_servers(addresses):
    start = (
        f"import sys; sys.path.insert(0, {str(Path(MAIN[-1]).parent)!r}); import main;"
        f"from utils.providers import local_servers;"
        f"local_servers.USUAL_ADDRESSES = {addresses}; main.main()"
    )
    return [sys.executable, "-c", start]


def test_a_model_on_this_computer_needs_no_key_and_no_address():
    needs.package("openai")
    with ModelServer(lambda request: "The Moon pulls the sea.", models=()) as server, socket.socket() as idle:
        idle.bind(("127.0.0.1", 0))
        addresses = {"Ollama": server.url, "LM Studio": f"http://127.0.0.1:{idle.getsockname()[1]}"}
        flags = "--critic", "rule", "--iterations", "0"
        with Terminal(*flags, program=with_local_servers(addresses)) as terminal:
            terminal.read_until("Mode [1]: ")
            assert not server.listings
            os.write(terminal.ours, b"3\n")
            terminal.read_until("Found no model")
            server.models = ("tiny", "text-embedder", "command:false")
            terminal.answer("Mode [1]: ", "3\n")
            assert "embedder" not in terminal.answer("Model [1]: ", "3\n")
            assert "from 1 to 2" in terminal.answer("Model [1]: ", "2\n")
            terminal.answer("  > ", "Why are there tides?\n")
            terminal.read_until("Another go?")
    assert history()["final_response"] == "The Moon pulls the sea."
    assert [request.body["model"] for request in server.requests] == ["command:false"]


def test_ctrl_d_leaves_quietly():
    with Terminal() as terminal:
        terminal.answer("Mode [1]: ", "\x04")
        assert terminal.process.wait(30) == 0


@pytest.mark.parametrize(("variables", "has_colour"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal_unless_refused(variables, has_colour):
    with Terminal("--demo", **variables) as terminal:
        assert ("\x1b[" in terminal.read_until("History saved")) == has_colour


@pytest.mark.parametrize(("flags", "question"), [([], "Mode [1]: "), (["--mode", "rule"], "  > ")])
def test_quit_is_understood_at_the_first_questions(flags, question):
    with Terminal(*flags) as terminal:
        terminal.answer(question, "quit\n")
        assert terminal.process.wait(30) == 0
    assert not Path("output").exists()


def test_a_wrong_number_is_asked_again_and_a_files_name_is_a_draft():
    Path("my essay.md").write_text("We met in order to plan the concert.\n")
    with Terminal("--mode", "rule") as terminal:
        terminal.answer("  > ", "hi\n")
        terminal.answer("Enter to quit: ", "9\n")
        assert "numbers go from 1" in terminal.answer("Enter to quit: ", "'my essay.md'\n")
        terminal.read_until("Another go?")
    assert history()["final_response"] == "We met to plan the concert.\n"


def test_a_typed_end_may_be_in_small_letters_but_a_pasted_one_is_text():
    text = "The loop closes with:\nend\nand then the program stops."
    with Terminal("--mode", "rule") as terminal:
        terminal.answer("  > ", "paste\n")
        terminal.answer("type END on a line", text + "\n")
        terminal.answer("program stops.", "end\n")
        terminal.read_until("Another go?")
    assert history()["iterations"][0]["response"] == text
