"""Which files belong to whom, and which are tests."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

_TEST_NAME = re.compile(
    r"(?i:(?:^|[/_.-])(?:tests?|specs?|testdata|snapshots?)(?:$|[/_.-]))|[a-z](?:Tests?|Spec)\."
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
    named = {word.strip("\"';").removeprefix("./") for word in (command or "").split()}
    return [
        path
        for path in files
        if _TEST_NAME.search(path) or path in named or covers(TEST_SETTINGS, path.rpartition("/")[2])
    ]
