"""Tell what a prompt asks from the text that comes with it, and an order to edit from a question."""

import re
from itertools import takewhile

from agents.checks.instructions import EDITING_VERBS, TEXT_NOUNS
from agents.request.question import read_parts
from utils.text.words import count_words

LONGEST_INSTRUCTION = 80  # words

_POLITELY = r"\s*(?:(?:please|pls|just|(?:can|could|would) you|help me|i (?:need|want) you to),? ){0,3}"
_FAULTS = r"grammar|spellings?|punctuation|typos?|mistakes?|errors?|wording|style|tone|flow|clarity|english"
_THE_TEXT = (
    rf"(?:(?:this|these|my|our|the|any|all) )?(?:[\w'-]+ ){{0,2}}?(?:{TEXT_NOUNS}|{_FAULTS}|code|function)\b"
)
_POINTING = r"(?:this|these|it|the following)\b"
_NOTHING_IS_NAMED = (
    r"(?=\s*(?:$|[^\w\s]|(?:\w+ly|up|to|in|into|for|so|as|and|by|with|without|please|a bit)\b))"
)
_ORDER_TO_EDIT = re.compile(
    rf"{_POLITELY}(?:(?:{EDITING_VERBS}|check|(?:look|go|read) (?:over|through|at))\b(?: up)?"
    rf"(?: {_THE_TEXT}|(?: {_POINTING})?{_NOTHING_IS_NAMED}| {_POINTING}(?=\n))"
    rf"|make (?:{_POINTING}|(?=my |the ){_THE_TEXT}))",
    re.IGNORECASE,
)
_HANDS_OVER = re.compile(r"[^:\n]{0,200}(?::(?![/\d])|\n(?=\s*\S))\s*")
_ITS_TOPIC = re.compile(r"\b(?:about|on) (.+)", re.DOTALL)


def is_order_to_edit(prompt: str) -> bool:
    """True of "fix the grammar" and "make it shorter", but not of "Fix this bug" or "Improve my memory"."""
    return bool(_ORDER_TO_EDIT.match(prompt))


def topic_of_the_text(order: str) -> str:
    """All that an order to edit says of the subject: "Improve my essay on volcanoes" gives "volcanoes"."""
    return topic[1] if (topic := _ITS_TOPIC.search(order)) else ""


def split_order_from_text(prompt: str) -> tuple[str, str] | None:
    """ "Fix this: TEXT" gives "Fix this" and TEXT."""
    order = _ORDER_TO_EDIT.match(prompt)
    joint = order and _HANDS_OVER.match(prompt, order.end())
    return (prompt[: joint.end()].strip(": \r\n"), prompt[joint.end() :]) if joint else None


def without_material(prompt: str) -> str:
    """The opening paragraph and the closing questions. What lies between was pasted in."""
    first, *rest = prompt.strip().replace("\r\n", "\n").split("\n\n")
    if rest and count_words(prompt) <= LONGEST_INSTRUCTION and not _asks(first):
        return "\n\n".join([first, *filter(_asks, rest)])
    questions = list(takewhile(lambda paragraph: paragraph.endswith("?"), reversed(rest)))
    return "\n\n".join([first, *reversed(questions)])


def _asks(paragraph: str) -> bool:
    return paragraph.endswith("?") or any(part.kind != "other" for part in read_parts(paragraph)[:1])
