"""What the evidence for a step still lacks. The writer admits it, and the critic charges for it."""

from __future__ import annotations

from typing import NamedTuple

from features.research.chains import CHECKABLE_KINDS, Wanted
from features.research.profiles import keys_in
from features.research.state import Chain

NO_DATE_NUMBER_OR_NAME = 0.5


class Gap(NamedTuple):
    lacking: str
    share: float  # of the step


def gap_in(answer: str, evidence: Chain, wanted: Wanted) -> Gap | None:
    held = wanted.held(keys_in(answer).union(*(keys_in(passage.heading) for passage in evidence)))
    if not wanted.is_met_by(evidence):
        return Gap(an_answer_to(wanted.question), 1.0)
    if missing := wanted.gaps_in(held):
        return Gap(anything_on(missing), 1 - wanted.share(held))
    if wanted.kind and wanted.lacks_its_kind(evidence):
        is_one_side = wanted.question.endswith(")")  # of a comparison, with its search words in brackets
        side = wanted.question.rpartition(" (")[0] if is_one_side else ""
        return Gap(f'{CHECKABLE_KINDS[wanted.kind]} for "{side or wanted.question}"', NO_DATE_NUMBER_OR_NAME)
    return None


def an_answer_to(question: str) -> str:
    return f'an answer to "{question}"'


def anything_on(words: list[str]) -> str:
    return "anything on " + ", ".join(f'"{word}"' for word in words)
