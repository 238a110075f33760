"""Bench tasks: our own, in TOML, or SWE-bench instances, in JSON or JSON Lines."""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from features.coding.options import checked_task
from features.coding.tools import is_plain_path
from utils.errors import InputError
from utils.files import MAX_FILE_BYTES, read_text, read_toml
from utils.parsing import load_json
from utils.wording import suggestion

FORMAT_VERSION = 1
BUILT_IN = Path(__file__).with_name("tasks.toml")

_NAME = re.compile(r"\w[\w.-]{0,99}")
_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_COMMIT = re.compile(r"[0-9a-f]{40}")


class OwnTask(NamedTuple):
    id: str
    task: str
    test: str | None  # which the workers may run
    judge: str  # which runs afterwards, with the hidden files in place
    files: Mapping[str, str]
    hidden: Mapping[str, str]


class Instance(NamedTuple):
    """Of SWE-bench. The workers get only `task`: `row` also holds the answer and its tests."""

    id: str
    task: str
    repo: str
    base_commit: str
    row: Mapping[str, Any]


def read_tasks(path: Path) -> list[OwnTask] | list[Instance]:
    tasks = _read_instances(path) if path.suffix.lower() in (".json", ".jsonl") else _read_own(path)
    if not tasks:
        raise InputError(f"{path} holds no task.", "docs/coding.md describes the file.")
    if len({task.id.lower() for task in tasks}) < len(tasks):
        raise InputError(f"Two tasks in {path} have the same id.", "Give each its own.")
    return tasks


def with_python(command: str) -> str:
    return command.replace(
        "{python}", f'"{sys.executable}"' if os.name == "nt" else shlex.quote(sys.executable)
    )


def _read_own(path: Path) -> list[OwnTask]:
    data = read_toml(path, "tasks file", MAX_FILE_BYTES)
    if data.get("format_version") != FORMAT_VERSION:
        raise InputError(
            f"{path} must say format_version = {FORMAT_VERSION}.", "docs/coding.md describes it."
        )
    entries = data.get("tasks", [])
    entries = entries if isinstance(entries, list) else [entries]
    return [_own_task(entry, f"Task {number} of {path}") for number, entry in enumerate(entries, 1)]


def _own_task(entry: Any, where: str) -> OwnTask:
    name, task = _field(entry, "id", where, _NAME), checked_task(_field(entry, "task", where))
    if unknown := set(entry) - set(OwnTask._fields):
        raise InputError(
            f"{where} has an unknown key '{min(unknown)}'.", suggestion(min(unknown), OwnTask._fields)
        )
    test = _field(entry, "test", where) if "test" in entry else None
    files, hidden = _files(entry, "files", where), _files(entry, "hidden", where)
    return OwnTask(name, task, test, _field(entry, "judge", where), files, hidden)


def _files(entry: dict[str, Any], key: str, where: str) -> dict[str, str]:
    files = entry.get(key, {})
    if not isinstance(files, dict) or not all(isinstance(text, str) for text in files.values()):
        raise InputError(f"{where} needs '{key}' as a table of texts.", 'Quote each name: "app.py" = "..."')
    if stray := [name for name in files if not is_plain_path(name)]:
        raise InputError(
            f"{where} names {stray[0]}, which is outside its repository.", "Use a relative path."
        )
    return files


def _read_instances(path: Path) -> list[Instance]:
    text = read_text(path, "instances file")
    try:
        is_list = text.lstrip().startswith("[")
        rows = load_json(text) if is_list else [load_json(line) for line in text.split("\n") if line.strip()]
    except ValueError as error:
        raise InputError(f"{path} is neither a JSON list nor JSON Lines: {error}.") from None
    return [_instance(row, f"Instance {number} of {path}") for number, row in enumerate(rows, 1)]


def _instance(row: Any, where: str) -> Instance:
    return Instance(
        _field(row, "instance_id", where, _NAME),
        checked_task(_field(row, "problem_statement", where)),
        _field(row, "repo", where, _REPOSITORY),
        _field(row, "base_commit", where, _COMMIT),
        row,
    )


def _field(entry: Any, key: str, where: str, form: Any = None) -> str:
    value = entry.get(key) if isinstance(entry, dict) else None
    if not isinstance(value, str) or not value.strip() or (form and not form.fullmatch(value)):
        raise InputError(f"{where} has no usable '{key}'.", "docs/coding.md describes the file.")
    return value
