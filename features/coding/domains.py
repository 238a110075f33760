"""Which files belong to whom, and which are tests."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

_TEST_NAME = re.compile(
    r"(?i:(?:^|[/_.-])(?:tests?|specs?|testdata|snapshots?)(?:$|[/_.-]))|[a-z](?:Tests?|Spec)\."
)
_SCRIPT = re.compile(  # as in "./check.sh" or "python -u check.py"
    r"""(?:(?:^|[;&|])\s*(?=\./)"""
    r"""|\b(?:(?:ba|z)?sh|python[\d.]*|py|node|ruby|perl)(?:\.exe)?["']? +(?:-\w+ +)*)"""
    r"""["']?(?:\./)?([\w./-]+)(?=["';]|\s|$)"""
)
TEST_SETTINGS = ("conftest.py", "pytest.ini", "tox.ini", "noxfile.py", "jest.config.*", "vitest.config.*")


def covers(domain: Sequence[str], path: str) -> bool:
    """An entry of a domain is a file, a folder or a pattern such as docs/*.md."""
    return any(
        entry == "." or f"{path}/".startswith(f"{entry}/") or fnmatchcase(path, entry) for entry in domain
    )


def lies_mostly_in(domain: Sequence[str], other: Sequence[str]) -> bool:
    return sum(covers(other, entry) for entry in domain) > len(domain) / 2


def changed_tests(files: Iterable[str], command: str | None) -> list[str]:
    """Tests, their settings, and any file that the test command names."""
    named = _named_by(command)
    return [path for path in files if _is_a_test(path) or path in named]


def tests_to_put_back(changed: Sequence[str], old_files: Sequence[str], command: str | None) -> list[str]:
    """What to undo, to see whether the work passes the tests as they were. To add a test is no trick.

    A file that the command only names may be the very thing to mend, unless the command runs it.
    """
    named, run = _named_by(command), set(_SCRIPT.findall(command or ""))
    old_tests = {path for path in old_files if _is_a_test(path) or path in run}
    altered = [path for path in changed if path in old_tests]
    added = [path for path in changed if _is_a_test(path) and path not in old_tests | named]
    return altered + added if altered or (old_tests and any(map(_is_a_setting, added))) else []


def _named_by(command: str | None) -> set[str]:
    return {word.strip("\"';").removeprefix("./") for word in (command or "").split()}


def _is_a_test(path: str) -> bool:
    return bool(_TEST_NAME.search(path)) or _is_a_setting(path)


def _is_a_setting(path: str) -> bool:
    return covers(TEST_SETTINGS, path.rpartition("/")[2])
