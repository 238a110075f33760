"""Running a user's command line, alone and as a provider."""

import _thread
import os
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.cli import MAIN
from utils.call_log import CallLog
from utils.commands import MAX_OUTPUT_BYTES, run_command, stop_commands
from utils.errors import InputError, ProviderError
from utils.providers.base import UnusableReplyError
from utils.providers.connection import Connection, connect

ECHO = "sys.stdout.write(sys.stdin.read())"
FLOOD = "print('first', 'x' * 5_000_000, 'last')"


def python(code, name="script.py"):
    Path(name).write_text(f"import os, socket, subprocess, sys, time\n{code}")
    return f'"{sys.executable}" {name}'


def ask(code, environ=None):
    return connect(Connection(command=python(code)), environ or {}).ask(CallLog(), "generator", "Be.", "Go.")


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(20)
        yield listener


def with_a_child(listener, then="time.sleep(60)"):
    """A command whose child holds a connection to `listener` for as long as it lives."""
    python(f"s = socket.create_connection({listener.getsockname()}); print(); time.sleep(60)", "child.py")
    start = "subprocess.Popen([sys.executable, '-u', 'child.py'], stdout=subprocess.PIPE).stdout.readline()"
    return python(f"{start}\n{then}")


def has_ended(connection):
    with connection:
        connection.settimeout(20)
        try:
            return connection.recv(1) == b""
        except ConnectionResetError:
            return True


def test_text_goes_in_and_out_untouched():
    text = '$(touch x) `y` %PATH% "; naïve 猫\n' * 10_000
    result = run_command(python(f"{ECHO}; sys.exit('Too long')"), stdin=text, timeout=30)
    assert result == (1, text, "Too long\n", False, False)


def test_the_folder_and_environment_are_the_callers(tmp_path):
    (tmp_path / "inner").mkdir()
    python("print(os.path.basename(os.getcwd()), os.environ['WORD'])", "inner/script.py")
    env = {**os.environ, "WORD": "hello"}
    assert run_command(python(""), timeout=30, cwd="inner", env=env).stdout == "inner hello\n"


def test_a_flood_keeps_its_start_and_end():
    result = run_command(python(FLOOD), stdin="never read" * 100_000, timeout=30)
    assert result.truncated and len(result.stdout) < MAX_OUTPUT_BYTES + 100
    assert result.stdout.startswith("first") and result.stdout.endswith("last\n")


def test_a_timeout_ends_the_children_too(listener):
    assert run_command(with_a_child(listener), timeout=1.5).timed_out
    assert has_ended(listener.accept()[0])


@pytest.mark.skipif(sys.platform == "win32", reason="Windows finds children only through a living parent")
def test_a_command_that_ends_leaves_no_child(listener):
    assert run_command(with_a_child(listener, then="pass"), timeout=30).returncode == 0
    assert has_ended(listener.accept()[0])


def test_ctrl_c_ends_the_children_too(listener):
    def interrupt_once_started():
        connection = listener.accept()[0]
        _thread.interrupt_main()
        return connection

    with ThreadPoolExecutor() as pool, pytest.raises(KeyboardInterrupt):
        child = pool.submit(interrupt_once_started)
        run_command(with_a_child(listener), timeout=10)
    assert has_ended(child.result())


def test_commands_on_other_threads_can_be_stopped(listener):
    with ThreadPoolExecutor() as pool:
        running = pool.submit(run_command, with_a_child(listener), timeout=30)
        connection = listener.accept()[0]
        stop_commands()
    assert running.result().returncode != 0 and not running.result().timed_out
    assert has_ended(connection)


@pytest.mark.parametrize(("command", "cwd"), [(" ", None), ("echo \0", None), ("echo", "missing")])
def test_a_command_that_cannot_start_is_bad_input(command, cwd):
    with pytest.raises(InputError):
        run_command(command, timeout=30, cwd=cwd)


def test_a_program_serves_as_a_model():
    assert ask(ECHO) == "Be.\n\nGo."


def test_a_program_that_fails_is_never_an_answer():
    with pytest.raises(ProviderError, match=r"status 1: Bad key \[redacted\]"):
        ask("print('Paris.'); sys.exit('Bad key made-up-key')", {"OTHER_API_KEY": "made-up-key"})
    for code in ("pass", FLOOD):
        with pytest.raises(UnusableReplyError):
            ask(code)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no guard process")
def test_a_kill_of_this_program_ends_the_children_too(listener):
    with subprocess.Popen([*MAIN, "Explain rain", "--command", with_a_child(listener)]) as program:
        connection = listener.accept()[0]
        program.kill()
    assert has_ended(connection)
