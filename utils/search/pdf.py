"""Read the text of a PDF, if the optional pypdf package is installed."""

from __future__ import annotations

import io
import logging
from typing import Any

from utils.errors import InputError
from utils.files import MAX_FILE_BYTES
from utils.search.layouts import is_entry
from utils.text.notation import subscript, superscript

MOST_PAGES = 3000
SHORT_LINE = 0.75  # of the page's longest: such a line ends its paragraph
SMALL_TYPE = 0.9  # of the size of the text before it


def from_pdf(data: bytes, name: str) -> str:
    try:
        from pypdf import PdfReader
        from pypdf.errors import DependencyError
    except ImportError:
        raise InputError(
            f"{name} is a PDF, and reading those needs pypdf.", "Run: pip install pypdf"
        ) from None
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    pages, size = [], 0
    try:
        reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise InputError(f"{name} is locked with a password.", "Save a copy without one.")
        if len(reader.pages) > MOST_PAGES:
            raise InputError(f"{name} is over the limit of {MOST_PAGES:,} pages.", "Split it up.")
        for page in reader.pages:
            pages.append(_PageText().read(page))
            size += len(pages[-1])
            if size > MAX_FILE_BYTES:
                raise InputError(
                    f"{name} unpacks to over the limit of {MAX_FILE_BYTES / 1e6:g} MB.", "Split it up."
                )
    except InputError:
        raise
    except DependencyError:
        raise InputError(
            f"{name} is encrypted, and opening it needs pypdf[crypto].", 'Run: pip install "pypdf[crypto]"'
        ) from None
    except Exception:  # pypdf raises errors of every kind for a damaged file
        raise InputError(f"{name} is not a readable PDF.", "Save or print it again as a PDF.") from None
    if not any(page.strip() for page in pages):
        raise InputError(f"{name} has no text, so it may be a scan.", "Run it through OCR first.")
    return "".join(map(_paragraphs, pages))


class _PageText:
    """A PDF marks no exponent. It only draws the characters smaller, and off the line."""

    def __init__(self) -> None:
        self._chunks: list[tuple[str, str]] = []  # as pypdf reads each, and as it is meant
        self._baseline = self._size = self._rise = self._rise_shown = 0.0

    def read(self, page: Any) -> str:
        text = page.extract_text(visitor_text=self._chunk, visitor_operand_before=self._operator)
        pieces, done = list[str](), 0
        for chunk, meant in self._chunks:
            start = text.find(chunk, done)
            if start >= 0 and not (gap := text[done:start]).strip():  # pypdf reports a figure's text twice
                pieces += [gap, meant] if meant == chunk else [meant.lstrip()]
                done = start + len(chunk)
        return "".join([*pieces, text[done:]])

    def _operator(self, operator: bytes, operands: list[Any], *_: object) -> None:
        if operator == b"Ts" and operands:
            self._rise = float(operands[0])
        elif operator in (b"Tj", b"TJ"):
            self._rise_shown = self._rise

    def _chunk(self, text: str, page: list[float], line: list[float], _font: object, points: float) -> None:
        if not text.strip():
            return
        scale = line[2] * page[1] + line[3] * page[3]
        size, height = abs(points * scale), line[4] * page[1] + line[5] * page[3] + page[5]
        shift = (height + self._rise_shown * scale - self._baseline) / (self._size or 1)
        if size < SMALL_TYPE * self._size and 0.05 < abs(shift) < 0.7:
            self._chunks.append((text, superscript(text) if shift > 0 else subscript(text)))
        else:
            self._chunks.append((text, text))
            self._baseline, self._size = height, size


def _paragraphs(page: str) -> str:
    """A PDF has lines and no paragraphs."""
    lines = [line.strip() for line in page.splitlines() if line.strip()]
    short = SHORT_LINE * max(map(len, lines), default=0)
    return "".join(
        line + ("\n\n" if len(line) < short and (is_entry(below, line) or not below[0].islower()) else "\n")
        for line, below in zip(lines, [*lines[1:], "."], strict=False)
    ) + ("\n" if lines else "")
