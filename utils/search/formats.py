"""Turn a web page or a Word document into Markdown: headings, paragraphs and list items."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from html.parser import HTMLParser
from xml.etree import ElementTree

from utils.errors import InputError
from utils.files import MAX_FILE_BYTES

MOST_TAGS = 3_000_000  # in a Word document; each takes far more memory than its few bytes

_UNSEEN_TAGS = frozenset("script style template nav footer aside svg noscript pre button select".split())
_LINE_STARTS = {"li": "- ", **{f"h{level}": "#" * level + " " for level in range(1, 7)}}
_BLOCK_TAGS = frozenset("p div section article main blockquote tr dd dt ul ol table title body br".split())
_NEW_CELL = "\0"  # no text file holds it
_BETWEEN_CELLS = ", "
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_TEXT = f"{_WORD}t"
_STRICT_WORD = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_MAIN_PART = re.compile(r"word/document\d*\.xml")  # Word for the web may number it
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_SIGNS = {f"{_WORD}tab": " ", f"{_WORD}br": " ", f"{_WORD}cr": " ", f"{_WORD}noBreakHyphen": "-"}
# A tracked move keeps the text at its old place, and a text box has a second copy for old programs.
_COPIES = (f"{_WORD}moveFrom", "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback")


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


def from_docx(data: bytes, name: str) -> str:
    if data.startswith(_OLD_OR_LOCKED):
        raise InputError(
            f"{name} is locked with a password, or is an old .doc file.", "Save it as .docx with no password."
        )
    try:
        body = ElementTree.fromstring(_unpacked(data, name), ElementTree.XMLParser(target=_WithoutEntities()))
    except InputError:
        raise
    except (
        zipfile.BadZipFile,
        zlib.error,
        SyntaxError,
        LookupError,
        RuntimeError,
        OSError,
        EOFError,
        ValueError,
    ):
        raise InputError(f"{name} is not a readable Word document.", "Save it again as .docx.") from None
    for copy in [element for tag in _COPIES for element in body.iter(tag)]:
        copy.clear()
    return "\n\n".join(filter(None, _word_blocks(body)))


def _unpacked(data: bytes, name: str) -> bytes:
    """Never more than the size that the archive declares, so that size can be checked first."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        entry = archive.getinfo(min(filter(_MAIN_PART.fullmatch, archive.namelist())))
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("Word uses no other method, and the others unpack without bound.")
        if entry.file_size > MAX_FILE_BYTES:
            raise InputError(
                f"{name} unpacks to over the limit of {MAX_FILE_BYTES / 1e6:g} MB.", "Split it up."
            )
        with archive.open(entry) as part:
            xml = part.read(entry.file_size)
    if xml.count(b"<") > MOST_TAGS:
        raise InputError(f"{name} is over the limit of {MOST_TAGS:,} tags.", "Split it up.")
    return xml.replace(_STRICT_WORD, _WORD.strip("{}").encode())


class _WithoutEntities(ElementTree.TreeBuilder):
    def doctype(self, name: str, pubid: str, system: str) -> None:
        raise SyntaxError("Word never declares entities, which can expand without bound.")


def _word_blocks(body: ElementTree.Element) -> Iterator[str]:
    """A table's row stays in one piece, unless its cells hold several paragraphs, as in a page's layout."""
    in_rows: set[ElementTree.Element] = set()
    for element in body.iter():
        if element.tag == f"{_WORD}tr":
            cells = [cell.findall(f"{_WORD}p") for cell in element.findall(f"{_WORD}tc")]
            if all(len(cell) == 1 for cell in cells):
                in_rows.update(cell[0] for cell in cells)
                yield _BETWEEN_CELLS.join(filter(None, (_word_paragraph(cell[0]) for cell in cells)))
        elif element.tag == f"{_WORD}p" and len(element) and element not in in_rows:
            yield _word_paragraph(element)


def _word_paragraph(paragraph: ElementTree.Element) -> str:
    runs = (
        paragraph.findall(f"{_WORD}r/*") if paragraph.find(f".//{_WORD}p") is not None else paragraph.iter()
    )
    pieces = (run.text or "" if run.tag == _TEXT else _SIGNS.get(run.tag, "") for run in runs)
    text = " ".join("".join(pieces).split())
    styled = paragraph.find(f"{_WORD}pPr/{_WORD}pStyle")
    style = "" if styled is None else styled.get(f"{_WORD}val", "").lower()
    if text and (style == "title" or style.startswith("heading")):
        return f"{'#' if style in ('title', 'heading1') else '##'} {text}"
    is_item = style.startswith("list") or paragraph.find(f"{_WORD}pPr/{_WORD}numPr") is not None
    return f"- {text}" if text and is_item else text
