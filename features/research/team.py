"""Research as the loop's three agents: plan and search, name the gaps, and search for those."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from agents.checks.check import Check
from agents.checks.demands import read_checks
from agents.critic_agent import CriticAgent
from agents.critique import Critique
from agents.draft import Attempt, Draft
from agents.generator_agent import GeneratorAgent
from agents.improver_agent import ImproverAgent
from agents.task import Task
from features.research.plan import MOST_NEW_STEPS, Plan, Step
from features.research.schedule import Worker, answer_open_steps
from features.research.state import Inquiry
from utils.errors import ProviderError
from utils.text.diff import edits_between

MOST_FAULTS = 6


class Planner(Protocol):
    def plan(self, inquiry: Inquiry) -> Plan: ...


class Writer(Protocol):
    def write(self, inquiry: Inquiry, faults: Sequence[str]) -> Draft: ...


class Reviewer(Protocol):
    def review(self, text: str, inquiry: Inquiry) -> Critique:
        """Also notes in `inquiry.gaps` the steps that would fill the gaps."""


class Team(NamedTuple):
    mode: str  # "api" if any of them is a model
    planner: Planner
    worker: Worker
    writer: Writer
    reviewer: Reviewer

    def search_and_write(self, inquiry: Inquiry, faults: Sequence[str] = ()) -> Draft:
        answer_open_steps(inquiry, self.worker)
        if inquiry.errors and not any(answer.chains for answer in inquiry.answers.values()):
            raise ProviderError(inquiry.errors[0])
        if inquiry.errors:
            inquiry.task.details["search_errors"] = inquiry.errors
        draft = self.writer.write(inquiry, faults)
        inquiry.drafts[draft.text] = draft
        return draft


class ResearchGenerator(GeneratorAgent):
    def __init__(self, team: Team, inquiry: Inquiry) -> None:
        self.mode, self._team, self._inquiry = team.mode, team, inquiry

    def draft(self, task: Task) -> Draft:
        """A model's plan may miss the point, so the question itself gets a search before it is declined."""
        inquiry = self._inquiry
        inquiry.take_up(task)
        inquiry.add(*self._team.planner.plan(inquiry))
        draft, as_asked = self._team.search_and_write(inquiry), Step(0, inquiry.question)
        if draft.origin == "declined" and self.mode == "api" and not inquiry.has_asked(as_asked):
            inquiry.add([as_asked])
            return self._team.search_and_write(inquiry)
        return draft


class ResearchCritic(CriticAgent):
    def __init__(self, team: Team, inquiry: Inquiry) -> None:
        self.mode, self._team, self._inquiry = team.mode, team, inquiry

    def checks_for(self, prompt: str) -> tuple[Check, ...]:
        return read_checks(prompt)

    def review(self, text: str, task: Task) -> Critique:
        return self._team.reviewer.review(text, self._inquiry)


class ResearchImprover(ImproverAgent):
    def __init__(self, team: Team, inquiry: Inquiry) -> None:
        self.mode, self._team, self._inquiry = team.mode, team, inquiry

    def revise(self, best: Attempt, task: Task, rejected: Sequence[Attempt] = ()) -> list[Draft]:
        """Nothing, once every gap has been asked about and the writer has had a go at its faults."""
        inquiry, latest = self._inquiry, rejected[-1] if rejected else best
        steps = [gap for gap in inquiry.gaps.get(latest.draft.text, []) if not inquiry.has_asked(gap)]
        faults = _faults(best)
        if not steps and (rejected or not faults):
            return []
        inquiry.add(steps[:MOST_NEW_STEPS], this_round=inquiry.latest_round + 1)
        draft = self._team.search_and_write(inquiry, faults)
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
