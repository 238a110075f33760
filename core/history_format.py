"""The entries of history.json. docs/history.md describes each field."""

from __future__ import annotations

from typing import Any

from agents.critique import Critique, NotesCheck
from agents.draft import Attempt
from utils.text.edits import Edit

FORMAT_VERSION = 1
MAX_STORED_FINDINGS = 200
BUILT_IN_LABEL = "built-in note, model-written: "


def iteration_entry(attempt: Attempt, revised: Attempt | None) -> dict[str, Any]:
    draft = attempt.draft
    return {
        "iteration": attempt.iteration,
        "label": f"Iteration {attempt.iteration}" if attempt.iteration else "Initial Response",
        "response": draft.text,
        "origin": draft.origin,
        "accepted": attempt.accepted,
        "rejection": attempt.rejection,
        "reviewed": attempt.reviewed,
        "merit": attempt.merit,
        "contradiction": attempt.contradiction,
        "is_fresh": draft.is_fresh,
        "revises": revised.iteration if revised else None,
        "similarity": attempt.similarity,
        **critique_entry(attempt.critique),
        "changes": [change_entry(edit, revised.draft.text) for edit in draft.changes] if revised else [],
        "warnings": list(draft.warnings),
    }


def critique_entry(critique: Critique, most_findings: int | None = MAX_STORED_FINDINGS) -> dict[str, Any]:
    """Past the cap, the costliest findings are the ones kept."""
    costliest = sorted(critique.findings, key=lambda finding: -finding.points)[:most_findings]
    return {
        "overall_score": critique.overall_score,
        "grade": critique.grade,
        "scores": dict(critique.scores),
        "weights": dict(critique.weights),
        "weaknesses": critique.weaknesses,
        "findings": [finding._asdict() for finding in sorted(costliest, key=lambda finding: finding.start)],
        "findings_omitted": len(critique.findings) - len(costliest),
        "checks": [check._asdict() for check in critique.checks],
        "notes_check": critique.notes and _notes_entry(critique.notes, most_findings),
    }


def _notes_entry(notes: NotesCheck, most_facts: int | None) -> dict[str, Any]:
    doubted = [fact._asdict() for fact in notes.facts if fact.status != "backed"][:most_facts]
    return {"summary": notes.summary, "covered": notes.covered, "missed": notes.missed, "facts": doubted}


def change_entry(edit: Edit, text: str) -> dict[str, Any]:
    entry = {**edit._asdict(), "original": text[edit.start : edit.end]}
    if parts := entry.pop("parts"):
        entry["parts"] = [change_entry(part, text) for part in parts]
    return entry


def built_in_note(location: str) -> str | None:
    """How to name a source that is one of our notes, whichever computer the history came from."""
    if location.startswith(BUILT_IN_LABEL):  # as in a run that the live page saved
        return location
    *folders, name = location.replace("\\", "/").split("/")
    is_ours = folders[-3:-1] == ["agents", "notes"] and "://" not in location
    return f"{BUILT_IN_LABEL}{folders[-1]}/{name}" if is_ours else None
