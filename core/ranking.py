"""The order of drafts, and what code alone can hold against a revision."""

from __future__ import annotations

from collections.abc import Sequence

from agents.critique import CheckResult, Critique
from agents.draft import Attempt
from agents.task import Task
from utils.text.words import terms

MOST_POINTS_FOR_A_CHECK = 2.5
LEAST_CONTENT_KEPT = 0.3
SAME_TEXT = "It is the same text."


def rank(critique: Critique) -> tuple[int, float, bool, float, int]:
    """Checks passed, then partial credit, no major fault, the unrounded score, and fewer findings."""
    failed = critique.failed_checks
    credit = sum(check.credit for check in failed)
    return -len(failed), credit, not critique.major_findings, critique.overall_score, -len(critique.findings)


def keep_the_best(revisions: Sequence[Attempt]) -> list[Attempt]:
    """Of one round's revisions that would each be kept, only the highest is."""
    winner = max((r for r in revisions if r.accepted), key=lambda r: rank(r.critique), default=None)
    return [
        revision._replace(rejection="Another candidate ranks at least as high.", merit="")
        if revision.accepted and revision is not winner
        else revision
        for revision in revisions
    ]


def objection_by_code(revision: Attempt, best: Attempt, task: Task) -> str:
    """What rules a revision out whatever its score, or "" if nothing does."""
    new, old = revision.draft.text, best.draft.text
    if new == old:
        return SAME_TEXT
    for before, after in _paired_checks(revision, best, task):
        if after.shortfall > before.shortfall:
            harm = "breaks a check that passed" if before.passed else "does worse on a check"
            return f"It {harm}. {after.reason}"
    gains = gains_on_checks(revision, best, task)
    if new.split() == old.split() and not gains and revision.draft.origin == "model":
        return SAME_TEXT
    if task.is_code and not gains and best.critique.failed_checks and _fails(revision, best, task):
        return "It does no better on the checks."
    if revision.draft.origin != "model":
        return ""
    from agents.replies.omissions import omission  # slow to load, and rule mode never needs it

    may_be_shorter = gains and task.users_draft is None and (task.is_code or revision.draft.is_fresh)
    return omission(new, "" if may_be_shorter else old, task)


def objection_by_score(revision: Attempt, best: Attempt, task: Task) -> str:
    old, new = best.critique, revision.critique
    if gains_on_checks(revision, best, task):
        return "It passes a check by wrecking the text." if _is_wrecked(revision, best, task) else ""
    if rank(new) <= rank(old):
        return f"It scores {new.overall_score:.2f}, which is no better than {old.overall_score:.2f}."
    return ""


def gains_on_checks(revision: Attempt, best: Attempt, task: Task) -> bool:
    return any(after.shortfall < before.shortfall for before, after in _paired_checks(revision, best, task))


def _fails(revision: Attempt, best: Attempt, task: Task) -> bool:
    return any(not after.passed for _, after in _paired_checks(revision, best, task))


def _paired_checks(revision: Attempt, best: Attempt, task: Task) -> list[tuple[CheckResult, CheckResult]]:
    """Before and after, for each check that code runs. A model's checklist is opinion, and not among them."""
    opinions = {f"checklist-q{number}" for number, _ in enumerate(task.details.get("checklist", ()), 1)}
    before = {check.name: check for check in best.critique.checks}
    return [
        (before.get(check.name, check._replace(passed=True)), check)
        for check in revision.critique.checks
        if check.name not in opinions
    ]


def _is_wrecked(revision: Attempt, best: Attempt, task: Task) -> bool:
    if task.is_code:
        return False
    failed_before = {check.name for check in best.critique.failed_checks}
    points_lost = best.critique.overall_score - revision.critique.overall_score
    content_kept = len(set(terms(revision.draft.text))) / max(1, len(set(terms(best.draft.text))))
    if any(check.shortens and check.name in failed_before for check in task.checks):
        return content_kept == 0 or points_lost > 2 * MOST_POINTS_FOR_A_CHECK
    return points_lost > MOST_POINTS_FOR_A_CHECK or (points_lost > 0 and content_kept < LEAST_CONTENT_KEPT)
