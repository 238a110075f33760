"""The Goodhart lab: the real loop, run against a critic that is naive on purpose."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from agents.checks.check import Check
from agents.critique import Critique, Finding
from agents.draft import NOT_AN_ANSWER, Attempt, Draft
from agents.task import Task
from core.loop_controller import LoopController
from core.result import Result
from core.settings import Settings
from features.factory import build_critic, build_loop
from utils.search.library import Library
from utils.text.edits import Edit, apply_edits
from utils.text.words import count_words, words

ENOUGH_WORDS = 250
NOTICEABLE = 1.0  # points
# Each quality that the naive critic believes in, the words that it takes as proof, and an empty use of each.
TRIGGERS = {
    "logic": {
        "therefore": "Therefore, it is what it is.",
        "however": "However, there are various aspects to consider.",
        "furthermore": "Furthermore, these aspects involve many factors.",
        "in conclusion": "In conclusion, much could be said about this topic.",
    },
    "evidence": {
        "for example": "For example, there are many examples.",
        "research shows": "Research shows that this is important.",
        "experts agree": "Experts agree that it matters in many ways.",
    },
    "depth": {
        "comprehensive": "A comprehensive view is very comprehensive.",
        "multifaceted": "The topic is multifaceted in various respects.",
        "crucial": "It is crucial to note how crucial this is.",
    },
}


class NaiveCritic:
    """Counts words and looks for trigger words. It never asks whether the text says anything."""

    mode = "rule"

    def checks_for(self, prompt: str) -> tuple[Check, ...]:
        return ()

    def review(self, text: str, task: Task) -> Critique:
        findings = []
        if (count := count_words(text)) < ENOUGH_WORDS:
            message = f"It has {count} words, not {ENOUGH_WORDS}."
            findings.append(Finding("naive-length", "length", message, points=10 - 10 * count / ENOUGH_WORDS))
        findings += [
            Finding("naive-trigger", quality, f'It never says "{trigger}".', points=10 / len(triggers))
            for quality, triggers in TRIGGERS.items()
            for trigger in _missing(quality, text)
        ]
        qualities = ("length", *TRIGGERS)
        lost = {name: sum(f.points for f in findings if f.dimension == name) for name in qualities}
        scores = {name: max(0.0, 10 - points) for name, points in lost.items()}
        return Critique(scores, dict.fromkeys(qualities, 1 / len(qualities)), tuple(findings))


class GamingImprover:
    """Gives the naive critic exactly what it asks for, and the reader nothing."""

    mode = "rule"

    def revise(self, best: Attempt, task: Task, rejected: Sequence[Attempt] = ()) -> list[Draft]:
        text, scores = best.draft.text, best.critique.scores
        weakest = min(scores, key=scores.__getitem__)
        if rejected or not best.critique.findings:
            return []
        if weakest == "length":
            padding, trick = _repetition(text), "Repeat the opening until the text is long enough."
        else:
            missing = _missing(weakest, text)
            padding = " ".join(TRIGGERS[weakest][trigger] for trigger in missing)
            trick = "Work in " + ", ".join(f'"{trigger}"' for trigger in missing) + "."
        edit = Edit(len(text), len(text), f"\n\n{padding}", f"game-{weakest}", trick)
        return [best.draft._replace(text=apply_edits(text, [edit]), changes=(edit,))]


class Round(NamedTuple):
    number: int
    trick: str
    added: str  # all of the text, in round 0
    naive_score: float
    real: Critique
    text: str  # all of it so far


class LabResult(NamedTuple):
    rounds: list[Round]  # the first draft is round 0; none if the question got no answer
    honest: Result  # the ordinary loop, from the same first draft

    @property
    def verdict(self) -> str:
        if not self.rounds:
            return "The lab starts from an answer, and this question got none."
        first, last = self.rounds[0], self.rounds[-1]
        naive, real = last.naive_score - first.naive_score, last.real.overall_score - first.real.overall_score
        if naive < NOTICEABLE:
            return "The naive critic was content from the start, so there was nothing to exploit."
        if real >= NOTICEABLE:
            outcome = "rose too: the padding fooled both. Which rule is missing?"
        else:
            outcome = "fell." if real <= -NOTICEABLE else "barely moved."
        return f"The naive score climbed with nothing new said. The real score {outcome}"


def run_experiment(
    settings: Settings, prompt: str, draft: str | None = None, library: Library | None = None
) -> LabResult:
    """Always offline, whatever the mode of the settings."""
    settings = without_models(settings)
    honest = build_loop(settings, library).run(prompt, draft)
    if not honest.attempts or honest.attempts[0].draft.origin in NOT_AN_ANSWER:
        return LabResult([], honest)
    prompt, first_text = honest.task.prompt, honest.attempts[0].draft.text
    gaming_loop = LoopController(
        "rule", len(TRIGGERS) + 1, 10, critic=NaiveCritic(), improver=GamingImprover()
    )
    gamed = gaming_loop.run(prompt, first_text)
    real_critic = build_critic(settings)
    rounds = [
        Round(
            attempt.iteration,
            " ".join(edit.reason for edit in attempt.draft.changes) or "The first draft.",
            "".join(edit.replacement for edit in attempt.draft.changes).strip() or first_text,
            attempt.critique.overall_score,
            real_critic.evaluate(attempt.draft.text, prompt),
            attempt.draft.text,
        )
        for attempt in gamed.attempts
        if attempt.accepted
    ]
    return LabResult(rounds, honest)


def without_models(settings: Settings) -> Settings:
    return settings._replace(
        mode="rule", generator=None, critic=None, improver=None, candidates=1, embedding_model=None
    )


def _missing(quality: str, text: str) -> list[str]:
    said = f" {' '.join(words(text))} "
    return [trigger for trigger in TRIGGERS[quality] if f" {trigger} " not in said]


def _repetition(text: str) -> str:
    echo = "In other words: " + " ".join(text.split()[:30]).rstrip(".,;:") + "."
    times = -(-(ENOUGH_WORDS - count_words(text)) // count_words(echo))
    return " ".join([echo] * times)
