"""Read a .env file, as written for a POSIX shell, cmd.exe or PowerShell. Nothing in it is expanded."""

from __future__ import annotations

import re
from pathlib import Path

from utils.errors import InputError
from utils.files import read_text

_KEYWORD = r"(?:export\s+|setx?\s+|\$env:)?"
_ASSIGNMENT = re.compile(rf"{_KEYWORD}(\w+)\s*[=:]\s*(.*)", re.IGNORECASE)
_QUOTED_WHOLE = re.compile(r'(?:set\s+)?"(\w+=.*)"', re.IGNORECASE)
_OURS = re.compile(
    rf"\W*{_KEYWORD}(SELF[_-]IMPROVE[\w-]+|(?:ANTHROPIC|OPENAI|TAVILY)_(?:API_KEY|BASE_URL|WORKSPACE_ID)\b)",
    re.IGNORECASE,
)
_COMMENT_MARKS = ("#", ";", "//", "::")
_CLOSING_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff"))


def read_env_file(path: str | Path) -> dict[str, str]:
    """Names are in capitals. Lines that assign nothing may belong to other programs, and are passed over."""
    variables = {}
    for number, written in enumerate(read_text(path, "settings file").translate(_INVISIBLE).splitlines(), 1):
        line = quoted[1] if (quoted := _QUOTED_WHOLE.fullmatch(written.strip())) else written.strip()
        if assignment := _ASSIGNMENT.fullmatch(line):
            variables[assignment[1].upper()] = _value(assignment[2])
        elif not line.startswith(_COMMENT_MARKS) and (ours := _OURS.match(line)) and line != ours[0]:
            name = ours[1].upper().replace("-", "_")
            raise InputError(f"Line {number} of {path} does not set {name}.", f"Write it as {name}=VALUE")
    return variables


def _value(text: str) -> str:
    if closer := _CLOSING_QUOTES.get(text[:1]):
        return text[1:].partition(closer)[0]
    return re.split(r"(?:^|\s)#", text, maxsplit=1)[0].strip()
