"""Find the elements at a place in a document's text, and cut its runs apart there."""

from __future__ import annotations

import copy
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from datetime import datetime, timezone
from itertools import accumulate, chain, count
from xml.etree.ElementTree import Element, SubElement

from utils.word.package import Package, child
from utils.word.reader import Piece, Reader, joined

AUTHOR = "Self-Improving AI Agent"

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class PackageEditor:
    def __init__(self, package: Package) -> None:
        self.package = package
        parts = (package.document, *map(package.part, ("comments", "footnotes", "endnotes")))
        taken = (element.get("w:id", "")[:10] for part in parts for element in part.iter())
        self._ids = count(max((int(number) for number in taken if number.isdecimal()), default=0) + 1)
        self._date = datetime.now(timezone.utc).strftime("%Y-%m-%dT%H:%M:%SZ")
        self.read()

    def read(self) -> None:
        self.parents = {inner: outer for outer in self.package.document.iter() for inner in outer}
        self.pieces = Reader(self.package).pieces
        self.text = joined(self.pieces)
        self._starts = [0, *accumulate(len(piece.text) for piece in self.pieces)]
        self._openings = [0, *(n for n, piece in enumerate(self.pieces, 1) if piece.kind == "break")]

    def between(self, start: int, end: int) -> list[Piece]:
        """The pieces that overlap a span. For an empty span, the one that it lies within."""
        return self.pieces[max(0, bisect_right(self._starts, start) - 1) : bisect_left(self._starts, end)]

    def around(self, place: int) -> tuple[Piece | None, Piece | None]:
        index = bisect_left(self._starts, place)
        return self.pieces[index - 1] if index else None, next(iter(self.pieces[index : index + 1]), None)

    def paragraphs_near(self, place: int) -> Iterator[list[Piece]]:
        """The pieces of the paragraph at a place, then of each one before it, then of each one after it."""
        own = max(0, bisect_right(self._openings, bisect_right(self._starts, place) - 1) - 1)
        for number in chain(range(own, -1, -1), range(own + 1, len(self._openings) - 1)):
            yield self.pieces[self._openings[number] : self._openings[number + 1]]

    def cut(self, spans: Iterable[tuple[int, int]]) -> None:
        """Give each piece of text in or beside these spans a run of its own, which ends where they do."""
        spans = list(spans)
        runs = {
            self.parents[piece.element]: None
            for start, end in spans
            for piece in self.between(start - 1, end + 1)
            if piece.kind == "text"
        }
        for place in sorted({place for span in spans for place in span}, reverse=True):
            index = bisect_right(self._starts, place) - 1
            for piece in self.pieces[index : index + 1]:
                if piece.kind == "text" and (length := piece.offset + place - self._starts[index]):
                    self._cut_text(piece.element, length)
        for run in runs:
            contents = [element for element in run if element.tag != "w:rPr"]
            for element in reversed(contents[1:]):
                self.split(run, element)
        self.read()

    def _cut_text(self, element: Element, length: int) -> None:
        text = element.text or ""
        self.put_after(element, text_element(text[length:]))
        element.text = text[:length]
        element.set("xml:space", "preserve")

    def split(self, outer: Element, first: Element) -> None:
        """Move `first` and all that follows it into a twin of `outer`, with the same properties."""
        index = list(outer).index(first)
        twin = self.twin(Element(outer.tag, outer.attrib))
        twin.extend([*(self.twin(e) for e in outer[:index] if e.tag == "w:rPr"), *outer[index:]])
        del outer[index:]
        self.put_after(outer, twin)

    def twin(self, element: Element) -> Element:
        """A copy in which every earlier tracked change has a number of its own."""
        twin = copy.deepcopy(element)
        for inner in twin.iter():
            if "w:id" in inner.attrib:
                inner.set("w:id", str(next(self._ids)))
        return twin

    def put(self, outer: Element, index: int, element: Element) -> None:
        outer.insert(index, element)
        self.parents[element] = outer
        self.parents.update(dict.fromkeys(element, element))

    def put_before(self, neighbour: Element, element: Element) -> None:
        self.put(self.parents[neighbour], list(self.parents[neighbour]).index(neighbour), element)

    def put_after(self, neighbour: Element, element: Element) -> None:
        self.put(self.parents[neighbour], list(self.parents[neighbour]).index(neighbour) + 1, element)

    def lift(self, element: Element) -> None:
        """Out of a tracked insertion, which cannot hold another and would take it along if rejected."""
        while (outer := self.parents[element]).tag in ("w:ins", "w:moveTo"):
            for following in outer[list(outer).index(element) + 1 :][:1]:
                self.split(outer, following)
            outer.remove(element)
            self.put_after(outer, element)
            if not len(outer):
                self.parents[outer].remove(outer)

    def ancestry(self, element: Element) -> list[Element]:
        """The element, then its parent, and so on."""
        line = [element]
        while line[-1] in self.parents:
            line.append(self.parents[line[-1]])
        return line

    def signed(self, tag: str) -> Element:
        return Element(tag, {"w:id": str(next(self._ids)), "w:author": AUTHOR, "w:date": self._date})


def text_element(text: str) -> Element:
    element = Element("w:t", {"xml:space": "preserve"})
    element.text = _NOT_IN_XML.sub("", text)
    return element


def new_run(text: str, properties: Element | None = None) -> Element:
    run = Element("w:r")
    run.extend([] if properties is None else [properties])
    for number, line in enumerate(text.split("\n")):
        run.extend([Element("w:br")] * bool(number) + [text_element(line)] * bool(line))
    return run


def properties_of(paragraph: Element) -> Element:
    if (properties := child(paragraph, "w:pPr")) is None:
        paragraph.insert(0, properties := Element("w:pPr"))
    return properties


def set_value(properties: Element, tag: str, value: str) -> None:
    SubElement(properties, tag, {"w:val": value})
