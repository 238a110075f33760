"""From settings to a loop that is ready to run."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from agents.checks.functions import CheckFunction
from agents.checks.own import own_checks
from agents.critic_agent import CriticAgent
from agents.generator_agent import GeneratorAgent
from agents.improver_agent import ImproverAgent
from agents.prompt_files import Prompts
from core.loop_controller import LoopController
from core.roles import GeneratorRole
from core.settings import ROLES, Role, Settings
from features.profile import Profile, load_profile
from utils.budget import Budget
from utils.search.library import Library

if TYPE_CHECKING:
    from utils.providers.connection import Connection
    from utils.providers.embeddings import Embedder
    from utils.providers.model import Model

AnyRole = TypeVar("AnyRole", bound=str)


def build_loop(
    settings: Settings,
    library: Library | None = None,
    models: dict[Role, Model] | None = None,
    draft_file: str | None = None,
    *,
    checks: Iterable[CheckFunction] = (),
    system_prompt: str = "",
) -> LoopController:
    """Pass a `library` or `models` to share ones that are already built.

    A --check command finds each draft in `draft_file`, in a copy of the current folder.
    """
    profile = build_profile(settings)
    models = models or build_models(settings)
    prompts = build_prompts(settings, profile, system_prompt)
    limits: dict[str, Any] = dict(profile.loop)
    limits |= {name: value for name, value in settings._asdict().items() if value is not None}
    least = limits.get("min_iterations", 0)
    return _kind_of_loop(settings)(
        settings.mode,
        limits.get("iterations", max(3, least) if isinstance(least, int) else 3),
        limits.get("threshold", 8.0),
        library or build_library(settings),
        min_iterations=least,
        similarity=limits.get("similarity"),
        embedder=_build_embedder(settings),
        generator=_build_generator(settings, models.get("generator"), prompts, profile.template),
        critic=build_critic(
            settings, models.get("critic"), draft_file=draft_file, checks=checks, prompts=prompts
        ),
        improver=ImproverAgent(
            settings.mode_of("improver"),
            model=models.get("improver"),
            prompts=prompts,
            candidates=settings.candidates,
        ),
    )


def build_critic(
    settings: Settings,
    model: Model | None = None,
    *,
    obey_comments: bool = False,
    draft_file: str | None = None,
    checks: Iterable[CheckFunction] = (),
    prompts: Prompts | None = None,
) -> CriticAgent:
    profile, mode = build_profile(settings), settings.mode_of("critic")
    return CriticAgent(
        mode,
        model=model or (build_model(settings, settings.critic) if mode == "api" else None),
        prompts=prompts or build_prompts(settings, profile),
        rubric=settings.rubric,
        weights=dict(profile.weights) | dict(settings.weights),
        checks=own_checks(
            settings.max_words,
            settings.require,
            settings.forbid,
            settings.check,
            checks,
            timeout=settings.check_timeout,
            draft_file=draft_file,
        ),
        schema=settings.schema,
        prompt_checks=settings.prompt_checks,
        checklist=profile.checklist,
        obey_comments=obey_comments,
    )


def build_profile(settings: Settings) -> Profile:
    return load_profile(settings.companion) if settings.companion else Profile()


def build_prompts(settings: Settings, profile: Profile, system_prompt: str = "") -> Prompts:
    return Prompts((folder for folder in (settings.prompts, profile.prompts) if folder), system_prompt)


def build_library(settings: Settings) -> Library | None:
    return Library(settings.sources, ignore=[settings.output_dir]) if settings.sources else None


def build_budget(settings: Settings) -> Budget:
    """Its clock starts now."""
    return Budget(settings.max_calls, settings.max_cost, settings.timeout)


def build_models(settings: Settings) -> dict[Role, Model]:
    return models_for(ROLES, settings)


def models_for(roles: Iterable[AnyRole], settings: Settings) -> dict[AnyRole, Model]:
    """For each role that is in API mode. Roles with the same choice share one connection."""
    choices = {role: getattr(settings, role) for role in roles if settings.mode_of(role) == "api"}
    models = {choice: build_model(settings, choice) for choice in set(choices.values())}
    return {role: models[choice] for role, choice in choices.items()}


def build_model(settings: Settings, name: str | None = None) -> Model:
    """The model called `name` on the settings' server, or else the settings' own model."""
    from agents.model_strategy import as_model
    from utils.providers.connection import connect

    choice = settings.model if name in (None, "api") else name
    return connect(_connection(settings, choice)) if isinstance(choice, str | None) else as_model(choice)


def _kind_of_loop(settings: Settings) -> Callable[..., LoopController]:
    if not settings.search:
        return LoopController
    from features.web_search import SearchingLoop

    return partial(SearchingLoop, settings.search, settings.search_url)


def _build_generator(
    settings: Settings, model: Model | None, prompts: Prompts, template: str
) -> GeneratorRole:
    generator = GeneratorAgent(settings.mode_of("generator"), model=model, prompts=prompts, template=template)
    if not settings.lessons:
        return generator
    from features.lessons.generator import LearningGenerator
    from features.lessons.page import required_lessons

    rule_critic = build_critic(settings._replace(critic="rule"))
    return LearningGenerator(generator, rule_critic, settings.max_lessons, required_lessons())


def _build_embedder(settings: Settings) -> Embedder | None:
    if not settings.embedding_model:
        return None
    from utils.providers.connection import connect_embedder

    return connect_embedder(_connection(settings, settings.embedding_model))


def _connection(settings: Settings, name: str | None) -> Connection:
    from utils.providers.connection import Connection

    return Connection(
        settings.provider,
        name,
        settings.base_url,
        settings.temperature,
        settings.command,
        settings.max_tokens,
    )
