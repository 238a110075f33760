"""A .docx file is a zip archive of XML parts. Those that are not changed are copied as they are."""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import Element, SubElement, TreeBuilder, tostring
from xml.parsers import expat

from utils.errors import InputError
from utils.files import MAX_FILE_BYTES

MOST_TAGS = 3_000_000  # in one part; each takes far more memory than its few bytes
DEEPEST_TAG = 200
MOST_UNPACKED_BYTES = 10 * MAX_FILE_BYTES  # of all parts, pictures included

# A file may choose any prefix. These are read under their usual one, so that code can look for "w:p".
_PREFIXES = {
    "http://schemas.openxmlformats.org/wordprocessingml/2006/main": "w",
    "http://purl.oclc.org/ooxml/wordprocessingml/main": "w",
    "http://schemas.openxmlformats.org/officeDocument/2006/math": "m",
    "http://purl.oclc.org/ooxml/officeDocument/math": "m",
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships": "r",
    "http://purl.oclc.org/ooxml/officeDocument/relationships": "r",
    "http://schemas.openxmlformats.org/markup-compatibility/2006": "mc",
}
_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_CONTENT_TYPES = "http://schemas.openxmlformats.org/package/2006/content-types"
_MAIN_PART = re.compile(r"word/document\d*\.xml")  # Word for the web may number it
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_DECLARATION = b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, LookupError, RuntimeError, OSError, EOFError)


class Package:
    def __init__(self, data: bytes, name: str) -> None:
        self._name = name
        self._trees: dict[str, Element] = {}
        self._changed: set[str] = set()
        if data.startswith(_OLD_OR_LOCKED):
            raise InputError(
                f"{name} is locked with a password, or is an old .doc file.",
                "Save it as .docx with no password.",
            )
        with self._readable():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            self._main = min(filter(_MAIN_PART.fullmatch, self._archive.namelist()))
        self._limit(sum(entry.file_size for entry in self._archive.infolist()), MOST_UNPACKED_BYTES)
        self.document = self._tree(self._main)
        self._links_part = f"word/_rels/{posixpath.basename(self._main)}.rels"
        self._links = self._tree(self._links_part, Element("Relationships", xmlns=_RELATIONSHIPS))
        self.addresses = {link.get("Id"): link.get("Target", "") for link in self._links}

    def part(self, kind: str) -> Element:
        """The "styles", "footnotes" or "comments" of the document. Empty if it has none."""
        return self._tree(self._path_of(kind) or "", Element(f"w:{kind}"))

    def has_part(self, kind: str) -> bool:
        return self._path_of(kind) is not None

    def part_to_change(self, kind: str) -> Element:
        path = self._path_of(kind) or self._register(kind)
        self._changed.add(path)
        return self._tree(path, Element(f"w:{kind}", {"xmlns:w": self.document.attrib["xmlns:w"]}))

    def to_bytes(self) -> bytes:
        changed = {self._main, *self._changed}
        packed = io.BytesIO()
        with self._readable(), zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in dict.fromkeys([*self._archive.namelist(), *sorted(changed)]):
                if path in changed:
                    archive.writestr(path, _DECLARATION + tostring(self._trees[path], "utf-8"))
                else:
                    archive.writestr(path, self._unpacked(path, MOST_UNPACKED_BYTES))
        return packed.getvalue()

    def _path_of(self, kind: str) -> str | None:
        targets = (
            link.get("Target", "") for link in self._links if link.get("Type", "").endswith(f"/{kind}")
        )
        return next((posixpath.normpath(posixpath.join("/word", target))[1:] for target in targets), None)

    def _register(self, kind: str) -> str:
        is_strict = "purl.oclc.org" in self.document.attrib["xmlns:w"]
        relation = [address for address, prefix in _PREFIXES.items() if prefix == "r"][is_strict]
        content = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
        types = self._tree("[Content_Types].xml", Element("Types", xmlns=_CONTENT_TYPES))
        if all(entry.get("PartName") != f"/word/{kind}.xml" for entry in types):
            _add_entry(types, "Override", PartName=f"/word/{kind}.xml", ContentType=content)
        _add_entry(self._links, "Relationship", Id=kind, Type=f"{relation}/{kind}", Target=f"{kind}.xml")
        self._changed |= {"[Content_Types].xml", self._links_part}
        return f"word/{kind}.xml"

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
            raise zipfile.BadZipFile("Word uses no other method, and the others unpack without bound.")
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
                f"{self._name} is not a readable Word document.", "Save it again as .docx."
            ) from None


def _add_entry(table: Element, tag: str, **attributes: str) -> None:
    prefix, colon, _ = table.tag.rpartition(":")
    SubElement(table, prefix + colon + tag, attributes)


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
        raise ValueError("Word never declares entities, which can expand without bound.")

    def _declare(self, prefix: str | None, address: str | None) -> None:
        self._declared[f"xmlns:{prefix}" if prefix else "xmlns"] = address or ""
        if address in _PREFIXES:
            self._declared[f"xmlns:{_PREFIXES[address]}"] = address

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
            prefix = _PREFIXES.get(address, prefix)
            self._names[name] = f"{prefix}:{local}" if prefix else local
        return self._names[name]


def child(element: Element | None, *tags: str) -> Element | None:
    """The first element down this path of tags."""
    for tag in tags:
        element = None if element is None else next((e for e in element if e.tag == tag), None)
    return element


def value_of(element: Element | None, *tags: str) -> str | None:
    """What a property is set to. A switch such as <w:b/> has no value, and counts as "1"."""
    found = child(element, *tags)
    return None if found is None else found.get("w:val", found.get("m:val", "1"))
