"""What a paragraph or a run is, by its own properties and by those of its styles."""

from __future__ import annotations

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from utils.word.package import child, value_of

CODE, CONTENTS = "```", "contents"
LONGEST_CHAIN = 20  # of styles that are based on each other

# A style's id is translated ("berschrift1"), but the name of a built-in style never is.
_HEADING = re.compile(r"heading ?([1-9])")
_ROLES = {
    "# ": re.compile(r"title"),
    "- ": re.compile(r"list ?(?:bullet|number).*|list ?\d?"),
    "> ": re.compile(r"(?:intense ?)?quote|quotations|block ?(?:text|quot\w+)|bibliography"),
    CODE: re.compile(r"(?:.* |source)?code(?: .*)?|.*preformatted.*|verbatim.*"),
    CONTENTS: re.compile(r"toc ?(?:\d|heading)|contents (?:\d|heading)"),
}
_OFF = (None, "0", "false", "off")


class Styles:
    def __init__(self, styles: Element) -> None:
        self._by_id = {style.get("w:styleId", ""): style for style in styles.iter("w:style")}

    def role(self, paragraph: Element) -> str:
        """Its mark in Markdown, such as "## " or "- ". Empty for plain prose."""
        style = value_of(paragraph, "w:pPr", "w:pStyle")
        for name in self._names(style):
            if heading := _HEADING.fullmatch(name):
                return _heading_mark(int(heading[1]))
            if role := next((role for role, names in _ROLES.items() if names.fullmatch(name)), ""):
                return role
        holders = [paragraph, *self._chain(style)]
        if (level := _first(holders, "w:pPr", "w:outlineLvl")) in tuple("012345678"):
            return _heading_mark(int(level) + 1)
        return "" if _first(holders, "w:pPr", "w:numPr", "w:numId") in _OFF else "- "

    def run_format(self, run: Element, paragraph: Element, tag: str) -> str | None:
        """The value of a property such as "w:vanish", or None where it is off."""
        own, around = value_of(run, "w:rPr", "w:rStyle"), value_of(paragraph, "w:pPr", "w:pStyle")
        value = _first([run, *self._chain(own), *self._chain(around)], "w:rPr", tag)
        return None if value in _OFF else value

    def is_code(self, run: Element) -> bool:
        return any(map(_ROLES[CODE].fullmatch, self._names(value_of(run, "w:rPr", "w:rStyle"))))

    def id_named(self, name: str) -> str | None:
        return next((style for style in self._by_id if self._names(style)[:1] == [name]), None)

    def _names(self, style: str | None) -> list[str]:
        names = [value_of(element, "w:name") or "" for element in self._chain(style)]
        return [name.lower() for name in names or [style or ""] if name]

    def _chain(self, style: str | None) -> Iterator[Element]:
        for _ in range(LONGEST_CHAIN):
            if style not in self._by_id:
                return
            yield self._by_id[style]
            style = value_of(self._by_id[style], "w:basedOn")


def _first(holders: list[Element], *tags: str) -> str | None:
    return next((value_of(holder, *tags) for holder in holders if child(holder, *tags) is not None), None)


def _heading_mark(level: int) -> str:
    return "#" * min(level, 6) + " "
