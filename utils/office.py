"""Word and Excel files are zip archives of XML parts. Read those parts, within limits."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from utils.errors import InputError
from utils.files import MAX_FILE_BYTES

MOST_TAGS = 3_000_000  # in one part; each takes far more memory than its few bytes
DEEPEST_TAG = 200
MOST_UNPACKED_BYTES = 10 * MAX_FILE_BYTES  # of all parts, pictures included

# A file may choose any prefix. These are read under their usual one, so that code can look for "w:p".
PREFIXES = {
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main": "w",
    "http://purl.oclc.org/ooxml/wordprocessingml/main": "w",
    "http://schemas.openxmlformats.org/officeDocument/2006/math": "m",
    "http://purl.oclc.org/ooxml/officeDocument/math": "m",
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships": "r",
    "http://purl.oclc.org/ooxml/officeDocument/relationships": "r",
    "http://schemas.openxmlformats.org/spreadsheetml/2006/main": "sheet",
    "http://purl.oclc.org/ooxml/spreadsheetml/main": "sheet",
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc",
}
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, LookupError, RuntimeError, OSError, EOFError)


class Archive:
    def __init__(self, data: bytes, name: str, kind: str, suffix: str) -> None:
        """`kind` and `suffix` are for messages, such as "Word document" and ".docx"."""
        self._name, self._kind, self._suffix = name, kind, suffix
        self._trees: dict[str, Element] = {}
        if data.startswith(_OLD_OR_LOCKED):
            raise InputError(
                f"{name} is locked with a password, or is an old {suffix[:-1]} file.",
                f"Save it as {suffix} with no password.",
            )
        with self._readable():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._limit(sum(entry.file_size for entry in self._archive.infolist()), MOST_UNPACKED_BYTES)

    def _tree(self, path: str, default: Element | None = None) -> Element:
        if path not in self._trees:
            if default is not None and path not in self._archive.namelist():
                self._trees[path] = default
            else:
                with self._readable():
                    self._trees[path] = _Parser(self._name).parse(self._unpacked(path, MAX_FILE_BYTES))
        return self._trees[path]

    def _unpacked(self, path: str, limit: int) -> bytes:
        """Never more than the size that the archive declares, so that size can be checked first."""
        entry = self._archive.getinfo(path)
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("Office uses no other method, and the others unpack without bound.")
        self._limit(entry.file_size, limit)
        with self._archive.open(entry) as part:
            return part.read(entry.file_size)

    def _limit(self, size: int, limit: int) -> None:
        if size > limit:
            raise InputError(f"{self._name} unpacks to over the limit of {limit / 1e6:g} MB.", "Split it up.")

    @contextmanager
    def _readable(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (*_DAMAGE, ValueError):
            raise InputError(
                f"{self._name} is not a readable {self._kind}.", f"Save it again as {self._suffix}."
            ) from None


class _Parser:
    """ElementTree's own parser drops prefixes and unused namespaces, and Word then calls the file corrupt."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._builder = TreeBuilder()
        self._declared: dict[str, str] = {}
        self._names: dict[str, str] = {}
        self._depth = 0

    def parse(self, xml: bytes) -> Element:
        if xml.count(b"<") > MOST_TAGS:
            raise InputError(f"{self._name} is over the limit of {MOST_TAGS:,} tags.", "Split it up.")
        parser = expat.ParserCreate(namespace_separator=" ")
        parser.namespace_prefixes = parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.StartNamespaceDeclHandler = self._declare
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._builder.data
        parser.Parse(xml, True)
        return self._builder.close()

    def _refuse_entities(self, *_: object) -> None:
        raise ValueError("Office never declares entities, which can expand without bound.")

    def _declare(self, prefix: str | None, address: str | None) -> None:
        self._declared[f"xmlns:{prefix}" if prefix else "xmlns"] = address or ""
        if address in PREFIXES:
            self._declared[f"xmlns:{PREFIXES[address]}"] = address

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > DEEPEST_TAG:
            raise InputError(f"{self._name} is nested over the limit of {DEEPEST_TAG} tags.", "Simplify it.")
        named = {self._prefixed(name): value for name, value in attributes.items()}
        self._builder.start(self._prefixed(tag), self._declared | named)
        self._declared = {}

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self._builder.end(self._prefixed(tag))

    def _prefixed(self, name: str) -> str:
        """Expat gives "namespace name prefix", less the parts that a name does not have."""
        if name not in self._names:
            address, local, prefix = [*name.split(" "), "", ""][:3] if " " in name else ("", name, "")
            prefix = PREFIXES.get(address, prefix)
            self._names[name] = f"{prefix}:{local}" if prefix else local
        return self._names[name]
