"""Choose a template for a writing task, and fill it with the prompt's own details.

A template is Markdown. `{topic|your topic}` becomes the prompt's topic, or else the slot `[your topic]`,
and `{Topic|...}` the same with a capital. A line with `{step|...}` comes once for each day or week of a plan.
What stands between `<!-- later: why -->` and `<!-- end -->` is left for the improver to add,
in one round for each different "why".
"""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from agents.generator.templates.essays import essay
from agents.generator.templates.letters import letter
from agents.generator.templates.plans import plan
from agents.generator.templates.reports import analysis, bug_report, review
from agents.generator.templates.writing_request import (
    TemplateChoice,
    capitalized_if_lower,
    read_writing_request,
)
from agents.request.request import read_request

_READERS = (letter, plan, review, essay, bug_report, analysis)
_FIELD = re.compile(r"\{([A-Za-z_]+)(?:\|([^{}\n]*))?\}")
_MARKER = re.compile(r"^<!-- (?:later: (.*)|end) -->\n", re.MULTILINE)
_LABEL = "**Template**"


class TemplateSection(NamedTuple):
    text: str
    reason: str  # why the improver adds it, or nothing if the first draft has it


def template_for(prompt: str) -> str | None:
    """The short core of the fitting template, or None if the prompt is not a writing task."""
    return "\n\n".join(section.text for section in sections_for(prompt) if not section.reason) or None


def sections_for(prompt: str) -> list[TemplateSection]:
    choice = _choose(prompt)
    if choice is None:
        return []
    text = (Path(__file__).parent / "texts" / f"{choice.template}.md").read_text(encoding="utf-8")
    pieces = _MARKER.split(text)
    return [
        TemplateSection(_filled(piece, choice.details), reason or "")
        for reason, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True)
        if piece.strip()
    ]


def fill_template(template_text: str, prompt: str) -> str:
    """Any template, whole. Where the prompt names no topic, the prompt is the topic."""
    request, choice = read_writing_request(read_request(prompt).question), _choose(prompt)
    found = {name: detail for name, detail in choice.details.items() if detail} if choice else {}
    details = {"prompt": " ".join(prompt.split()), "topic": request.topic or request.text, **found}
    text = _filled(_MARKER.sub("", template_text), details)
    return text if "template" in template_text.lstrip().partition("\n")[0].lower() else f"{_LABEL}\n\n{text}"


def _choose(prompt: str) -> TemplateChoice | None:
    request = read_writing_request(read_request(prompt).question)
    return next(filter(None, (read(request) for read in _READERS)), None)


def _filled(text: str, details: dict[str, str]) -> str:
    lines = []
    for line in text.strip().splitlines():
        for step in details.get("step", "").split("\n") if "{step" in line else [""]:
            lines.append(_filled_line(line, {**details, "step": step}))
    return "\n".join(lines)


def _filled_line(line: str, details: dict[str, str]) -> str:
    def fill(field: re.Match[str]) -> str:
        detail = details.get(field[1].lower())
        if not detail:
            return f"[{field[2] or field[1].lower().replace('_', ' ')}]"
        return capitalized_if_lower(detail) if field[1][0].isupper() else detail

    return _FIELD.sub(fill, line)
