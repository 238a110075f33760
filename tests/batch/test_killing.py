"""A real process is killed, and the same command is run again."""

import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support import needs
from tests.support.cli import MAIN, cli
from tests.support.jobs import read_jsonl, sums, write_jsonl
from tests.support.model_server import Hang, ModelServer


@contextmanager
def running(*arguments):
    """Killed on the way out, with SIGKILL where there is one."""
    with subprocess.Popen(
        [*MAIN, *map(str, arguments)], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as job:
        try:
            yield job
        finally:
            job.kill()


def journal_lines():
    return sum(path.read_bytes().count(b"\n") for path in Path("output").glob("jobs/*"))


class Stalling:
    """A model that answers by the request alone, and hangs once it has given `allowed` answers."""

    def __init__(self):
        self.allowed, self.answered, self.hung = 10_000, [], threading.Semaphore(0)
        self._lock = threading.Lock()

    def __call__(self, request):
        with self._lock:
            if len(self.answered) >= self.allowed:
                self.hung.release()
                return Hang()
            self.answered.append(request.prompt)
        return f"Well, it is hmm{'m' * (len(request.prompt) % 7)}."


@pytest.fixture
def model():
    needs.package("openai")
    stalling = Stalling()
    with ModelServer(stalling) as server:
        stalling.flags = ["--mode", "api", "--base-url", server.url, "--critic", "rule", "--iterations", 1]
        yield stalling


@pytest.mark.parametrize("workers", [1, 2])
def test_a_batch_killed_at_several_points_gives_the_same_file(workers):
    drafts = [
        {"id": n, "draft": f"Essay {n} is is about tides. " + "The Moon pulls. " * 10} for n in range(160)
    ]
    path = write_jsonl("a.jsonl", drafts)
    cli("batch", path, "--out", "unbroken.csv", "--output-dir", "elsewhere", "--iterations", 1)
    arguments = ["batch", path, "--out", "resumed.csv", "--workers", workers, "--iterations", 1]
    for lines in (1, 15, 40):
        with running(*arguments) as job:
            while journal_lines() < lines and job.poll() is None:
                time.sleep(0.002)
            job.kill()
            job.communicate(timeout=60)  # ends only when the workers, who share the pipes, have gone too
        assert journal_lines() >= lines and not Path("resumed.csv").exists()
    assert cli(*arguments).code == 0
    assert Path("resumed.csv").read_bytes() == Path("unbroken.csv").read_bytes()
    assert journal_lines() == 1 + len(drafts)


def test_only_the_calls_in_flight_are_repeated(model):
    arguments = ["batch", write_jsonl("a.jsonl", sums(8)), *model.flags, "--workers", 2]
    cli(*arguments, "--out", "unbroken.jsonl", "--output-dir", "elsewhere")
    needed = sorted(model.answered)
    model.answered.clear()
    for model.allowed in (1, 6, 11):
        with running(*arguments, "--out", "resumed.jsonl"):
            assert model.hung.acquire(timeout=60) and model.hung.acquire(timeout=60)
    model.allowed = 100
    assert cli(*arguments, "--out", "resumed.jsonl").code == 0
    assert read_jsonl("resumed.jsonl") == read_jsonl("unbroken.jsonl")
    assert sorted(model.answered) == needed and len(needed) == 16


@pytest.mark.parametrize("command", ["batch", "compare"])
def test_a_second_process_on_the_same_job_is_refused(model, command):
    arguments, model.allowed = [command, write_jsonl("a.jsonl", sums(2)), *model.flags], 1
    with running(*arguments):
        assert model.hung.acquire(timeout=60)
        ran = cli(*arguments, "--restart")
        assert ran.code == 2 and "already running" in ran.screen
    model.allowed = 100
    assert cli(*arguments).code == 0 and len(model.answered) == {"batch": 4, "compare": 6}[command]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send SIGINT to one process")
def test_ctrl_c_does_not_wait_for_the_model(model):
    model.allowed = 0
    with running("batch", write_jsonl("a.jsonl", sums(3)), *model.flags) as job:
        assert model.hung.acquire(timeout=60)
        job.send_signal(signal.SIGINT)
        _, err = job.communicate(timeout=60)
    assert job.returncode == 130 and b"same command" in err and b"Traceback" not in err
