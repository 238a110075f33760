"""Required and forbidden words: "include the words X and Y", "never say X"."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from agents.checks.amounts import (
    plural,
)
from agents.checks.answer import bare, phrase_pattern, slug
from agents.checks.check import Check
from agents.checks.instructions import QUOTED, Demand, Instructions
from agents.checks.trim import without_uses
from utils.text.document import Document
from utils.text.edits import Edit
from utils.text.words import FUNCTION_WORDS

_NOUN = r"(?:key ?words?|words?|terms?|phrases?)"
_INTRODUCTION = re.compile(
    rf"\b(?:(?:the|these|following|any|two|three|required|banned|forbidden) {_NOUN}|"
    rf"key ?words?|(?<=use )word|"
    rf"words (?:like|such as|to (?:avoid|include|use))|{_NOUN}(?= \")|"
    r"(?:items|the (?:line|name))(?=:| \")|(?:us(?:e|ing)|say(?:ing)?|mention(?:ing)?|includ(?:e|ing)|"
    r"contain(?:ing)?|avoid(?:ing)?|no)(?= \"))"
    r"(?: (?:\w+ ){0,5}?\w+(?=:))?(?: like| such as|:|,| -)? [(\[]?"
)
_SUBJECT_FIRST = re.compile(
    rf"(?m)^{QUOTED} (?:must|should)(?P<not> not| never)? (?:appear|be used)\b(?!.*\b(?:times|once|twice)\b)"
)
_ITEM = re.compile(rf"{QUOTED}|[^\W\d_][\w'-]{{0,40}}")
_SEPARATOR = re.compile(r",? (?:and/or|and|or|nor) (?:the word )?|, ?|/| (?=\")")
_AFTER_ITEM = re.compile(
    r"[.,;)\]!?/]| *(?:\n|\Z)| (?:and|or|nor|in|at|any\w+|some\w+|through\w*|should|must|is|are|"
    r"can\w*|when|from|appears?)\b"
)
_USES = re.compile(
    r"\b(?:includ|contain|us(?:e|ing)|mention|incorporat|say|ha(?:s|ve)\b|featur|add|work in|with\b|"
    r"required|appear|keywords?:)"
)
_AVOIDS = re.compile(
    r"\b(?:avoid|exclud|omit|without|ban|forbid|le(?:ave|aving) out|away|clear|no\b|skip|write|put)"
)
_APPEARS = re.compile(
    r" (?:\w+ ){0,4}(?:appears?|used|included|mentioned|present|occur|show up|allowed|"
    r"forbidden|banned|be in)\b"
)
_OTHER_DEMAND = re.compile(
    r"\b(?:start|begin|end|finish|open|clos|replac|defin|mean|explain|rhym|translat|synonym|instead|"
    r"times|count|one of|either|choos|pick)\w* (?:(?!without |avoid)\w+ ){0,4}$"
)
_AS_A_MARK = re.compile(r" (?:to (?:separate|mark|denote|indicate)|as|for|instead|if|between)\b")
_COUNTED = re.compile(r"(?:(?!\"|\bword\b).){0,50}\b(?:times?|once|twice|thrice)\b")
_NOT_KEYWORDS = FUNCTION_WORDS | frozenset(
    "count limit order use used keep make write end start avoid include".split()
)
_LONGEST_PHRASE = 80


def listed_words(prompt: Instructions, position: int) -> tuple[list[str], int, bool]:
    """The words listed from here on, where the list ends, and whether any one of them will do."""
    found: list[str] = []
    end, is_choice = position, False
    is_quoted = prompt.orders.startswith('"', position)
    while len(found) < 30 and (item := _ITEM.match(prompt.orders, position)):
        word = prompt.as_written(*item.span())
        if item[0].startswith('"') != is_quoted:
            break
        if not is_quoted and (
            item[0] in _NOT_KEYWORDS or (found and not _AFTER_ITEM.match(prompt.orders, item.end()))
        ):
            break
        if not (word := word.strip(" ,.")) or len(word) > _LONGEST_PHRASE:
            break
        is_choice = is_choice or "or " in prompt.orders[end:position]
        found, end = [*found, word], item.end()
        if not (separator := _SEPARATOR.match(prompt.orders, end)):
            break
        position = separator.end()
    return found, end, is_choice


def read_keywords(prompt: Instructions) -> Iterator[Demand]:
    for match in prompt.find(_SUBJECT_FIRST):
        for word in listed_words(prompt, match.start())[0]:
            yield Demand((forbid if match["not"] else require)(word), *match.span())
    for match in prompt.find(_INTRODUCTION):
        listed, end, is_choice = listed_words(prompt, match.end())
        before, after = prompt.clause_before(match.start()), prompt.after(end)
        is_open = (
            not match[0].endswith((": ", "("))
            and prompt.orders[end - 1] != '"'
            and not _AFTER_ITEM.match(prompt.orders, end)
        )
        if (
            not listed
            or is_open
            or _COUNTED.match(after)
            or _OTHER_DEMAND.search(before)
            or _AS_A_MARK.match(after)
        ):
            continue
        lead = " ".join(before.split()[-6:]) + f" {match[0]}"
        if not (_USES.search(lead) or _AVOIDS.search(lead) or _APPEARS.match(after)):
            continue
        if prompt.denies(match.end(), end):
            yield from (Demand(forbid(word), match.start(), end) for word in listed)
        elif (
            (_USES.search(lead) or _APPEARS.match(after))
            and not is_choice
            and not any(w in match[0] for w in ("like", "such"))
        ):
            yield from (Demand(require(word), match.start(), end) for word in listed)


def require(word: str) -> Check:
    pattern, demand = phrase_pattern(word, whole=False), f'Include "{word}".'
    return Check(
        f"require-{slug(word)}",
        demand,
        lambda text: None if pattern.search(bare(text)) else demand,
        needs=(word,),
    )


def forbid(word: str) -> Check:
    pattern, name, demand = phrase_pattern(word), f"forbid-{slug(word)}", f'Do not use "{word}".'

    def fault(document: Document) -> str | None:
        uses = len(pattern.findall(bare(document)))
        return f"{demand} It appears {plural(uses, 'time')}." if uses else None

    def repair(document: Document, spare: Sequence[str]) -> list[Edit]:
        return without_uses(document, pattern, 0, spare, name)

    return Check(name, demand, fault, trim=repair, bans=True)
