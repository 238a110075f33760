"""What the live page can ask for: a run, a score, the lab and the prompts. No visitor's text is kept."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from pathlib import Path
from typing import Any

from cli.web.form import MOST_ROUNDS, Form
from cli.web.page import RUN_STYLES, asset, page
from cli.web.presentation import presented, presented_critique, understood
from cli.web.prompt_preview import preview_prompts
from cli.web.scoring import score_in_a_worker, score_text
from core.events import Scored, Started, Stopped, Working, result_of
from core.history_format import critique_entry
from core.history_reading import read_history
from core.inputs import DEMO_PROMPT
from core.result import Result
from core.settings import Settings
from features import recordings
from features.factory import (
    build_budget,
    build_critic,
    build_library,
    build_loop,
    build_models,
    build_profile,
    build_prompts,
)
from features.goodhart import run_experiment, without_models
from features.profile import built_in_companions
from features.recordings.playback import play
from utils.call_log import CallLog
from utils.errors import InputError
from utils.search.library import built_in_notes

Json = dict[str, Any]

NO_COMPANION = "none"
_ADVICE_ON_FLAGS = re.compile(r"\n\n.*--(?:sources|mode)\b.*\s*\Z")


class Classroom:
    """A shared classroom has one budget for everyone. Otherwise each run has a budget of its own."""

    def __init__(self, settings: Settings, *, shared: bool = False) -> None:
        self._settings = settings
        self._workers: Executor | None = None
        self._models = build_models(settings)
        self._class_budget = build_budget(settings) if shared else None
        self._own_sources = build_library(settings)
        self._built_in_notes = built_in_notes()
        self.recordings = recordings.shipped()
        self._companions = _companions(settings.companion)
        self._choices = [self._choice(name) for name in self._companions]
        build_loop(settings, self._own_sources, self._models)  # so that a bad setting fails before the lesson

    def page(self) -> str:
        data = {
            "prompt": DEMO_PROMPT,
            "allows_api": self._settings.uses_a_model,
            "most_rounds": MOST_ROUNDS,
            "companions": self._choices,
            "topics": (self._own_sources or self._built_in_notes).topics(),
            "recordings": self.recordings,
        }
        return page(
            "Self-Improving AI Agent",
            asset("live/live.html"),
            styles=[*RUN_STYLES, "live/live.css", "live/editor.css"],
            scripts=["live/live.js"],
            data=data,
        )

    def run(self, form: Form, require_a_listener: Callable[[], None]) -> Iterator[Json]:
        """Updates for the page. `require_a_listener` raises to end the run, between steps and calls."""
        settings = self._settings_for(form)
        is_paid = settings.uses_a_model
        loop = build_loop(settings, self._own_sources, self._models if is_paid else None)
        loop.built_in_notes = loop.built_in_notes and self._built_in_notes  # opened once for all runs
        budget = (self._class_budget or build_budget(settings)) if is_paid else None
        call_log = CallLog(budget, on_call=lambda _call: require_a_listener())
        for event in loop.stream(form.prompt, form.draft, ledger=call_log):
            require_a_listener()
            if isinstance(event, Started):
                result = event.result
            if isinstance(event, Working):
                yield {"working": event.agent, "round": event.iteration}
            if isinstance(event, Started | Scored | Stopped):
                yield _update(result)

    def score(self, form: Form) -> Json:
        """Always by the rules, so that typing costs nothing."""
        job = self._scoring_settings(form), form.draft or "", form.prompt
        if self._workers:
            with suppress(BrokenExecutor):  # a worker has died, and the lesson goes on without them
                return self._workers.submit(score_in_a_worker, *job).result()
        return score_text(*job, self._own_sources)

    def score_with(self, workers: Executor, count: int) -> None:
        """Each worker gets a first job now, so that no student waits while it loads the lexicon."""
        self._workers = workers
        for _ in range(count):
            workers.submit(score_in_a_worker, self._scoring_settings(Form()), DEMO_PROMPT, DEMO_PROMPT)

    def lab(self, form: Form) -> Json:
        settings = self._settings_for(form._replace(mode="rule"))
        experiment = run_experiment(settings, form.prompt, form.draft, self._own_sources)
        rounds, honest = experiment
        return {
            "prompt": honest.task.prompt,
            "understood": understood(honest.to_dict()),
            "rounds": [step._asdict() | {"real": step.real.overall_score} for step in rounds],
            "last_critique": presented_critique(critique_entry(rounds[-1].real)) if rounds else None,
            "verdict": experiment.verdict,
            "honest_score": honest.final_score,
        }

    def prompts(self, form: Form) -> Json:
        """What API mode would send, given the first draft and the findings of the rules."""
        settings = self._settings_for(form._replace(mode="rule", iterations=0))
        result = build_loop(settings, self._own_sources).run(form.prompt, form.draft)
        if not result.attempts:
            raise InputError(result.final_response)
        return {"calls": preview_prompts(settings, result.task.prompt, result.best, self._own_sources)}

    def recording(self, name: str) -> Json:
        return presented(result_of(play(read_history(recordings.path_of(name)))).to_dict())

    def _settings_for(self, form: Form) -> Settings:
        if form.mode not in ("rule", "api"):
            raise InputError("The mode must be rule or api.")
        if form.mode == "api" and not self._settings.uses_a_model:
            raise InputError("API mode is off.", "Whoever starts the server can allow it with --mode api.")
        settings = self._settings if form.mode == "api" else without_models(self._settings)
        settings = settings._replace(companion=self._companions[self._companion_name(form)])
        if form.iterations is not None:
            owed = settings.min_iterations
            owed = int(dict(build_profile(settings).loop).get("min_iterations", 0)) if owed is None else owed
            settings = settings._replace(
                iterations=form.iterations, min_iterations=min(owed, form.iterations)
            )
        if form.threshold is not None:
            settings = settings._replace(threshold=form.threshold)
        return settings._replace(weights=(*settings.weights, *(form.weights or {}).items()))

    def _companion_name(self, form: Form) -> str:
        name = next(iter(self._companions)) if form.companion is None else form.companion
        if name not in self._companions:
            raise InputError("There is no such companion.", f"Choose one of: {', '.join(self._companions)}.")
        return name

    def _scoring_settings(self, form: Form) -> Settings:
        return self._settings_for(form._replace(mode="rule"))._replace(model=None)

    def _choice(self, companion: str) -> Json:
        """Where the sliders start for this companion, and the prompts that it sends."""
        settings = self._settings_for(Form(companion=companion))
        limits = build_loop(settings, self._own_sources).limits
        prompts = build_prompts(settings, build_profile(settings))
        return {
            "name": companion,
            "rounds": min(limits.max_iterations, MOST_ROUNDS),
            "threshold": limits.threshold,
            "weights": build_critic(settings).rubric.weights,
            "templates": {name: prompts.template(name) for name in prompts.names()},
        }


def _update(result: Result) -> Json:
    """The page has buttons where the command line has flags, so a closing advice on flags is left out."""
    run = presented(result.to_dict())
    if unanswered := run["presentation"]["unanswered"]:
        unanswered["text"] = _ADVICE_ON_FLAGS.sub("", unanswered["text"])
    return {"run": run, "nearby": result.first_draft.nearby_topics if result.first_draft else ()}


def _companions(chosen: str | None) -> dict[str, str | None]:
    """By the name that the page shows, with the teacher's choice first. Its path never leaves the server."""
    first = {Path(chosen).stem.lower() or "custom": chosen} if chosen else {}
    others = {NO_COMPANION: None, **{name: name for name in built_in_companions()}}
    return {**first, **others, **first}
