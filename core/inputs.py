"""Check a prompt and a draft before a run, and find a draft that was pasted into the prompt."""

from __future__ import annotations

from agents.checks.demands import read_checks
from agents.draft import Draft
from agents.request.material import split_order_from_text
from utils.errors import InputError

DEMO_PROMPT = (
    "Explain the concept of machine learning to a complete beginner, "
    "covering what it is, how it works, and why it matters."
)
MAX_PROMPT_CHARACTERS = 100_000
MAX_DRAFT_CHARACTERS = 5_000_000


def read_inputs(prompt: str, draft: str | Draft | None) -> tuple[str, Draft | None]:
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
    order, text = split_order_from_text(prompt) or (prompt, None)
    if text is None or len(order.split()) <= 3 or len(prompt) > MAX_PROMPT_CHARACTERS:
        return order, text
    demands_go_on = len(read_checks(prompt)) > len(read_checks(order))
    return (prompt, None) if demands_go_on else (order, text)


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
