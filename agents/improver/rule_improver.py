"""Revise a draft without a model: choose this round's fixes, and apply those that break no check."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import islice

from agents.checks.repair import repairs
from agents.citations import renumbered
from agents.draft import Attempt, Draft
from agents.improver.fix import Fix, Workbench
from agents.improver.fixes import cuts, from_sources, order, paragraphs, shouting, style, template_sections
from agents.task import Task
from utils.text.document import read_document
from utils.text.edits import Edit, apply_edits, compose, merged
from utils.text.language import foreign_language

# Where two edits overlap, that of the fix listed first is made.
FIXES: tuple[Fix, ...] = (
    *from_sources.FIXES,
    *template_sections.FIXES,
    *cuts.FIXES,
    *paragraphs.FIXES,
    *style.FIXES,
    *shouting.FIXES,
    *order.FIXES,
)

# The second-weakest dimension shares a round only if it has lost this much of what the weakest has.
NEARLY_AS_WEAK = 0.5


class RuleImprover:
    def __init__(self, extra_fixes: Iterable[Fix] = ()) -> None:
        self._fixes = (*FIXES, *extra_fixes)

    def revise(self, best: Attempt, task: Task, rejected: Sequence[Attempt] = ()) -> list[Draft]:
        """One revision that has not been tried yet, or none."""
        if best.draft.origin == "declined" or foreign_language(read_document(best.draft.text)):
            return []
        tried = {best.draft.text, *(attempt.draft.text for attempt in rejected)}
        revisions = _Round(best, task, self._fixes).revisions()
        return next(([revision] for revision in revisions if revision.text not in tried), [])


class _Round:
    """What each fix offers for one draft, and the revisions that can be made of those offers."""

    def __init__(self, best: Attempt, task: Task, fixes: Sequence[Fix]) -> None:
        self._bench = Workbench(best, task)
        self._draft, self._critique, self._checks = best.draft, best.critique, task.checks
        self._fixes = fixes
        self._offers: dict[Fix, list[Edit]] = {}
        failed = {check.name for check in best.critique.failed_checks}
        self._passing = [check for check in task.checks if check.name not in failed]

    def revisions(self) -> Iterator[Draft]:
        """The most promising first, then smaller ones, so that one bad fix does not sink the good ones."""
        owed = [fix for fix in self._fixes if fix.safe and self._draft.origin == "user"]
        chosen = self._for_the_weakest_dimensions()
        yield self._revision([fix for fix in self._fixes if fix in chosen or fix in owed])
        yield self._revision(owed)
        yield self._revision([fix for fix in self._fixes if fix not in chosen])
        for fix in sorted(self._fixes, key=lambda fix: -self._loss(fix.dimension)):
            if self._offer(fix):
                yield self._revision([fix], repair=False)

    def _loss(self, dimension: str) -> float:
        return (10 - self._critique.scores.get(dimension, 10)) * self._critique.weights.get(dimension, 0)

    def _for_the_weakest_dimensions(self) -> list[Fix]:
        chosen: list[Fix] = []
        weakest_first = sorted(self._critique.scores, key=self._loss, reverse=True)
        for fixes in islice(filter(None, map(self._useful_for, weakest_first)), 2):
            if not chosen or self._loss(fixes[0].dimension) >= NEARLY_AS_WEAK * self._loss(
                chosen[0].dimension
            ):
                chosen += fixes
        return chosen

    def _useful_for(self, dimension: str) -> list[Fix]:
        return [fix for fix in self._fixes if fix.dimension == dimension and self._offer(fix)]

    def _offer(self, fix: Fix) -> list[Edit]:
        if fix not in self._offers:
            self._offers[fix] = list(fix.propose(self._bench))
        return self._offers[fix]

    def _revision(self, fixes: Sequence[Fix], *, repair: bool = True) -> Draft:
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
        unfinished = [fix for fix in fixes if fix.safe and not done.issuperset(self._offer(fix))]
        if not unfinished:
            return []
        draft = self._draft._replace(text=apply_edits(self._draft.text, made))
        result = Attempt(0, draft, self._critique._replace(findings=()))
        return _Round(result, self._bench.task, unfinished)._harmless(unfinished)

    def _harmless(self, fixes: Sequence[Fix]) -> list[Edit]:
        """The edits of as many of these fixes as can be made without breaking a check."""
        together: list[Edit] = reduce(merged, map(self._offer, fixes), [])
        if not together or not self._breaks_a_check(together):
            return together
        kept: list[Edit] = []
        for fix in filter(self._offer, fixes):
            more = merged(kept, self._offer(fix))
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
