"""Each family's reader, under the name that its cues have in `agents.checks.demands`."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from agents.checks.families.bullets import read_bullets
from agents.checks.families.case import read_case
from agents.checks.families.choices import read_choices
from agents.checks.families.edges import read_edges
from agents.checks.families.frequency import read_frequency
from agents.checks.families.json_format import read_json_format
from agents.checks.families.keywords import read_keywords
from agents.checks.families.length import read_length
from agents.checks.families.markers import read_markers
from agents.checks.families.paragraphs import read_paragraphs
from agents.checks.families.punctuation import read_punctuation
from agents.checks.families.quoting import read_quoting
from agents.checks.families.repeat import read_repeat
from agents.checks.families.sections import read_sections
from agents.checks.families.title import read_title
from agents.checks.families.two_responses import read_two_responses
from agents.checks.instructions import Demand, Instructions

READERS: dict[str, Callable[[Instructions], Iterable[Demand]]] = {
    "bullets": read_bullets,
    "case": read_case,
    "choices": read_choices,
    "edges": read_edges,
    "frequency": read_frequency,
    "json_format": read_json_format,
    "keywords": read_keywords,
    "length": read_length,
    "markers": read_markers,
    "paragraphs": read_paragraphs,
    "punctuation": read_punctuation,
    "quoting": read_quoting,
    "repeat": read_repeat,
    "sections": read_sections,
    "title": read_title,
    "two_responses": read_two_responses,
}
