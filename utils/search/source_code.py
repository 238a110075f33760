"""Turn source code into Markdown: each comment or docstring, then the code that it describes."""

from __future__ import annotations

import inspect
import os
import re
from collections.abc import Iterator
from functools import cache
from textwrap import dedent

from utils.text.notation import fenced

_HASH = {".py": "python", ".sh": "sh", ".rb": "ruby", ".r": "r", ".pl": "perl", ".jl": "julia"}
_DASHES = {".sql": "sql", ".lua": "lua", ".hs": "haskell"}
_SLASHES = {
    f".{name}": name for name in "c h cc cpp hpp cs java kt scala swift go rs js jsx ts tsx php".split()
}
LANGUAGES = _HASH | _DASHES | _SLASHES
MOST_LINES = 12  # of the code under a comment

_NAMED = re.compile(
    r"\b(?:def|class|fn|func|function|enum|interface) (?:\([^()]*\) )?(\w+)"
    r"|^\s*(?!return|else|if|for|while|new|await|raise|assert|with|not)\w[\w *:<>\[\]]*[ *](\w+) ?\((?!\*)"
)
_CONSTANT = r"^(?:#define |(?:(?:export|pub|const|static|final) )*)(?P<constant>[A-Z][A-Z\d_]+\b.{1,200})$"
_SECRET = re.compile(r"(?i)((?:key|secret|token|passw|credential)\w{0,30}[\"']? ?[=:] ?[\"'])[^\s\"']{8,}")
_DOCSTRING = (
    r"(?P<signature>^[ \t]*(?:async )?(?:def|class) (?:[^\n]*[(,]\n){0,30}[^\n]*:[ \t]*\n)?"
    r"^[ \t]*[ru]?(?P<quotes>\"\"\"|''')(?P<docstring>(?s:.*?))(?:(?P=quotes)|\Z)"
    r"|(?P<other>\"\"\"|''')(?s:.*?)(?:(?P=other)|\Z)"
)
_COMMENT_MARKS = re.compile(r"^[ \t]*(?:/\*+!?|\*+(?!/)|//[/!]?|#+'?|--+) ?|\*+/\Z", re.MULTILINE)


def from_code(code: str, file_name: str) -> str:
    suffix = os.path.splitext(file_name)[1].lower()
    blocks = list(_blocks(_SECRET.sub(r"\1…", code), suffix, file_name))
    return "\n\n".join([f"# {file_name}", *blocks]) if blocks else ""


def _blocks(code: str, suffix: str, file_name: str) -> Iterator[str]:
    for found in _described(suffix).finditer(code):
        parts = found.groupdict()
        if parts["constant"]:
            yield from ["## Constants", f"- `{found[0]}`"] if "`" not in found[0] else []
        elif words := parts.get("docstring") or _COMMENT_MARKS.sub("", parts["comment"] or ""):
            shown = parts.get("signature") or (
                "" if parts.get("docstring") else _code_after(code, found.end())
            )
            name = _NAMED.search(shown.partition("\n")[0][:200])
            first, _, rest = inspect.cleandoc(words).partition("\n\n")
            label = f"`{name[1] or name[2]}`: " if name else ""
            yield f"## {name[1] or name[2] if name else file_name}"
            yield label + first.replace("``", "`").rstrip(".: \t\n") + (":" if shown else ".")
            yield from [fenced(dedent(shown).strip("\n"), LANGUAGES[suffix])] if shown else []
            yield rest.replace("``", "`")


def _code_after(code: str, comment_end: int) -> str:
    lines = code[comment_end : comment_end + 200 * MOST_LINES].partition("\n\n")[0].split("\n")[1:]
    return "\n".join(lines[:MOST_LINES] + ["…"] * (len(lines) > MOST_LINES))


@cache
def _described(suffix: str) -> re.Pattern[str]:
    mark = "#(?!!)" if suffix in _HASH else "--" if suffix in _DASHES else "//"
    comment = rf"^[ \t]*{mark}.*(?:\n[ \t]*{mark}.*)*"
    if suffix not in _HASH:
        comment += r"|^[ \t]*/\*(?s:.*?)(?:\*/|\Z)"
    patterns = [f"(?P<comment>{comment})", *[_DOCSTRING] * (suffix == ".py"), _CONSTANT]
    return re.compile("|".join(patterns), re.MULTILINE)
