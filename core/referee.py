"""Decide whether a revision has earned the place of the best draft.

Rules score a text the same way every time, so their score decides. A model's score is noisy and easily
flattered, so code decides first, and then the revision must win a blind comparison in both orders.
"""

from __future__ import annotations

from collections.abc import Sequence

from agents.critique import Critique, explaining
from agents.draft import Attempt, Draft
from agents.task import Task
from core.ranking import gains_on_checks, objection_by_code, objection_by_score, rank
from core.roles import ComparingCritic, CriticRole
from utils.text.diff import similarity
from utils.text.document import read_document

NEARLY_THE_SAME = 0.8  # the share of three-word runs in common
MOST_POINTS_FOR_NEARLY_THE_SAME = 1.0
UNLIKELY_LEAP = 2.0  # points, between two texts that are nearly the same
HELD = "The {dimension} score is held near that of the draft before."
WON = "It won a blind comparison in both orders."


class Referee:
    """For one round. `rejected` holds the revisions of `best` that were turned down before."""

    def __init__(self, critic: CriticRole, task: Task, best: Attempt, rejected: Sequence[Attempt]) -> None:
        self._critic, self._task, self._best = critic, task, best
        self._tried = {attempt.draft.text for attempt in rejected}

    def judge(self, revision: Draft, iteration: int) -> Attempt:
        critic, best, task = self._critic, self._best, self._task
        if critic.mode != "api":
            attempt = Attempt(iteration, revision, critic.review(revision.text, task))
            objection = objection_by_code(attempt, best, task) or objection_by_score(attempt, best, task)
            return attempt._replace(rejection=objection)

        from utils.providers.base import UnusableReplyError

        checks = tuple(check.run(revision.text) for check in task.checks)
        attempt = Attempt(
            iteration, revision, best.critique._replace(findings=(), checks=checks), reviewed=False
        )
        if objection := objection_by_code(attempt, best, task) or self._nothing_new(attempt):
            return attempt._replace(rejection=objection)
        try:
            if gains_on_checks(attempt, best, task) or not isinstance(critic, ComparingCritic):
                attempt = self._scored(attempt)
                return attempt._replace(rejection=objection_by_score(attempt, best, task))
            return self._by_comparison(attempt, critic)
        except UnusableReplyError as error:
            return attempt._replace(rejection=str(error), contradiction="It gave no usable reply.")

    def _nothing_new(self, attempt: Attempt) -> str:
        text, best = attempt.draft.text, self._best
        if text in self._tried:
            return "It is the same as a revision that was rejected before."
        if gains_on_checks(attempt, best, self._task) or best.critique.failed_checks:
            return ""
        quotes = [best.draft.text[f.start : f.end] for f in best.critique.findings if f.severity != "note"]
        if quotes and all(quote and quote in text for quote in quotes) and self._is_nearly_the_same(text):
            return "It is nearly the same text, and leaves every named fault as it was."
        return ""

    def _by_comparison(self, attempt: Attempt, critic: ComparingCritic) -> Attempt:
        """Mending faults that code is sure of is evidence too. With it, a revision need only not lose."""
        new, old, task = attempt.draft.text, self._best.draft.text, self._task
        mended = len(critic.sure_findings(old, task)) - len(critic.sure_findings(new, task))
        if mended < 0:
            return attempt._replace(rejection="It has more of the faults that code is sure of.")

        votes = critic.better_of(old, new, task), critic.better_of(new, old, task)
        if set(votes) == {old, new}:
            place = "first" if votes[0] == old else "second"
            attempt = attempt._replace(contradiction=f"In both orders, it chose the draft that came {place}.")
        if old in votes and new not in votes:
            return attempt._replace(rejection="It lost a blind comparison with the best draft.")
        if mended:
            merit = "It has fewer of the faults that code is sure of, and did not lose a blind comparison."
            return self._scored(attempt, least_gain=0)._replace(merit=WON if votes == (new, new) else merit)
        if votes != (new, new):
            return attempt._replace(rejection="It did not win a blind comparison in both orders.")

        attempt = self._scored(attempt)
        if _standing(attempt.critique) < _standing(self._best.critique):
            return attempt._replace(
                rejection="It won a blind comparison, but its own critique is worse.",
                contradiction="It preferred a revision, and then marked it lower.",
            )
        return attempt._replace(merit=WON)

    def _scored(self, attempt: Attempt, least_gain: float = -10) -> Attempt:
        """A model's score of nearly the same text is mostly noise, so it may move only a little."""
        text, task, before = attempt.draft.text, self._task, self._best.critique
        critique = self._critic.review(text, task)
        if task.is_code and before.failed_checks:  # that score came from the checks, not from a model
            return attempt._replace(critique=critique, reviewed=True)
        most = MOST_POINTS_FOR_NEARLY_THE_SAME if self._is_nearly_the_same(text) else 10
        leap = abs(critique.overall_score - before.overall_score)
        had_reason = before.major_findings or before.failed_checks or critique.major_findings
        if leap > max(most, UNLIKELY_LEAP) and not had_reason:
            scores = f"{before.overall_score:.1f} and then {critique.overall_score:.1f}"
            attempt = attempt._replace(contradiction=f"It gave nearly the same text {scores}.")
        critique = _anchored(self._with_unmended_faults(critique, text), before, max(least_gain, -most), most)
        return attempt._replace(critique=critique, reviewed=True)

    def _with_unmended_faults(self, critique: Critique, text: str) -> Critique:
        """A false claim stays false while its sentence stays, even if the critic overlooks it this time."""
        if critique.major_findings:
            return critique
        unmended = []
        for finding in self._best.critique.major_findings:
            quote = self._best.draft.text[finding.start : finding.end]
            sentence = _around(self._best.draft.text, finding.start, finding.end)
            if quote and sentence in text:
                start = text.index(sentence) + sentence.index(quote)
                unmended.append(finding._replace(start=start, end=start + len(quote), points=0.0))
        return critique._replace(findings=(*critique.findings, *unmended))

    def _is_nearly_the_same(self, text: str) -> bool:
        return similarity(self._best.draft.text, text) >= NEARLY_THE_SAME


def _around(text: str, start: int, end: int) -> str:
    """The quote with the rest of its sentence, where a claim is often put right."""
    touched = [s for s in read_document(text).sentences if s.start < end and start < s.end]
    return text[min([start, *(s.start for s in touched)]) : max([end, *(s.end for s in touched)])]


def _standing(critique: Critique) -> tuple[object, ...]:
    """The rank, but for the number of findings: a model names about as many whatever the text."""
    return rank(critique)[:-1]


def _anchored(critique: Critique, before: Critique, least: float, most: float) -> Critique:
    """With its scores drawn towards those before, until the change in the overall score is within bounds."""
    change = critique.overall_score - before.overall_score
    if least <= change <= most:
        return critique
    share = min(max(change, least), most) / change
    scores = {name: old + share * (critique.scores[name] - old) for name, old in before.scores.items()}
    return critique._replace(scores=scores, findings=explaining(scores, critique.findings, HELD))
