"""The critic of rule mode. Each dimension starts at 10 and loses the points of its findings."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from agents.critic.analysis.reading import Reading
from agents.critic.rubric import Rubric
from agents.critic.rule import Flaw, Rule
from agents.critic.switches import Switches
from agents.critique import Critique, Finding
from agents.task import Task
from utils.text.document import read_document
from utils.text.words import words


class RuleCritic:
    def __init__(self, rubric: Rubric, obey_comments: bool = False) -> None:
        """Obey comments only in a person's own text: a model could switch off the rules that judge it."""
        self.rubric = rubric
        self.obey_comments = obey_comments

    def review(self, text: str, task: Task) -> Critique:
        reading = Reading(text, task.prompt, task.checks)
        switches = Switches(read_document(text) if self.obey_comments else None)
        shared = list(self._charges(self.rubric.shared_rules, reading, switches))
        scores, findings = {}, []
        for dimension in self.rubric.dimensions:
            charges = [*shared, *self._charges(dimension.rules, reading, switches)]
            scores[dimension.name] = max(0.0, 10 - sum(flaw.points for _, flaw in charges))
            findings += [
                Finding(rule, dimension.name, flaw.message, flaw.start, flaw.end, flaw.points)
                for rule, flaw in charges
            ]
        return Critique(scores, dict(self.rubric.weights), tuple(findings), reading.checks)

    def _charges(
        self, rules: Iterable[Rule], reading: Reading, switches: Switches
    ) -> Iterator[tuple[str, Flaw]]:
        """Each flaw that stands, with the name of its rule and its final points."""
        for rule in rules:
            if reading.language and not rule.any_language:
                continue
            flaws = [
                flaw for flaw in rule.flaws(reading) if not self._is_excused(rule, flaw, reading, switches)
            ]
            discount = rule.discount(sum(flaw.points for flaw in flaws))
            for flaw in flaws:
                yield rule.name, flaw._replace(points=flaw.points * discount)

    def _is_excused(self, rule: Rule, flaw: Flaw, reading: Reading, switches: Switches) -> bool:
        if switches.is_off(rule.name, flaw.start if flaw.end else len(reading.text)):
            return True
        allowed = self.rubric.allowed
        return bool(allowed and flaw.end) and " ".join(words(reading.text[flaw.start : flaw.end])) in allowed
