"""Read the text of a PDF, if the optional pypdf package is installed."""

from __future__ import annotations

import io
import logging
import re

from utils.errors import InputError
from utils.files import MAX_FILE_BYTES

MOST_PAGES = 3000
SHORT_LINE = 0.75  # of the page's longest: such a line ends its paragraph

_BROKEN_WORD = re.compile(r"(?<=[a-z])-\n(?=[a-z])")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


def from_pdf(data: bytes, name: str) -> str:
    try:
        from pypdf import PdfReader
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
            pages.append(page.extract_text())
            size += len(pages[-1])
            if size > MAX_FILE_BYTES:
                raise InputError(
                    f"{name} unpacks to over the limit of {MAX_FILE_BYTES / 1e6:g} MB.", "Split it up."
                )
    except InputError:
        raise
    except Exception:  # pypdf raises errors of every kind for a damaged file
        raise InputError(f"{name} is not a readable PDF.", "Save or print it again as a PDF.") from None
    if not any(page.strip() for page in pages):
        raise InputError(f"{name} has no text, so it may be a scan.", "Run it through OCR first.")
    return "".join(map(_paragraphs, pages))


def _paragraphs(page: str) -> str:
    """A PDF has lines and no paragraphs."""
    lines = [line.strip() for line in page.translate(_LIGATURES).splitlines() if line.strip()]
    short = SHORT_LINE * max(map(len, lines), default=0)
    text = "".join(
        line + ("\n\n" if len(line) < short and not following[0].islower() else "\n")
        for line, following in zip(lines, [*lines[1:], "."], strict=False)
    )
    paragraphs = _BROKEN_WORD.sub("", text).split("\n\n")
    return "".join(" ".join(paragraph.split()) + "\n\n" for paragraph in paragraphs)
