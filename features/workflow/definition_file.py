"""Read workflow.toml, and name everything that is wrong with it at once."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from features.workflow.definition import DONE, Role, Stage, Workflow
from features.workflow.graph import problems_in_graph
from features.workflow.paths import ROUNDS, TASK
from utils.errors import InputError
from utils.files import read_toml
from utils.wording import suggestion

FORMAT_VERSION = 1
MOST_STAGES = 200
MOST_LESSONS = 10  # for a role, unless the file says otherwise

_NAME = re.compile(r"[a-z][a-z0-9_-]{0,39}")
_FILE_NAME = re.compile(r"\w[\w .-]{0,99}")


class InvalidWorkflowError(InputError):
    def __init__(self, path: Path, problems: list[str]) -> None:
        more = f" (and {len(problems) - 1} more)" if problems[1:] else ""
        super().__init__(f"{path}: {problems[0]}{more}", "`workflow validate` lists every problem.")
        self.problems = problems


class _Kind(NamedTuple):
    expected: str
    fits: Callable[[Any], object]
    is_required: bool = False

    def required(self) -> _Kind:
        return self._replace(is_required=True)


def _is_artifact(value: object) -> bool:
    """No part may start with a dot or hold a backslash or a colon, so the path stays in its folder."""
    parts = value.lower().split("/") if isinstance(value, str) else [""]
    return all(map(_FILE_NAME.fullmatch, parts)) and parts[-1].endswith(".md") and parts[0] != ROUNDS


def _number(expected: str, lowest: float, highest: float, *types: type) -> _Kind:
    return _Kind(expected, lambda value: type(value) in types and lowest <= value <= highest)


_TEXT = _Kind("text in quotes", lambda value: isinstance(value, str) and value.strip())
_FLAG = _Kind("true or false", lambda value: isinstance(value, bool))
_TABLES = _Kind("one or more tables", lambda value: isinstance(value, dict) and value)
_ARTIFACT = _Kind(f"a .md file inside the workflow's folder, and not under {ROUNDS}/", _is_artifact)
_TOP = {
    "format_version": _number(f"{FORMAT_VERSION} for this program", FORMAT_VERSION, FORMAT_VERSION, int),
    "name": _TEXT.required(),
    "description": _TEXT,
    "max_lessons": _number("a whole number from 1 to 1000", 1, 1000, int),
    "roles": _TABLES.required(),
    "stages": _TABLES.required(),
}
_ROLE = {"prompt": _TEXT.required(), "lessons": _FLAG}
_STAGE = {
    "role": _TEXT.required(),
    "writes": _ARTIFACT.required(),
    "reads": _Kind(
        "a list of .md files inside the workflow's folder",
        lambda value: isinstance(value, list) and all(map(_is_artifact, value)),
    ),
    "prompt": _TEXT,
    "next": _TEXT,
    "approve": _TEXT,
    "reject": _TEXT,
    "max_rounds": _number("a whole number from 1 to 100", 1, 100, int),
    "min_score": _number("a score from 0 to 10", 0, 10, int, float),
    "check": _TEXT,
    "check_timeout": _number("a number of seconds, up to a day", 0.001, 86_400, int, float),
    "changes_code": _FLAG,
}


def read_workflow(path: Path) -> Workflow:
    data = read_toml(path, "workflow")
    problems = list(_problems_in_file(data))
    if workflow := _workflow(data):
        problems += [*_problems_in_stages(workflow), *problems_in_graph(workflow)]
    if problems or not workflow:
        raise InvalidWorkflowError(path, problems)
    return workflow


def _workflow(data: dict[str, Any]) -> Workflow | None:
    """Unknown keys are passed over, so that one typo does not hide the other problems."""
    tables = [(data, _TOP), *((table, kinds) for _, _, table, kinds in _tables(data))]
    if any(any(_bad_values("", *pair)) for pair in tables) or len(data["stages"]) > MOST_STAGES:
        return None
    roles = {name: Role(name, **_known(table, _ROLE)) for name, table in data["roles"].items()}
    stages = {name: Stage(name, **_known(table, _STAGE)) for name, table in data["stages"].items()}
    most = data.get("max_lessons", MOST_LESSONS)
    return Workflow(data["name"], data.get("description", ""), roles, stages, most)


def _known(table: dict[str, Any], kinds: dict[str, _Kind]) -> dict[str, Any]:
    return {key: tuple(v) if isinstance(v, list) else v for key, v in table.items() if key in kinds}


def _tables(data: dict[str, Any]) -> Iterator[tuple[str, str, Any, dict[str, _Kind]]]:
    for section, kinds in (("roles", _ROLE), ("stages", _STAGE)):
        if isinstance(data.get(section), dict):
            yield from ((section, name, table, kinds) for name, table in data[section].items())


def _problems_in_file(data: dict[str, Any]) -> Iterator[str]:
    yield from _unknown_keys("The file", data, _TOP)
    yield from _bad_values("The file", data, _TOP)
    if isinstance(data.get("stages"), dict) and len(data["stages"]) > MOST_STAGES:
        yield f"The file has {len(data['stages'])} stages, and the limit is {MOST_STAGES}."
    for section, name, table, kinds in _tables(data):
        place = f"[{section}.{name}]"
        if not _NAME.fullmatch(name) or name == DONE:
            yield f"{place} needs a name of up to 40 lower-case letters, digits, - or _, other than '{DONE}'."
        yield from _unknown_keys(place, table, kinds)
        yield from _bad_values(place, table, kinds)


def _unknown_keys(place: str, table: object, kinds: dict[str, _Kind]) -> Iterator[str]:
    for key in table if isinstance(table, dict) else ():
        if key not in kinds:
            yield f"{place} has the unknown key '{key}'. {suggestion(key, kinds)}"


def _bad_values(place: str, table: object, kinds: dict[str, _Kind]) -> Iterator[str]:
    if not isinstance(table, dict):
        yield f"{place} must be a table."
        return
    for key, kind in kinds.items():
        if key in table and not kind.fits(table[key]):
            yield f"{place} needs '{key}' to be {kind.expected}, not {table[key]!r:.60}."
        elif key not in table and kind.is_required:
            yield f"{place} lacks '{key}'."


def _problems_in_stages(workflow: Workflow) -> Iterator[str]:
    for stage in workflow.stages.values():
        place = f"[stages.{stage.name}]"
        if stage.role not in workflow.roles:
            yield f"{place} names the unknown role '{stage.role}'. {suggestion(stage.role, workflow.roles)}"
        if stage.writes.lower() == TASK:
            yield f"{place} would write over {TASK}, which holds the task."
        if stage.is_review and stage.min_score is not None:
            yield f"{place} is a review. Move 'min_score' to the stage that writes the work."
        if bool(stage.next) == stage.is_review or (stage.is_review and not stage.reject):
            yield f"{place} needs either 'next', or both 'approve' and 'reject'."
        elif stage.reject and not (stage.is_review or stage.is_gated):
            yield f"{place} has 'reject', but nothing can reject it. Use 'approve' for 'next', or add a gate."
        for target, known in ((stage.onward, [*workflow.stages, DONE]), (stage.reject, [*workflow.stages])):
            if target and target not in known:
                yield f"{place} leads to '{target}', which is no stage. {suggestion(target, known)}"
