"""A research run's plan and evidence, as an outline for the report. A history may hold anything."""

from __future__ import annotations

from typing import Any

from features.research.state import FORMAT_VERSION


def plan_outline(record: Any) -> object:
    """Pages get passed round, so a passage is named by its title and not its path."""
    try:
        if record["format_version"] != FORMAT_VERSION:
            return "This plan is in a newer format. Upgrade the program to see it."
        return [*record["repairs"], *(_step(step, record["evidence"]) for step in record["plan"])]
    except (LookupError, TypeError):
        return "The plan in this history is damaged."


def _step(step: dict[str, Any], passages: list[dict[str, str]]) -> dict[str, object]:
    return {
        f"step {step['number']}": step["question"],
        "waited for": ", ".join(f"step {need}" for need in step["needs"]),
        "added": f"in round {step['round']}" if step["round"] else "",
        "result": step["answer"] or step["status"],
        "searches": step["queries"],
        "errors": step["errors"],
        "evidence": [f"{passages[n]['title']}: {passages[n]['text']}" for n in step["evidence"]],
    }
