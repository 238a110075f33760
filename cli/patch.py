"""`--diff`: the changes to a draft, as a patch that `git apply` takes."""

from __future__ import annotations

import io
import json
import os
from difflib import diff_bytes, unified_diff
from pathlib import Path

from agents.draft import NOT_AN_ANSWER, Draft
from cli.inputs import DraftFile, is_word
from utils.errors import InputError


def require_a_text_file(draft: DraftFile | None) -> None:
    if draft is None:
        raise InputError("--diff shows the changes to a draft.", "Name one with --draft FILE.")
    if is_word(draft.path) or b"\0" in draft.data:
        raise InputError("A patch cannot change a Word or UTF-16 file.", "Use --save in place of --diff.")


def patch(draft: DraftFile, final: Draft | None) -> bytes:
    """In the draft's own encoding and line ends. Empty if nothing changed."""
    if final is None or final.origin in NOT_AN_ANSWER or final.text == draft.text:
        return b""
    old, new = (io.BytesIO(data).readlines() for data in (draft.data, draft.encoding.encode(final.text)))
    names = (_quoted(f"{side}/{_name(draft.path)}") for side in "ab")
    return b"".join(
        line if line.endswith(b"\n") else line + b"\n\\ No newline at end of file\n"
        for line in diff_bytes(unified_diff, old, new, next(names), next(names))
    )


def _name(path: str) -> str:
    """From the current folder. A patch cannot reach out of that, so any other file goes by its bare name."""
    file, here = Path(path).resolve(), Path.cwd().resolve()
    return file.relative_to(here).as_posix() if file.is_relative_to(here) else file.name


def _quoted(name: str) -> bytes:
    is_plain = name.isprintable() and not set(name) & set(' "\\')
    return os.fsencode(name if is_plain else json.dumps(name, ensure_ascii=False))
