"""The editor's score of a text, with the fixes that take one click. A worker process can compute it."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any

from agents.critique import Critique
from agents.draft import Attempt, Draft
from agents.improver.fix import Workbench
from agents.improver.rule_improver import FIXES
from agents.task import Task
from cli.web.presentation import presented_critique
from core.history_format import critique_entry
from core.settings import Settings
from features.factory import build_critic, build_library
from features.goodhart import NaiveCritic
from utils.search.library import Library
from utils.text.edits import Edit
from utils.wording import counted

Json = dict[str, Any]

LONGEST_LABEL = 40  # characters
MOST_SUGGESTIONS = 3


def score_in_a_worker(settings: Settings, text: str, prompt: str) -> Json:
    return score_text(settings, text, prompt, _workers_copy(settings.sources, settings.output_dir))


@cache
def _workers_copy(sources: tuple[str, ...], output_dir: str) -> Library | None:
    return build_library(Settings(sources=sources, output_dir=output_dir))


def score_text(settings: Settings, text: str, prompt: str, sources: Library | None) -> Json:
    critique = build_critic(settings).evaluate(text, prompt, sources)
    entry = presented_critique(critique_entry(critique))
    sure = _sure_edits(text, critique, prompt)
    for remark in entry["remarks"]:
        remark["fixes"] = list(_fixes(remark, text, sure))
    naive_score = NaiveCritic().review(text, Task("")).overall_score
    return {**entry, "naive_score": naive_score, "facts": _what_was_checked(critique)}


def _what_was_checked(critique: Critique) -> str:
    if (notes := critique.notes) is None:
        return "No fact was checked."
    points = f": {len(notes.covered)} of {counted(len(notes.points), 'key point')}" if notes.points else ""
    return f"Held against the notes{points}."


def _sure_edits(text: str, critique: Critique, prompt: str) -> list[Edit]:
    """Those that the improver would make unasked."""
    bench = Workbench(Attempt(0, Draft(text, "user"), critique), Task(prompt))
    rules = {finding.rule for finding in critique.findings}
    return [edit for fix in FIXES if fix.safe and fix.name in rules for edit in fix.propose(bench)]


def _fixes(remark: Json, text: str, sure: list[Edit]) -> Iterator[Json]:
    """The one sure fix, or else the proofreader's guesses."""
    start, end = remark["start"], remark["end"]
    for edit in sure:
        if edit.rule == remark["rule"] and edit.start < end and start < edit.end:
            yield _fix(text, edit.start, edit.end, edit.replacement, is_sure=True)
            return
    for suggestion in remark["suggestions"][:MOST_SUGGESTIONS]:
        yield _fix(text, start, end, suggestion, is_sure=False)


def _fix(text: str, start: int, end: int, replacement: str, *, is_sure: bool) -> Json:
    """A cut at the start of a sentence also takes in the next letter, to make it a capital."""
    new = replacement.strip()
    is_cut = not new or (len(new) == 1 and text[start:end].endswith(f" {new.lower()}"))
    action = "Cut it" if is_cut else f"Write “{new}”" if len(new) <= LONGEST_LABEL else "Reword it"
    label = action if is_sure else f"{action}?"
    return {"start": start, "end": end, "replacement": replacement, "label": label, "is_sure": is_sure}
