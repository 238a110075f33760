"""What an answer looks like: a "when" wants a date, and "who invented" is met by "was created by"."""

from __future__ import annotations

import re

from agents.generator.retrieval.excerpts import Excerpt
from agents.generator.retrieval.query import Query
from agents.generator.retrieval.word_forms import LIGHT_KEYS
from agents.request.question import Kind
from utils.search.keys import key_of, keys
from utils.text.numbers import COUNTING_WORDS
from utils.text.words import words

SHORT_QUESTION = 2  # words that carry meaning

_COUNT = rf"\b(?:{'|'.join(sorted(COUNTING_WORDS))}|third|quarter)"
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|March|April|May|June|July|Aug(?:ust)?"
    r"|(?:Sept|Nov|Dec)(?:ember)?|Oct(?:ober)?)\b"
)
_WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?\b"
_YEAR = r"\b(?:1\d{3}|20\d\d)s?\b|\d (?:BCE?|CE|AD)\b|\bcentur(?:y|ies)\b|\byears ago\b"
_DAY = rf"(?<=\w ){_MONTH}|^{_MONTH}\.? \d|\b{_WEEKDAY}|\b\d\d?/\d\d?/\d\d\b"
_HOUR = r"\d ?[ap]\.?m\b|\b\d\d?:\d\d\b|\b(?:noon|midnight|o'clock)\b"
_SIGNS: dict[Kind, re.Pattern[str]] = {
    "time": re.compile(f"{_YEAR}|{_DAY}|{_HOUR}"),
    "number": re.compile(rf"\b(?!(?:1\d|20)\d\d\b)\d|{_COUNT}", re.IGNORECASE),
    "person": re.compile(r"(?<=[a-z,] )[A-Z]\w+|^[A-Z]\w+ (?:van |de |von )?[A-Z]\w+"),
    "place": re.compile(
        r"\b(?:in|at|on|from|near|along|across|between) "
        rf"(?!{_MONTH}|{_WEEKDAY})"
        r"(?:the (?!(?:order|form|same|way|early|late|first|process|end)\b)\w+|(?:\w+ern )?[A-Z]\w+|room \w+)"
        r"|\b(?:inside|within) \w+"
    ),
    "cause": re.compile(
        r"\b(?:because|since|so|causes?|caused|due to|as a result|which is why|makes?|making)\b"
    ),
}
_MEASURES = {
    "old": re.compile(r"\byears (?:old|ago)\b"),
    "hot": re.compile(r"\bdegrees\b|°|\bkelvins?\b"),
    "fast": re.compile(r"\bper (?:second|hour)\b|\bmph\b|m/[sh]\b"),
    **dict.fromkeys(
        ("far", "tall", "high", "deep"), re.compile(r"met(?:er|re)s\b|\b(?:miles|feet|km|light-years)\b")
    ),
    **dict.fromkeys(("big", "large"), re.compile(r"\b(?:across|wide|diameter|size|area|square)\b")),
    "long": re.compile(r"\b(?:(?:second|minute|hour|day|week|month|year|mile)s|long|lasted|lasting)\b"),
}
_IN_A_YEAR = re.compile(_YEAR)
_AS_A_RULE = re.compile(rf"\b(?i:when|during|after|before|every|once)\b|{_DAY}|{_HOUR}")
_HOW_MUCH = re.compile(r"(?i)\bhow (\w+)")
_HOW_MANY = re.compile(r"(?i)\bhow many (?!people\b)(\w+)")
_PART_OF_A_COUNT = re.compile(r"\b(?:first|last) \w+")  # "the first ten amendments"
_COUNTED = re.compile(rf"(?i)(?:\d|\bone|{_COUNT})(?=((?: [\w-]+){{1,3}}))")
_PRESENT_COUNT = re.compile(rf"\b(?:has|have|are) (?:\d|{_COUNT})")
_IMPLIED: dict[Kind, str] = {
    "time": "year date time happen happened occur take place start started begin end ended finish",
    "number": "big long far old tall high hot large deep fast travel go last people percent percentage",
    "place": "happen happens happened occur occurs take takes place located found",
    "fact": "like say says kind type sort name term",
    "yes-no": "thing things kind type sort",
    "definition": "stand stands",
}
_HAVING = frozenset("has have had with contains contain its holds is are".split())
_ABOUT_TODAY = re.compile(r"who(?: is|'s| are) (?:the|my|our)\b", re.IGNORECASE)


def implied_words(query: Query) -> list[str]:
    """Words that an answer need not repeat: "lasted from 1914 to 1918" says when a war ended."""
    if query.kind in ("mechanism", "cause"):
        return [word for word in query.unnamed if key_of(word) in LIGHT_KEYS]
    return _IMPLIED.get(query.kind, "").split()


def has_kind_of_answer(excerpt: Excerpt, query: Query) -> bool:
    if query.kind not in _SIGNS:
        return True
    if query.kind == "person" and _ABOUT_TODAY.match(query.text):
        return False
    if query.kind == "time" and "year" in query.subject:
        return bool(_IN_A_YEAR.search(excerpt.text))
    if query.kind == "time" and query.text.lower().startswith(("when do ", "when does ")):
        return bool(_AS_A_RULE.search(excerpt.text))
    if query.kind == "number" and (measure := _measure(query)):
        return bool(measure.search(excerpt.text))
    asked = set(keys(f"{query.text} {excerpt.passage.title}"))
    signs = [keys(sign) for sign in _SIGNS[query.kind].findall(excerpt.text)]
    return any(not sign or not asked.issuperset(sign) for sign in signs)


def looks_like_an_answer(excerpt: Excerpt, query: Query) -> bool:
    """A longer question may be answered with a count in other words, such as "sq mi"."""
    is_long = len(query.subject) > SHORT_QUESTION
    return has_kind_of_answer(excerpt, query) and (is_long or counts_what_was_asked(excerpt, query))


def lacks_what_was_asked(answer: list[Excerpt], query: Query) -> bool:
    """ "The exam is worth 40%" has every word of "when is the exam", and no date."""
    is_plain_to_see = query.kind in ("time", "number", "place")
    return is_plain_to_see and not any(looks_like_an_answer(excerpt, query) for excerpt in answer)


def counts_what_was_asked(excerpt: Excerpt, query: Query) -> bool:
    """A count of moons is not "4.5 billion years", and how many there are is not how many there were."""
    things = _HOW_MANY.search(query.text)
    if not things:
        return True
    is_past = _IN_A_YEAR.search(excerpt.text) and not _PRESENT_COUNT.search(excerpt.text)
    if query.text[things.end() :].startswith(" are ") and is_past:
        return False
    if query.text.endswith(" have") and _HAVING.isdisjoint(words(excerpt.text)):
        return False
    return things[1].lower() in words(" ".join(_COUNTED.findall(_PART_OF_A_COUNT.sub("", excerpt.text))))


def _measure(query: Query) -> re.Pattern[str] | None:
    adjective = _HOW_MUCH.search(query.text)
    return _MEASURES.get(adjective[1].lower()) if adjective else None


def is_about_lone_word(excerpt: Excerpt, key: str, query: Query) -> bool:
    """As against merely using it. What a word means is left to terms.py."""
    if query.kind == "person":
        return query.subject[-1].title() in excerpt.text
    if query.kind == "number":
        return key in excerpt.keys[:6] if _measure(query) else bool(_HOW_MANY.search(query.text))
    return query.kind == excerpt.role == "mechanism" and excerpt.number == 0 and excerpt.keys[0] == key
