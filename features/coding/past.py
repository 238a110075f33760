"""What coding runs have to teach: why work was sent back, and how a run went wrong."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from features.coding.git import Repository
from features.coding.records import Handoff, Outcome, Review
from features.coding.store import CodingRun, Store
from features.lessons.lesson import CODER
from features.lessons.past import Fault, Past, PastRun, past_run
from utils.errors import SelfImproveError

ADVICE_ON_A_VERDICT = {
    "failed": "Run the tests before you finish, and mend what fails.",
    "suspect": "Make the existing tests pass as they are: change the code, and not them.",
}


def coding_runs() -> Past:
    try:
        home = Repository(Path.cwd()).home
    except SelfImproveError:  # no git, or no repository
        return Past([], [])
    try:
        if not (home / "state.db").exists():
            return Past([], [])
        with closing(Store(home)) as store:
            return Past([_coding_run(store, run) for run in store.runs()], [])
    except SelfImproveError as error:
        return Past([], [error.cause])


def _coding_run(store: Store, run: CodingRun) -> PastRun:
    day = run.started[:10].replace("-", "")
    return past_run(f"{day}-{run.id}", "\n".join(store.requests(run.id)), _faults(store, run))


def _faults(store: Store, run: CodingRun) -> Iterator[Fault]:
    """A worker that crashed or ran out of time made no mistake that advice could prevent."""
    results = [step.result for node in store.nodes(run.id) for step in store.steps(node.id)]
    mishaps = {result.problem for result in results if isinstance(result, Handoff)}
    for result in results:
        if isinstance(result, Review) and result.decision != "accepted" and result.reason not in mishaps:
            yield Fault(CODER, result.reason.partition("\n")[0], is_rejection=True)
        elif isinstance(result, Outcome) and result.verdict in ADVICE_ON_A_VERDICT:
            yield Fault(CODER, ADVICE_ON_A_VERDICT[result.verdict], is_rejection=True)
