"""Check a prompt and a draft before a run, and find a draft that was pasted into the prompt."""

from __future__ import annotations

import re

from agents.checks.demands import read_checks
from agents.draft import Draft
from utils.errors import InputError

DEMO_PROMPT = (
    "Explain the concept of machine learning to a complete beginner, "
    "covering what it is, how it works, and why it matters."
)
MAX_PROMPT_CHARACTERS = 100_000
MAX_DRAFT_CHARACTERS = 5_000_000

_ASKS_FOR_AN_EDIT = re.compile(
    r"\s*(?:(?:please|can you|could you),? ){0,2}"
    r"(?:(?:fix|improve|edit|proofread|polish|revise|refine|rewrite|correct|tighten|shorten|clean up|tidy up)"
    r"(?: (?:this|these|my|the following|the text)\b|(?=:))"
    r"|make (?:this|it|my \w+) (?:better|clearer|shorter))"
    r"(?P<wishes>[^:\n]{0,200})(?::(?![/\d])|\n(?=\s*\S))\s*",
    re.IGNORECASE,
)


def read_request(prompt: str, draft: str | Draft | None) -> tuple[str, Draft | None]:
    """The prompt and the draft to work on. "Fix this: TEXT" gives TEXT as the draft."""
    if not isinstance(prompt, str) or not isinstance(draft, str | Draft | None):
        raise InputError("The prompt and the draft must be strings.", "For a file, pass its text.")
    if draft is None:
        prompt, draft = _split_off_draft(prompt)
    check_size("prompt", prompt, MAX_PROMPT_CHARACTERS)
    if draft is None and not prompt.strip():
        raise InputError("The prompt is empty.", 'Ask something, such as "Explain gravity", or give a draft.')
    return prompt.strip(), _users_draft(draft) if isinstance(draft, str) else draft


def _split_off_draft(prompt: str) -> tuple[str, str | None]:
    edit = (":" in prompt or "\n" in prompt) and _ASKS_FOR_AN_EDIT.match(prompt)
    if not edit:
        return prompt, None
    request, text = edit[0].strip(": \r\n"), prompt[edit.end() :]
    if len(edit["wishes"].split()) <= 1:  # "paragraph", but not "in under 50 words"
        return "", text
    demands_go_on = len(prompt) <= MAX_PROMPT_CHARACTERS and len(read_checks(prompt)) > len(
        read_checks(request)
    )
    return (prompt, None) if demands_go_on else (request, text)


def _users_draft(text: str) -> Draft:
    check_size("draft", text, MAX_DRAFT_CHARACTERS)
    if not text.strip("\ufeff").strip():
        raise InputError("The draft is empty.", "Give a draft with some text in it.")
    return Draft(text, "user")


def check_size(what: str, text: str, limit: int) -> None:
    if len(text) > limit:
        raise InputError(
            f"The {what} has {len(text):,} characters, and the limit is {limit:,}.",
            "Give a long text as a draft." if what == "prompt" else "Split it into parts.",
        )
