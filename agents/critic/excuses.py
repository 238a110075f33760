"""What is let pass: by the rubric, by the task, or by a comment such as <!-- self-improve: off RULE -->."""

from __future__ import annotations

import re
from bisect import bisect_right

from agents.critic.rubric import Rubric
from agents.style.intent import is_intended
from agents.task import Task
from utils.text.document import read_document
from utils.text.words import words

_SWITCH = re.compile(r"<!--\s{0,9}self-improve:\s{0,9}(off|on)\b([\w\s,-]{0,500}?)-->")
_EVERY_RULE = "*"


class Excuses:
    def __init__(self, text: str, task: Task, rubric: Rubric, obey_comments: bool) -> None:
        self._text, self._task, self._allowed = text, task, rubric.allowed
        self._in_force = {rule.name for rule in rubric.rules}
        self._switches = _switches(text) if obey_comments and "self-improve:" in text else {}

    def cover(self, rule: str, start: int, end: int) -> bool:
        if rule not in self._in_force or self._is_off(rule, start if end else len(self._text)):
            return True
        written = self._text[start:end]
        is_allowed = bool(self._allowed and end) and " ".join(words(written)) in self._allowed
        return is_allowed or is_intended(rule, written, self._task)

    def _is_off(self, rule: str, position: int) -> bool:
        """The last comment before the position that names the rule, or names none, decides."""
        latest = (-1, False)
        for name in (rule, _EVERY_RULE):
            switches = self._switches.get(name, [])
            if place := bisect_right(switches, (position, True)):
                latest = max(latest, switches[place - 1])
        return latest[1]


def _switches(text: str) -> dict[str, list[tuple[int, bool]]]:
    """For each rule, where a comment names it, and whether that turns it off."""
    switches: dict[str, list[tuple[int, bool]]] = {}
    for span in read_document(text).verbatim:
        if span.kind in ("markup", "tag") and (switch := _SWITCH.match(text, span.start)):
            for name in switch[2].replace(",", " ").split() or [_EVERY_RULE]:
                switches.setdefault(name, []).append((span.start, switch[1] == "off"))
    return switches
