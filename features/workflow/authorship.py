"""A model may say that it changed code. A note at the top of its artifact says what really happened."""

from __future__ import annotations

import os

from utils.files import walk
from utils.wording import some_of

MOST_FILES_NAMED = 20
NOTE = "> Written by "
NO_CHANGE = "No file was changed, so any change below is only a proposal."

_NOT_CODE = frozenset(
    ".git .self-improve .venv venv node_modules __pycache__ .mypy_cache .pytest_cache .ruff_cache".split()
)

Snapshot = dict[str, tuple[int, int]]


def snapshot() -> Snapshot:
    """The size and time of each file under the current folder."""
    files = {}
    for folder, subfolders, names in walk("."):
        subfolders[:] = [name for name in subfolders if name not in _NOT_CODE]
        for path in (os.path.join(folder, name) for name in names):
            try:
                status = os.lstat(path)
            except OSError:
                continue
            files[path[2:].replace(os.sep, "/")] = status.st_size, status.st_mtime_ns
    return files


def changed_since(before: Snapshot) -> list[str]:
    return sorted({path for path, _ in before.items() ^ snapshot().items()})


def with_note(text: str, author: str, changed: list[str] | None) -> str:
    """`changed` is None for a text model, which cannot touch files at all."""
    if changed is None:
        facts = f"It is a text model, and ran nothing. {NO_CHANGE}"
    elif changed:
        facts = f"Files changed while it ran: {some_of(changed, MOST_FILES_NAMED)}."
    else:
        facts = NO_CHANGE
    return " ".join(f"{NOTE}{author}. {facts}".split()) + f"\n\n{without_note(text)}\n"


def without_note(artifact: str) -> str:
    return artifact.partition("\n")[2].strip() if artifact.startswith(NOTE) else artifact


def changed_no_code(artifact: str) -> bool:
    return artifact.startswith(NOTE) and artifact.partition("\n")[0].endswith(NO_CHANGE)
