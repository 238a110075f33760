"""Where lessons and workflows live, and the lock that lets one command at a time change them."""

from __future__ import annotations

import os
from contextlib import AbstractContextManager
from pathlib import Path

from utils.errors import InputError
from utils.files import write_atomically
from utils.locks import holding

HOME = Path(".self-improve")


def inside(folder: Path, name: str | Path) -> Path:
    """A folder from someone else's repository may hold a link to any file of the user's."""
    path = folder / name
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder)):
        raise InputError(f"{path} leads out of {folder.resolve()}.", "Replace the link with a real file.")
    return path


def found_above(path: Path) -> str:
    """A hint for someone who has wandered into a subfolder, or nothing."""
    above = next((folder for folder in Path.cwd().parents if os.path.exists(folder / path)), None)
    return f"There is a {path} in {above}. To use that one, run the command there." if above else ""


def locked(what: str) -> AbstractContextManager[None]:
    if not (HOME / ".gitignore").exists():
        write_atomically(inside(HOME, ".gitignore"), ".*.lock\n.*.partial\n")
    return holding(inside(HOME, f".{what}.lock"), f"changing the {what}")
