"""Texts that a command is given: a file, or standard input."""

from __future__ import annotations

import os
import sys
from typing import NamedTuple

from core.inputs import DEMO_PROMPT
from utils.encoding import Encoding, decode
from utils.errors import InputError
from utils.files import MAX_FILE_BYTES, read_bytes
from utils.logger import Console
from utils.word.reader import from_docx

MODE_ANSWERS = {"1": "rule", "rule": "rule", "2": "api", "api": "api"}
DRAFT_SUFFIXES = (".txt", ".md", ".markdown", ".docx")


class DraftFile(NamedTuple):
    path: str
    text: str
    encoding: Encoding
    data: bytes  # as it was read
    is_newer: bool = False  # than the draft of the run that is being resumed


def is_terminal() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty()


def is_word(path: str) -> bool:
    return path.lower().endswith(".docx")


def read_input(path: str, what: str) -> DraftFile:
    """`-` is standard input. A Word document gives its text, as Markdown."""
    data = _standard_input(what) if path == "-" else read_bytes(path, what)
    name = "Standard input" if path == "-" else f"The {what} {path}"
    if is_word(path):
        return DraftFile(path, from_docx(data, name) + "\n", Encoding(), data)
    text, encoding = decode(data, name)
    if notice := encoding.notice(name):
        Console(sys.stderr).warning(notice)
    return DraftFile(path, text, encoding, data)


def _standard_input(what: str) -> bytes:
    try:
        data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    except (AttributeError, OSError, ValueError):
        raise InputError(
            f"Standard input is closed, so there is no {what}.", "Give it as an argument."
        ) from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"Standard input is over the limit of {MAX_FILE_BYTES / 1e6:g} MB.", "Split it up.")
    return data


def names_a_draft(prompt: str) -> bool:
    return prompt.lower().endswith(DRAFT_SUFFIXES) and os.path.isfile(prompt)


def piped_prompt() -> tuple[str, dict[str, str]]:
    """A script may answer the menu: the mode on the first line, then the prompt or an empty line."""
    text = read_input("-", "prompt").text
    first_line, _, rest = text.partition("\n")
    if mode := MODE_ANSWERS.get(first_line.strip().lower()):
        return DEMO_PROMPT if rest.isspace() else rest, {"mode": mode}
    return text, {}
