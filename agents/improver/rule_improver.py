"""The improver of rule mode.

1. Ask each fix in FIXES for its edits to the best draft (fixes/).
2. Take the fixes for the one or two weakest dimensions, and for a person's own text the safe ones too.
3. Make their edits (editor.py). If that revision was rejected before, try a smaller one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from agents.draft import NOT_AN_ANSWER, Attempt, Draft
from agents.improver.editor import Editor
from agents.improver.fix import Fix
from agents.improver.fixes import cuts, from_sources, paragraphs, style, template_sections
from agents.task import Task
from utils.text.document import read_document
from utils.text.language import foreign_language

# Where two edits overlap, that of the fix listed first is made.
FIXES: tuple[Fix, ...] = (
    *from_sources.FIXES,  # add what the sources say and the draft lacks
    *template_sections.FIXES,  # add a template's next section
    *cuts.FIXES,  # cut repeated and empty sentences
    *paragraphs.SPLITS,  # split long paragraphs
    *style.FIXES,  # mend spelling, grammar, wordy phrases, slang and shouting
    *paragraphs.ORDER,  # put the points in order, and thin out the links between them
)

# The second-weakest dimension shares a round only if it has lost this much of what the weakest has.
NEARLY_AS_WEAK = 0.5


class RuleImprover:
    def __init__(self, extra_fixes: Iterable[Fix] = ()) -> None:
        self._fixes = (*FIXES, *extra_fixes)

    def revise(self, best: Attempt, task: Task, rejected: Sequence[Attempt] = ()) -> list[Draft]:
        """One revision that has not been tried yet, or none."""
        if best.draft.origin in NOT_AN_ANSWER or foreign_language(read_document(best.draft.text)):
            return []
        tried = {best.draft.text, *(attempt.draft.text for attempt in rejected)}
        return next(([draft] for draft in self._revisions(best, task) if draft.text not in tried), [])

    def _revisions(self, best: Attempt, task: Task) -> Iterator[Draft]:
        """The most promising first, then smaller ones, so that one bad fix does not sink the good ones."""
        editor = Editor(best, task)
        safe = [fix for fix in self._fixes if fix.safe and best.draft.origin == "user"]
        needed = self._for_the_weakest_dimensions(best, editor)
        yield editor.apply([fix for fix in self._fixes if fix in needed or fix in safe])
        yield editor.apply(safe)
        yield editor.apply([fix for fix in self._fixes if fix not in needed])
        for fix in sorted(self._fixes, key=lambda fix: -_loss(best, fix.dimension)):
            if editor.edits_of(fix):
                yield editor.apply([fix], repair=False)

    def _for_the_weakest_dimensions(self, best: Attempt, editor: Editor) -> list[Fix]:
        """The fixes for the one or two dimensions that lose most, of those that a fix can help."""
        chosen: list[Fix] = []
        for dimension in sorted(best.critique.scores, key=lambda name: -_loss(best, name)):
            if chosen and _loss(best, dimension) < NEARLY_AS_WEAK * _loss(best, chosen[0].dimension):
                break
            useful = [fix for fix in self._fixes if fix.dimension == dimension and editor.edits_of(fix)]
            if chosen and useful:
                return chosen + useful
            chosen += useful
        return chosen


def _loss(attempt: Attempt, dimension: str) -> float:
    """What the dimension takes from the overall score."""
    critique = attempt.critique
    return (10 - critique.scores.get(dimension, 10)) * critique.weights.get(dimension, 0)
