"""What the three agents share for the length of one run."""

from __future__ import annotations

from typing import Any

from agents.checks.check import Check
from agents.request.request import Request, read_request
from utils.call_log import CallLog
from utils.search.library import Library


class Task:
    def __init__(
        self,
        prompt: str,
        checks: tuple[Check, ...] = (),
        library: Library | None = None,
        call_log: CallLog | None = None,
        conversation: str = "",
    ) -> None:
        self.prompt = prompt  # empty when a draft comes without one
        self.checks = checks  # the prompt's own demands, then the user's
        self.library = library  # what a draft may draw on
        self.sources = library  # the user's own, which a draft is held against
        self.call_log = call_log or CallLog()  # the run's model calls and their budget
        self.conversation = conversation  # the earlier turns, when the prompt is a follow-up
        self.users_draft: str | None = None  # the person's own text, if the run began with one
        self.is_code = False  # the drafts are code or data, for the checks to judge
        self.lessons: tuple[str, ...] = ()  # advice for the generator, from past runs
        self.examples: tuple[tuple[str, str], ...] = ()  # requests like this one, with right answers
        self.details: dict[str, Any] = {}  # what an agent notes for the run, kept in the history

    @property
    def request(self) -> Request:
        return read_request(self.prompt)
