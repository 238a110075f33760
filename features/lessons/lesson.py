"""A lesson is advice for one role, with how often and where its fault arose."""

from __future__ import annotations

from typing import NamedTuple

GENERATOR = "generator"
CODER = "coder"  # the worker of `code`
AUTHOR = "author"  # whoever wrote the drafts that were given to the loop


class Lesson(NamedTuple):
    id: str  # "role/rule", or "role/" and a hash; empty for a lesson that a person wrote
    role: str
    advice: str
    seen: int = 0  # in how many runs
    where: tuple[str, ...] = ()  # the latest of them, latest first
    topics: tuple[str, ...] = ()  # the commonest terms of their prompts
    fault: str = ""  # as it was first worded, by which its like is recognised
    distilled: str = ""  # the advice as we last wrote it, by which a person's edit is recognised
    rewritten_by: str = ""  # a model
    deleted: bool = False
    tried: str = ""  # what `learn` measured; its topics are then the terms that nearly all of its rows had

    @property
    def is_untouched(self) -> bool:
        """Neither written nor reworded by a person."""
        return self.advice == self.distilled

    @property
    def rule(self) -> str:
        return self.id.partition("/")[2]
