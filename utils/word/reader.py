"""Read a Word document as Markdown, and remember which element each piece of the text came from.

The text is what a reader sees with all tracked changes accepted, less what is hidden or struck out.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element

from utils.text.notation import fenced, markdown_table, subscript, superscript
from utils.word.package import Package, child, value_of
from utils.word.styles import CODE, CONTENTS, Styles
from utils.word.symbols import equation_text, symbol_text

BREAK = "\n\n"
MOST_COLUMNS = 63  # in a table, as in Word

# A tracked move keeps the text at its old place, and a text box has a second copy for old programs.
_UNREAD = ("w:pPr", "w:rPr", "w:del", "w:moveFrom", "mc:Fallback", "w:rt")
_SIGNS = {"w:tab": " ", "w:ptab": " ", "w:cr": " ", "w:br": "\n", "w:noBreakHyphen": "-"}
_NOTES = {"w:footnoteReference": "footnote", "w:endnoteReference": "endnote"}
_SPACES = str.maketrans("\t\r\n", "   ")


class Piece(NamedTuple):
    """Only "text" can be edited. An "object" is a table, link, field, code, formula or footnote mark."""

    kind: Literal["text", "object", "role", "break"]
    text: str
    element: Element
    offset: int = 0  # of the piece in the text of its element


def from_docx(data: bytes, name: str) -> str:
    return Reader(Package(data, name)).markdown()


class Reader:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._styles = Styles(package.part("styles"))
        self._notes: list[tuple[str, str | None]] = []
        self._open_fields = 0
        self.pieces = list(self._pieces(package.document))

    def markdown(self) -> str:
        """With its footnotes and endnotes at the end."""
        bodies = {
            (kind, note.get("w:id")): note
            for kind in _NOTES.values()
            for note in self._package.part(f"{kind}s")
        }
        notes = [self._line(bodies[note]) if note in bodies else "" for note in list(self._notes)]
        definitions = [f"[^{number}]: {note}{BREAK}" for number, note in enumerate(notes, 1) if note]
        return (joined(self.pieces) + "".join(definitions)).rstrip("\n")

    def _line(self, container: Element) -> str:
        return " ".join(joined([p for p in self._pieces(container) if p.kind != "role"]).split())

    def _pieces(self, container: Element) -> Iterator[Piece]:
        for is_code, run in groupby(self._blocks(container), key=lambda block: block[0] == CODE):
            blocks = list(run)
            if not is_code:
                for role, pieces, element in blocks:
                    if pieces := _tidied(pieces):
                        yield from [Piece("role", role, element)] if role else []
                        yield from [*pieces, Piece("break", BREAK, element)]
            elif code := "\n".join(joined(pieces) for _, pieces, _ in blocks).strip("\n"):
                yield from [Piece("object", fenced(code), blocks[0][2]), Piece("break", BREAK, blocks[-1][2])]

    def _blocks(self, container: Element) -> Iterator[tuple[str, list[Piece], Element]]:
        """Each paragraph or table with its role. A paragraph whose end is deleted runs on into the next."""
        pieces: list[Piece] = []
        for element, following in zip(container, [*container[1:], container], strict=False):
            if element.tag == "w:p":
                role = self._styles.role(element)
                pieces += self._inline(element, element, role)
                if following.tag != "w:p" or not _end_is_deleted(element):
                    yield role, [] if role == CONTENTS else pieces, element
                    pieces = []
                for run in (inner for inner in element if child(inner, "w:t") is None):
                    yield from self._blocks(run) if run.tag not in _UNREAD else ()  # its text boxes
            elif element.tag == "w:tbl" and _holds_data(element):
                yield "", [Piece("object", self._table(element), element)], element
            elif element.tag not in _UNREAD:
                yield from self._blocks(element)

    def _inline(self, container: Element, paragraph: Element, role: str) -> Iterator[Piece]:
        for element in container:
            if element.tag == "w:r":
                yield from self._run(element, paragraph, role)
            elif element.tag == "m:oMath":
                yield Piece("object", f"${equation_text(element).strip()}$", element)
            elif element.tag in ("w:hyperlink", "w:fldSimple"):
                text = joined(list(self._inline(element, paragraph, role)))
                address = self._package.addresses.get(element.get("r:id", ""))
                is_labelled = address and text.strip() not in ("", address)
                yield Piece("object", f"[{text}]({address})" if is_labelled else text, element)
            elif element.tag not in _UNREAD:
                yield from self._inline(element, paragraph, role)

    def _run(self, run: Element, paragraph: Element, role: str) -> Iterator[Piece]:
        *hiding, position = (
            self._styles.run_format(run, paragraph, tag)
            for tag in ("w:vanish", "w:strike", "w:dstrike", "w:vertAlign")
        )
        shift = {"superscript": superscript, "subscript": subscript}.get(position or "", str)
        for element in run:
            if element.tag == "w:fldChar":
                step = {"begin": 1, "end": -1}.get(element.get("w:fldCharType", ""), 0)
                self._open_fields = max(0, self._open_fields + step)
            elif any(hiding):
                continue
            elif element.tag in _NOTES:
                self._notes.append((_NOTES[element.tag], element.get("w:id")))
                yield Piece("object", f"[^{len(self._notes)}]", element)
            elif text := _text_of(element):
                shown = f"`{text}`" if role != CODE and self._styles.is_code(run) else shift(text)
                is_plain = len(shown) == len(text) and not self._open_fields
                yield Piece("text" if is_plain else "object", shown, element)

    def _table(self, table: Element) -> str:
        rows: list[list[str]] = []
        for row in table.iter("w:tr"):
            cells = [""] * _columns(value_of(row, "w:trPr", "w:gridBefore"), 0)
            for cell in row.iter("w:tc"):
                continues = value_of(cell, "w:tcPr", "w:vMerge") in ("1", "continue")
                text = "".join(rows[-1][len(cells) :][:1]) if continues and rows else self._line(cell)
                cells += [text] * _columns(value_of(cell, "w:tcPr", "w:gridSpan"), 1)
            rows += [cells] if any(cells) else []
        return markdown_table(rows, has_header=self._is_header(next(table.iter("w:tr")))) if rows else ""

    def _is_header(self, row: Element) -> bool:
        runs = [(run, p) for p in row.iter("w:p") for run in p.iter("w:r") if child(run, "w:t") is not None]
        is_bold = all(self._styles.run_format(run, paragraph, "w:b") for run, paragraph in runs)
        return is_bold or child(row, "w:trPr", "w:tblHeader") is not None


def joined(pieces: list[Piece]) -> str:
    return "".join(piece.text for piece in pieces)


def _text_of(element: Element) -> str:
    if element.tag == "w:t":
        return (element.text or "").translate(_SPACES)
    return symbol_text(element) if element.tag == "w:sym" else _SIGNS.get(element.tag, "")


def _tidied(pieces: list[Piece]) -> list[Piece]:
    """Without white space at either end, or twice where two pieces meet."""
    kept: list[Piece] = []
    for piece in pieces:
        follows_space = not kept or kept[-1].text[-1] in (" \n" if piece.text != "\n" else "\n")
        if text := piece.text.lstrip(" \n") if follows_space else piece.text:
            kept.append(piece._replace(text=text, offset=len(piece.text) - len(text)))
    while kept and not kept[-1].text.strip():
        kept.pop()
    return [*kept[:-1], kept[-1]._replace(text=kept[-1].text.rstrip())] if kept else []


def _end_is_deleted(paragraph: Element) -> bool:
    return any(child(paragraph, "w:pPr", "w:rPr", tag) is not None for tag in ("w:del", "w:moveFrom"))


def _holds_data(table: Element) -> bool:
    """As against one that only lays out a page, with one column or with whole sections in its cells."""
    rows = [list(row.iter("w:tc")) for row in table.iter("w:tr")]
    lengths = [len(list(cell.iter("w:p"))) for row in rows for cell in row]
    is_nested = len(list(table.iter("w:tbl"))) > 1
    return any(row[1:] for row in rows) and not is_nested and lengths.count(1) > len(lengths) / 2


def _columns(value: str | None, usual: int) -> int:
    return min(int(value[:3]), MOST_COLUMNS) if value and value.isdecimal() else usual
