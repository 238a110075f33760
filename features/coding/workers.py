"""The two workers. Each changes the files of a worktree and says what it did."""

from __future__ import annotations

import json
from typing import Any, NamedTuple

from agents.model_strategy import tagged
from features.coding.asking import LONGEST_NOTE, Asker, text_in, texts_in
from features.coding.git import environment
from features.coding.options import Options
from features.coding.records import Handoff
from features.coding.tools import ARGUMENTS, Tools
from features.coding.wording import clipped
from features.coding.worktree import ONLY_COMMITTED, Worktree
from utils.providers.base import Json, UnusableReplyError
from utils.providers.json_replies import parse_json
from utils.providers.schema_parts import choice_of, list_of, object_of, text_of

LONGEST_TRANSCRIPT = 60_000
LONGEST_ACTION = 1500
MOST_REPEATS = 3
GUIDELINES = "AGENTS.md"
NOTES = ("deliverables", "findings", "concerns", "next_steps")


class Use(NamedTuple):
    tool: str
    arguments: dict[str, Any]


def guidelines(worktree: Worktree, options: Options) -> str:
    """What the repository asks of agents. It is read as by the tool, so no link leads out of the worktree."""
    text = Tools(worktree, options).use("read", {"path": GUIDELINES, "line": 1})
    return "" if text.startswith("Error") else tagged("guidelines", f"From {GUIDELINES} {text}")


def work_with_model(asker: Asker, worktree: Worktree, job: str, options: Options) -> Handoff:
    """One tool a turn, until the model finishes, goes round in circles or runs out of turns."""
    tools = Tools(worktree, options)
    files = tools.use("list", {"path": "."})
    turns: list[str] = []
    for left in range(options.max_steps, 0, -1):
        try:
            action = asker.ask(
                "worker", _schema(), _read_action, job=job, files=files, turns=_latest(turns), left=str(left)
            )
        except UnusableReplyError as error:
            return Handoff(problem=error.cause)
        if isinstance(action, Handoff):
            return action
        asked = clipped(json.dumps({"tool": action.tool, **action.arguments}), LONGEST_ACTION)
        turns.append(f"{asked}\n{tagged('output', tools.use(*action))}")
        if turns[-MOST_REPEATS:] == turns[-1:] * MOST_REPEATS:
            return Handoff(problem=f"The worker did the same thing {MOST_REPEATS} times in a row.")
    return Handoff(problem=f"The worker did not finish in {options.max_steps} steps (--max-steps).")


def work_with_command(command: str, worktree: Worktree, prompt: str, timeout: float) -> Handoff:
    """The outside agent keeps the user's keys, since it needs them."""
    result = worktree.run(command, timeout, environment(), stdin=prompt)
    if result.timed_out:
        return Handoff(problem=f"The worker was stopped after {timeout:g} s (--worker-timeout).")
    if result.returncode != 0:
        why = f" {ONLY_COMMITTED}" if result.was_not_found else ""
        return Handoff(problem=f"The worker ended with status {result.returncode}: {result.last_line}.{why}")
    try:
        return parse_json(result.stdout[-LONGEST_TRANSCRIPT:], _read_handoff)
    except ValueError:
        return Handoff(summary=clipped(result.stdout.strip(), LONGEST_NOTE))


def _schema() -> Json:
    """No field asks for the model's thinking, which a service may refuse as an attempt to extract it."""
    types: dict[type, Json] = {str: {"type": "string"}, int: {"type": "integer"}}
    uses = [
        object_of(tool=choice_of(tool), **{name: types[kind] for name, kind in arguments.items()})
        for tool, arguments in ARGUMENTS.items()
    ]
    notes = dict.fromkeys(NOTES, list_of(text_of(200), 5))
    finish = object_of(tool=choice_of("finish"), summary=text_of(400), **notes)
    return object_of(action={"anyOf": [*uses, finish]})


def _read_action(reply: Json) -> Use | Handoff:
    action = reply.get("action")
    if not isinstance(action, dict) or action.get("tool") not in [*ARGUMENTS, "finish"]:
        raise ValueError(f'"action" must be an object whose "tool" is one of {", ".join(ARGUMENTS)}, finish')
    if action["tool"] == "finish":
        return _read_handoff(action)
    wanted, given = ARGUMENTS[action["tool"]], {"line": 1} | action
    for name, kind in wanted.items():
        if not isinstance(given.get(name), kind):
            raise ValueError(
                f'{action["tool"]} needs "{name}" as {"a string" if kind is str else "a number"}'
            )
    return Use(action["tool"], {name: given[name] for name in wanted})


def _read_handoff(reply: Json) -> Handoff:
    if "summary" not in reply:
        raise ValueError('"summary" is missing')
    deliverables, findings, concerns, next_steps = (texts_in(reply, name) for name in NOTES)
    return Handoff("", text_in(reply, "summary")[:LONGEST_NOTE], deliverables, findings, concerns, next_steps)


def _latest(turns: list[str]) -> str:
    """The oldest turns lose their output first."""
    shown, room = [], LONGEST_TRANSCRIPT
    for turn in reversed(turns):
        room -= len(turn)
        shown.append(turn if room > 0 else turn.partition("\n")[0][:200] + "\n[output left out]")
    return tagged("your_steps", "\n\n".join(reversed(shown)))
