"""Texts that a command is given: a file, or standard input."""

from __future__ import annotations

import os
import sys

from core.inputs import DEMO_PROMPT
from utils.errors import InputError
from utils.files import MAX_FILE_BYTES, Encoding, decode, read_bytes

MODE_ANSWERS = {"1": "rule", "rule": "rule", "2": "api", "api": "api"}
DRAFT_SUFFIXES = (".txt", ".md", ".markdown", ".docx")


def is_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def read_input(path: str, what: str) -> tuple[str, Encoding]:
    """`-` is standard input. A Word document gives its text, as Markdown."""
    if path.lower().endswith(".docx"):
        from utils.search.formats import from_docx

        return from_docx(read_bytes(path, what), f"The {what} {path}") + "\n", Encoding()
    if path != "-":
        return decode(read_bytes(path, what), f"The {what} {path}")
    try:
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    except (AttributeError, OSError, ValueError):
        raise InputError(
            f"Standard input is closed, so there is no {what}.", "Give it as an argument."
        ) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"Standard input is over the limit of {MAX_FILE_BYTES / 1e6:g} MB.", "Split it up.")
    return decode(data, "Standard input")


def names_a_draft(prompt: str) -> bool:
    return prompt.lower().endswith(DRAFT_SUFFIXES) and os.path.isfile(prompt)


def piped_prompt() -> tuple[str, dict[str, str]]:
    """A script may answer the menu: the mode on the first line, then the prompt or an empty line."""
    text, _ = read_input("-", "prompt")
    first_line, _, rest = text.partition("\n")
    if mode := MODE_ANSWERS.get(first_line.strip().lower()):
        return DEMO_PROMPT if rest.isspace() else rest, {"mode": mode}
    return text, {}
