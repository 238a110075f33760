"""A generator that heeds the lessons of past runs. The loop takes it for any other."""

from __future__ import annotations

from collections.abc import Sequence

from agents.checks.repair import repairs
from agents.citations import renumbered
from agents.critic_agent import CriticAgent
from agents.draft import Attempt, Draft
from agents.improver.fix import Fix, Workbench
from agents.improver.rule_improver import FIXES
from agents.task import Task
from core.referee import Referee
from core.roles import GeneratorRole
from features.lessons.examples import read_example
from features.lessons.lesson import GENERATOR, Lesson
from features.lessons.select import most_relevant
from utils.errors import InputError
from utils.text.document import read_document
from utils.text.edits import apply_edits

_REPAIR = Fix("repair-checks", "completeness", lambda bench: repairs(bench.draft.text, bench.task.checks))
# A rule that is not listed is mended by the fix of its own name, if there is one.
# An example comes only after the parts that it illustrates. Depth that nobody asked for would double
# the length of every answer, so it is left to the improver, which stops at the threshold.
FIXES_FOR_RULE = {
    "missed-part": ("cover-parts",),
    "no-example": ("cover-parts", "make-concrete"),
    "no-analogy": ("cover-parts", "make-concrete"),
    "thin-answer": ("cover-parts", "make-concrete"),
    "failed-check": (_REPAIR.name,),
}


class LearningGenerator:
    def __init__(
        self, generator: GeneratorRole, rule_critic: CriticAgent, most: int, lessons: Sequence[Lesson]
    ) -> None:
        if not isinstance(most, int) or most < 1:
            raise InputError(f"The number of lessons must be 1 or more, not {most!r}.")
        self.mode = generator.mode
        self._generator, self._critic, self._most = generator, rule_critic, most
        self._lessons = lessons

    def draft(self, task: Task) -> Draft:
        lessons = most_relevant(self._lessons, GENERATOR, task.prompt, self._most)
        task.lessons = tuple(lesson.advice for lesson in lessons if not read_example(lesson.advice))
        task.examples = tuple(filter(None, (read_example(lesson.advice) for lesson in lessons)))
        task.details["lessons"] = [{"id": x.id, "advice": x.advice, "fixes": []} for x in lessons]
        draft = self._generator.draft(task)
        if draft.origin != "sources":
            return draft
        best = Attempt(0, draft, self._critic.review(draft.text, task))
        for lesson, entry in zip(lessons, task.details["lessons"], strict=True):
            if any(finding.rule == lesson.rule for finding in best.critique.findings):
                best, entry["fixes"] = self._mend(lesson.rule, best, task)
        return best.draft

    def _mend(self, rule: str, best: Attempt, task: Task) -> tuple[Attempt, list[str]]:
        """The rule's fixes, each kept on the terms on which the loop keeps a revision."""
        fixes = {fix.name: fix for fix in (*FIXES, _REPAIR)}
        applied = []
        for name in FIXES_FOR_RULE.get(rule, (rule,)):
            if name in fixes and (draft := _fixed(fixes[name], Workbench(best, task))):
                revision = Referee(self._critic, task, best, ()).judge(draft, 0)
                if revision.accepted:
                    best = revision
                    applied.append(name)
        return best, applied


def can_be_mended(rule: str) -> bool:
    return rule in FIXES_FOR_RULE or any(fix.name == rule for fix in FIXES)


def _fixed(fix: Fix, bench: Workbench) -> Draft | None:
    text = apply_edits(bench.draft.text, list(fix.propose(bench)))
    if text == bench.draft.text:
        return None
    marks, sources = renumbered(read_document(text), bench.sources)
    return bench.draft._replace(text=apply_edits(text, marks), sources=sources)
