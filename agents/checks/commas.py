"""Take the commas out of a text so that it still reads well."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from agents.checks.answer import written
from utils.text.document import Document
from utils.text.edits import Edit
from utils.text.lexicon import lookup
from utils.text.spans import MASK
from utils.text.word_classes import ARTICLES, POSSESSIVES, SUBJECT_PRONOUNS, SUBJECTS_WITH_BE
from utils.text.words import FUNCTION_WORDS, words

_CLAUSE = re.compile(r"(?:[^.!?:;\n|()]|\.(?=\w))+")
_CODE_LINE = re.compile(r"(?m)^(?=.*?(?:\w\(\w{1,40},|\w = [\[({]|[{}]$)).*")
_COMMA = re.compile(r"(?<!\d),|,(?!\d)|[，、،]")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")

_JOINERS = frozenset(
    "and or but nor so yet because while whereas although though which who whose whom "
    "where when if unless until "
    "as such including like with without especially too then since than".split()
)
_OPENERS = frozenset(
    "after also although as at because before besides by despite during even finally "
    "first for from furthermore "
    "hence here however if in instead meanwhile moreover next now oh on once one over "
    "overall second since so "
    "sometimes still then therefore third though through throughout thus to today unless "
    "unlike until upon well when "
    "whenever whether while with without yes yet but and".split()
)
_NOUN_STARTS = ARTICLES | POSSESSIVES | {"both", "one"}
_SUBJECTS = SUBJECT_PRONOUNS | SUBJECTS_WITH_BE | {"this", "each"}
_ASIDES = frozenset("however therefore though too moreover indeed perhaps".split())
_LONGEST_ITEM = 5
_DASH = " –"


def without_commas(document: Document) -> list[Edit]:
    text = _CODE_LINE.sub(lambda line: MASK * len(line[0]), written(document))
    changes = [(*comma.span(), "") for comma in _THOUSANDS.finditer(text)]
    for clause in _CLAUSE.finditer(text):
        commas = [comma.start() for comma in _COMMA.finditer(text, *clause.span())]
        edges = [clause.start() - 1, *commas, clause.end()]
        parts = [words(text[start + 1 : end]) for start, end in pairwise(edges)]
        for at, link in zip(commas, _paired(list(_links(parts)), parts), strict=True):
            following = text[at + 1 : at + 2]
            link = link if following == " " else " " if following.isalnum() else ""
            changes.append((at, at + 1, link))
    return [
        Edit(start, end, new, "no-commas", "Reworded without commas.") for start, end, new in sorted(changes)
    ]


def _links(parts: list[list[str]]) -> Iterator[str]:
    """What stands in for each comma between these parts of a clause: nothing, "and", "or" or a dash."""
    conjunctions = _list_conjunctions(parts)
    in_aside = False
    for number in range(1, len(parts)):
        left, right = parts[number - 1], parts[number]
        link = _DASH if in_aside else _link(left, right, conjunctions[number], is_first=number == 1)
        following = parts[number + 1] if number + 1 < len(parts) else []
        opens_aside = link == _DASH and not in_aside and following and following[0] not in _JOINERS
        in_aside = bool(opens_aside) and right[0] not in _SUBJECTS and not conjunctions[number + 1]
        yield link


def _paired(links: list[str], parts: list[list[str]]) -> list[str]:
    """What stands between a subject and its verb has a dash on both sides, or on neither."""
    opener, dashes = 0, 0  # the comma after the subject, and the dashes from there on
    for number, link in enumerate(links):
        if number == 1 and _is_opening(parts[0]) and not dashes and parts[1][:1] not in (["which"], ["who"]):
            opener = 1
        dashes += link == _DASH
        if dashes % 2 and link in ("", _DASH) and _opens_with_a_verb(parts[number + 1]):
            if link == _DASH and number > opener and not links[opener]:
                links[opener] = _DASH
            else:
                links[number] = "" if link else _DASH
            opener, dashes = number + 1, 0
    return links


def _opens_with_a_verb(part: list[str]) -> bool:
    """One that can have a subject, perhaps after an adverb such as "still"."""
    readings = (entry.readings if (entry := lookup(word)) else () for word in part[:2])
    first = next((found for found in readings if not found or found[0].tag != "RB"), ())
    return sum(reading.share for reading in first if reading.tag in ("VB", "VBP", "VBZ", "VBD", "MD")) > 0.2


def _link(left: list[str], right: list[str], conjunction: str, is_first: bool) -> str:
    if (
        not left
        or not right
        or right[0] in _JOINERS
        or _is_light(left, right)
        or _is_adjective_pair(left, right)
    ):
        return ""
    is_parallel = left[-1].endswith("ing") == right[0].endswith("ing")
    if is_first and _is_opening(left):
        return f" {conjunction}" if conjunction and is_parallel and left[-1].endswith("ing") else ""
    if conjunction and (is_parallel or len(right) == 1 or not right[0].endswith("ing")):
        return f" {conjunction}"
    is_new_phrase = right[0] in _NOUN_STARTS | _SUBJECTS or right[0].endswith(("ing", "ed"))
    return _DASH if is_new_phrase or min(len(left), len(right)) > 2 else ""


def _is_opening(part: list[str]) -> bool:
    return bool(part) and (part[0] in _OPENERS or (len(part) == 1 and part[0].endswith("ly")))


def _is_light(left: list[str], right: list[str]) -> bool:
    """A comma around "however" or "for example", or before a year, can simply go."""
    is_aside = any(
        len(part) <= 2 and (part[0] in _ASIDES or part[0] in ("for", "of")) for part in (left, right)
    )
    return is_aside or (
        left[-1].isdigit() and len(left[-1]) <= 2 and len(right[0]) == 4 and right[0].isdigit()
    )


def _is_adjective_pair(left: list[str], right: list[str]) -> bool:
    """As in "a small, quiet town"."""
    follows_article = len(left) > 1 and left[-2] in ("a", "an") and len(right) > 1
    return follows_article and right[0] not in FUNCTION_WORDS and not right[0].endswith("ing")


def _list_conjunctions(parts: list[list[str]]) -> list[str]:
    """For each part that is an item in a list, the "and" or "or" that closes the list."""
    found = [""] * len(parts)
    closing = ""
    for number in range(len(parts) - 1, 0, -1):
        part = parts[number]
        inner = next((word for word in part[1:3] if word in ("and", "or")), "")
        if part and part[0] in ("and", "or"):
            closing = part[0]
        elif not part or part[0] in _SUBJECTS or part[0] in _JOINERS:
            closing = ""
        elif closing and len(part) <= _LONGEST_ITEM:
            found[number] = closing
        elif (
            inner
            and part[0] not in _NOUN_STARTS
            and (part[1] == inner or not part[0].endswith(("ed", "ing")))
        ):
            found[number] = closing = inner
        else:
            is_open_list = number == len(parts) - 1 > 1 and len(part) <= 2 and len(parts[number - 1]) <= 2
            is_closed = parts[number - 1][:1] in (["and"], ["or"])
            found[number] = closing = "and" if is_open_list and not is_closed else ""
    return found
