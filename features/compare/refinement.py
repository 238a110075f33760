"""Did refinement help? The loop, against its own first draft and against as many calls spent on sampling."""

from __future__ import annotations

from contextlib import suppress

from agents.critique import Critique
from agents.draft import Draft
from core.events import Drafted
from core.ranking import rank
from features.batch.worker import finish
from features.compare.arms import ROUNDS, Arm, ArmAnswer, Experiment, Turn, answer_of, task_of
from utils.errors import BudgetError
from utils.providers.base import UnusableReplyError

FIRST_DRAFT, LOOP, BEST_OF_N = "first draft", "loop", "best of N"


def first_draft(turn: Turn) -> ArmAnswer:
    """The loop, stopped as soon as it has written something."""
    try:
        for event in turn.bench.loop.stream(turn.row.prompt, turn.row.draft, ledger=turn.call_log):
            if isinstance(event, Drafted):
                return ArmAnswer(event.draft)
    except UnusableReplyError as error:
        return ArmAnswer(None, error=str(error))
    raise BudgetError("The budget ran out before the first draft.")


def loop(turn: Turn) -> ArmAnswer:
    first = turn.answers[FIRST_DRAFT]
    if first.draft is None:
        return first
    return answer_of(finish(turn.bench.loop.stream(turn.row.prompt, first.draft, ledger=turn.call_log)))


def best_of_n(turn: Turn) -> ArmAnswer:
    """Fresh drafts, ranked by the loop's critic, for at least as many calls as the loop made.

    The loop stops when it gets lucky, so its calls alone would give sampling too few chances. Until a draft
    is good enough, sampling too may have one try for each round.
    """
    first, loop = turn.answers[FIRST_DRAFT], turn.bench.loop
    if first.draft is None or first.draft.origin != "model":
        return first  # rules always write the same draft, and a user's draft cannot be sampled again
    if not dict(turn.answers[LOOP].figures).get(ROUNDS) and not turn.answers[LOOP].error:
        return first  # it was good enough at once
    last_call = _calls_made(turn) + turn.calls[LOOP] - turn.calls[FIRST_DRAFT]
    task, tries = task_of(turn, first.draft), 0
    reviewed: list[tuple[Draft, Critique]] = []
    with suppress(UnusableReplyError):
        reviewed.append((first.draft, loop.critic.review(first.text, task)))
    while _calls_made(turn) < last_call or (
        tries < loop.limits.max_iterations
        and not any(loop.limits.met_by(critique) for _, critique in reviewed)
    ):
        tries += 1
        with suppress(UnusableReplyError):  # the call is spent all the same
            draft = loop.generator.draft(task)
            reviewed.append((draft, loop.critic.review(draft.text, task)))
    return ArmAnswer(max(reviewed, key=lambda pair: rank(pair[1]))[0]) if reviewed else first


def _calls_made(turn: Turn) -> int:
    return sum(call.answered for call in turn.call_log.calls)


REFINEMENT = Experiment(
    "refinement",
    "Did refinement help?",
    (Arm(FIRST_DRAFT, first_draft), Arm(LOOP, loop, FIRST_DRAFT), Arm(BEST_OF_N, best_of_n, FIRST_DRAFT)),
    tested=LOOP,
)
