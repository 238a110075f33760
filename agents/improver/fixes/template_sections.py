"""Add the next section that a good text of a template's kind has."""

from __future__ import annotations

from agents.generator.templates.filling import sections_for
from agents.improver.fix import Fix, Workbench
from utils.text.edits import Edit


def add_next_section(bench: Workbench) -> list[Edit]:
    if bench.draft.origin != "template":
        return []
    text, sections = bench.draft.text, sections_for(bench.task.prompt)
    if not sections or not text.startswith(sections[0].text.partition(":")[0] + ":"):
        return []
    missing = [
        n for n, section in enumerate(sections) if section.reason and _place_of(section.text, text) < 0
    ]
    edits = []
    for number in missing:
        section = sections[number]
        if section.reason == sections[missing[0]].reason:
            places = (_place_of(later.text, text) for later in sections[number + 1 :])
            place = next((place for place in places if place >= 0), len(text))
            edits.append(Edit(place, place, f"\n\n{section.text}", "add-section", section.reason))
    return edits


def _place_of(section: str, text: str) -> int:
    """By its opening words, since other fixes may have touched the rest."""
    return text.find("\n\n" + section.partition("\n")[0][:24])


FIXES = (Fix("add-section", "completeness", add_next_section),)
