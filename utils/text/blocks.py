"""Split a text into blocks: those that its markup sets apart, and between them plain text or Markdown."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from utils.text.markup import Block as Block
from utils.text.markup import BlockKind, marked_blocks, syntax_of
from utils.text.markup_languages import MARKDOWN, Syntax

PROSE_KINDS = frozenset({"paragraph", "item", "heading", "quote"})

_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_FRONT_MATTER = re.compile(
    r"[ \t]*((---|\+\+\+)[ \t]*(?=(?:\r\n|\r|\n){1,2}[^\r\n]*[:=#\[])"
    r".*?[\r\n](?:\2|\.\.\.))[ \t]*(?![^\r\n])",
    re.DOTALL,
)
_ITEM = re.compile(r"(?:[-*+•]|\d{1,3}[.)])\s+")
_HEADING = re.compile(r"#{1,6}\s+")
_FENCE = re.compile(r"(?:[-*+]\s+|\d{1,3}[.)]\s+)?(`{3,}(?=[^`]*$)|~{3,})")
_RAW_TAGS = "pre|code|script|style|table|svg|math|textarea|blockquote"
_RAW_HTML = re.compile(rf"<({_RAW_TAGS})(?=[\s>]|$)", re.IGNORECASE)
_OPENS_MID_LINE = re.compile(rf"(?<!`)<(?:!--|({_RAW_TAGS})(?=[\s>]))", re.IGNORECASE)
_ENVIRONMENT = re.compile(r"\\begin(\{[^{}]*\})")
_LINK_DEFINITION = re.compile(r"\[(?:\^[^\[\]]+\]:|[^\[\]]+\]:\s*(?:<[^<>]*>|\S+)(?:\s+[\"'(].*)?$)")
_MOST_LINES_OF_INLINE_HTML = 60


class _Line(NamedTuple):
    start: int
    end: int
    text: str  # without the white space around it
    indent: int


def split_blocks(text: str, syntax: Syntax | None = None) -> list[Block]:
    syntax = syntax or syntax_of(text)
    blocks, done = [], int(text.startswith("\ufeff"))
    if front_matter := _FRONT_MATTER.match(text, done):
        start, done = front_matter.span(1)
        blocks.append(Block("markup", start, done, start))
    for block in marked_blocks(text, syntax, done):
        blocks += [*_plain_blocks(text, done, block.start, syntax), block]
        done = block.end
    return blocks + _plain_blocks(text, done, len(text), syntax)


def _plain_blocks(text: str, start: int, end: int, syntax: Syntax) -> list[Block]:
    lines = list(_lines(text, start, end))
    if syntax is not MARKDOWN:  # where indenting makes nothing code
        lines = [line._replace(indent=0) for line in lines]
    blocks: list[Block] = []
    first, lead_in, is_announced = 0, "", False
    while first < len(lines):
        last = first
        if lines[first].text:
            in_list = bool(blocks) and blocks[-1].kind == "item"
            kind, last = _verbatim_block(lines, first, in_list) or _prose_block(lines, first)
            line = lines[first]
            is_indented_whole = last > first and all(each.indent >= 4 for each in lines[first : last + 1])
            is_an_example = is_announced and is_indented_whole
            if (kind == "paragraph" and _is_set_off(text, line, lead_in)) or (
                is_an_example and kind in PROSE_KINDS
            ):
                kind = "quote"
            marker = {"item": _ITEM, "heading": _HEADING}.get(kind)
            match = marker.match(line.text) if marker else None
            blocks.append(
                Block(kind, line.start, lines[last].end, line.start + (match.end() if match else 0))
            )
            lead_in = lines[last].text if kind == "paragraph" and not line.indent else ""
            is_announced = is_announced if line.indent else lead_in.endswith(":")
        first = last + 1
    return blocks


def _is_set_off(text: str, line: _Line, lead_in: str) -> bool:
    """Indented under a paragraph that is not, so code or someone's words. A tab only opens a paragraph."""
    if not (line.indent and lead_in.endswith((".", ":")) and text.endswith("  ", 0, line.start)):
        return False
    return line.indent >= 4 or lead_in.endswith(":") or not line.text[0].isupper()


def _lines(text: str, start: int, end: int) -> Iterator[_Line]:
    for match in _LINE.finditer(text, start, end):
        whole = match[1]
        bare = whole.strip()
        lead = len(whole) - len(whole.lstrip())
        first = match.start() + lead
        yield _Line(first, first + len(bare), bare, len(whole[:lead].expandtabs(4)))


def _verbatim_block(lines: list[_Line], first: int, in_list: bool) -> tuple[BlockKind, int] | None:
    """The kind and the last line of a block that is not prose, if one starts here."""
    line = lines[first]
    if delimited := _delimiters(line.text):
        kind, opener, closer = delimited
        return kind, _closing_line(lines, first, opener, closer)
    if _starts_table(lines, first):
        last = first
        while last + 1 < len(lines) and "|" in lines[last + 1].text:
            last += 1
        return "table", last
    if _is_rule(line.text) or _defines_a_link(line.text):
        return "markup", first
    if line.indent >= (8 if in_list else 4) and not _reads_as_prose(line.text):
        last = first
        while last + 1 < len(lines) and lines[last + 1].text and lines[last + 1].indent >= 4:
            last += 1
        return "code", last
    return None


def _defines_a_link(line: str) -> bool:
    return line[0] == "[" and bool(_LINK_DEFINITION.match(line))


def _delimiters(line: str) -> tuple[BlockKind, str, str] | None:
    """A comment or a formula with prose after it on its line is only a span of that prose."""
    if ("```" in line or "~~~" in line) and (fence := _FENCE.match(line)):
        return "code", fence[1], fence[1]
    found = _markup_delimiters(line) if line[0] in "<$\\" else None
    if found and " " in line[len(found[1]) :].lower().partition(found[2])[2].rstrip():
        return None
    return found


def _markup_delimiters(line: str) -> tuple[BlockKind, str, str] | None:
    if line.startswith("<!--"):
        return "markup", "<!--", "-->"
    if line[0] == "<" and (tag := _RAW_HTML.match(line)):
        return "code", tag[0].lower(), f"</{tag[1].lower()}>"
    if line.startswith("\\begin") and (environment := _ENVIRONMENT.match(line)):
        return "math", environment[0], f"\\end{environment[1].lower()}"
    if line.startswith("$$") and not line.startswith("$$$"):
        return "math", "$$", "$$"
    return ("math", "\\[", "\\]") if line.startswith("\\[") else None


def _closing_line(lines: list[_Line], first: int, opener: str, closer: str) -> int:
    """A block that is never closed runs to the end of the text."""
    is_fence = closer[0] in "`~"
    if not is_fence and closer in lines[first].text[len(opener) :].lower():
        return first
    deepest = lines[first].indent + lines[first].text.find(opener) + 3
    last = first
    for number in range(first + 1, len(lines)):
        text = lines[number].text
        last = number if text else last
        is_a_fence = text.startswith(closer) and not text.strip(closer[0]) and lines[number].indent <= deepest
        if is_a_fence if is_fence else closer in text.lower():
            break
    return last


def _starts_table(lines: list[_Line], first: int) -> bool:
    row = lines[first].text
    if "|" not in row:
        return False
    below = lines[first + 1].text if first + 1 < len(lines) else ""
    return (row[0] == "|" and row.count("|") > 1) or (
        "|" in below and "-" in below and not below.strip("|:- ")
    )


def _is_rule(line: str) -> bool:
    return len(line) >= 3 and line[0] in "-*_=" and not line.strip(line[0] + " ")


def _reads_as_prose(line: str) -> bool:
    """Word processors indent paragraphs and lists, and those are not code."""
    return bool(_ITEM.match(line)) or (
        line[0].isupper() and line.count(" ") >= 3 and not set(line) & set("={}_")
    )


def _prose_block(lines: list[_Line], first: int) -> tuple[BlockKind, int]:
    kind = _prose_kind(lines[first].text)
    last = _end_of_inline_html(lines, first)
    while kind != "heading" and last + 1 < len(lines) and _continues(kind, lines, last + 1):
        last = _end_of_inline_html(lines, last + 1)
    underline = lines[last + 1].text if last + 1 < len(lines) else ""
    if kind == "paragraph" and last == first and _is_rule(underline) and underline[0] in "=-":
        return "heading", last
    return kind, last


def _end_of_inline_html(lines: list[_Line], first: int) -> int:
    """A comment or a <pre> that opens mid-line holds its block together across blank lines."""
    text = lines[first].text
    openers = list(_OPENS_MID_LINE.finditer(text)) if "<" in text else []
    for opener in openers[-2:]:
        closer = f"</{opener[1].lower()}>" if opener[1] else "-->"
        if closer not in text[opener.end() :].lower():
            nearby = range(first + 1, min(first + _MOST_LINES_OF_INLINE_HTML, len(lines)))
            return next((number for number in nearby if closer in lines[number].text.lower()), first)
    return first


def _prose_kind(line: str) -> BlockKind:
    if _ITEM.match(line):
        return "item"
    if _HEADING.match(line) or _is_bold_title(line) or (line.startswith("<<") and line.endswith(">>")):
        return "heading"
    return "quote" if line[0] == ">" else "paragraph"


def _is_bold_title(line: str) -> bool:
    bare = line.removesuffix(":")
    return len(line) < 80 and bare[:2] == bare[-2:] == "**" and bare.count("**") == 2 and bare[-3] not in ".!"


def _continues(kind: BlockKind, lines: list[_Line], number: int) -> bool:
    text = lines[number].text
    if (
        not text
        or _delimiters(text)
        or _is_rule(text)
        or _defines_a_link(text)
        or _starts_table(lines, number)
    ):
        return False
    following = _prose_kind(text)
    return following == "paragraph" or following == kind == "quote"
