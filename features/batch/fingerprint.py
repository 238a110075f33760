"""Digests that change when a job's work would, so that stale results are never reused."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from hashlib import sha256
from pathlib import Path

from agents.prompt_files import BUILT_IN
from core.settings import RESEARCH_ROLES, ROLES, Settings
from utils.files import walk
from utils.search.collect import SUFFIXES

_ROOT = BUILT_IN.parent.parent
OWN_FOLDERS = (_ROOT / "agents", _ROOT / "features/research", _ROOT / "utils/text")  # rules, notes, prompts
READ_SUFFIXES = (*SUFFIXES, ".toml", ".py")
NO_BEARING = ("max_calls", "max_cost", "timeout", "output_dir")


def digest(*values: object) -> str:
    return sha256(json.dumps(values, default=_name_of).encode()).hexdigest()[:32]


def of_settings(settings: Settings) -> str:
    """Of every setting that bears on an answer, and of what is in the files that they name."""
    chosen = {name: value for name, value in settings._asdict().items() if name not in NO_BEARING}
    companion = settings.companion or ""
    profile = os.path.dirname(companion) or "." if os.path.isfile(companion) else companion
    schema = None if isinstance(settings.schema, dict) else settings.schema
    paths = (*OWN_FOLDERS, *settings.sources, settings.rubric, settings.prompts, profile, schema)
    contents = sha256()
    for file in (file for path in paths if path for file in _files(Path(path), settings.output_dir)):
        with suppress(OSError):
            contents.update(os.fsencode(file.name) + sha256(file.read_bytes()).digest())
    if settings.lessons:
        from features.lessons.page import read_lessons

        chosen["lessons"] = read_lessons()
    return digest(chosen, contents.hexdigest())


def of_models(settings: Settings, labels: list[str]) -> str:
    """Of what decides the reply to a request. While it stays the same, a finished call is reused."""
    choices = {role: getattr(settings, role) for role in (*ROLES, *RESEARCH_ROLES)}
    named = {role: name for role, name in choices.items() if name not in (None, "rule", "api")}
    how = settings.base_url, settings.command, settings.temperature, settings.max_tokens
    return digest(sorted(set(labels)), settings.model, settings.embedding_model, named, how)


def _files(path: Path, output_dir: str) -> Iterator[Path]:
    path, ours = Path(os.path.expanduser(path)), os.path.realpath(output_dir)
    if path.is_file():
        yield path
    for folder, subfolders, names in walk(path):
        inside = (name for name in sorted(subfolders) if not name.startswith((".", "__")))
        subfolders[:] = [name for name in inside if os.path.realpath(Path(folder, name)) != ours]
        files = (Path(folder, name) for name in sorted(names) if name.lower().endswith(READ_SUFFIXES))
        yield from filter(Path.is_file, files)


def _name_of(value: object) -> object:
    """What stands for a function or a model, the same in every process."""
    if isinstance(value, partial):
        return value.func, value.args, value.keywords
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    return getattr(value, "label", None) or getattr(value, "__qualname__", type(value).__qualname__)
