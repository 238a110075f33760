"""Whether a text has the form that was asked for: code, verse, a table or a list of so many things."""

from __future__ import annotations

import re

from agents.critic.analysis.reading import Reading

ROOM_TO_ELABORATE = 80  # with fewer words allowed, no example, comparison or steps are expected
_CODE_SIGN = re.compile(r"[`{}=<;#]|\w\(|(?i:\bselect\b)")
_BETWEEN_ENTRIES = re.compile(r",(?: and| or)? | and |\n")


def has_code(reading: Reading) -> bool:
    return bool(_CODE_SIGN.search(reading.text))


def need_for_depth(reading: Reading) -> float:
    """From 0 to 1. What comes in the form asked for is not held to the length and detail of an essay."""
    return 0.4 if has_the_asked_form(reading) else 1.0


def has_the_asked_form(reading: Reading) -> bool:
    request, counted = reading.request, reading.counted
    if request.form == "code":
        return any(not s.is_prose or _CODE_SIGN.search(s.text) for s in reading.judged("counts"))
    if request.form == "verse":
        return len(counted) >= 3 and "\n" in reading.text[counted[0].start : counted[-1].end]
    if request.how_many and counted:
        in_a_line = len(_BETWEEN_ENTRIES.split(counted[0].text))
        return request.how_many in (map(len, reading.lists) if reading.lists else [in_a_line])
    return "table" in request.words and any(statement.block.kind == "table" for statement in counted)
