"""Turn a web page into Markdown: what a reader sees of it, less its menus and what is struck out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import NamedTuple

from utils.text.notation import fenced, markdown_table, subscript, superscript

DEEPEST_TAG = 100  # deeper ones are read as part of the tag around them
WIDEST_TABLE = 100

_UNSEEN = frozenset(
    "script style template nav footer aside svg noscript button select del s strike rt".split()
)
_UNSEEN_STYLE = re.compile(r"display: *none|visibility: *hidden|line-through", re.IGNORECASE)
_EMPTY = frozenset("area base br col embed hr img input link meta source track wbr".split())
_MARKS = {"li": "- ", **{f"h{level}": "#" * level + " " for level in range(1, 7)}}
_BLOCKS = frozenset(
    """p div section article main header blockquote ul ol dl dt dd table caption tr td th pre hr title body
    figure figcaption details summary address center form fieldset""".split()
).union(_MARKS)
_SHOWN_AS = {"sup": superscript, "sub": subscript, "code": "`{}`".format, "tt": "`{}`".format}
# An end tag may be left out: the next tag of these implies it, unless one of those has opened in between.
_IMPLIED_ENDS = (
    (("li",), ("ul", "ol")),
    (("dt", "dd"), ("dl",)),
    (("td", "th"), ("table",)),
    (("tr",), ("table",)),
)


class _Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    content: list[_Element | str]

    def below(self, *tags: str) -> Iterator[_Element]:
        """The outermost elements of these tags within it."""
        for inner in self.content:
            if not isinstance(inner, str) and inner.is_seen:
                yield from [inner] if inner.tag in tags else inner.below(*tags)

    @property
    def is_seen(self) -> bool:
        is_hidden = "hidden" in self.attributes or _UNSEEN_STYLE.search(self.attributes.get("style", ""))
        is_a_menu = self.attributes.get("role") == "navigation"
        return not (is_hidden or is_a_menu or self.tag in _UNSEEN or self._only_points_within_the_page())

    def _only_points_within_the_page(self) -> bool:
        """A footnote's raised number, or the ¶ beside a heading."""
        if self.tag == "sup":
            return any(link.attributes.get("href", "").startswith("#") for link in self.below("a"))
        if self.tag != "a" or not self.attributes.get("href", "").startswith("#") or len(self.content) != 1:
            return False
        return self.content[0] in ("¶", "#") or getattr(self.content[0], "tag", "") == "sup"


def from_html(html: str) -> str:
    parser = _Parser()
    parser.feed(html.replace("<![", "<!-["))  # older Pythons fail on a marked section that they do not know
    parser.close()
    blocks = list(_blocks(parser.page))
    title = next(map(_line, parser.page.below("title")), "")
    has_title = any(block.startswith("# ") for block in blocks[:1])
    return "\n\n".join(blocks if has_title or not title else [f"# {title}", *blocks])


class _Parser(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.page = _Element("", {}, [])
        self._open = [self.page]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for siblings, containers in _IMPLIED_ENDS:
            if tag in siblings:
                self._end(siblings, containers)
        if tag in _BLOCKS:
            self._end(("p",), ("td", "th", *_UNSEEN))
        element = _Element(tag, {name: value or "" for name, value in attrs}, [])
        self._open[-1].content.append(element)
        if tag not in _EMPTY and (len(self._open) < DEEPEST_TAG or tag in ("script", "style")):
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        self._end((tag,))

    def handle_data(self, data: str) -> None:
        self._open[-1].content.append(data)

    def _end(self, tags: tuple[str, ...], containers: tuple[str, ...] = ()) -> None:
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth].tag in tags:
                del self._open[depth:]
            elif self._open[depth].tag not in containers:
                continue
            return


def _blocks(element: _Element) -> Iterator[str]:
    if element.tag == "pre":
        yield fenced(_text(element, is_code=True).strip("\n"))
    elif element.tag == "table" and _holds_data(element):
        yield from filter(None, [*map(_line, element.below("caption")), _table(element)])
    elif element.tag in ("dl", "details"):
        yield from _entries(element)
    elif element.tag != "title":
        for number, block in enumerate(_contents(element)):
            mark = "" if number or block.startswith(("- ", "```", "|")) else _MARKS.get(element.tag, "")
            yield mark + (block.replace("\n", " ") if mark else block)


def _contents(element: _Element) -> Iterator[str]:
    text = ""
    for inner in element.content:
        if isinstance(inner, str) or not (inner.tag in _BLOCKS or any(inner.below(*_BLOCKS))):
            text += _text(inner)
        elif inner.is_seen:
            yield from [*_paragraphs(text), *_blocks(inner)]
            text = ""
    yield from _paragraphs(text)


def _paragraphs(text: str) -> Iterator[str]:
    lines = "\n".join(" ".join(line.split()) for line in text.split("\n"))
    return filter(None, map(str.strip, lines.split("\n\n")))


def _entries(element: _Element) -> Iterator[str]:
    """A term goes with the first paragraph on it, and a question with its answer."""
    terms = {_line(term) for term in element.below("dt", "summary", "dd") if term.tag != "dd"}
    term = ""
    for block in _contents(element):
        if block in terms:
            term = f"{term}, {block}" if term else block
            continue
        if term.endswith("?"):
            block = f"Q: {term}\nA: {block}"
        elif term:
            block = (
                term.removesuffix(":") + (":\n\n" if block.startswith(("- ", "```", "|")) else ": ") + block
            )
        yield block
        term = ""
    yield from [term] if term else []


def _text(element: _Element | str, *, is_code: bool = False) -> str:
    if isinstance(element, str):
        return element if is_code else element.replace("\n", " ")
    if not element.is_seen:
        return ""
    if element.tag == "br":
        return "\n"
    if element.tag == "math" and "alttext" in element.attributes:
        return f"${element.attributes['alttext']}$"
    text = "".join(
        _text(inner, is_code=is_code or element.tag in ("code", "tt")) for inner in element.content
    )
    if is_code or not text.strip():
        return text
    style = element.attributes.get("style", "").replace(" ", "")
    tag = next((tag for tag in ("sup", "sub") if f"vertical-align:{tag}" in style), element.tag)
    return f" {text} " if tag in _BLOCKS else str(_SHOWN_AS.get(tag, str)(text))


def _line(element: _Element) -> str:
    return " ".join(_text(element).split())


def _holds_data(table: _Element) -> bool:
    """As against one that only lays out a page, with one column or with whole sections in its cells."""
    has_columns = any(len(list(row.below("td", "th"))) > 1 for row in table.below("tr"))
    return has_columns and not any(table.below("table", "pre", "h1", "h2", "h3"))


def _table(table: _Element) -> str:
    """A cell that spans rows or columns stands in each of them."""
    rows: list[list[str]] = []
    spanning: dict[int, tuple[str, int]] = {}  # by column: the text, and the row that it ends before
    headers = 0
    for number, row in enumerate(table.below("tr")):
        texts = {column: text for column, (text, end) in spanning.items() if number < end}
        cells = list(row.below("td", "th"))
        free = (column for column in range(WIDEST_TABLE) if column not in texts)
        for cell in cells:
            for _, column in zip(range(_span(cell, "colspan")), free, strict=False):
                texts[column] = _line(cell)
                spanning[column] = texts[column], number + _span(cell, "rowspan")
        rows.append([texts.get(column, "") for column in range(max(texts, default=0) + 1)])
        headers += number == headers and all(cell.tag == "th" or not _line(cell) for cell in cells)
    if headers > 1:
        levels = zip(*(row + [""] * WIDEST_TABLE for row in rows[:headers]), strict=False)
        rows[:headers] = [[" ".join(dict.fromkeys(names)) for names in levels][: max(map(len, rows))]]
    has_header = bool(headers) or any(table.below("thead"))
    is_by_rows = not has_header and any(table.below("th"))
    return markdown_table([[], *rows] if is_by_rows else rows, has_header=has_header or is_by_rows)


def _span(cell: _Element, name: str) -> int:
    value = cell.attributes.get(name, "")[:4]
    return max(1, int(value)) if value.isdecimal() else 1
