"""The decision that comes before any work: solve, spawn a wave, route to a child, or finish."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from agents.model_strategy import listed, tagged
from features.coding.asking import Asker, text_in, texts_in
from features.coding.domains import lies_mostly_in
from features.coding.git import GitError, Repository
from features.coding.records import Assignment, NodePlan, Tests
from features.coding.wording import clipped, describe_tests, file_list
from utils.providers.base import Json
from utils.providers.schema_parts import choice_of, list_of, object_of, text_of

MOST_LOOKS = 2
FILES_PER_LOOK = 5
LONGEST_FILE = 6000
LONGEST_REPORTS = 20_000
LONGEST_NAME = 24

_NOT_IN_A_NAME = re.compile(r"[^a-z0-9]+")


class Situation(NamedTuple):
    """What a node knows when it decides."""

    job: str
    head: str
    actions: Sequence[str]
    children: Mapping[str, Sequence[str]]  # each one's domain
    reports: Sequence[str]
    tests: Tests | None
    max_width: int


def make_plan(asker: Asker, repository: Repository, situation: Situation) -> NodePlan:
    """The model may first look at a few files. It changes none."""
    seen: dict[str, str] = {}
    looks = 0
    while True:
        actions = [*situation.actions, "look"] if looks < MOST_LOOKS else situation.actions
        answer = _ask(asker, repository, situation._replace(actions=actions), seen)
        if isinstance(answer, NodePlan):
            return answer
        seen |= {path: _contents(repository, situation.head, path) for path in answer}
        looks += 1


def _ask(
    asker: Asker, repository: Repository, situation: Situation, seen: dict[str, str]
) -> NodePlan | list[str]:
    child = object_of(name=text_of(LONGEST_NAME), task=text_of(1500), domain=list_of(text_of(120), 12))
    schema = object_of(
        message=text_of(1200),
        action=choice_of(*situation.actions),
        children=list_of(child, situation.max_width),
        files=list_of(text_of(200), FILES_PER_LOOK),
    )
    owners = (f"{name} owns {', '.join(domain)}" for name, domain in situation.children.items())
    return asker.ask(
        "planner",
        schema,
        lambda reply: _read_plan(reply, situation),
        job=situation.job,
        files=file_list(repository.files(situation.head)),
        contents="\n\n".join(tagged("file", f"{path}:\n{text}") for path, text in seen.items()),
        tests=describe_tests(situation.tests, "now"),
        children=listed("Your children:", owners),
        reports=tagged("reports", clipped("\n\n".join(situation.reports), LONGEST_REPORTS)),
        actions=", ".join(situation.actions),
        width=str(situation.max_width),
    )


def _contents(repository: Repository, commit: str, path: str) -> str:
    try:
        text = repository.read(commit, posixpath.normpath(path))
    except GitError:
        return "(no such file)"
    return "(not text)" if "\0" in text else clipped(text, LONGEST_FILE)


def _read_plan(reply: Json, situation: Situation) -> NodePlan | list[str]:
    """A plan, or the files to look at first. A ValueError goes back to the model."""
    action = text_in(reply, "action").lower()
    if action not in situation.actions:
        raise ValueError(f'"action" must be one of {", ".join(situation.actions)}')
    if action == "look":
        return texts_in(reply, "files")[:FILES_PER_LOOK]
    if action in ("solve", "finish"):
        return NodePlan(action, text_in(reply, "message"))
    entries = reply.get("children")
    if not isinstance(entries, list) or not 1 <= len(entries) <= situation.max_width:
        raise ValueError(f'"children" must list 1 to {situation.max_width} children')
    assignments = [_read_assignment(entry, action, situation.children) for entry in entries]
    if len({assignment.child for assignment in assignments}) < len(assignments):
        raise ValueError("each child may appear only once")
    if action == "spawn":
        _require_own_domains(assignments, situation.children)
    return NodePlan(action, text_in(reply, "message"), assignments)


def _read_assignment(entry: object, action: str, children: Mapping[str, Sequence[str]]) -> Assignment:
    if not isinstance(entry, dict):
        raise ValueError('each child must be an object with "name", "task" and "domain"')
    name = _NOT_IN_A_NAME.sub("-", text_in(entry, "name").lower())[:LONGEST_NAME].strip("-")
    task = text_in(entry, "task")
    if not name or not task:
        raise ValueError('each child needs a "name" in Latin letters and a "task"')
    if action == "route":
        if name not in children:
            raise ValueError(f"there is no child {name}, only {', '.join(children)}")
        return Assignment(name, task, children[name])
    if name in children:
        raise ValueError(f"the child {name} exists, so route to it")
    domain = [posixpath.normpath(path.replace("\\", "/")) for path in texts_in(entry, "domain")]
    if not domain or any(path.split("/")[0] in ("", "..") for path in domain):
        raise ValueError(f'the "domain" of {name} must list relative paths inside the repository')
    return Assignment(name, task, domain)


def _require_own_domains(wave: Sequence[Assignment], children: Mapping[str, Sequence[str]]) -> None:
    owners = {**children, **{assignment.child: assignment.domain for assignment in wave}}
    for name, _, domain in wave:
        for owner, owned in owners.items():
            if owner != name and lies_mostly_in(domain, owned):
                raise ValueError(f"most of the domain of {name} belongs to {owner}, so give that work to it")
