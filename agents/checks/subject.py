"""Take the format demands out of a prompt, so that what is left can be searched for."""

from __future__ import annotations

import re
from collections.abc import Sequence

from agents.checks.amounts import number
from agents.checks.instructions import Demand, Instructions
from utils.text.words import stem, terms

_LEAD_INS = frozenset(
    """a all an and answer any avoid avoiding be but contain containing contains do does doesn't
    don't entire entirely format formatted from has have in include includes including into is it
    it's its keep keeping make making mention mentioning must never no not of only please put
    refrain reply respond response say saying should sure that the then to use uses using valid
    whole with without word write written your as also between add end ending start starting give
    me""".split()
)
_FORMAT_TERMS = frozenset(
    map(
        stem,
        """add additional allowed angular answer anything anywhere appear asterisk avoid beginning
        block bracket bullet capital change character contain divider double e end english ensure
        entire exact exactly example explicitly finish first follow following form format g give
        highlight highlighted include italic keep least length letter limit line long lowercase
        make mark markdown maximum mention minimum need new output paragraph phrase please point
        put refrain remember repeat reply represented request respond response say section
        sentence separate separated short square start sure symbol text thanks throughout tick
        time title total use using want whole word wrap wrapped write written""".split(),
    )
)
_ASKS = re.compile(r"(?i)\?|\b(?:explain|describe|define|about)\b")
_STRANDED_ARTICLE = re.compile(r"\ba  +(?=[aeio])")
_JOINTS = " ,;:-–—("


def subject(prompt: str, demands: Sequence[Demand]) -> str:
    spans = sorted({(demand.start, demand.end) for demand in demands})
    is_demand = bytearray(len(prompt))
    for start, end in spans:
        start = _lead_in(prompt, start)
        is_demand[start:end] = b"\1" * (end - start)
    kept: list[str] = []
    for start, end in Instructions(prompt).sentences:
        sentence = prompt[start:end]
        if was_cut := any(is_demand[start:end]):
            sentence = _tidy("".join(" " if is_demand[at] else prompt[at] for at in range(start, end)))
        is_remnant = was_cut and kept and len(_subject_terms(sentence)) < 2 and not _ASKS.search(sentence)
        if (_has_subject(sentence) and not is_remnant) or not (was_cut or terms(sentence)):
            kept.append(sentence + prompt[end : end + 1])
    return "".join(kept).strip() or prompt


def _lead_in(prompt: str, start: int) -> int:
    """Back over the words that only lead up to a demand, such as "and do not use any"."""
    reach = max(0, start - 80)
    before = prompt[reach:start].rpartition("\n")[2]
    last_words = before.lower().replace("’", "'").split()
    if last_words[-2:-1] == ["a"] or last_words[-1:] in (["a"], ["an"]):
        following = prompt[start : start + 30].split()[:2]
        if any(word.endswith(("word", "sentence", "paragraph", "line")) for word in following):
            return start  # "Write a 50-word story" keeps its verb
    while last_words and last_words[-1] in _LEAD_INS:
        word = last_words.pop()
        if word in ("it", "is") and last_words[-1:] not in (["keep"], ["make"], ["sure"], ["keeping"]):
            break
        cut = len(before.rstrip()) - len(word)
        start, before = start - len(before) + cut, before[:cut]
    return start


def _tidy(sentence: str) -> str:
    text = " ".join(_STRANDED_ARTICLE.sub("an ", sentence).split()).replace("( )", "").replace(" ,", ",")
    body = text.rstrip(".?!")
    return body.strip(_JOINTS).removeprefix("and ") + text[len(body) :][:1]


def _subject_terms(sentence: str) -> list[str]:
    return [term for term in terms(sentence) if term not in _FORMAT_TERMS]


def _has_subject(sentence: str) -> bool:
    found = _subject_terms(sentence)
    counts = [term for term in found if term.isascii() and len(term) < 9 and number(term)]
    return len(found) > len(counts) or len(counts) > 1 or any(sign in sentence for sign in "+=×÷")
