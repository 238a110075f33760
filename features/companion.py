"""A companion is the loop as a function from text to text, with a profile and a memory."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from agents.checks.functions import CheckFunction
from agents.critic.rubric import require_known
from agents.mode import ModelChoice
from core.events import result_of
from core.history import History
from core.result import Result
from core.settings import Settings, with_implied_mode
from features.conversation import Conversation
from features.factory import build_budget, build_loop
from utils.arguments import listed, require_type
from utils.async_bridge import in_thread
from utils.call_log import CallLog


class Companion:
    """Keyword arguments, and the attributes of a subclass, have the names of the command-line flags."""

    companion: str | Path = "generic"
    remember = True
    system_prompt = ""
    checks: Sequence[CheckFunction] = ()
    verbose = False

    def __init__(
        self,
        companion: str | Path | None = None,
        *,
        remember: bool | None = None,
        system_prompt: str | None = None,
        checks: Sequence[CheckFunction] | None = None,
        verbose: bool | None = None,
        **settings: Any,
    ) -> None:
        require_type("system_prompt", system_prompt, str | None, "a string")
        for name in settings:
            require_known(name, Settings._fields, "setting")
        inherited = {name: getattr(self, name) for name in Settings._fields if hasattr(self, name)}
        chosen = inherited | settings | {"companion": str(companion or self.companion)}
        given = {name: _frozen(name, value) for name, value in chosen.items() if value is not None}
        self.settings = Settings(**with_implied_mode(given))
        self._keeps_history = "output_dir" in given
        self.remember = self.remember if remember is None else remember
        self.last_result: Result | None = None
        self._loop = build_loop(
            self.settings,
            checks=listed("checks", self.checks if checks is None else checks, object, "functions"),
            system_prompt=self.system_prompt if system_prompt is None else system_prompt,
        )
        self._loop.verbose = self.verbose if verbose is None else verbose
        self._conversation = Conversation(self._loop)

    def __call__(self, text: str) -> str:
        require_type("text", text, str, "a string")
        conversation = self._conversation if self.remember else Conversation(self._loop)
        events = conversation.stream(text, call_log=CallLog(build_budget(self.settings)))
        if self._keeps_history:
            events = History(self.settings.output_dir).follow(events, warn=True)
        result = self.last_result = result_of(events)
        return result.final_response

    async def acall(self, text: str) -> str:
        return await in_thread(lambda: self(text))

    def clear_memory(self) -> None:
        self._conversation.turns = []

    @property
    def run_log(self) -> list[dict[str, Any]]:
        """The drafts of the last call with their critiques, as in a history's `iterations`."""
        return list(self.last_result.to_dict()["iterations"]) if self.last_result else []

    def transcript_as_markdown(self) -> str:
        return "\n\n".join(map(_round_as_markdown, self.run_log))


class GenericCompanion(Companion):
    """A ready-made companion has its profile, so its first argument is the model."""

    def __init__(self, model: ModelChoice = None, **settings: Any) -> None:
        super().__init__(model=getattr(self, "model", None) if model is None else model, **settings)


class MarketingCompanion(GenericCompanion):
    companion = "marketing"


class BugTriageCompanion(GenericCompanion):
    companion = "bug-triage"


class StrategyCompanion(GenericCompanion):
    companion = "strategy"


def _round_as_markdown(entry: dict[str, Any]) -> str:
    verdict = f"Rejected. {entry['rejection']}" if entry["rejection"] else "Kept."
    return "\n".join(
        [
            f"### {entry['label']}\n",
            *(f"> {line}".rstrip() for line in entry["response"].splitlines()),
            f"\n**Critique:** {entry['overall_score']:.2f}/10. {verdict}\n",
            *(f"- {weakness}" for weakness in entry["weaknesses"]),
        ]
    ).rstrip()


def _frozen(name: str, value: Any) -> Any:
    if not isinstance(Settings._field_defaults[name], tuple):
        return value
    if name == "weights":
        require_type(name, value, Mapping | tuple, "a dict such as {'clarity': 0.5}")
        return tuple(dict(value).items())
    return (value,) if isinstance(value, str | Path) else tuple(listed(name, value, str | Path, "strings"))
