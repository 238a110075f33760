"""The critique of code or data: its score is the share of the checks that it meets."""

from collections.abc import Mapping

from agents.critique import CheckResult, Critique, Finding


def critique_by_checks(checks: tuple[CheckResult, ...], weights: Mapping[str, float]) -> Critique:
    """A failed check takes the same points from every dimension."""
    costs = {check: 10 * check.shortfall / len(checks) for check in checks if not check.passed}
    findings = (
        Finding("failed-check", dimension, check.reason, points=points)
        for dimension in weights
        for check, points in costs.items()
    )
    scores = dict.fromkeys(weights, max(0.0, 10 - sum(costs.values())))
    return Critique(scores, dict(weights), tuple(findings), checks)
