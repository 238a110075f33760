"""Each family's reader, in the order in which their checks are best repaired."""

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

READERS: tuple[Callable[[Instructions], Iterable[Demand]], ...] = (
    read_repeat,
    read_choices,
    read_json_format,
    read_two_responses,
    read_title,
    read_sections,
    read_paragraphs,
    read_bullets,
    read_markers,
    read_edges,
    read_keywords,
    read_frequency,
    read_length,
    read_punctuation,
    read_case,
    read_quoting,
)
