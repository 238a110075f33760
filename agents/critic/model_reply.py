"""The JSON that the critic's model answers in: its schema, and how it becomes scores and findings."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from agents.critique import CheckResult, Finding
from utils.providers.base import Json

MOST_FINDINGS = 5


class CriticReply(NamedTuple):
    scores: dict[str, float]
    findings: list[Finding]
    checklist: list[CheckResult]


def object_of(**properties: Json) -> Json:
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


def text_of(most_characters: int) -> Json:
    return {"type": "string", "maxLength": most_characters}


def checklist_keys(questions: Sequence[str]) -> dict[str, str]:
    return {f"q{number}": question for number, question in enumerate(questions, 1)}


def verdict_schema(dimensions: Sequence[str], questions: Sequence[str]) -> Json:
    """Findings come first and each reason precedes its score, so the model looks before it scores."""
    finding = object_of(
        dimension={"type": "string", "enum": [*dimensions]}, quote=text_of(120), fix=text_of(240)
    )
    score = object_of(reason=text_of(240), score={"type": "integer", "minimum": 0, "maximum": 10})
    answers = {key: {"type": "boolean"} for key in checklist_keys(questions)}
    return object_of(
        findings={"type": "array", "maxItems": MOST_FINDINGS, "items": finding},
        **({"checklist": object_of(**answers)} if answers else {}),
        scores=object_of(**dict.fromkeys(dimensions, score)),
    )


def read_critic_reply(
    reply: Json, text: str, dimensions: Sequence[str], questions: Sequence[str]
) -> CriticReply:
    """Raises ValueError for a reply that lacks a score or an answer, or has one out of range."""
    quoted = _quoted_findings(reply.get("findings"), text)
    scores, findings = {}, []
    for dimension in dimensions:
        scores[dimension], reason = _score(_field(reply, "scores"), dimension)
        found = [finding for finding in quoted if finding.dimension == dimension]
        if scores[dimension] < 10 and (reason or not found):
            found.insert(
                0,
                Finding(
                    f"model-{dimension}",
                    dimension,
                    reason or f"The model gave no reason for its {dimension} score.",
                ),
            )
        findings += [finding._replace(points=(10 - scores[dimension]) / len(found)) for finding in found]
    checklist = [
        _answer(_field(reply, "checklist"), key, question)
        for key, question in checklist_keys(questions).items()
    ]
    return CriticReply(scores, findings, checklist)


def _field(container: object, name: str) -> Any:
    fields = (
        {str(key).lower(): value for key, value in container.items()} if isinstance(container, dict) else {}
    )
    if name.lower() not in fields:
        raise ValueError(f'"{name}" is missing')
    return fields[name.lower()]


def _score(scores: object, dimension: str) -> tuple[float, str]:
    entry = _field(scores, dimension)
    score, reason = (_field(entry, "score"), entry.get("reason")) if isinstance(entry, dict) else (entry, "")
    if isinstance(score, bool) or not isinstance(score, int | float) or not 0 <= score <= 10:
        raise ValueError(f'the score for "{dimension}" must be a number from 0 to 10, not {score!r}')
    return float(score), str(reason or "").strip()


def _answer(checklist: object, key: str, question: str) -> CheckResult:
    answer = str(_field(checklist, key)).lower()
    if answer not in ("true", "yes", "false", "no"):
        raise ValueError(f'"{key}" must be true or false')
    passed = answer in ("true", "yes")
    return CheckResult(f"checklist-{key}", passed, f"{question} {'Yes' if passed else 'No'}.")


def _quoted_findings(entries: object, text: str) -> list[Finding]:
    """A finding whose quote is not in the text is about some other text, and is dropped."""
    findings = []
    for entry in entries if isinstance(entries, list) else []:
        if isinstance(entry, dict) and (fix := str(entry.get("fix") or "").strip()):
            words = str(entry.get("quote") or "").split()
            if words and (match := re.search(r"\s+".join(map(re.escape, words)), text)):
                dimension = str(entry.get("dimension")).lower()
                findings.append(Finding(f"model-{dimension}", dimension, fix, *match.span()))
    return list(dict.fromkeys(findings))
