"""Whether a text gives what was asked for: a kind of answer, such as a reason, and a form, such as code."""

from __future__ import annotations

import re

from agents.critic.analysis.reading import Reading
from agents.critic.analysis.signs import SIGNS, gives
from agents.critic.analysis.statements import Statement
from utils.text.numbers import NUMBER_WORDS
from utils.text.phrases import Phrases

ROOM_TO_ELABORATE = 80  # with fewer words allowed, no example, comparison or steps are expected
_CODE_SIGN = re.compile(r"[`{}=<;#]|\w\(|(?i:\bselect\b)")
_BETWEEN_ENTRIES = re.compile(r",(?: and| or)? | and |\n")
_ADVICE = {
    "mechanism": "It does not say how it works. Go through the steps.",
    "cause": "It does not say why. Give the cause.",
    "importance": "It does not say why it matters. Say what depends on it.",
    "mistake": "It names no common mistake. Say what people get wrong.",
    "comparison": "It does not compare. Say how the things differ.",
    "number": "The question asks for an amount, and there is none. Give the number.",
    "time": "The question asks when, and there is no date. Give it.",
}
_SAYS_HOW = Phrases("works/work/worked by/through/because, happens/occurs/forms when/because")
_STATEMENTS_THAT_EXPLAIN = 6
_DETAILS_OF_A_DIRECT_REPLY = 5  # to a bare "why?" or "how?", which needs no "because"


def wanted_parts(reading: Reading) -> list[tuple[str, str]]:
    """Each kind of answer that is asked for, with the advice if it is missing. To explain is to say how."""
    request = reading.request
    if request.form not in ("explanation", "brief", "open"):
        return []
    kinds: list[str] = [part.kind for part in request.parts]
    if set(kinds) - {"other", "definition"} == {"explanation"} and reading.room >= ROOM_TO_ELABORATE:
        kinds.append("mechanism")
    return [(kind, _ADVICE[kind]) for kind in dict.fromkeys(kinds) if kind in _ADVICE]


def answers(kind: str, reading: Reading) -> bool:
    """Whether a statement that counts gives this kind of answer."""
    if kind in ("number", "time"):
        return any(_has_number(s) or SIGNS[kind].occur_in(s.words) for s in reading.counted)
    is_the_whole_question = [part.kind for part in reading.request.parts] == [kind]
    news = reading.details - reading.request.terms
    if kind in ("cause", "mechanism") and is_the_whole_question and len(news) >= _DETAILS_OF_A_DIRECT_REPLY:
        return True
    signed = [s for s in reading.counted if gives(kind, s, reading.request)]
    if kind == "mechanism":
        is_outright = any(_SAYS_HOW.occur_in(s.words) for s in signed) or (
            signed and not reading.request.is_broad
        )
        return bool(is_outright) or len(signed) >= 2 or len(reading.counted) >= _STATEMENTS_THAT_EXPLAIN
    return bool(signed)


def _has_number(statement: Statement) -> bool:
    return any(word[0].isdigit() or word in NUMBER_WORDS for word in statement.words)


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
