"""Tell which markup language a text is in, and find the blocks that the language sets apart from prose."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple, get_args

from utils.text.markup_languages import MARKDOWN, SYNTAXES, Syntax

BlockKind = Literal["paragraph", "item", "heading", "quote", "code", "table", "math", "markup"]

_KINDS: dict[str, BlockKind] = {kind: kind for kind in get_args(BlockKind)}
_GROUP = re.compile(r"\(\?P([<=])(\w+)")
_SAMPLE_SIZE = 50_000


class Block(NamedTuple):
    kind: BlockKind
    start: int
    end: int
    body: int  # where the words begin, after a bullet, a number or a heading's marks


def syntax_of(text: str) -> Syntax:
    """The one with the most signs outside examples of code. Plain text is read as Markdown."""
    signs = _signs().finditer(f"\n\n{_with_plain_line_ends(text[:_SAMPLE_SIZE])}")
    votes = Counter(sign.lastgroup for sign in signs)
    return max(SYNTAXES, key=lambda syntax: votes[syntax.name])


@cache
def _signs() -> re.Pattern[str]:
    signs = "|".join(f"(?P<{syntax.name}>{syntax.signs})" for syntax in SYNTAXES)
    return re.compile(rf"(?=[\n`:<{{\\\[\]]| [=~])(?:{signs}|`[^`\n]+`(?!_))", re.MULTILINE)


def marked_blocks(text: str, syntax: Syntax, position: int) -> Iterator[Block]:
    """In order, and without the white space around them."""
    if syntax is MARKDOWN and not any(sign in text for sign in ("{", ":::", "!!! ", "??? ", "import ")):
        return
    for match in _block_pattern(syntax).finditer(_with_plain_line_ends(text), position):
        for name, part in match.groupdict().items():
            if part and not part.isspace() and (kind := _KINDS.get(name.partition("_")[0])):
                start = match.end(name) - len(part.lstrip())
                yield Block(kind, start, start + len(part.strip()), start)


@cache
def _block_pattern(syntax: Syntax) -> re.Pattern[str]:
    """One pattern cannot hold two groups of a name, so each gets a number."""
    uses = Counter[str]()

    def numbered(group: re.Match[str]) -> str:
        uses[group[2]] += group[1] == "<"
        return f"{group[0]}_{uses[group[2]]}"

    return re.compile(_GROUP.sub(numbered, "|".join(syntax.blocks)), re.MULTILINE)


def _with_plain_line_ends(text: str) -> str:
    """At the same length, so that offsets hold."""
    return text.replace("\r\n", " \n").replace("\r", "\n").replace("\ufeff", "\n")
