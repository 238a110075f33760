"""Comments by which an author switches rules off in a passage: <!-- self-improve: off RULE ... -->."""

from __future__ import annotations

import re
from bisect import bisect_right

from utils.text.document import Document

_SWITCH = re.compile(r"<!--\s{0,9}self-improve:\s{0,9}(off|on)\b([\w\s,-]{0,500}?)-->")
_EVERY_RULE = "*"


class Switches:
    def __init__(self, document: Document | None = None) -> None:
        self._flips: dict[str, list[tuple[int, bool]]] = {}
        if document is None or "self-improve:" not in document.text:
            return
        for span in document.verbatim:
            if span.kind in ("markup", "tag") and (switch := _SWITCH.match(document.text, span.start)):
                for name in switch[2].replace(",", " ").split() or [_EVERY_RULE]:
                    self._flips.setdefault(name, []).append((span.start, switch[1] == "off"))

    def is_off(self, rule: str, position: int) -> bool:
        """The last comment before the position that names the rule, or names none, decides."""
        latest = (-1, False)
        for name in (rule, _EVERY_RULE):
            flips = self._flips.get(name, [])
            if place := bisect_right(flips, (position, True)):
                latest = max(latest, flips[place - 1])
        return latest[1]
