"""Turn a web page or a Word document into Markdown: headings, paragraphs and list items."""

from __future__ import annotations

from html.parser import HTMLParser

_UNSEEN_TAGS = frozenset("script style template nav footer aside svg noscript pre button select".split())
_LINE_STARTS = {"li": "- ", **{f"h{level}": "#" * level + " " for level in range(1, 7)}}
_BLOCK_TAGS = frozenset("p div section article main blockquote tr dd dt ul ol table title body br".split())
_NEW_CELL = "\0"  # no text file holds it
_BETWEEN_CELLS = ", "


def from_html(html: str) -> str:
    page = _Page()
    page.feed(html.replace("<![", "<!-["))  # older Pythons fail on a marked section that they do not know
    page.close()
    page.end_block()
    has_title = any(block.startswith("# ") for block in page.blocks[:1])
    return "\n\n".join(page.blocks if has_title or not page.title else [f"# {page.title}", *page.blocks])


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.title = ""
        self.blocks: list[str] = []
        self._pieces: list[str] = []
        self._start = ""
        self._unseen = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen += tag in _UNSEEN_TAGS
        if tag in _BLOCK_TAGS or tag in _LINE_STARTS:
            self.end_block()
            self._start = _LINE_STARTS.get(tag, self._start)
        elif tag in ("td", "th"):
            self._pieces.append(_NEW_CELL)

    def handle_endtag(self, tag: str) -> None:
        if tag == "title" and not self._unseen:
            self.title, self._pieces = " ".join("".join(self._pieces).split()), []
        elif tag in _BLOCK_TAGS or tag in _LINE_STARTS:
            self.end_block()
            self._start = ""
        self._unseen = max(0, self._unseen - (tag in _UNSEEN_TAGS))

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._pieces.append(data)

    def end_block(self) -> None:
        cells = (" ".join(cell.split()) for cell in "".join(self._pieces).split(_NEW_CELL))
        if text := _BETWEEN_CELLS.join(filter(None, cells)):
            self.blocks.append(self._start + text)
            self._start = ""
        self._pieces = []
