"""Turn reStructuredText into Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from textwrap import dedent

from utils.text.blocks import split_blocks
from utils.text.markup_languages import RESTRUCTURED_TEXT
from utils.text.notation import fenced, markdown_table, subscript, superscript

_INLINE = re.compile(
    r"``(?P<code>[^`]+)``| ?\[[#*][\w-]*\]_|(?<=\])_"
    r"|(?:\\ )?(?::(?P<role>[\w:-]{1,40}):)?`[~!]?(?P<text>[^`<]*)(?:<(?P<target>[^`]*)>)?`_{0,2}(?:\\ )?"
)
_SHOWN_AS = {"sup": superscript, "superscript": superscript, "sub": subscript, "subscript": subscript}
_SHOWN_AS |= {"pep": "PEP {}".format, "rfc": "RFC {}".format, "math": "${}$".format}
_PROSE_ROLES = (None, "ref", "doc", "term", "dfn", "abbr", "emphasis", "strong", "guilabel", "menuselection")
_DIRECTIVE = re.compile(r"\.\. ([\w:-]+) ?::[ \t]*(.*)(?:\n[ \t]+:.*)*((?s:.*))")
_CODE_DIRECTIVES = ("code", "code-block", "sourcecode", "doctest", "parsed-literal", "math")
_DESCRIBES_A_NAME = re.compile(
    r"(?:\w+:)?(?:\w*method|function|class|exception|attribute|data|\w*option|envvar)"
)
_LISTED_CELL = re.compile(r"^[ \t]*(\* +)?-(?: +|$)", re.MULTILINE)


def from_rst(text: str) -> str:
    return "\n\n".join(_blocks(text))


def _blocks(text: str) -> Iterator[str]:
    term = ""  # what the next paragraph is about
    levels: dict[str, int] = {}  # of headings, in the order in which their underlines first come
    for block in split_blocks(text, RESTRUCTURED_TEXT):
        body, label, term = text[block.start : block.end], term, ""
        whole = dedent(text[text.rfind("\n", 0, block.start) + 1 : block.end])
        if block.kind == "heading":
            level = levels.setdefault(text[block.end : block.end + 80].strip()[:1], len(levels) + 1)
            yield f"{'#' * min(level, 6)} {_prose(body)}"
        elif directive := _DIRECTIVE.match(body):
            name, argument, content = directive.groups()
            term = _term(name, argument)
            yield _shown_by(name, argument, content, has_header=":header-rows:" in body)
        elif block.kind == "code":
            yield fenced(whole)
        elif block.kind == "table" and (rows := _drawn_rows(whole)):
            yield markdown_table(rows, has_header=True)
        elif block.kind in ("markup", "table"):
            term = _prose(body) if body.lstrip("`")[:1].isalnum() else ""
        else:
            prose = re.sub(r"(?:^| )::$|(?<=:):$", "", _prose(body.replace("#. ", "- ", body[0] == "#")))
            yield f"{label}: {prose}" if label and block.kind == "paragraph" else prose


def _term(directive: str, argument: str) -> str:
    return f"`{argument}`" if _DESCRIBES_A_NAME.fullmatch(directive) else ""


def _shown_by(directive: str, argument: str, content: str, *, has_header: bool) -> str:
    if directive in _CODE_DIRECTIVES:
        return fenced(dedent(content).strip("\n") or argument, argument.strip() if content else "")
    if directive == "list-table" and (rows := _listed_rows(content)):
        return markdown_table(rows, has_header=has_header)
    if directive in ("versionadded", "versionchanged", "deprecated") and content.strip():
        return f"{directive.removeprefix('version').capitalize()} in {argument}: {_prose(content)}"
    return ""


def _prose(text: str) -> str:
    return _INLINE.sub(_shown, "\n".join(line.strip() for line in text.strip().splitlines()))


def _shown(found: re.Match[str]) -> str:
    text, role = (found["text"] or "").strip() or found["target"] or "", found["role"]
    if role in _SHOWN_AS:
        return _SHOWN_AS[role](text)
    return f"`{found['code'] or text}`" if found["code"] or role not in _PROSE_ROLES else text


def _listed_rows(table: str) -> list[list[str]]:
    rows: list[list[str]] = []
    _, *pieces = _LISTED_CELL.split(table)
    for starts_row, cell in zip(pieces[::2], pieces[1::2], strict=True):
        rows += [[]] if starts_row or not rows else []
        rows[-1].append(_prose(cell))
    return rows


def _drawn_rows(table: str) -> list[list[str]]:
    """The top border shows where the columns start. In a grid, a row runs from one border to the next."""
    border, *lines = table.splitlines()
    starts = [column.start() for column in re.finditer(r"[-=]+", border)]
    is_grid, rows = border[0] == "+", list[list[str]]()
    for is_border, run in groupby(
        lines, key=lambda line: (not line.strip("+-=| ") and "-" in line) or "==" in line[:3]
    ):
        for number, line in enumerate(() if is_border else run):
            cells = [line[start:end].strip(" |") for start, end in pairwise([*starts, None])]
            if rows and (number if is_grid else not cells[0]):
                rows[-1] = [f"{above} {cell}" for above, cell in zip(rows[-1], cells, strict=True)]
            else:
                rows.append(cells)
    return [[_prose(cell) for cell in row] for row in rows]
