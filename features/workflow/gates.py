"""A gate lets a stage pass only if the critic's score is high enough, or a command succeeds."""

from __future__ import annotations

import os
from typing import NamedTuple

from features.workflow.definition import Stage
from utils.errors import InputError

MOST_WEAKNESSES = 3
LAST_CHARACTERS_KEPT = 2000


class Objection(NamedTuple):
    gate: str  # "score" or "check"
    reasons: tuple[str, ...]
    output: str


def objection_to(stage: Stage, artifact: str) -> Objection | None:
    return _low_score(stage, artifact) or _failed_check(stage, artifact)


def _low_score(stage: Stage, artifact: str) -> Objection | None:
    if stage.min_score is None:
        return None
    from agents.critic_agent import CriticAgent

    critique = CriticAgent().evaluate(artifact)
    if critique.overall_score >= stage.min_score:
        return None
    output = f"The critic gives {critique.overall_score:.2f}, and the gate is {stage.min_score:g}."
    return Objection("score", tuple(critique.weaknesses[:MOST_WEAKNESSES]), output)


def _failed_check(stage: Stage, artifact: str) -> Objection | None:
    """The command may run code that a model wrote, and its output is committed, so it gets no keys."""
    if not stage.check:
        return None
    from utils.commands import hide_keys, run_command, without_keys

    env = without_keys(os.environ)
    result = run_command(stage.check, stdin=artifact + "\n", timeout=stage.check_timeout, env=env)
    if result.succeeded:
        return None
    if result.was_not_found:  # which is no fault of the work, so it costs no round and teaches no lesson
        raise InputError(
            f"Cannot run the check `{stage.check}`: {hide_keys(result.last_line)}.",
            "Check its name and the PATH.",
        )
    ending = f"Stopped after {stage.check_timeout:g} s" if result.timed_out else f"Exit {result.returncode}"
    output = hide_keys(f"{result.stdout}{result.stderr}").strip()[-LAST_CHARACTERS_KEPT:]
    reason = f"Make sure that `{stage.check}` passes before you hand in."
    return Objection("check", (reason,), f"{output}\n{ending}.".strip())
