"""Revisions from a model, which sees the best draft and its faults but not the whole history.

The model has the first try at a failed check. What it leaves failing, code repairs where it can.
"""

from __future__ import annotations

from collections.abc import Sequence

from agents.checks.repair import repairs
from agents.critique import Finding
from agents.draft import Attempt, Draft
from agents.evidence import Evidence
from agents.improver.unsourced import unsourced_claims
from agents.mode import ModelChoice
from agents.model_strategy import ModelStrategy, listed, shared_values
from agents.prompt_files import Prompts
from agents.task import Task
from utils.errors import InputError
from utils.parallel import in_parallel
from utils.providers.base import UnusableReplyError
from utils.text.diff import edits_between
from utils.text.edits import Edit, apply_edits, compose

MOST_FAULTS = 10
MOST_QUOTED_CHARACTERS = 160
MOST_REJECTED_ROUNDS = 2  # in a row, before the loop counts as on a plateau
FAULTS_TITLE = "Faults to mend:"
SCAFFOLDING = ("<request>", "</request>", "<draft>", "</draft>", FAULTS_TITLE)
ECHOED = "The model repeated its instructions instead of revising, so the text is unchanged."
STOOD_IN = "The model gave no usable revision, so code repaired the failed checks instead."
# One for each candidate, so that they differ even at temperature 0.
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

Outcome = Draft | UnusableReplyError | None


class ModelImprover(ModelStrategy):
    def __init__(self, model: ModelChoice, prompts: Prompts | None, candidates: int) -> None:
        if candidates not in range(1, len(APPROACHES) + 1):
            raise InputError(
                f"The number of candidates must be from 1 to {len(APPROACHES)}, not {candidates!r}."
            )
        super().__init__(model, prompts)
        self._approaches = APPROACHES[:candidates]

    def revise(self, best: Attempt, task: Task, rejected: Sequence[Attempt]) -> list[Draft]:
        if rejected and (repaired := _repaired_by_code(best, task, rejected)):
            return [repaired]
        if len({attempt.iteration for attempt in rejected}) >= MOST_REJECTED_ROUNDS:
            return []
        outcomes = self._ask(best, task, rejected)
        if revisions := [outcome for outcome in outcomes if isinstance(outcome, Draft)]:
            return revisions
        if repaired := _repaired_by_code(best, task, rejected):
            return [repaired._replace(warnings=tuple(dict.fromkeys((*repaired.warnings, STOOD_IN))))]
        if error := next((outcome for outcome in outcomes if isinstance(outcome, UnusableReplyError)), None):
            raise error
        return [best.draft._replace(origin="model", changes=(), warnings=(*best.draft.warnings, ECHOED))]

    def _ask(self, best: Attempt, task: Task, rejected: Sequence[Attempt]) -> list[Outcome]:
        evidence = Evidence(task, best.draft.sources)
        values = {
            **shared_values(task),
            "passages": evidence.to_cite(),
            "draft": best.draft.text,
            "faults": listed(FAULTS_TITLE, _faults(best)),
            "rejection": f"Your last revision was rejected. {rejected[-1].rejection}" if rejected else "",
        }

        def attempt(approach: str) -> Outcome:
            prompt = self.prompts.render("improver", approach=approach, **values)
            try:
                reply = self.model.ask(
                    task.call_log, "improver", self.prompts.render("improver_system"), prompt
                )
            except UnusableReplyError as error:
                return error
            return _revision(reply, best, task, evidence)

        return in_parallel(attempt, self._approaches)


def _faults(best: Attempt) -> list[str]:
    critique = best.critique
    faults = [check.reason for check in critique.failed_checks]
    for finding in sorted(critique.findings, key=critique.cost_of, reverse=True)[:MOST_FAULTS]:
        quote = " ".join(best.draft.text[finding.start : finding.end].split())[:MOST_QUOTED_CHARACTERS]
        faults.append(f'At "{quote}": {finding.message}' if quote else finding.message)
    return list(dict.fromkeys(faults))


def _revision(reply: str, best: Attempt, task: Task, evidence: Evidence) -> Draft | None:
    """None if the model only repeated its instructions, which can pass a check by quoting it."""
    before = best.draft
    bare = reply.strip().removeprefix("<draft>").removesuffix("</draft>").strip()
    known = f"{task.prompt}\n{task.conversation}\n{evidence.text}"
    if any(part in bare and part not in f"{before.text}\n{known}" for part in SCAFFOLDING):
        return None
    text, sources = evidence.renumbered(bare + before.text[len(before.text.rstrip()) :])
    written = [_explained(edit, best.critique.findings) for edit in edits_between(before.text, text)]
    mends = repairs(text, task.checks)
    changes = tuple(compose(before.text, written, mends) if mends else written)
    warnings = unsourced_claims(text, before, known, len(sources))
    return Draft(apply_edits(text, mends), "model", sources, changes, warnings)


def _repaired_by_code(best: Attempt, task: Task, rejected: Sequence[Attempt]) -> Draft | None:
    """The best draft with the failed checks mended that need no new content, unless that was tried."""
    mends = repairs(best.draft.text, task.checks)
    text = apply_edits(best.draft.text, mends)
    if not mends or any(text == attempt.draft.text for attempt in rejected):
        return None
    return best.draft._replace(text=text, changes=tuple(mends))


def _explained(edit: Edit, findings: Sequence[Finding]) -> Edit:
    """A change is put down to the finding on the words that it touches, if there is one."""
    touched = (f for f in findings if f.end > f.start and f.start <= edit.end and edit.start <= f.end)
    return edit._replace(rule="model", reason=next((f.message for f in touched), "The model's own change."))
