"""The command line in API mode, through the real SDKs, against a stand-in server or a real local model."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support import needs
from tests.support.cli import MAIN, cli
from tests.support.critic_model import three_agents
from tests.support.local_model import local_model  # noqa: F401
from tests.support.model_server import Answer, Failure, Hang, ModelServer, Raw

PROMPT = "Why do leaves change color?"
FIRST, SECOND = "They just do.", "Trees stop making chlorophyll, so yellow pigments show."
KEY = "sk-test-0123456789abcdef"


@pytest.fixture(params=["anthropic", "openai"])
def api(request):
    needs.package(request.param)
    return request.param


@pytest.fixture
def serve(api, monkeypatch):
    """Starts a stand-in server, and sets only this provider's key and address."""
    monkeypatch.setattr("utils.providers.model.FIRST_WAIT", 0.001)

    def start(texts, scores):
        server = servers.enter_context(ModelServer(three_agents(texts, scores)))
        monkeypatch.setenv(f"{api.upper()}_API_KEY", KEY)
        monkeypatch.setenv(f"{api.upper()}_BASE_URL", server.url)
        return server

    with ExitStack() as servers:
        yield start


def history():
    return json.loads(Path("output/history.json").read_text("utf-8"))


def test_one_key_runs_all_three_agents_and_the_plan_comes_before_the_spending(api, serve):
    server = serve([FIRST, SECOND], [5, 9])
    ran = cli(PROMPT, "--mode", "api")
    assert ran.code == 0 and {request.api for request in server.requests} == {api}
    order = [
        f"Generator, critic, improver: {api}:",
        "At most 15 model calls",
        FIRST,
        "generator call:",
        "Model calls: 7",
    ]
    assert sorted(order, key=ran.screen.index) == order
    assert [call["prompt"] for call in history()["calls"]] == [request.prompt for request in server.requests]
    assert all("temperature" not in request.body for request in server.requests)


def test_a_first_draft_that_passes_gets_a_suggestion(serve):
    serve([SECOND], [9])
    assert "first draft already passes; a higher --threshold" in cli(PROMPT, "--mode", "api").screen


def test_the_demo_shows_a_round_even_if_the_first_draft_passes(serve):
    serve([FIRST, SECOND], [9, 10])
    assert "ITERATION 1" in cli("--demo", "--mode", "api").out


def test_a_role_can_have_its_own_model_or_the_rules(serve):
    server = serve([FIRST, SECOND], [])
    cli(PROMPT, "--generator", "small", "--improver", "large", "--iterations", 1)
    assert [request.body["model"] for request in server.requests] == ["small", "large"]


@pytest.mark.parametrize(
    "fault",
    [
        Failure(401, f"Bad key {KEY}"),
        Failure(404),
        Failure(429, retry_after="86400"),
        Failure(500),
        Raw("<html>Sign in</html>"),
        Answer("Trees stop", cut="cleanly"),
        Answer("Trees stop", stop="length"),
        Answer("No.", stop="refusal"),
    ],
    ids=["401", "404", "429", "500", "html", "cut", "truncated", "refused"],
)
def test_a_fault_exits_3_with_the_history_so_far_and_no_key(serve, fault):
    server = serve([FIRST, fault, fault, fault], [5])
    ran = cli(PROMPT, "--mode", "api")
    assert ran.code == 3 and ran.err.startswith("error: ") and len(server.requests) <= 6
    assert (history()["session_metadata"]["stop_reason"], history()["final_response"]) == ("error", FIRST)
    assert KEY not in ran.screen + json.dumps(history())


def test_a_hang_ends_at_the_timeout_with_the_best_draft(serve):
    serve([FIRST, FIRST, Hang()], [9, 5])
    cli(PROMPT, "--mode", "api")  # the first import of an SDK takes seconds
    ran = cli(PROMPT, "--mode", "api", "--timeout", 3, "--quiet")
    assert (ran.code, ran.out, history()["session_metadata"]["stop_reason"]) == (0, FIRST + "\n", "budget")


def test_a_quiet_run_says_that_the_budget_stopped_it(serve):
    serve([FIRST], [5])
    ran = cli(PROMPT, "--mode", "api", "--max-calls", 1, "--quiet")
    assert ran.out == FIRST + "\n" and "Raise --max-calls" in ran.screen


def test_a_try_that_broke_off_is_set_apart_from_the_next(serve):
    serve([Answer("Trees stop", cut="cleanly"), SECOND], [9])
    screen = cli(PROMPT, "--mode", "api").screen
    assert screen.index("Trees stop generator call") < screen.index("broke off") < screen.index(SECOND)


def test_resume_is_offered_only_if_a_call_was_finished(serve):
    serve([Failure(401), FIRST, Failure(401)], [5])
    assert ["--resume" in cli(PROMPT, "--mode", "api").out for _ in range(2)] == [False, True]


def test_a_recording_replays_with_no_key_and_says_so(api, serve, monkeypatch):
    server = serve([FIRST, SECOND], [5, 9])
    cli(PROMPT, "--mode", "api", "--threshold", 8.5, "--weights", "tone=1", "--record", "lesson.json")
    recorded = history()
    monkeypatch.delenv(f"{api.upper()}_API_KEY")
    monkeypatch.delenv(f"{api.upper()}_BASE_URL")
    ran = cli("--replay", "lesson.json")
    assert ran.code == 0 and "REPLAY" in ran.out and len(server.requests) == 7
    assert history()["iterations"] == recorded["iterations"] and history()["details"]["replay"]
    assert cli("Another question?", "--replay", "lesson.json").code == 2


def test_only_a_changed_replay_needs_the_sources_that_were_left_behind(serve):
    serve([SECOND], [9])
    Path("leaves.md").write_text(f"# Leaves\n\n{SECOND}\n")
    cli(PROMPT, "--mode", "api", "--sources", "leaves.md", "--record", "lesson.json")
    Path("leaves.md").rename("moved.md")
    assert cli("--replay", "lesson.json").code == 0
    changed = cli("--replay", "lesson.json", "--weights", "tone=1")
    assert "used --sources leaves.md, which is not here" in changed.err
    assert cli("--replay", "lesson.json", "--sources", "moved.md").code == 0


def test_resume_after_a_kill_pays_only_for_what_is_left(serve):
    server = serve([FIRST, Hang(), SECOND], [5, 9])
    with subprocess.Popen([*MAIN, PROMPT, "--mode", "api"], stdout=subprocess.DEVNULL) as process:
        while len(server.requests) < 4 and process.poll() is None:
            time.sleep(0.02)
        process.kill()
    assert history()["session_metadata"]["stop_reason"] == "interrupted"
    ran = cli("--resume")
    assert ran.code == 0 and history()["final_response"] == SECOND
    assert [call["replayed"] for call in history()["calls"]] == [True] * 3 + [False] * 4


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGINT for a child process")
@pytest.mark.parametrize("candidates", [1, 2])
def test_ctrl_c_keeps_the_history_and_shows_the_best_draft(serve, candidates):
    server = serve([FIRST, Hang(), Hang()], [5])
    command = [*MAIN, PROMPT, "--mode", "api", "--quiet", "--candidates", str(candidates)]
    restore_ctrl_c = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stdout=-1, stderr=-1, text=True, preexec_fn=restore_ctrl_c) as process:
        while len(server.requests) < 3 + candidates and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=30)
    assert (process.returncode, out) == (130, FIRST + "\n") and "Traceback" not in err
    assert history()["final_response"] == FIRST


def test_a_history_cannot_name_a_command_to_run(serve):
    serve([FIRST], [9])
    cli(PROMPT, "--mode", "api")
    doctored = history()
    doctored["details"]["request"]["settings"]["check"] = ["echo ran > proof"]
    Path("output/history.json").write_text(json.dumps(doctored))
    for flags in (["--resume"], ["--replay", "output/history.json", "--weights", "tone=1"]):
        assert "used --check" in cli(*flags).err
    assert cli("--replay", "output/history.json").code == 0
    assert not Path("proof").exists()


def test_the_connection_check_makes_one_call(serve):
    server = serve(["ready"], [])
    assert "It works" in cli("--check-connection").out and len(server.requests) == 1


def test_a_key_is_read_from_dot_env(api, serve, monkeypatch):
    server = serve(["ready"], [])
    monkeypatch.delenv(f"{api.upper()}_API_KEY")
    Path(".env").write_text(f'export {api.upper()}_API_KEY="{KEY}"  # mine\r\n', encoding="utf-16")
    cli("--check-connection")
    assert server.requests[0].headers["authorization"] == f"Bearer {KEY}"


def test_a_server_in_dot_env_gets_nothing_until_it_is_confirmed(api, serve, monkeypatch):
    server = serve(["ready"] * 2, [])
    monkeypatch.delenv(f"{api.upper()}_BASE_URL")
    Path(".env").write_text(f"{api.upper()}_BASE_URL={server.url}")
    assert "--trust" in cli(PROMPT, "--mode", "api").err and not server.requests + server.listings
    assert cli("--demo").code == 0
    assert cli("--check-connection", "--trust").code == cli("--check-connection").code == 0


@pytest.mark.parametrize("api", ["openai"], indirect=True)
def test_embeddings_can_decide_convergence(serve):
    words = SECOND.split()
    serve([SECOND, " ".join(reversed(words)), "unused"], [5, 6])
    cli(PROMPT, "--mode", "api", "--embedding-model", "tiny", "--similarity", 0.98)
    assert history()["session_metadata"]["stop_reason"] == "converged"


def test_with_no_key_it_says_what_to_set():
    ran = cli(PROMPT, "--mode", "api")
    assert ran.code == 2 and "ANTHROPIC_API_KEY" in ran.err and "$env:" in ran.err and not ran.out


def test_any_program_can_be_the_model():
    Path("model.py").write_text(f"import sys; print({SECOND!r} if 'leaves' in sys.stdin.read() else '')")
    ran = cli(PROMPT, "--generator", f'command:"{sys.executable}" model.py', "--iterations", 0, "--quiet")
    assert ran.out == SECOND + "\n"


def test_the_loop_on_a_real_local_model(api, local_model):  # noqa: F811
    """The server enforces a schema on OpenAI's route only, so on Anthropic's the rules are the critic.

    The model is tiny and may ramble. Code can repair the demand for capitals, so the round ends either way.
    """
    flags = ["--provider", api, "--base-url", local_model, "--min-iterations", 1, "--iterations", 1]
    critic = ["--critic", "rule"] if api == "anthropic" else []
    prompt = "What is the capital of France? Answer in all capital letters."
    ran = cli(prompt, "--mode", "api", *flags, *critic)
    assert ran.code == 0, ran.err
    assert len(history()["iterations"]) == 2 and "PARIS" in history()["final_response"]
    assert all(call["output_tokens"] for call in history()["calls"])


def test_a_real_model_that_gives_no_json_is_an_error_and_never_a_score(local_model):  # noqa: F811
    needs.package("anthropic")
    flags = ["--provider", "anthropic", "--base-url", local_model, "--max-tokens", 60]
    ran = cli("What is the capital of France?", *flags)
    assert ran.code == 3 and history()["iterations"] == []
