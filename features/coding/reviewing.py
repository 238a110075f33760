"""A parent's judgement of a child's work. Whatever code can check is checked before a model is asked."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from agents.model_strategy import listed
from features.coding.asking import Asker, text_in
from features.coding.records import Handoff, Merge, NodeJob, Review, Tests
from features.coding.wording import clipped, describe_handoff, describe_job, describe_tests
from utils.providers.base import Json
from utils.providers.schema_parts import choice_of, object_of, text_of

LONGEST_DIFF = 40_000
SCHEMA = object_of(reason=text_of(800), verdict=choice_of("accept", "revise"))


class Submission(NamedTuple):
    job: NodeJob
    domain: Sequence[str]
    handoff: Handoff
    merge: Merge
    tests_before: Tests | None
    tests_after: Tests | None


def objection(submission: Submission) -> str:
    """A reason to refuse the work that no reviewer can overrule, or nothing."""
    merge, before, after = submission.merge, submission.tests_before, submission.tests_after
    if merge.conflicts:
        return (
            f"The work conflicts with accepted work in {', '.join(merge.conflicts)}. "
            "Keep what both sides meant, and remove the conflict markers."
        )
    if submission.handoff.problem:
        return submission.handoff.problem
    if not merge.files:
        return "Nothing was changed."
    if before and after and before.passed and not after.passed:
        return f"The tests passed before this change, and fail with it.\n{after.output}"
    return ""


def ask_reviewer(asker: Asker, submission: Submission, diff: str, notes: Review) -> Review:
    """`notes` holds what code has noticed about the files."""
    accepted, reason = asker.ask(
        "reviewer",
        SCHEMA,
        _read_review,
        job=describe_job(submission.job, submission.domain),
        handoff=describe_handoff(submission.handoff),
        diff=clipped(diff, LONGEST_DIFF),
        tests_before=describe_tests(submission.tests_before, "without this change"),
        tests_after=describe_tests(submission.tests_after, "with this change") or "No tests were run.",
        changed_tests=listed("It changes tests. Make sure that none is weakened:", notes.changed_tests),
        outside_domain=listed("It changes files outside its domain:", notes.outside_domain),
    )
    return notes._replace(decision="accepted" if accepted else notes.decision, reason=reason)


def _read_review(reply: Json) -> tuple[bool, str]:
    verdict, reason = text_in(reply, "verdict").lower(), text_in(reply, "reason")
    if verdict not in ("accept", "revise"):
        raise ValueError('"verdict" must be accept or revise')
    if verdict == "revise" and not reason:
        raise ValueError('"reason" must say what to change')
    return verdict == "accept", reason
