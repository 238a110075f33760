"""Self-Improving AI Agent: draft an answer, critique it and improve it until it is good enough."""

import sys
from typing import TYPE_CHECKING

from cli.start_up import loading

with loading(is_command="".join(sys.argv[:1]).removesuffix(".exe").endswith("self-improve")):
    from agents.critic.rule import Dimension, Flaw, rule
    from agents.critic_agent import CriticAgent
    from agents.critique import Critique, Finding
    from agents.generator_agent import GeneratorAgent
    from agents.improver.fix import Fix
    from agents.improver_agent import ImproverAgent
    from core.events import Drafted, Event, Scored, Started, Stopped, Working
    from core.loop_controller import LoopController
    from core.result import Result
    from core.settings import Settings
    from features.companion import (
        BugTriageCompanion,
        Companion,
        GenericCompanion,
        MarketingCompanion,
        StrategyCompanion,
    )
    from utils.budget import Budget
    from utils.errors import InputError, ProviderError, SelfImproveError
    from utils.providers.base import ModelRequest
    from utils.text.edits import Edit

if TYPE_CHECKING:
    from features.batch.refine import run_batch
    from features.learning.learn import learn_lessons
    from features.research.researcher import Researcher
    from utils.providers.connection import connect_model

__all__ = [
    "Budget",
    "BugTriageCompanion",
    "Companion",
    "CriticAgent",
    "Critique",
    "Dimension",
    "Drafted",
    "Edit",
    "Event",
    "Finding",
    "Fix",
    "Flaw",
    "GeneratorAgent",
    "GenericCompanion",
    "ImproverAgent",
    "InputError",
    "LoopController",
    "MarketingCompanion",
    "ModelRequest",
    "ProviderError",
    "Researcher",
    "Result",
    "Scored",
    "SelfImproveError",
    "Settings",
    "Started",
    "Stopped",
    "StrategyCompanion",
    "Working",
    "connect_model",
    "learn_lessons",
    "rule",
    "run_batch",
]


def _load(name: str) -> object:
    """What is built around the loop is loaded only when it is asked for."""
    if name == "Researcher":
        from features.research.researcher import Researcher

        return Researcher
    if name == "run_batch":
        from features.batch.refine import run_batch

        return run_batch
    if name == "learn_lessons":
        from features.learning.learn import learn_lessons

        return learn_lessons
    if name == "connect_model":
        from utils.providers.connection import connect_model

        return connect_model
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


if not TYPE_CHECKING:  # or a type checker would let any misspelt name pass
    __getattr__ = _load


def _command_line() -> int:
    """The `self-improve` command of the installed package."""
    from cli.app import main

    return main()
