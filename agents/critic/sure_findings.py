"""The findings of the rule critic that are nearly never wrong, and so worth telling a model."""

from __future__ import annotations

from agents.critic.rubric import Rubric
from agents.critic.rule_critic import RuleCritic
from agents.critique import Finding
from agents.task import Task

FALSE_BY_RULE = frozenset({"wrong-arithmetic", "wrong-result"})
SURE_RULES = FALSE_BY_RULE | {"repeated-sentence"}


def sure_findings(text: str, task: Task, rubric: Rubric) -> list[Finding]:
    """A rule that takes points from every dimension is reported once."""
    if task.is_code:
        return []
    found: dict[tuple[str, int, int], Finding] = {}
    for finding in RuleCritic(rubric).review(text, task).findings:
        if finding.is_sure or finding.rule in SURE_RULES:
            graded = finding._replace(severity="major" if finding.rule in FALSE_BY_RULE else "minor")
            found.setdefault((finding.rule, finding.start, finding.end), graded)
    return list(found.values())
