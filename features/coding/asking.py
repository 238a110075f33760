"""A model, its prompts and a call log, as one thing to put questions to."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from agents.prompt_files import Prompts
from utils.call_log import CallLog
from utils.providers.base import Json
from utils.providers.model import Model

T = TypeVar("T")

LONGEST_NOTE = 2000
MOST_NOTES = 20


class Asker(NamedTuple):
    model: Model
    prompts: Prompts
    call_log: CallLog

    def ask(self, role: str, schema: Json, parse: Callable[[Json], T], /, **values: str) -> T:
        """The prompt is the file coding_ROLE.txt."""
        system, prompt = self.prompts.render("coding_system"), self.prompts.render(f"coding_{role}", **values)
        return self.model.ask_json(self.call_log, role, system, prompt, schema, parse)


def text_in(reply: Json, name: str) -> str:
    value = reply.get(name) or ""
    if not isinstance(value, str):
        raise ValueError(f'"{name}" must be a string')
    return value.strip().replace("\0", "").encode("utf-8", "replace").decode("utf-8")


def texts_in(reply: Json, name: str) -> list[str]:
    values = reply.get(name) or []
    if not isinstance(values, list | str):
        raise ValueError(f'"{name}" must be a list of strings')
    texts = (text_in({name: value}, name) for value in ([values] if isinstance(values, str) else values))
    return [text[:LONGEST_NOTE] for text in texts if text][:MOST_NOTES]
