"""Make a revision out of the edits that some fixes propose, and break no check on the way."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from agents.checks.repair import repairs
from agents.citations import renumbered
from agents.draft import Attempt, Draft
from agents.improver.fix import Fix, Workbench
from agents.task import Task
from utils.text.document import read_document
from utils.text.edits import Edit, apply_edits, compose, merged


class Editor:
    def __init__(self, best: Attempt, task: Task) -> None:
        self._bench = Workbench(best, task)
        self._draft, self._critique, self._checks = best.draft, best.critique, task.checks
        self._offers: dict[Fix, list[Edit]] = {}
        failed = {check.name for check in best.critique.failed_checks}
        self._passing = [check for check in task.checks if check.name not in failed]

    def edits_of(self, fix: Fix) -> list[Edit]:
        if fix not in self._offers:
            self._offers[fix] = list(fix.propose(self._bench))
        return self._offers[fix]

    def apply(self, fixes: Sequence[Fix], *, repair: bool = True) -> Draft:
        """Make the edits, repair the checks that still fail, and renumber the citations."""
        text = self._draft.text
        edits = self._harmless(fixes)
        edits = compose(text, edits, self._crowded_out(fixes, edits))
        if repair or edits:
            checks = self._checks if repair else self._passing
            edits = compose(text, edits, repairs(apply_edits(text, edits), checks))
        marks, sources = renumbered(read_document(apply_edits(text, edits)), self._bench.sources)
        edits = compose(text, edits, marks)
        return self._draft._replace(text=apply_edits(text, edits), sources=sources, changes=tuple(edits))

    def _crowded_out(self, fixes: Sequence[Fix], made: list[Edit]) -> list[Edit]:
        """A safe fix that overlapped another, as a move overlaps a mend, is tried again on the result."""
        done = set(made)
        unfinished = [fix for fix in fixes if fix.safe and not done.issuperset(self.edits_of(fix))]
        if not unfinished:
            return []
        draft = self._draft._replace(text=apply_edits(self._draft.text, made))
        result = Attempt(0, draft, self._critique._replace(findings=()))
        return Editor(result, self._bench.task)._harmless(unfinished)

    def _harmless(self, fixes: Sequence[Fix]) -> list[Edit]:
        """The edits of as many of these fixes as can be made without breaking a check."""
        together: list[Edit] = reduce(merged, map(self.edits_of, fixes), [])
        if not together or not self._breaks_a_check(together):
            return together
        kept: list[Edit] = []
        for fix in filter(self.edits_of, fixes):
            more = merged(kept, self.edits_of(fix))
            if not self._breaks_a_check(more):
                kept = more
        return kept

    def _breaks_a_check(self, edits: list[Edit]) -> bool:
        """Our own text may be mended afterwards, say by taking the commas out of a new sentence."""
        text = apply_edits(self._draft.text, edits)
        broken = [check for check in self._passing if not check.run(text).passed]
        if not broken or self._draft.origin == "user" or any(check.shortens for check in broken):
            return bool(broken)
        mended = apply_edits(text, repairs(text, self._checks))
        return not all(check.run(mended).passed for check in self._passing)
