"""Things to put in: highlights, placeholders, hashtags and a postscript."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from agents.checks.amounts import (
    at_least,
    minimums,
)
from agents.checks.answer import bare
from agents.checks.check import Check
from agents.checks.instructions import Demand, Instructions
from utils.text.document import Document
from utils.text.edits import Edit
from utils.text.words import FUNCTION_WORDS

_PARTS = re.compile(
    r" (?:[\w-]+ ){0,2}?(?:sections?|parts?|phrases?|words?|terms?|texts?|points?|"
    r"highlights?|keywords?|names?)\b"
)
_EMPHASIS = re.compile(r"highlight|italic|\bbold")
_SOME_HIGHLIGHTS = re.compile(r"\b(?:highlight|italici[sz]e|bold) (?:some|a few|the key|key|important)\b")
_AS_MARKUP = re.compile(r"\*|markdown|italic|\bbold|asterisk")
_PLACEHOLDERS = re.compile(
    r" (?:[\w-]+ ){0,2}place ?holders?\b(?:.{0,30}square brackets?)?(?:.{0,12}\[[^\]\n]{1,30}\]){0,3}"
)
_HASHTAGS = re.compile(r" (?:\w+ )?hashtags?\b")
_POSTSCRIPT = re.compile(
    r"\bpost ?script\b(?:.{0,50}?\bp\. ?(?:p\. ?)?s\b\.?)?|(?:(?<=\ba )|"
    r"(?<=with ))p\.? ?(?:p\.? ?)?s\b\.?|(?<=with )\"\ufffc{3,6}\""
)

_HIGHLIGHT = re.compile(r"\*[^\s*][^*\n]{0,500}\*|(?<!\w)_[^\s_][^_\n]{0,500}_(?!\w)")
_PLACEHOLDER = re.compile(r"\[[^\[\]\n]{1,200}\](?!\()")
_LONG_WORD = re.compile(r"(?<!\S)[^\W\d_]{5,}(?=[ .,;:!?])")
_HASHTAG = re.compile(r"(?<![\w#])#\w")
_ANY_POSTSCRIPT = re.compile(r"\bp\. ?s\b|^\W{0,4}p?ps\b|^\W{0,4}postscript\b", re.IGNORECASE | re.MULTILINE)
_SECOND_POSTSCRIPT = re.compile(r"\bp\. ?p\. ?s\b", re.IGNORECASE)
_FIRST_POSTSCRIPT = re.compile(r"(?<![\w.])P\. ?S\b\.?", re.IGNORECASE)


def read_markers(prompt: Instructions) -> Iterator[Demand]:
    if _AS_MARKUP.search(prompt.orders):
        for demand in minimums(prompt, _PARTS, _highlights):
            clause = prompt.clause_before(demand.start)[-30:] + prompt.orders[demand.start : demand.end]
            after = prompt.after(demand.end)[:40].split(" and ")[0].split(",")[0]
            if _EMPHASIS.search(clause) or (_EMPHASIS.search(after) and "at least" not in after):
                yield demand
        for match in prompt.wanted(_SOME_HIGHLIGHTS):
            yield Demand(_highlights(1), *match.span())
    yield from minimums(prompt, _PLACEHOLDERS, partial(_marks, "placeholder", _PLACEHOLDER, "["))
    yield from minimums(prompt, _HASHTAGS, partial(_marks, "hashtag", _HASHTAG, "#"))
    for match in prompt.wanted(_POSTSCRIPT):
        is_marker = not match[0].startswith('"') or _ANY_POSTSCRIPT.match(prompt.as_written(*match.span()))
        if is_marker and prompt.before(match.start()).endswith(("a ", "with ", "the ")):
            yield Demand(_postscript(is_second=bool(_SECOND_POSTSCRIPT.search(prompt.text))), *match.span())


def _marks(noun: str, mark: re.Pattern[str], sign: str, least: int) -> Check:
    shape = {"*": "*like this*", "[": "[like this]", "#": "#likethis"}[sign]
    check = at_least(f"{noun}s", least, f"{noun}|, {shape}", lambda text: len(mark.findall(bare(text))))
    return check._replace(needs=(sign,) * min(least, 100))


def _highlights(least: int) -> Check:
    def emphasise(document: Document) -> list[Edit]:
        """The first mention of each word that the text keeps coming back to."""
        mentions: dict[str, list[tuple[int, int]]] = {}
        for sentence in document.sentences:
            if "*" not in sentence.text and "_" not in sentence.text:
                for word in _LONG_WORD.finditer(document.editable, sentence.start, sentence.end):
                    mentions.setdefault(word[0].lower(), []).append(word.span())
        key_words = [
            spans for word, spans in mentions.items() if len(spans) > 1 and word not in FUNCTION_WORDS
        ]
        missing = least - len(_HIGHLIGHT.findall(document.text))
        firsts = [spans[0] for spans in sorted(key_words, key=len, reverse=True)[:missing]]
        return [
            Edit(a, b, f"*{document.text[a:b]}*", "highlights", "Highlighted key words.") for a, b in firsts
        ]

    return _marks("highlight", _HIGHLIGHT, "*", least)._replace(repair=emphasise)


def _postscript(is_second: bool) -> Check:
    marker, pattern = ("P.P.S", _SECOND_POSTSCRIPT) if is_second else ("P.S.", _ANY_POSTSCRIPT)
    demand = f'Add a postscript that starts with "{marker}".'

    def relabel(document: Document) -> list[Edit]:
        last = list(_FIRST_POSTSCRIPT.finditer(document.editable))[-1:]
        return [
            Edit(*old.span(), f"{marker}.", "postscript", f"Marked the postscript {marker}.") for old in last
        ]

    return Check(
        "postscript",
        demand,
        lambda text: None if pattern.search(text.text) else demand,
        relabel,
        needs=(marker,),
    )
