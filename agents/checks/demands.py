"""Read checks from the prompt's own words. When unsure, make no check."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from agents.checks.check import Check, with_unique_names

if TYPE_CHECKING:
    from agents.checks.instructions import Demand

# A family reads a prompt only if a word in it begins with one of its cues. Most prompts load none.
CUES = {
    "repeat": "repeat restate echo copy",
    "choices": "yes true choose pick options phrases answer reply respond",
    "json_format": "json",
    "two_responses": "****** asterisk",
    "title": "title headline",
    "sections": "section part paragraph label mark",
    "paragraphs": "paragraph stanza *** asterisk",
    "bullets": "bullet",
    "markers": "highlight italic bold placeholder postscript p.s p.p.s ps hashtag",
    "edges": "start begin! begins beginning open end finish conclu clos sign last first",
    "keywords": "word keyword term phrase \" “ ' ‘",
    "frequency": "time once twice thrice letter",
    "length": "word sentence line char",
    "punctuation": "comma! commas exclamation question semi colon dash em! emoji punctuation parenthes",
    "case": "capital caps upper lower",
    "quoting": "quot",
}
_SEPARATORS = str.maketrans(dict.fromkeys("\n\r\t\xa0-/,;:!?()0123456789", " "))


def read_checks(prompt: str) -> tuple[Check, ...]:
    """In the order in which they are best repaired."""
    distinct = {(demand.check.name, demand.check.demand): demand.check for demand in _demands(prompt)}
    return with_unique_names(distinct.values())


def without_demands(prompt: str) -> str:
    """What the prompt is about: "Explain gravity in under 50 words, no commas" gives "Explain gravity"."""
    if not (demands := _demands(prompt)):
        return prompt
    from agents.checks.subject import subject

    return subject(prompt, demands)


@lru_cache(maxsize=16)
def _demands(prompt: str) -> tuple[Demand, ...]:
    spaced = f" {prompt.lower().translate(_SEPARATORS)} "
    cued = [name for name, cues in CUES.items() if any(_has_cue(spaced, cue) for cue in cues.split())]
    if not cued:
        return ()
    from agents.checks.families.readers import READERS
    from agents.checks.instructions import Instructions

    instructions = Instructions(prompt)
    return tuple(demand for name in cued for demand in READERS[name](instructions))


def _has_cue(spaced: str, cue: str) -> bool:
    """A cue that ends in "!" must be the whole word."""
    word = cue.removesuffix("!")
    return f" {cue}" in spaced if word == cue else f" {word} " in spaced or f" {word}. " in spaced
