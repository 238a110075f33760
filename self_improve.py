"""Self-Improving AI Agent: draft an answer, critique it and improve it until it is good enough."""

import sys
from typing import TYPE_CHECKING

from cli.start_up import loading

with loading(is_command="".join(sys.argv[:1]).removesuffix(".exe").endswith("self-improve")):
    from agents.critic.rule import Dimension, Flaw, rule
    from agents.critic_agent import CriticAgent
    from agents.generator_agent import GeneratorAgent
    from agents.improver.fix import Fix
    from agents.improver_agent import ImproverAgent
    from core.loop_controller import LoopController
    from core.settings import Settings
    from features.companion import Companion
    from utils.budget import Budget
    from utils.errors import InputError, ProviderError, SelfImproveError
    from utils.text.edits import Edit

if TYPE_CHECKING:
    from features.batch.refine import run_batch
    from features.lessons.learn import learn_lessons
    from features.research.researcher import Researcher

__all__ = [
    "Budget",
    "Companion",
    "CriticAgent",
    "Dimension",
    "Edit",
    "Fix",
    "Flaw",
    "GeneratorAgent",
    "ImproverAgent",
    "InputError",
    "LoopController",
    "ProviderError",
    "Researcher",
    "SelfImproveError",
    "Settings",
    "learn_lessons",
    "rule",
    "run_batch",
]


def __getattr__(name: str) -> object:
    """What is built around the loop is loaded only when it is asked for."""
    if name == "Researcher":
        from features.research.researcher import Researcher

        return Researcher
    if name == "run_batch":
        from features.batch.refine import run_batch

        return run_batch
    if name == "learn_lessons":
        from features.lessons.learn import learn_lessons

        return learn_lessons
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def _command_line() -> int:
    """The `self-improve` command of the installed package."""
    from cli.app import main

    return main()
