"""Revisions from a model, which sees the best draft and its faults but not the whole history.

The model has the first try at a failed check. What it leaves failing, code repairs where it can.
When a revision is rejected, or its code passes no test at all, the model starts afresh with what was learned.
"""

from __future__ import annotations

from collections.abc import Sequence

from agents.checks.repair import repairs
from agents.critique import Finding
from agents.draft import Attempt, Draft
from agents.evidence import Evidence
from agents.generator.model_generator import ModelGenerator
from agents.improver.unsourced import unsourced_claims
from agents.mode import ModelChoice
from agents.model_strategy import ModelStrategy, described, listed, shared_values
from agents.prompt_files import Prompts
from agents.replies.unwrap import unwrap
from agents.task import Task
from utils.errors import InputError
from utils.parallel import in_parallel
from utils.providers.base import UnusableReplyError
from utils.text.code import is_code
from utils.text.diff import edits_between
from utils.text.edits import Edit, apply_edits, compose

MOST_FAULTS = 10
MOST_CANDIDATES = 8
MOST_REJECTED_ROUNDS = 2  # in a row, before the loop counts as on a plateau; a failing check earns more
FAULTS_TITLE = "Faults to mend:"
LESSONS_TITLE = "Earlier answers had these faults. Avoid them:"
SCAFFOLDING = ("<request>", "</request>", "<draft>", "</draft>", FAULTS_TITLE, LESSONS_TITLE)
ECHOED = "The model repeated its instructions instead of revising, so the text is unchanged."
STOOD_IN = "The model gave no usable revision, so code repaired the failed checks instead."
# Each candidate and each new try takes the next, so that no request is made twice, even at temperature 0.
APPROACHES = (
    "",
    "Change as little as you can.",
    "Rewrite it freely, in a better order.",
    "Above all, make it more concrete.",
    "Above all, make it shorter and plainer.",
    "Above all, check its facts and reasoning.",
    "Above all, cover what is missing.",
    "Above all, suit it to its reader.",
)
APPROACHES_TO_A_CHECK = (
    "",
    "Solve it in a different way.",
    "Take the simplest approach that can work.",
    "Go through the request point by point, and meet each.",
    "Begin with the case that failed.",
    "Break it into small steps.",
    "Mind the special cases.",
    "Follow the wording of the request exactly.",
)

Outcome = Draft | UnusableReplyError | None


class ModelImprover(ModelStrategy):
    def __init__(self, model: ModelChoice, prompts: Prompts | None, candidates: int) -> None:
        if candidates not in range(1, MOST_CANDIDATES + 1):
            raise InputError(
                f"The number of candidates must be from 1 to {MOST_CANDIDATES}, not {candidates!r}."
            )
        super().__init__(model, prompts)
        self._candidates = candidates
        self._generator = ModelGenerator(self.model, self.prompts)

    def revise(self, best: Attempt, task: Task, rejected: Sequence[Attempt]) -> list[Draft]:
        if rejected and (repaired := _repaired_by_code(best, task, rejected)):
            return [repaired]
        if not (approaches := self._next_approaches(best, task, rejected)):
            return []
        evidence = Evidence(task, best.draft.sources)
        outcomes = in_parallel(
            lambda approach: self._try(approach, best, task, rejected, evidence), approaches
        )
        if revisions := [outcome for outcome in outcomes if isinstance(outcome, Draft)]:
            return revisions
        if repaired := _repaired_by_code(best, task, rejected):
            return [repaired._replace(warnings=tuple(dict.fromkeys((*repaired.warnings, STOOD_IN))))]
        error = next((outcome for outcome in outcomes if isinstance(outcome, UnusableReplyError)), None)
        if error and not _fails_a_check(best, task):
            raise error
        warnings = (*best.draft.warnings, error.cause if error else ECHOED)
        return [best.draft._replace(origin="model", changes=(), warnings=warnings, is_fresh=False)]

    def _next_approaches(self, best: Attempt, task: Task, rejected: Sequence[Attempt]) -> list[str]:
        """None on a plateau. A failing check earns more tries, since it tells for certain when one works."""
        stalls = len({attempt.iteration for attempt in rejected})
        if _fails_a_check(best, task):
            return list(APPROACHES_TO_A_CHECK[stalls * self._candidates :][: self._candidates])
        if stalls >= MOST_REJECTED_ROUNDS:
            return []
        return list((APPROACHES * MOST_REJECTED_ROUNDS)[stalls * self._candidates :][: self._candidates])

    def _try(
        self, approach: str, best: Attempt, task: Task, rejected: Sequence[Attempt], evidence: Evidence
    ) -> Outcome:
        is_fresh = _starts_afresh(best, task, rejected)
        try:
            if is_fresh:
                lessons = listed(LESSONS_TITLE, _lessons(best, rejected))
                reply = self._generator.answer(task, evidence, "improver", f"{lessons}\n{approach}".strip())
            else:
                reply = self._ask_to_revise(approach, best, task, rejected, evidence)
        except UnusableReplyError as error:
            return error
        revision = _revision(reply, best, task, evidence)
        return revision and revision._replace(is_fresh=is_fresh)

    def _ask_to_revise(
        self, approach: str, best: Attempt, task: Task, rejected: Sequence[Attempt], evidence: Evidence
    ) -> str:
        name, system = ("improver_code", "protocol") if task.is_code else ("improver", "improver_system")
        prompt = self.prompts.render(
            name,
            passages=evidence.to_cite(),
            draft=best.draft.text,
            faults=listed(FAULTS_TITLE, _faults(best)),
            rejection=_latest_failure(best, rejected[-1]) if rejected else "",
            approach=approach,
            **shared_values(task),
        )
        return self.model.ask(task.call_log, "improver", self.prompts.render(system), prompt)


def _starts_afresh(best: Attempt, task: Task, rejected: Sequence[Attempt]) -> bool:
    """A model that is shown a draft tends to copy it. A person's own text must stay theirs all the same."""
    if task.users_draft is not None or task.conversation:
        return False
    is_tested = task.is_code and all(check.may_want_code for check in task.checks)
    return bool(rejected) or (is_tested and all(check.shortfall == 1 for check in best.critique.checks))


def _fails_a_check(attempt: Attempt, task: Task) -> bool:
    """One that code runs. An item of the checklist is only the critic's opinion."""
    names = {check.name for check in task.checks}
    return any(check.name in names for check in attempt.critique.failed_checks)


def _faults(attempt: Attempt) -> list[str]:
    critique = attempt.critique
    findings = [finding for finding in critique.findings if finding.severity != "note"]
    findings.sort(key=lambda finding: (finding.severity == "major", critique.cost_of(finding)), reverse=True)
    faults = [check.reason for check in critique.failed_checks]
    faults += (described(finding, attempt.draft.text) for finding in findings)
    return list(dict.fromkeys(faults))[: len(critique.failed_checks) + MOST_FAULTS]


def _lessons(best: Attempt, rejected: Sequence[Attempt]) -> list[str]:
    failures = (check.reason for attempt in rejected[-1:] for check in attempt.critique.failed_checks)
    return list(dict.fromkeys([*_faults(best), *failures]))


def _latest_failure(best: Attempt, last: Attempt) -> str:
    known = "\n".join([*_faults(best), last.rejection])
    failures = (check.reason for check in last.critique.failed_checks if check.reason not in known)
    how = listed("It failed like this:", failures)
    return f"Your last revision was rejected. {last.rejection}\n{how}".strip()


def _revision(reply: str, best: Attempt, task: Task, evidence: Evidence) -> Draft | None:
    """None if the model only repeated its instructions, which can pass a check by quoting it."""
    before = best.draft
    as_code = task.is_code or is_code(before.text)
    text = unwrap(reply, task, before.text, code=as_code) + before.text[len(before.text.rstrip()) :]
    known = f"{task.prompt}\n{task.conversation}\n{evidence.text}"
    if any(part in text and part not in f"{before.text}\n{known}" for part in SCAFFOLDING):
        return None
    text, sources = (text, ()) if task.is_code else evidence.renumbered(text)
    written = [_explained(edit, best.critique.findings) for edit in edits_between(before.text, text)]
    mends = [] if task.is_code else repairs(text, task.checks)
    changes = tuple(compose(before.text, written, mends) if mends else written)
    warnings = () if as_code else unsourced_claims(text, before, known, len(sources))
    return Draft(apply_edits(text, mends), "model", sources, changes, warnings)


def _repaired_by_code(best: Attempt, task: Task, rejected: Sequence[Attempt]) -> Draft | None:
    """The best draft with the failed checks mended that need no new content, unless that was tried."""
    mends = [] if task.is_code else repairs(best.draft.text, task.checks)
    text = apply_edits(best.draft.text, mends)
    if not mends or any(text == attempt.draft.text for attempt in rejected):
        return None
    return best.draft._replace(text=text, changes=tuple(mends), is_fresh=False)


def _explained(edit: Edit, findings: Sequence[Finding]) -> Edit:
    """A change is put down to the finding on the words that it touches, if there is one."""
    touched = (f for f in findings if f.end > f.start and f.start <= edit.end and edit.start <= f.end)
    return edit._replace(rule="model", reason=next((f.message for f in touched), "The model's own change."))
