"""The verdict on a run comes from git and the tests. No model has a say in it."""

from __future__ import annotations

from collections.abc import Sequence

from features.coding.records import Handoff, Outcome, RunStatus, Tests

MEANINGS: dict[RunStatus, str] = {
    "passed": "The tests pass.",
    "suspect": "The tests pass only because they were changed. As they were, they fail.",
    "untested": "The change is untested, as no --test command was given.",
    "incomplete": "The work stopped short.",
    "failed": "The tests fail.",
    "unchanged": "Nothing was changed.",
}


def outcome_of(
    handoff: Handoff, tests: Tests | None, files: Sequence[str], test_files: Sequence[str], is_suspect: bool
) -> Outcome:
    verdict = _verdict(handoff, tests, files)
    return Outcome(
        verdict="suspect" if verdict == "passed" and is_suspect else verdict,
        commit=handoff.commit,
        summary=handoff.summary,
        problem=handoff.problem,
        concerns=handoff.concerns,
        files=files,
        changed_tests=test_files,
        failing_tests=tests.output if tests and not tests.passed else "",
    )


def _verdict(handoff: Handoff, tests: Tests | None, files: Sequence[str]) -> RunStatus:
    if not files:
        return "unchanged"
    if tests and not tests.passed:
        return "failed"
    if handoff.problem:
        return "incomplete"
    return "passed" if tests else "untested"
