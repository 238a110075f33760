"""What the three agents would send to a model, found by running them against one that never answers."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from agents.draft import Attempt
from agents.task import Task
from core.settings import ROLES, Settings
from features.factory import build_loop, build_profile
from utils.errors import ProviderError
from utils.providers.base import ModelRequest, OnText, Reply
from utils.providers.model import Model
from utils.search.library import Library


class _SilentProvider:
    name = model = "preview"

    def complete(self, request: ModelRequest, on_text: OnText) -> Reply:
        raise ProviderError("A preview sends nothing.")


def preview_prompts(
    settings: Settings, prompt: str, first: Attempt, library: Library | None
) -> list[dict[str, str]]:
    """`settings` are those of rule mode, and `first` is the first draft with the rule critic's findings."""
    models = dict.fromkeys(ROLES, Model(_SilentProvider()))
    loop = build_loop(settings._replace(mode="api", search=None), library, models)
    task = Task(prompt, loop.critic.checks_for(prompt), library)
    # A model would add questions of its own.
    task.details["checklist"] = [item.question for item in build_profile(settings).checklist]
    steps: list[Callable[[], object]] = [
        lambda: loop.generator.draft(task),
        lambda: loop.critic.review(first.draft.text, task),
        lambda: loop.improver.revise(first, task, []),
    ]
    for step in steps:
        with suppress(ProviderError):
            step()
    return [{"role": call.role, "system": call.system, "prompt": call.prompt} for call in task.call_log.calls]
