"""A fixed set of answers: "answer yes or no", "reply with one of: ..."."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile

from agents.checks.answer import bare, phrase_pattern, put_first
from agents.checks.check import Check
from agents.checks.instructions import QUOTED, Demand, Instructions
from utils.text.document import Document
from utils.text.edits import Edit
from utils.text.words import words

_ANSWER_WITH = r"\b(?:answer|reply|respond|say|choose|pick|select|contain|include|be)\b"
_PAIR = re.compile(
    rf"{_ANSWER_WITH}(?: (?:with|only|just|a|simple|either|in)|:)* (yes ?(?:or|/) ?no|true ?(?:or|"
    rf"/) ?false)\b(?! question)(?: only)?"
)
_QUOTED_OPTIONS = re.compile(rf"{QUOTED}(?:(?:,? or |, ?| ){QUOTED}){{1,9}}")
_OFFERS = re.compile(
    r"\b(?:answer|reply|respond|choose|pick|say|one of)\b(?: (?:with|from|only|just|either|exactly|one|"
    r"of|the|these|following|phrases|options|answers|words|should|must|be|between))*[:,]?\s*$"
)
_LISTED_OPTIONS = re.compile(
    r"\b(?:choose|pick|answer|reply|respond)\b[^:\n]{0,40}\b(?:from|of|following|options|phrases):"
)
_LONGEST_OPTION = 40
_SENTENCE_WORDS = 3


def read_choices(prompt: Instructions) -> Iterator[Demand]:
    for match in prompt.wanted(_PAIR):
        yield Demand(_one_of([word for word in words(match[1]) if word != "or"]), *match.span())
    for match in _QUOTED_OPTIONS.finditer(prompt.unquoted[:20_000]):
        lead = prompt.orders[max(0, match.start() - 120) : match.start()].rstrip("( \n")
        is_choice = " or " in match[0] or any(
            word in lead for word in ("one of", "choose", "pick", "options")
        )
        if is_choice and (offer := _OFFERS.search(lead)) and not prompt.denies(match.start(), match.start()):
            quotes = re.finditer(QUOTED, match[0])
            options = [prompt.as_written(match.start() + q.start(), match.start() + q.end()) for q in quotes]
            if all(map(words, options)):
                yield Demand(_one_of(options), max(0, match.start() - 120) + offer.start(), match.end())
                return
    for match in prompt.wanted(_LISTED_OPTIONS):
        lines = prompt.text[match.end() : match.end() + 600].strip().splitlines()
        options = list(takewhile(lambda line: words(line) and len(line) <= _LONGEST_OPTION, lines))
        if len(options) > 1 and len({words(option)[0] for option in options}) == 1:
            yield Demand(_one_of([option.strip() for option in options]), *match.span())


def _one_of(options: list[str]) -> Check:
    demand = "Answer with one of: " + ", ".join(f'"{option}"' for option in options) + "."

    def repair(document: Document) -> list[Edit]:
        """Only where the text has already chosen, in other spelling. A stray "no" is not a choice."""
        chosen = [option for option in options if phrase_pattern(option.strip(".,! ")).search(document.text)]
        if len(chosen) != 1 or len(words(chosen[0])) < _SENTENCE_WORDS:
            return []
        return put_first(document, chosen[0], "one-of", "Gave the text's own answer in the form asked for.")

    def fault(document: Document) -> str | None:
        return None if any(_is_given(option, bare(document)) for option in options) else demand

    return Check("one-of", demand, fault, repair)


def _is_given(option: str, text: str) -> bool:
    """A sentence must be spelt as offered. A word must stand near the start or the end."""
    if len(words(option)) >= _SENTENCE_WORDS:
        return option in text
    said, chosen = words(text), words(option)
    edges = said[: _SENTENCE_WORDS + 2], said[-len(chosen) :]
    return any(f" {' '.join(chosen)} " in f" {' '.join(edge)} " for edge in edges)
