"""Read how many of something a prompt wants: "at least three", "5 to 8", "100 words or fewer"."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from agents.checks.check import Check
from agents.checks.instructions import Demand, Instructions
from utils.text.document import Document
from utils.text.numbers import SPELLED_NUMBER, value_of

_TIMES = {"single": 1, "once": 1, "twice": 2, "thrice": 3}
NUMBER = rf"(?:\d{{1,3}},\d{{3}}|\d{{1,6}}|(?:a )?single|{SPELLED_NUMBER}|{'|'.join(_TIMES)})\b"
_COUNT = re.compile(
    rf"(?<![\w.,$/])(?P<first>{NUMBER})(?:(?P<link> ?[-–] ?| to | and | or )(?P<second>{NUMBER}))?"
    r"(?P<plus>\+| or (?:more|less|fewer))?"
)
_BOUND = re.compile(
    r"(?:(?P<least>at ?least|minimum|\bmin\b\.?|>=|≥)"
    r"|(?P<most>at (?:the )?most|maximum|\bmax\b\.?|up to|within|<=|≤|\b(?:limit(?:ed)?|cap(?:ped)?|"
    r"restrict(?:ed)?|keep|stick|cut|trim|shorten|condense|"
    r"reduce)\b(?: [\w']+){0,7}? (?:to|at|of|is)|limit|cap)"
    r"|(?P<under>(?:less|fewer|shorter) than|under|below|<)"
    r"|(?P<over>(?:more|longer|greater) than|over|above|beyond|past|exceed(?:s|ing)?|>)"
    r"|(?P<about>about|around|roughly|approx(?:imately|\.)?|~|close to|aim for)"
    r"|(?P<exactly>exactly|precisely|only|just))(?: (?:length|count))?(?: of| is| a total of)?:? ?(?:a )?$"
)
_BOUND_AFTER = re.compile(
    r",? (?:long |in length )?\(?(?:(?P<least>or (?:more|longer|above|over)|minimum|min|at least)"
    r"|(?P<most>or (?:less|fewer|shorter|under|below)|max(?:imum)?|at (?:the )?most|tops|limit)"
    r"|(?P<about>or so)|(?P<exactly>exactly))\b(?! \d| of| than)"
)
_DENIAL = re.compile(r"(?:\bno |(?:\b(?:not|never|cannot|avoid|without|nothing|refrain)|n't) (?:\S+ ){0,7})$")
_ANOTHER_TEXT = re.compile(
    r"\b(?:the|this|these|those|my|following|first|last|next|other|given|(?:how|why|what) an?|not|"
    r"without|top|every|per|"
    r"(?<!range )of the|by) $"
)
_ONE_PART = re.compile(
    r"\b(?:each|every|per|(?:title|headline|heading|subject line|intro|introduction|conclusion|sentences|"
    r"paragraphs|bullets|points|lines|items)(?: (?:should|must|be|is|are|of|to|with|"
    r"that|has|have|short))* ?$)"
)
_EACH = re.compile(
    r",? (?:\w+ ){0,3}(?:each|apiece|per|(?:for|in|on|about) every)\b(?! (?:\w+ ){0,2}(?:separat|start|"
    r"mark|with|should|must))"
)


class Amount(NamedTuple):
    least: int | None
    most: int | None
    start: int
    end: int
    relation: str  # "least", "most", "under", "over", "about", "exactly", "range", or "" for a bare number


def number(words: str) -> int:
    digits = words.replace(",", "")
    return int(digits) if digits.isdecimal() else _TIMES.get(words.removeprefix("a ")) or value_of(words)


def amounts(prompt: Instructions, unit: re.Pattern[str]) -> Iterator[Amount]:
    """Each number that `unit` follows, if it counts the whole answer and not one part or another text."""
    for count in prompt.find(_COUNT):
        if not (named := unit.match(prompt.orders, count.end())):
            continue
        amount = _amount(prompt, count, named.end())
        before = prompt.clause_before(amount.start)
        is_elsewhere = amount.relation in ("", "range") and _ANOTHER_TEXT.search(before)
        if not (is_elsewhere or _ONE_PART.search(before) or _EACH.match(prompt.after(amount.end))):
            yield amount


def amount_after(
    prompt: Instructions, position: int, unit: re.Pattern[str], reach: int = 70
) -> Amount | None:
    """The next number in the sentence, if it is near and `unit` follows it."""
    count = _COUNT.search(prompt.orders, position, position + len(prompt.after(position)))
    named = count and count.start() - position <= reach and unit.match(prompt.orders, count.end())
    return _amount(prompt, count, named.end()) if count and named else None


def _amount(prompt: Instructions, count: re.Match[str], end: int) -> Amount:
    first, start = number(count["first"]), count.start()
    bound = _BOUND.search(prompt.before(start)[-70:])
    trailing = _BOUND_AFTER.match(prompt.orders, end)
    start -= len(bound[0]) if bound else 0
    end = trailing.end() if trailing else end
    if count["second"]:
        least, most = sorted((first, number(count["second"])))
        return Amount(least, most, start, end, "range")
    relation = (trailing and trailing.lastgroup) or (bound and bound.lastgroup) or ""
    if count["plus"]:
        relation = "least" if count["plus"] in ("+", " or more") else "most"
    before = prompt.clause_before(start)
    if relation in ("under", "over") and _DENIAL.search(before) and not before.endswith(" in "):
        relation = "most" if relation == "over" else "least"
    bounds = {
        "least": (first, None),
        "over": (first + 1, None),
        "most": (None, first),
        "under": (None, first - 1),
    }
    return Amount(*bounds.get(relation, (first, first)), start, end, relation)


def at_least(name: str, least: int, noun: str, count: Callable[[Document], int]) -> Check:
    demand = f"Use at least {plural(least, noun)}."
    return Check(name, demand, lambda text: f"{demand} Found {n}." if (n := count(text)) < least else None)


def at_most(name: str, most: int, noun: str, count: Callable[[Document], int]) -> Check:
    demand = f"Use at most {plural(most, noun)}." if most else f"Use no {plural(2, noun)[2:]}."
    return Check(name, demand, lambda text: f"{demand} Found {n}." if (n := count(text)) > most else None)


def limits(amount: Amount, name: str, noun: str, count: Callable[[Document], int]) -> Iterator[Check]:
    """The checks "min-NAME" and "max-NAME", as far as the amount sets them."""
    if amount.least:
        yield at_least(f"min-{name}", amount.least, noun, count)
    if amount.most is not None and amount.most >= 0:
        yield at_most(f"max-{name}", amount.most, noun, count)


def minimums(prompt: Instructions, unit: re.Pattern[str], make: Callable[[int], Check]) -> Iterator[Demand]:
    """For things of which a few more do no harm."""
    return (Demand(make(a.least), a.start, a.end) for a in amounts(prompt, unit) if a.least)


def plural(count: int, noun: str) -> str:
    """A noun such as "use| of the word" takes its "s" at the bar."""
    head, _, tail = noun.partition("|")
    return f"{count} {head}{'' if count == 1 else 's'}{tail}"
