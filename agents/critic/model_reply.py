"""The JSON that the critic's model answers in: its schema, and how it becomes scores and findings."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from agents.critic.quotes import find_quote
from agents.critique import CheckResult, Finding
from utils.providers.base import Json
from utils.providers.schema_parts import choice_of, list_of, object_of, text_of

MOST_FINDINGS = 3
NOT_IN_THE_TEXT = "(The critic quoted words that are not in the text.)"

_FINDS_NO_FAULT = re.compile(
    r"\W*(?:(?:none|nothing|n/?a|ok|okay|good|fine|correct)\W*$"
    r"|(?:there (?:is|are) |I (?:found|see) )?no (?:\w+ ){0,3}"
    r"(?:issues?|faults?|problems?|errors?|mistakes?|changes?|fix(?:es)?|corrections?|improvements?)\b"
    r"|nothing (?:to|needs)\b|none (?:found|needed|required)\b)"
    r"(?!.*\b(?:but|except|however|apart|although|other than)\b)",
    re.IGNORECASE | re.DOTALL,
)
_SAYS_IT_IS_FALSE = re.compile(
    r"\b(?:(?:is|are) (?:\w+ly )?(?:false|untrue|not true)|false (?:claim|statement)"
    r"|factual(?:ly)? (?:error|wrong|incorrect|inaccura\w+))",
    re.IGNORECASE,
)


class CriticReply(NamedTuple):
    scores: dict[str, float]
    findings: list[Finding]  # with no points yet
    checklist: list[CheckResult]


def checklist_keys(questions: Sequence[str]) -> dict[str, str]:
    return {f"q{number}": question for number, question in enumerate(questions, 1)}


def critic_schema(dimensions: Sequence[str], questions: Sequence[str]) -> Json:
    """Findings come first, so the model looks before it scores."""
    finding = object_of(
        quote=text_of(80),
        fix=text_of(200),
        dimension=choice_of(*dimensions),
        severity=choice_of("minor", "major"),
    )
    answers = {key: {"type": "boolean"} for key in checklist_keys(questions)}
    return object_of(
        findings=list_of(finding, MOST_FINDINGS),
        **({"checklist": object_of(**answers)} if answers else {}),
        scores=object_of(**{name: {"type": "integer", "minimum": 0, "maximum": 10} for name in dimensions}),
    )


def read_critic_reply(
    reply: Json, text: str, dimensions: Sequence[str], questions: Sequence[str]
) -> CriticReply:
    """Raises ValueError for a reply that lacks a score or an answer, or has one out of range."""
    given = {dimension: _score(_field(reply, "scores"), dimension) for dimension in dimensions}
    scores = {dimension: score for dimension, (score, _) in given.items()}
    entries = reply["findings"] if isinstance(reply.get("findings"), list) else []
    reasons = [{"dimension": name, "fix": reason} for name, (score, reason) in given.items() if score < 10]
    checklist = [
        _answer(_field(reply, "checklist"), key, question)
        for key, question in checklist_keys(questions).items()
    ]
    return CriticReply(scores, list(dict.fromkeys(_findings([*entries, *reasons], text, scores))), checklist)


def _findings(entries: list[Any], text: str, scores: dict[str, float]) -> Iterator[Finding]:
    """One with no quote is about the whole text, or about something that is missing from it."""
    for entry in (entry if isinstance(entry, dict) else {"fix": entry} for entry in entries):
        fix, quote, dimension, severity = (
            str(entry.get(name) or "").strip() for name in ("fix", "quote", "dimension", "severity")
        )
        if not fix or _FINDS_NO_FAULT.match(fix) or _only_quotes(fix, text):
            continue
        dimension = dimension.lower() if dimension.lower() in scores else min(scores, key=scores.__getitem__)
        span = find_quote(quote, text)
        is_imagined = not span and len(quote.split()) > 2
        is_major = severity.lower() in ("major", "critical", "high") or _SAYS_IT_IS_FALSE.search(fix)
        message = f"{fix} {NOT_IN_THE_TEXT}" if is_imagined else fix
        finding = Finding(f"model-{dimension}", dimension, message, *span or ())
        yield finding._replace(severity="major") if is_major else finding


def _only_quotes(fix: str, text: str) -> bool:
    """A small model fills in the form with the draft's own words, which names no fault."""
    return len(fix.split()) > 2 and fix in text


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
