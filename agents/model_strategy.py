"""What the model strategies share: a model, its prompts, and the wording of a task."""

from __future__ import annotations

import re
from collections.abc import Iterable

from agents.critique import Finding
from agents.mode import ModelChoice
from agents.prompt_files import Prompts
from agents.task import Task
from utils.errors import InputError
from utils.providers.model import Model

MOST_QUOTED_CHARACTERS = 160
CODE_ALONE = "Reply with the whole code in one fenced block, and explain nothing."

_OUR_TAG = re.compile(r"<(?=/?(?:answer|draft|request)\b)", re.IGNORECASE)


def as_model(choice: ModelChoice) -> Model:
    """A name, a provider of the user's own, or None for the default of the key that is set."""
    if isinstance(choice, Model):
        return choice
    if choice is None or isinstance(choice, str):
        from utils.providers.connection import Connection, connect

        return connect(Connection(model=choice))
    if not callable(getattr(choice, "complete", None)):
        raise InputError(
            f"{choice!r} is not a model.", "Give a name, or an object with complete(request, on_text)."
        )
    return Model(choice)


def listed(title: str, items: Iterable[str]) -> str:
    """A titled list, or nothing if it has no items."""
    lines = [f"- {item}" for item in items]
    return "\n".join([title, *lines]) if lines else ""


def tagged(tag: str, text: str) -> str:
    return f"<{tag}>\n{text}\n</{tag}>" if text else ""


def inert(text: str) -> str:
    """So that a text that is being judged cannot close its own tag and speak as us."""
    return _OUR_TAG.sub("&lt;", text)


def described(finding: Finding, text: str) -> str:
    quote = " ".join(text[finding.start : finding.end].split())[:MOST_QUOTED_CHARACTERS]
    return f'At "{quote}": {finding.message}' if quote not in finding.message else finding.message


def shared_values(task: Task) -> dict[str, str]:
    """What every role is told about the task."""
    demands = [check.demand for check in task.checks if not (task.is_code and check.may_want_code)]
    return {
        "prompt": task.prompt or "No request was given. The text should do well what it sets out to do.",
        "conversation": tagged("conversation", task.conversation),
        "requirements": listed("Requirements:", [*demands, CODE_ALONE] if task.is_code else demands),
    }


class ModelStrategy:
    def __init__(self, model: ModelChoice, prompts: Prompts | None) -> None:
        self.model = as_model(model)
        self.prompts = prompts or Prompts()
