"""Put comments in the margin of a Word document."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement

from utils.word.editor import AUTHOR, PackageEditor, new_run

LONGEST_SEARCH = 60  # characters, from the start of the words that a comment is on


class Comment(NamedTuple):
    """On the words `quote`, which stand at about `start`. With no quote, it is on the whole text."""

    message: str
    start: int = 0
    quote: str = ""


def add_comments(editor: PackageEditor, comments: Iterable[Comment]) -> int:
    """Returns how many were added. One that an earlier run left is not made again."""
    earlier = {
        "".join(text.text or "" for text in comment.iter("w:t"))
        for comment in editor.package.part("comments")
        if comment.get("w:author") == AUTHOR
    }
    new = (comment for comment in comments if comment.message.replace("\n", "") not in earlier)
    placed = sorted({(_span(comment, editor.text), comment.message) for comment in new})
    editor.cut(span for span, _ in placed)
    for (start, end), message in placed:
        comment = editor.signed("w:comment")
        SubElement(comment, "w:p").append(new_run(message))
        editor.package.part_to_change("comments").append(comment)
        pieces = [piece for piece in editor.between(start, end) if piece.kind in ("text", "object")]
        first, *_, last = (pieces or editor.between(start, end)) * 2
        _anchor(editor, first.element, last.element, {"w:id": comment.attrib["w:id"]})
    return len(placed)


def _span(comment: Comment, text: str) -> tuple[int, int]:
    if text.startswith(comment.quote, comment.start) and comment.quote:
        return comment.start, comment.start + len(comment.quote)
    opening = comment.quote[:LONGEST_SEARCH]
    spans = (found.span() for found in re.finditer(re.escape(opening), text)) if opening else ()
    return min(spans, key=lambda span: abs(span[0] - comment.start), default=(0, text.index("\n")))


def _anchor(editor: PackageEditor, first: Element, last: Element, number: dict[str, str]) -> None:
    start, end, reference = (
        Element("w:commentRangeStart", number),
        Element("w:commentRangeEnd", number),
        Element("w:r"),
    )
    SubElement(reference, "w:commentReference", number)
    editor.put_before(_markable(editor, first), start)
    editor.lift(start)
    for element in (reference, end):
        editor.put_after(_markable(editor, last), element)
        editor.lift(element)


def _markable(editor: PackageEditor, element: Element) -> Element:
    """The run, link or equation that a comment's range can start or end at. A text box cannot hold one."""
    if element.tag in ("w:p", "w:tbl"):
        element = next((inner for inner in element.iter() if inner.tag in ("w:t", "m:oMath")), element)
    line = editor.ancestry(element)
    return next((outer for outer in reversed(line) if outer.tag in ("w:r", "m:oMathPara")), element)
