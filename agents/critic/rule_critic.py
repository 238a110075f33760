"""The critic of rule mode. Each dimension starts at 10 and loses the points of its findings."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from agents.critic.analysis.reading import Reading
from agents.critic.rubric import Rubric
from agents.critic.rule import Flaw, Rule
from agents.critic.switches import Switches
from agents.critique import Critique, Finding
from agents.style.intent import is_intended
from agents.task import Task
from utils.text.document import read_document
from utils.text.words import words

IsExcused = Callable[[str, int, int], bool]  # of a rule's name, a start and an end


class RuleCritic:
    def __init__(self, rubric: Rubric, obey_comments: bool = False) -> None:
        """Obey comments only in a person's own text: a model could switch off the rules that judge it."""
        self.rubric = rubric
        self.obey_comments = obey_comments

    def review(self, text: str, task: Task) -> Critique:
        is_excused = self._excuses(text, task)
        reading = Reading(text, task.prompt, task.checks, is_excused)
        shared = list(_charges(self.rubric.shared_rules, reading, is_excused))
        scores, findings = {}, []
        for dimension in self.rubric.dimensions:
            charges = [*shared, *_charges(dimension.rules, reading, is_excused)]
            scores[dimension.name] = max(0.0, 10 - sum(flaw.points for _, flaw in charges))
            findings += [Finding(rule, dimension.name, **flaw._asdict()) for rule, flaw in charges]
        allowed = self.rubric.allowed.union(" ".join(words(text[i.start : i.end])) for i in reading.excused)
        return Critique(scores, dict(self.rubric.weights), tuple(findings), reading.checks, allowed)

    def _excuses(self, text: str, task: Task) -> IsExcused:
        """What the rubric, the task and the text's comments let pass."""
        switches = Switches(read_document(text) if self.obey_comments else None)
        in_force, allowed = {rule.name for rule in self.rubric.rules}, self.rubric.allowed

        def is_excused(rule: str, start: int, end: int) -> bool:
            if rule not in in_force or switches.is_off(rule, start if end else len(text)):
                return True
            is_allowed = bool(allowed and end) and " ".join(words(text[start:end])) in allowed
            return is_allowed or is_intended(rule, text[start:end], task)

        return is_excused


def _charges(rules: Iterable[Rule], reading: Reading, is_excused: IsExcused) -> Iterator[tuple[str, Flaw]]:
    """Each flaw that stands, with the name of its rule and its final points."""
    for rule in rules:
        if rule.any_language or not reading.language:
            flaws = [flaw for flaw in rule.flaws(reading) if not is_excused(rule.name, flaw.start, flaw.end)]
            discount = rule.discount(sum(flaw.points for flaw in flaws))
            for flaw in flaws:
                yield rule.name, flaw._replace(points=flaw.points * discount)
