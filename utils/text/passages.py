"""A passage is a run of plain paragraphs. Each heading, item, label or entry starts a new one."""

import re
from collections.abc import Iterator, Sequence

from utils.text.markup import Block

# Such as "Night syrup:", "**Night syrup.**", "--force  ", "(b)", "4.2", "Section 3." and "WARNING".
_LABEL = (
    r"[^\s.!?:,]{1,30}(?: [^\s.!?:,]{1,30}){0,4}(?::[*_]*| [-–—]+|\t|  )(?:\s|(?<=[\t ]))"
    r"|[*_]{1,2}\w|--?\w|[(\[]\w{1,4}[)\]]|\w{1,4}\)|\d+\.[\d.]*\s|[A-Za-z]\.\s|[A-Z][a-z]+ \d[\d.]*[.:]\s|§"
    r"|[A-Z]{4,}\b|<[a-zA-Z]"
)
_OPENS_WITH_A_LABEL = re.compile(_LABEL)
_NEW_ENTRY = re.compile(
    rf"[.!?][\"'”’)]?[ \t]*\r?\n|\n[ \t]*(?={_LABEL})|[.!?] +(?={_LABEL})|<(?:p|br|li|d[dt])\b"
)
_ENDS_A_SENTENCE = re.compile(r"[.!?…][\"'”’)*_]*(?: ?\[[\d, ]+\])*\Z")
_LONGEST_LABEL = 40
_LONGEST_WRAPPED_LINE = 100


def passage_starts(text: str, blocks: Sequence[Block]) -> Iterator[int]:
    follows_plain_prose = False
    for block in blocks:
        is_plain = _is_plain(text, block)
        if not (is_plain and follows_plain_prose):
            yield block.start
        entries = list(_entries_within(text, block)) if block.kind in ("paragraph", "item") else []
        yield from entries
        follows_plain_prose = is_plain and not entries


def free_standing(text: str, blocks: Sequence[Block]) -> Iterator[Block]:
    """The paragraphs that belong to no label, entry, item or piece of markup."""
    for before, block, after in zip([None, *blocks], blocks, [*blocks[1:], None], strict=False):
        is_held = (before and _holds(text, before, block)) or (
            after and after.kind == "markup" and _touch(text, block, after)
        )
        if block.kind == "paragraph" and not is_held and not _has_a_label(text, block):
            yield block


def _holds(text: str, before: Block, block: Block) -> bool:
    """As "[NOTE]" does the paragraph right under it, and "Warning:" the next one."""
    words = text[before.start : before.end]
    if before.kind == "markup":
        return _touch(text, before, block) and not words.startswith(("\\label", "\\begin", "==", "--", "~~"))
    return before.kind == "paragraph" and words.endswith(":")


def _touch(text: str, first: Block, second: Block) -> bool:
    return text.count("\n", first.end, second.start) < 2


def _is_plain(text: str, block: Block) -> bool:
    ending = text[max(block.start, block.end - 40) : block.end]
    return (
        block.kind == "paragraph" and bool(_ENDS_A_SENTENCE.search(ending)) and not _has_a_label(text, block)
    )


def _has_a_label(text: str, block: Block) -> bool:
    """At its start or on a line of its own. What is indented hangs from one further up."""
    first, *others = text[block.start : block.end].splitlines()
    return (
        bool(_OPENS_WITH_A_LABEL.match(first))
        or (bool(others) and len(first) < _LONGEST_LABEL)
        or text[max(0, block.start - 1) : block.start] in (" ", "\t")
        or any(line[:1].isspace() for line in others)
    )


def _entries_within(text: str, block: Block) -> Iterator[int]:
    """At a label, or at a new line after a full stop, unless that is only where the text was wrapped."""
    lines = text[block.start : block.end].splitlines()
    is_wrapped = max(map(len, lines)) < _LONGEST_WRAPPED_LINE and not all(
        _ENDS_A_SENTENCE.search(line.rstrip()) for line in lines
    )
    for entry in _NEW_ENTRY.finditer(text, block.start, block.end):
        if not (is_wrapped and entry[0].endswith("\n")) or _OPENS_WITH_A_LABEL.match(text, entry.end()):
            yield entry.end()
