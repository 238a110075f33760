"""From settings to a researcher that is ready to run."""

from __future__ import annotations

from core.settings import RESEARCH_ROLES, Settings
from features.factory import build_library, build_profile, build_prompts, models_for
from features.research.researcher import THRESHOLD, Researcher
from utils.search.library import Library


def build_researcher(settings: Settings, library: Library | None = None) -> Researcher:
    models = models_for(RESEARCH_ROLES, settings)
    return Researcher(
        "rule",
        3 if settings.iterations is None else settings.iterations,
        THRESHOLD if settings.threshold is None else settings.threshold,
        library or build_library(settings),
        search=settings.search,
        search_url=settings.search_url,
        planner=models.get("planner"),
        worker=models.get("worker"),
        critic=models.get("critic"),
        prompts=build_prompts(settings, build_profile(settings)),
        prompt_checks=settings.prompt_checks,
    )
