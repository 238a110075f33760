"""The critic of rule mode.

1. Read the text: proofread it, cut it into statements, and decide which of them count (analysis/reading.py).
2. If the user gave notes, hold the text against them (notes_check/).
3. Let each rule look for its flaws (rules/), less those that the user lets pass (excuses.py).
4. Start each dimension at 10, and take off the points of its findings. The shared rules cost in every one.
"""

from __future__ import annotations

from agents.critic.analysis.reading import Reading
from agents.critic.excuses import Excuses
from agents.critic.notes_check.check import check_against_notes
from agents.critic.rubric import Rubric
from agents.critique import Critique, Finding, score_after
from agents.task import Task


class RuleCritic:
    def __init__(self, rubric: Rubric, obey_comments: bool = False) -> None:
        """Obey comments only in a person's own text: a model could switch off the rules that judge it."""
        self.rubric = rubric
        self.obey_comments = obey_comments

    def review(self, text: str, task: Task) -> Critique:
        excuses = Excuses(text, task, self.rubric, self.obey_comments)
        reading = Reading(text, task.prompt, task.checks, excuses.cover, check_against_notes(text, task))

        flaws = {rule: rule.flaws(reading) for rule in self.rubric.rules}

        scores, findings = {}, []
        for dimension in self.rubric.dimensions:
            lost = sum(flaw.points for rule in dimension.rules for flaw in flaws[rule])
            discount = dimension.discount(lost)
            shared = [(rule, flaw) for rule in self.rubric.shared_rules for flaw in flaws[rule]]
            own = [(rule, flaw.times(discount)) for rule in dimension.rules for flaw in flaws[rule]]
            found = [Finding(rule.name, dimension.name, **flaw._asdict()) for rule, flaw in shared + own]
            scores[dimension.name] = score_after(found, dimension.name)
            findings += found

        allowed = self.rubric.allowed | reading.excused_words
        return Critique(scores, dict(self.rubric.weights), tuple(findings), reading.checks, allowed)
