"""Case: "all in lower case", "no capital letters", "at most three words in capitals"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import partial

from agents.checks.amounts import (
    Amount,
    amount_after,
    amounts,
    limits,
)
from agents.checks.answer import written
from agents.checks.check import Check
from agents.checks.instructions import Demand, Instructions
from utils.text.document import Document
from utils.text.edits import Edit
from utils.text.spans import MASK
from utils.text.words import FUNCTION_WORDS

_CAPITALS = (
    r"(?:capital(?:i[sz]ed)? letters?|capitals\b(?! of| and)|(?:all[- ]?)?caps\b|"
    r"upper[- ]?case[ds]?(?: letters?)?|capitali[sz](?:ation|ed))"
)
_CASE = re.compile(
    rf"\b(?:(?P<lower>lower[- ]?case[ds]?(?: letters?)?|small letters)|{_CAPITALS}|(?:block|all) capital\b)"
)
_CAPITALISE = re.compile(r"\bcapitali[sz]e (?:anything|everything|(?:any|every|all|all the) letters?)\b")
_WHOLE = re.compile(
    r"\b(?:in|all|only|use|using|be|entirely|are|is|everything|it|letters?|with|just)(?: english)?,? $|^\W*$"
)
_ONE_PART = re.compile(
    r"\b(?:first|each|(?<!all )(?<!all the )(?<!other )(?<!in other )words?|title|names?|headings?|"
    r"headers?|some|few|start|begin|"
    r"convert|password|proper|correct|mix|both|difference|between)\b"
)
_WHOLE_ANSWER = re.compile(r"\b(?:entire|whole|every (?:letter|word)|all (?:the |your )?(?:letters|words))\b")
_IN_CAPITALS = (
    rf"\bwords?\b(?: [\w,]+){{0,8}}? (?:all[- ])?{_CAPITALS}|\b(?:all[- ]?caps|"
    rf"(?:all[- ])?capital(?:i[sz]ed)?|upper[- ]?case) words?\b"
)
_CAPITAL_WORDS = re.compile(_IN_CAPITALS)
_COUNTED_WORDS = re.compile(rf" (?:such )?(?:{_IN_CAPITALS})")
_TIMES = re.compile(r"(?<=once)|(?<=twice)| times?\b| words?\b| *(?=[.,;)\n]|\Z)")
_SHOUTED = re.compile(r"[^\W\d_]+(?:['’-][^\W\d_]+)*")
_TOKEN = re.compile(rf"[^\s{MASK}][^\n{MASK}]*")
_LONGEST_ACRONYM = 4


def read_case(prompt: Instructions) -> Iterator[Demand]:
    counted = list(_counted_capitals(prompt))
    for amount in counted:
        for check in limits(amount, "capital-words", "word| in capitals", lambda text: len(_shouted(text))):
            repair = partial(_calm, most=amount.most or 0) if check.name.startswith("max") else None
            yield Demand(check._replace(repair=repair), amount.start, amount.end)
    found = [Demand(_LOWER if prompt.is_refused(m) else _UPPER, *m.span()) for m in prompt.find(_CAPITALISE)]
    for match in prompt.find(_CASE):
        before, refused = prompt.clause_before(match.start()), prompt.is_refused(match)
        is_part = _ONE_PART.search(before[-40:].split(" and ")[-1]) and not _WHOLE_ANSWER.search(before)
        is_whole = refused or _WHOLE.search(before) or prompt.after(match.end()).startswith(" only")
        is_shouting = refused and (before.endswith("all ") or match[0].startswith("all"))
        is_part = is_part or prompt.after(match.end()).startswith(
            (" word", " for", " to ", " and lower", " and upper")
        )
        if is_whole and not is_part and not is_shouting and (match["lower"] or not counted):
            found.append(Demand(_LOWER if bool(match["lower"]) != refused else _UPPER, *match.span()))
    if len({demand.check.name for demand in found}) == 1:
        yield from found


def _counted_capitals(prompt: Instructions) -> Iterator[Amount]:
    found = list(amounts(prompt, _COUNTED_WORDS))
    for match in prompt.find(_CAPITAL_WORDS):
        if amount := amount_after(prompt, match.end(), _TIMES):
            found.append(amount._replace(start=match.start()))
    return (amount if amount.relation else amount._replace(most=None) for amount in found)


def _one_case(name: str, demand: str, convert: Callable[[str], str]) -> Check:
    def fault(document: Document) -> str | None:
        wrong = next((word for word in written(document).split() if convert(word) != word), None)
        return wrong and f'{demand} Found "{wrong.replace(MASK, "")[:30]}".'

    def repair(document: Document) -> list[Edit]:
        runs = (run for run in _TOKEN.finditer(written(document)) if convert(run[0]) != run[0])
        return [
            Edit(*run.span(), convert(run[0]), name, f"Put the text in {name.replace('-', ' ')}.")
            for run in runs
        ]

    return Check(name, demand, fault, repair)


_LOWER = _one_case("lower-case", "Use only lower-case letters.", str.lower)
_UPPER = _one_case("upper-case", "Use only capital letters.", str.upper)


def _shouted(document: Document) -> list[re.Match[str]]:
    return [word for word in _SHOUTED.finditer(written(document)) if word[0].isupper() and len(word[0]) > 1]


def _calm(document: Document, most: int) -> list[Edit]:
    """Whole runs of capitals calm down, the last first. A short word that may be an acronym stays."""
    shouted, text = _shouted(document), document.text
    seen = FUNCTION_WORDS - {"us", "who", "it"} | set(_SHOUTED.findall(text))
    starts = {sentence.start for sentence in document.sentences} | {block.body for block in document.blocks}
    runs: list[list[re.Match[str]]] = []
    for word in shouted:
        if not runs or text[runs[-1][-1].end() : word.start()] != " ":
            runs.append([])
        runs[-1].append(word)
    excess = sum(word.isupper() for word in _SHOUTED.findall(text)) - most  # some people count "I" too
    edits: list[Edit] = []
    for run in reversed(runs):
        if len(edits) >= excess:
            break
        if any(len(word[0]) > _LONGEST_ACRONYM or word[0].lower() in seen for word in run):
            is_full_name = len(run) > 1 and not any(word[0].lower() in seen for word in run)
            for word in run:
                may_be_name = is_full_name or (word[0].title() in seen and word[0].lower() not in seen)
                calm = word[0].capitalize() if may_be_name or word.start() in starts else word[0].lower()
                edits.append(Edit(*word.span(), calm, "max-capital-words", "Used fewer words in capitals."))
    return edits
