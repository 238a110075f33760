"""A command as a check. It gets the draft on stdin, and earns partial credit for the tests that pass."""

from __future__ import annotations

import re
from collections import Counter
from contextlib import nullcontext

from agents.checks.check import Check, Shortfall
from utils.errors import InputError
from utils.text.document import Document

_LONGEST_FEEDBACK = 2000
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_PYTEST_SUMMARY = re.compile(r"^[= ]*((?:\d+ [a-z ]+, )*\d+ [a-z ]+?) in [\d.]+ ?s", re.MULTILINE)
_UNITTEST_SUMMARY = re.compile(r"^Ran (\d+) tests? in .*\s+FAILED \((.*)\)", re.MULTILINE)


def command_check(command: str, timeout: float, draft_file: str | None = None) -> Check:
    """With a `draft_file`, the command runs in a copy of the folder where that file holds the draft."""
    if not isinstance(timeout, int | float) or not 0 < timeout < float("inf"):
        raise InputError(f"A check's time limit cannot be {timeout!r}.", "Give a number of seconds above 0.")

    def fault(document: Document) -> str | Shortfall | None:
        from utils.commands import run_command
        from utils.scratch_folder import folder_with

        with folder_with(draft_file, document.text) if draft_file else nullcontext() as folder:
            result = run_command(command, stdin=document.text, timeout=timeout, cwd=folder)
        output = _COLOUR.sub("", f"{result.stdout.strip()}\n{result.stderr.strip()}".strip())
        output = output.replace(str(folder), ".") if folder else output
        if result.timed_out:
            return f"`{command}` did not finish in {timeout:g} seconds. {shortened(output)}".strip()
        if result.was_not_found:
            said = " ".join(result.stderr.split())[:200] or f"exit code {result.returncode}"
            raise InputError(f"Cannot run the check `{command}`: {said}.", "Check its name and the PATH.")
        if not result.returncode:
            return None
        message = shortened(output) or f"`{command}` exited with code {result.returncode}."
        return Shortfall(message, _share_of_tests_passed(output))

    return Check("command", f"Pass the command `{command}`.", fault, may_want_code=True)


def shortened(output: str) -> str:
    half = _LONGEST_FEEDBACK // 2
    return output if len(output) <= _LONGEST_FEEDBACK else f"{output[:half]}\n[...]\n{output[-half:]}"


def _share_of_tests_passed(output: str) -> float:
    """By the summary of pytest or unittest. The command failed, so the share stays under 1."""
    passed = failed = 0
    if summaries := _PYTEST_SUMMARY.findall(output):
        counts = Counter({kind: int(count) for count, kind in re.findall(r"(\d+) (\w+)", summaries[-1])})
        passed, failed = counts["passed"], counts["failed"] + counts["error"] + counts["errors"]
    elif summaries := _UNITTEST_SUMMARY.findall(output):
        ran, outcomes = summaries[-1]
        counts = Counter({kind: int(count) for kind, count in re.findall(r"(\w[\w ]*)=(\d+)", outcomes)})
        passed, failed = max(0, int(ran) - counts.total()), counts["failures"] + counts["errors"]
    return passed / (passed + max(failed, 1))
