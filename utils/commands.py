"""The one place that runs a user's command line. Text reaches it on stdin, never as an argument."""

from __future__ import annotations

import atexit
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from utils.errors import InputError
from utils.parallel import WAKE_SECONDS
from utils.redaction import SHORTEST_SECRET, redact

MAX_OUTPUT_BYTES = 2_000_000
SHELL_CANNOT_RUN = (126, 127, 9009)  # not executable, not found, and not found on Windows

_SECRET_NAME = re.compile(r"(?i)(?!GIT_CONFIG_).*(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIAL)S?(?:_|$)")
_running: set[subprocess.Popen[bytes]] = set()


class CommandResult(NamedTuple):
    returncode: int
    stdout: str
    stderr: str
    timed_out: bool
    truncated: bool = False  # the middle of stdout was left out

    @property
    def succeeded(self) -> bool:
        return self.returncode == 0 and not self.timed_out

    @property
    def was_not_found(self) -> bool:
        return self.returncode in SHELL_CANNOT_RUN or "is not recognized as an internal" in self.stderr

    @property
    def last_line(self) -> str:
        """Where a program that fails usually says why."""
        said = self.stderr.strip() or self.stdout.strip()
        return said.rpartition("\n")[2][:300].rstrip(".") or "no message"


def run_command(
    command: str,
    *,
    stdin: str = "",
    timeout: float,
    cwd: str | Path | None = None,
    env: Mapping[str, str] | None = None,
) -> CommandResult:
    """Run `command` in the shell. The processes that it starts outlive neither it nor this program."""
    process = _start(command, stdin, cwd, os.environ if env is None else env)
    try:
        _running.add(process)
        assert process.stdout and process.stderr
        stdout, stderr = _Capture(process.stdout), _Capture(process.stderr)
        with _guarded(process):
            timed_out = not _ends_within(timeout, process)
    finally:
        _kill_group(process)
        process.wait()
        _running.discard(process)
    return CommandResult(process.returncode, stdout.text(), stderr.text(), timed_out, stdout.truncated)


@atexit.register
def stop_commands() -> None:
    """Kill every running command. Call it on Ctrl-C, which commands on other threads never see."""
    for process in _running.copy():
        _kill_group(process)


def without_keys(variables: Mapping[str, str]) -> dict[str, str]:
    """The environment for a command that may run code that a model wrote."""
    return {name: value for name, value in variables.items() if not _SECRET_NAME.match(name)}


def hide_keys(output: str) -> str:
    """A command's output is stored and shown to models, and may quote a key."""
    keys = (value for name, value in os.environ.items() if _SECRET_NAME.match(name))
    return redact(output, sorted((key for key in keys if len(key) >= SHORTEST_SECRET), key=len, reverse=True))


def _start(
    command: str, stdin: str, cwd: str | Path | None, env: Mapping[str, str]
) -> subprocess.Popen[bytes]:
    if not command.strip():
        raise InputError("The command is empty.", "Give a command line to run.")
    try:
        with tempfile.TemporaryFile() as text:  # unlike a pipe, a file never waits for its reader
            text.write(stdin.encode("utf-8", "replace"))
            text.seek(0)
            return subprocess.Popen(
                command,
                shell=True,
                stdin=text,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                cwd=cwd,
                env={"PYTHONIOENCODING": "utf-8", **env},
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot run {command!r}: {error}.", "Check the command and its folder.") from None


def _ends_within(seconds: float, process: subprocess.Popen[bytes]) -> bool:
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        with suppress(subprocess.TimeoutExpired):
            process.wait(min(left, WAKE_SECONDS))
            return True
    return process.poll() is not None


@contextmanager
def _guarded(process: subprocess.Popen[bytes]) -> Iterator[None]:
    """A guard waits on a pipe from us. If we die, even by SIGKILL, the pipe closes and it kills the group."""
    if sys.platform == "win32":
        yield
        return
    script, quiet = f"read nothing; kill -s KILL -- -{process.pid}", subprocess.DEVNULL
    with subprocess.Popen(
        script, shell=True, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True
    ) as guard:
        try:
            yield
        finally:
            guard.kill()


def _kill_group(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.kill()


class _Capture:
    """Drains a pipe, keeping the start and the end of what comes through."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self.truncated = False
        self._kept = bytearray()
        self._reader = threading.Thread(target=self._drain, args=(pipe,), daemon=True)
        self._reader.start()

    def _drain(self, pipe: IO[bytes]) -> None:
        half = MAX_OUTPUT_BYTES // 2
        with pipe:
            while chunk := pipe.read(65536):
                self._kept += chunk
                if len(self._kept) > MAX_OUTPUT_BYTES:
                    self._kept[half:-half] = b"\n[output left out]\n"
                    self.truncated = True

    def text(self) -> str:
        self._reader.join(1)  # a process that left the group may hold the pipe open for ever
        return bytes(self._kept).decode("utf-8-sig", "replace").replace("\r\n", "\n")
