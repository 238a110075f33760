"""Check each cited sentence against its passages, by words. It cannot see a meaning that was twisted."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from agents.draft import Draft, Source
from agents.generator.retrieval.word_forms import related_keys
from utils.search.keys import keys
from utils.search.note import Passage
from utils.text.citations import CITATION
from utils.text.document import Document
from utils.text.edits import Edit, apply_edits
from utils.text.names import names_in
from utils.text.words import words

UNSUPPORTED = "[unsupported]"
LEAST_SHARE = 0.6  # of a sentence's words that its passages must hold

_NUMBER = re.compile(r"\d+")
_RANGE = re.compile(r"(?<!\d)(\d{1,2}) ?[–-] ?(\d{1,2})(?!\d)")
_AFTER_A_SUBJECT = frozenset("is was has had".split())
_NEGATIONS = frozenset("not no never neither nor cannot".split())


class Claim(NamedTuple):
    start: int
    end: int
    text: str  # without its marks
    cites: list[int]


def checked(text: str, sources: Sequence[Source], passages: Sequence[Passage]) -> Draft:
    """A model's text, less its citations of nothing, and with each unsupported sentence marked."""
    text, invented = _without_invented_marks(text.replace(f" {UNSUPPORTED}", ""), len(sources))
    warnings = [f"Removed the citation [{number}]: no such source was retrieved." for number in invented]
    marks = []
    for claim in claims(text):
        named = [source for number, source in enumerate(sources, 1) if number in claim.cites]
        cited = [passage for passage in passages if Source(passage.title, passage.location) in named]
        if claim.cites and (doubt := _doubt(claim.text, cited)):
            marks.append(Edit(claim.end, claim.end, f" {UNSUPPORTED}", "support"))
            warnings.append(f'Unsupported: "{claim.text}" {doubt}')
    text = apply_edits(text, marks)
    order = list(dict.fromkeys(number for mark in _marks(text) for number in _numbers(mark[0])))
    edits = [_rewritten(mark, [order.index(n) + 1 for n in _numbers(mark[0])]) for mark in _marks(text)]
    used = tuple(sources[number - 1] for number in order)
    return Draft(apply_edits(text, edits), "model", used, warnings=tuple(warnings))


def claims(text: str) -> Iterator[Claim]:
    """The sentences of a text, each with the sources that it cites."""
    document = Document(text.replace(UNSUPPORTED, " " * len(UNSUPPORTED)))
    in_code = _places_in_code(document)
    for sentence in document.sentences:
        marks = CITATION.finditer(document.text, sentence.start, sentence.end)
        cites = [number for mark in marks if mark.end() - 1 not in in_code for number in _numbers(mark[0])]
        yield Claim(sentence.start, sentence.end, " ".join(CITATION.sub("", sentence.text).split()), cites)


def _numbers(mark: str) -> list[int]:
    """Of a mark such as [1, 3-5]."""
    spelled = _RANGE.sub(lambda span: str([*range(int(span[1]), int(span[2]) + 1)]), mark)
    return [int(number) for number in _NUMBER.findall(spelled)]


def _places_in_code(document: Document) -> set[int]:
    """An index such as `items[7]` is no citation."""
    spans = (span for span in document.verbatim if span.kind in ("code", "math"))
    return {place for span in spans for place in range(span.start, span.end)}


def _marks(text: str) -> list[re.Match[str]]:
    in_code = _places_in_code(Document(text))
    return [mark for mark in CITATION.finditer(text) if mark.end() - 1 not in in_code]


def _rewritten(mark: re.Match[str], numbers: list[int]) -> Edit:
    return Edit(*mark.span(), f" {list(dict.fromkeys(numbers))}" if numbers else "", "citation")


def _without_invented_marks(text: str, source_count: int) -> tuple[str, list[int]]:
    real, marks = range(1, source_count + 1), _marks(text)
    edits = [_rewritten(mark, [n for n in _numbers(mark[0]) if n in real]) for mark in marks]
    invented = (number for mark in marks for number in _numbers(mark[0]) if number not in real)
    return apply_edits(text, edits), list(dict.fromkeys(invented))


def _doubt(sentence: str, passages: Sequence[Passage]) -> str:
    """Why the passages do not bear the sentence out, if they do not."""
    source = " ".join(f"{passage.title}. {passage.heading}. {passage.text}" for passage in passages)
    held = {key.replace(",", "") for key in keys(source)}
    said = [key.replace(",", "") for key in keys(sentence)]
    lacking = [key for key in said if held.isdisjoint(related_keys(key))]
    for fact in [*_names(sentence), *filter(_NUMBER.match, words(sentence))]:
        if any(key.replace(",", "") in lacking for key in keys(fact)):
            return f'Its source does not have "{fact}".'
    if len(lacking) > (1 - LEAST_SHARE) * len(said):
        return "Its source does not have most of its words."
    if _denies(sentence) and not _denies(source):
        return "It denies something, and its source does not."
    return ""


def _names(sentence: str) -> list[str]:
    """A lone capital at the start marks a name only before a verb such as "is", and "However" has none."""
    first, second, *_ = [*sentence.split(), "", ""]
    return [name for name in names_in(sentence) if name != first.rstrip(",:") or second in _AFTER_A_SUBJECT]


def _denies(text: str) -> bool:
    return any(word in _NEGATIONS or word.endswith("n't") for word in words(text))
