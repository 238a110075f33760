"""Turn bytes into text, however they were saved, and back again in the same way."""

import codecs
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from utils.errors import InputError

# UTF-32 comes first because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BINARY_SIGNATURES = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"{\\rtf")
_CONTROL_CODES = bytes([*range(1, 7), *range(14, 26)])


class Encoding(NamedTuple):
    """How a file was saved."""

    codec: str = "utf-8"
    mark: bytes = b""
    newline: str = "\n"

    def notice(self, name: str | Path) -> str:
        """What to tell the user about reading a file this way, if anything."""
        if self.codec != "cp1252":
            return ""
        return f"{name} is not UTF-8, so it was read as Windows-1252. If it is garbled, save it as UTF-8."

    def encode(self, text: str) -> bytes:
        """Falls back to UTF-8 rather than lose a character that the old codec lacks."""
        if self.newline != "\n":
            text = text.replace("\r\n", "\n").replace("\n", self.newline)
        try:
            return self.mark + text.encode(self.codec)
        except UnicodeEncodeError:
            return codecs.BOM_UTF8 + text.encode("utf-8", "replace")


def decode(data: bytes, name: str) -> tuple[str, Encoding]:
    """The text without its byte order mark, and with "\\n" line ends unless the file mixes kinds."""
    mark, codec = next(((m, c) for m, c in _MARKS if data.startswith(m)), (b"", ""))
    text = None
    for candidate in [codec] if codec else _likely_codecs(data):
        with suppress(UnicodeDecodeError):
            text, codec = data[len(mark) :].decode(candidate), candidate
            break
    if text is None or data.startswith(_BINARY_SIGNATURES) or _looks_binary(text):
        raise InputError(f"{name} is not plain text.", "Save it as a UTF-8 text or Markdown file.")
    if "\r" not in text:
        return text, Encoding(codec, mark)
    windows, unix, old_mac = text.count("\r\n"), text.count("\n"), text.count("\r")
    newline = "\r\n" if windows == unix == old_mac else "\r" if not unix else "\n"
    return text.replace(newline, "\n"), Encoding(codec, mark, newline)


def encodings_of_sample(sample: bytes) -> Iterator[Encoding]:
    """For the first bytes of a file, which may end within a character. Nothing if they are not text."""
    for cut in range(4):
        with suppress(InputError):
            yield decode(sample[: len(sample) - cut] or sample, "")[1]


def _likely_codecs(data: bytes) -> list[str]:
    sample = data[:4000]
    if 0 in sample:
        even, odd = sample[0::2].count(0), sample[1::2].count(0)
        if max(even, odd) > len(sample) / 4:
            return ["utf-16-le" if odd > even else "utf-16-be"]
    return ["utf-8", "cp1252"]


def _looks_binary(text: str) -> bool:
    sample = text[:4000].encode("ascii", "replace")
    return "\0" in text or len(sample.translate(None, _CONTROL_CODES)) < len(sample) * 0.98
