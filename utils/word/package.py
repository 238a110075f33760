"""A .docx file is a zip archive of XML parts. Those that are not changed are copied as they are."""

from __future__ import annotations

import io
import posixpath
import re
import zipfile
from xml.etree.ElementTree import Element, SubElement, tostring

from utils.office import MOST_UNPACKED_BYTES, PREFIXES, Archive

_RELATIONSHIPS = "http://schemas.openxmlformats.org/package/2006/relationships"
_CONTENT_TYPES = "http://schemas.openxmlformats.org/package/2006/content-types"
_MAIN_PART = re.compile(r"word/document\d*\.xml")  # Word for the web may number it
_DECLARATION = b'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'


class Package(Archive):
    def __init__(self, data: bytes, name: str) -> None:
        super().__init__(data, name, "Word document", ".docx")
        self._changed: set[str] = set()
        with self._readable():
            self._main = min(filter(_MAIN_PART.fullmatch, self._archive.namelist()))
        self.document = self._tree(self._main)
        self._links_part = f"word/_rels/{posixpath.basename(self._main)}.rels"
        self._links = self._tree(self._links_part, Element("Relationships", xmlns=_RELATIONSHIPS))
        self.addresses = {link.get("Id"): link.get("Target", "") for link in self._links}

    def part(self, kind: str) -> Element:
        """The "styles", "footnotes" or "comments" of the document. Empty if it has none."""
        return self._tree(self._path_of(kind) or "", Element(f"w:{kind}"))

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
        relation = [address for address, prefix in PREFIXES.items() if prefix == "r"][is_strict]
        content = f"application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml"
        types = self._tree("[Content_Types].xml", Element("Types", xmlns=_CONTENT_TYPES))
        if all(entry.get("PartName") != f"/word/{kind}.xml" for entry in types):
            _add_entry(types, "Override", PartName=f"/word/{kind}.xml", ContentType=content)
        _add_entry(self._links, "Relationship", Id=kind, Type=f"{relation}/{kind}", Target=f"{kind}.xml")
        self._changed |= {"[Content_Types].xml", self._links_part}
        return f"word/{kind}.xml"


def _add_entry(table: Element, tag: str, **attributes: str) -> None:
    prefix, colon, _ = table.tag.rpartition(":")
    SubElement(table, prefix + colon + tag, attributes)


def child(element: Element | None, *tags: str) -> Element | None:
    """The first element down this path of tags."""
    for tag in tags:
        element = None if element is None else next((e for e in element if e.tag == tag), None)
    return element


def value_of(element: Element | None, *tags: str) -> str | None:
    """What a property is set to. A switch such as <w:b/> has no value, and counts as "1"."""
    found = child(element, *tags)
    return None if found is None else found.get("w:val", found.get("m:val", "1"))
