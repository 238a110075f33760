"""Read the cells of an .xlsx file as text. A formula gives its last saved result, and is never run."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from xml.etree.ElementTree import Element

from utils.errors import InputError
from utils.office import Archive

MOST_CELLS = 5_000_000  # in a sheet, the empty ones between others included

_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")  # how Excel writes a control character
_COLUMN = re.compile(r"[A-Z]{1,3}")
_LITERAL_IN_A_FORMAT = re.compile(r'"[^"]{0,200}"|\[[^\]]{0,200}\]|\\.')
_BUILT_IN_DATE_FORMATS = ("14", "15", "16", "17", "22")

Rows = list[tuple[int, list[str]]]  # each row's number, and its cells


class Workbook(Archive):
    def __init__(self, data: bytes, name: str) -> None:
        super().__init__(data, name, "Excel workbook", ".xlsx")
        self._book = self._tree("xl/workbook.xml")
        self._strings = [_text_of(item) for item in self._tree("xl/sharedStrings.xml", Element(""))]
        self._date_styles = _date_styles(self._tree("xl/styles.xml", Element("")))
        is_1904 = any(each.get("date1904") in ("1", "true") for each in self._book.iter("sheet:workbookPr"))
        self._day_zero = datetime(1904, 1, 1) if is_1904 else datetime(1899, 12, 30)

    def sheets(self) -> Iterator[Rows]:
        """Those that are not hidden, in the order of their tabs."""
        links = {link.get("Id"): link.get("Target", "") for link in self._tree("xl/_rels/workbook.xml.rels")}
        for sheet in self._book.iter("sheet:sheet"):
            if sheet.get("state", "visible") == "visible":
                with self._readable():
                    path = posixpath.normpath(posixpath.join("/xl", links[sheet.get("r:id")]))[1:]
                    rows = list(self._rows(self._tree(path)))
                yield rows

    def _rows(self, sheet: Element) -> Iterator[tuple[int, list[str]]]:
        number = height = width = 0
        for row in sheet.iter("sheet:row"):
            number, cells = int(row.get("r", number + 1)), list[str]()
            for cell in row.iter("sheet:c"):
                text, column = self._value(cell), _COLUMN.match(cell.get("r", ""))
                if text or not column:
                    cells += [""] * (_place_of(column[0]) - len(cells) if column else 0) + [text]
            height, width = height + bool(cells), max(width, len(cells))
            if height * width > MOST_CELLS:
                raise InputError(f"{self._name} is over the limit of {MOST_CELLS:,} cells.", "Split it up.")
            if "".join(cells).strip():
                yield number, cells

    def _value(self, cell: Element) -> str:
        kind, value = cell.get("t", "n"), "".join(each.text or "" for each in cell.iter("sheet:v"))
        if kind == "inlineStr":
            return "".join(map(_text_of, cell.iter("sheet:is")))
        if not value or kind not in ("s", "b", "n"):
            return _unescaped(value)
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "TRUE" if value == "1" else "FALSE"
        if cell.get("s", "0") in self._date_styles and 1 <= float(value) < 2_000_000:
            moment = self._day_zero + timedelta(seconds=round(float(value) * 86400))
            return str(moment).removesuffix(" 00:00:00")
        return value if value.isdecimal() else f"{float(value):.15g}"


def _text_of(item: Element) -> str:
    """Its runs of text, without their guides to pronunciation."""
    runs = (part for part in item if part.tag != "sheet:rPh")
    return _unescaped("".join(text.text or "" for run in runs for text in run.iter("sheet:t")))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text).replace("\r\n", "\n").replace("\r", "\n")


def _place_of(column: str) -> int:
    """ "A" is 0, and "AA" is 26."""
    return sum(26**power * (ord(letter) - ord("@")) for power, letter in enumerate(reversed(column))) - 1


def _date_styles(styles: Element) -> set[str]:
    """A date is stored as a number of days, and only its cell's style tells."""
    formats: set[str | None] = {*_BUILT_IN_DATE_FORMATS}
    for own in styles.iter("sheet:numFmt"):
        if not set("dy").isdisjoint(_LITERAL_IN_A_FORMAT.sub("", own.get("formatCode", "")).lower()):
            formats.add(own.get("numFmtId"))
    in_order = (style for table in styles.iter("sheet:cellXfs") for style in table)
    return {str(number) for number, style in enumerate(in_order) if style.get("numFmtId") in formats}
