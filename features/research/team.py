"""Research as the loop's three agents: plan and search, name the gaps, and search for those."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from agents.checks.check import Check
from agents.checks.demands import read_checks
from agents.critique import Critique
from agents.draft import Attempt, Draft
from agents.task import Task
from features.research.plan import MOST_NEW_STEPS, Plan, Step
from features.research.schedule import Worker, answer_open_steps
from features.research.state import ResearchState
from utils.errors import ProviderError
from utils.text.diff import edits_between

MOST_FAULTS = 6


class Planner(Protocol):
    def plan(self, state: ResearchState) -> Plan: ...


class Writer(Protocol):
    def write(self, state: ResearchState, faults: Sequence[str]) -> Draft: ...


class ResearchReviewer(Protocol):
    def review(self, text: str, state: ResearchState) -> Critique:
        """Also notes in `state.gaps` the steps that would fill the gaps."""


class Team(NamedTuple):
    mode: str  # "api" if any of them is a model
    planner: Planner
    worker: Worker
    writer: Writer
    reviewer: ResearchReviewer

    def search_and_write(self, state: ResearchState, faults: Sequence[str] = ()) -> Draft:
        answer_open_steps(state, self.worker)
        if state.errors and not any(answer.chains for answer in state.answers.values()):
            raise ProviderError(state.errors[0])
        if state.errors:
            state.task.details["search_errors"] = state.errors
        draft = self.writer.write(state, faults)
        if state.searcher.credit:
            state.task.details["credit"] = state.searcher.credit
        state.drafts[draft.text] = draft
        return draft


class ResearchGenerator:
    def __init__(self, team: Team, state: ResearchState) -> None:
        self.mode, self._team, self._state = team.mode, team, state

    def draft(self, task: Task) -> Draft:
        """A model's plan may miss the point, so the question itself gets a search before it is declined."""
        state = self._state
        state.take_up(task)
        state.add(*self._team.planner.plan(state))
        draft, as_asked = self._team.search_and_write(state), Step(0, state.question)
        if draft.origin == "declined" and self.mode == "api" and not state.has_asked(as_asked):
            state.add([as_asked])
            return self._team.search_and_write(state)
        return draft


class ResearchCritic:
    def __init__(self, team: Team, state: ResearchState, reads_checks: bool) -> None:
        self.mode, self._team, self._state, self._reads_checks = team.mode, team, state, reads_checks

    def checks_for(self, prompt: str) -> tuple[Check, ...]:
        return read_checks(prompt) if self._reads_checks else ()

    def review(self, text: str, task: Task) -> Critique:
        return self._team.reviewer.review(text, self._state)


class ResearchImprover:
    def __init__(self, team: Team, state: ResearchState) -> None:
        self.mode, self._team, self._state = team.mode, team, state

    def revise(self, best: Attempt, task: Task, rejected: Sequence[Attempt] = ()) -> list[Draft]:
        """Nothing, once every gap has been asked about and the writer has had a go at its faults."""
        state, latest = self._state, rejected[-1] if rejected else best
        steps = [gap for gap in state.gaps.get(latest.draft.text, []) if not state.has_asked(gap)]
        faults = _faults(best)
        if not steps and (rejected or not faults):
            return []
        state.add(steps[:MOST_NEW_STEPS], this_round=state.latest_round + 1)
        draft = self._team.search_and_write(state, faults)
        if draft.text == best.draft.text:
            return []
        changes = (
            edit._replace(rule="research", reason="Written again from all the evidence so far.")
            for edit in edits_between(best.draft.text, draft.text)
        )
        return [draft._replace(changes=tuple(changes))]


def _faults(best: Attempt) -> list[str]:
    """Those that need better writing, not more searching."""
    faults = [check.reason for check in best.critique.failed_checks]
    for finding in best.critique.findings:
        if finding.dimension == "support":
            faults.append(f'"{best.draft.text[finding.start : finding.end]}" {finding.message}')
    return faults[:MOST_FAULTS]
