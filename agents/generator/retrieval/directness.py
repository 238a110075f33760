"""Whether a sentence says what was asked, or only holds its words.

"Red blood cells have no mitochondria, so they use no oxygen" has a reason and the words of
"why is blood red", but it is the reason for something else.
"""

from __future__ import annotations

import re
from itertools import pairwise

from agents.generator.retrieval.excerpts import Excerpt
from agents.generator.retrieval.kinds_of_answer import has_kind_of_answer
from agents.generator.retrieval.query import HOW_TO, Query
from agents.generator.retrieval.word_forms import LIGHT_KEYS, are_related, holds, related_keys
from utils.search.keys import key_of, keys
from utils.text import lexicon
from utils.text.words import words

MAIN_CLAUSE = 5  # words of meaning, within which a sentence names its subject

_DOES = re.compile(r"(?i)(?:(?:how|what) (?:do|does|did)|what happens (?:when|if)) (?!you |u |i |we |they )")
_WHAT_HAPPENS_WHEN = re.compile(r"(?i)what happens (?:when|if) ")
_CONDITION = re.compile(r"(?i)\b(?:when|if|once) [^,]+|^[^,]+(?= (?:makes?|causes?|to form|to make) )")
_HOW_DID = re.compile(r"(?i)how (?:did|was|were) ")
_DONE_TO = re.compile(r" (\w+s) (?:an?|the) (\w+)")
_WHAT_IS = re.compile(r"(?i)(?:what|which)(?:'?s| is| are| was| were) ")
_WHAT_A_TERM_MEANS = re.compile(r"(?i)what(?:'?s| is) an?(?: [\w-]+){1,2}")
_WHAT_IT_DOES = re.compile(r"(?i)what (?:do|does|did) .+ do\b")
_WHICH_THINGS = re.compile(r"(?i)(?:what|which) (\w+s) (?:are|were|do|make)\b")
_NO_SETTLED_FACT = re.compile(r"(?i)(?:are|am|were|do|did|have) (?:you|u|i) (?!need)|what if ")
_IS_IT_ONE = re.compile(r"(?i)(?:is|are) (?!there)")
_TOLD_FOR_ANOTHER_PURPOSE = {"mechanism": ("importance", "example"), "comparison": ("importance",)}
_EQUATING = frozenset("is are was were include includes called known means equals produces".split())
_THE_MOST = re.compile(r"\b(?:the (?:most|least)|most \w+ (?:in|of|on))\b")
_ONLY_WITHIN = re.compile(r"\w+est (?:\w+ ){1,2}(?:in|of) (?:the )?((?!Earth)[A-Z]\w+)")
_BEFORE_A_METHOD = frozenset("to you help helps be is are".split())
_BEFORE_A_PARTICIPLE = frozenset("be is are".split())


def is_direct(excerpt: Excerpt, query: Query) -> bool:
    needs = (_has_its_superlatives, _has_several, _has_the_same_roles, _has_the_same_case)
    if _NO_SETTLED_FACT.match(query.text) or not all(need(excerpt, query) for need in needs):
        return False
    if how_to := HOW_TO.match(query.text):
        return _tells_how(excerpt, key_of(how_to[1].lower()))
    if query.kind == "cause":
        return _tells_why(excerpt, query)
    if query.kind == "importance":
        return (
            excerpt.role == "importance" and bool(query.topics or not excerpt.number)
        ) or "need" in excerpt.keys
    if excerpt.role in _TOLD_FOR_ANOTHER_PURPOSE.get(query.kind, ()):
        return False
    if _WHAT_IT_DOES.match(query.text):
        return key_of(query.subject[0]) in excerpt.keys[:2]
    if _IS_IT_ONE.match(query.text) and len(query.subject) == 2:
        return _equates(excerpt, key_of(query.subject[1]))
    if query.kind in ("definition", "fact") and _WHAT_IS.match(query.text):
        return _says_what_it_is(excerpt, query)
    return has_kind_of_answer(excerpt, query)


def _has_the_same_roles(excerpt: Excerpt, query: Query) -> bool:
    """Who does what to whom: "Hyde turns into Jekyll" does not say how Jekyll turns into Hyde."""
    first, last = key_of(query.subject[0]), key_of(query.subject[-1])
    meant = [key for key in keys(" ".join(query.subject)) if key not in LIGHT_KEYS]
    if query.kind == "fact" and len(meant) == 1 < len(query.subject):  # "what makes something an acid"
        return any(are_related(meant[0], key) for key in excerpt.keys[:1])
    if query.is_how_to:  # "to find the quartiles" is no way to find the range
        return holds([excerpt], meant[1:]) and not excerpt.text.startswith("To ")
    if not _DOES.match(query.text):
        return True
    if query.kind == "mechanism" and not holds([excerpt], meant, keys(excerpt.passage.title)):
        return False
    if query.text[:4].lower() == "what" and not any(
        are_related(first, key) for key in excerpt.keys[:MAIN_CLAUSE]
    ):
        return False
    has_an_object = any(word in query.unnamed for word in query.subject[1:-1])
    in_order = [key for key in excerpt.keys if key in (first, last)]
    return not (has_an_object and first in in_order and in_order[0] != first and query.kind == "mechanism")


def _has_the_same_case(excerpt: Excerpt, query: Query) -> bool:
    """A note's own example is not the problem that was set, and "what happens when" wants a consequence."""
    if excerpt.role == "example" and query.kind == "fact" and any(map(str.isdigit, query.unnamed)):
        return False
    if _HOW_DID.match(query.text) and not any(map(_is_past, words(excerpt.text))):
        return False
    if not _WHAT_HAPPENS_WHEN.match(query.text):
        return True
    meant = set(keys(" ".join(query.subject))) - LIGHT_KEYS
    return any(holds([], meant, keys(condition)) for condition in _CONDITION.findall(excerpt.text))


def _is_past(word: str) -> bool:
    entry = lexicon.lookup(word)
    return entry is not None and any(reading.tag == "VBD" for reading in entry.readings)


def _says_what_it_is(excerpt: Excerpt, query: Query) -> bool:
    """The thing that is asked for stands beside an "is", or opens the sentence. It is not met in passing."""
    if _WHAT_A_TERM_MEANS.fullmatch(query.text):
        return False  # left to terms.py
    head = key_of(query.subject[0])
    said = words(excerpt.text)
    places = [place for place, word in enumerate(said) if key_of(word) in related_keys(head)]
    if any(said[place + 1 : place + 2] == ["that"] for place in places):  # "the message that"
        return True
    is_stated = any(p < 4 or not _EQUATING.isdisjoint(said[max(p - 5, 0) : p + 7]) for p in places)
    return is_stated and not (excerpt.role == "importance" and excerpt.number == 0)


def _equates(excerpt: Excerpt, kind_of_thing: str) -> bool:
    """ "Fungi live on plant roots" does not say whether they are plants."""
    said = words(excerpt.text)
    places = (place for place, word in enumerate(said) if are_related(kind_of_thing, key_of(word)))
    return any(not _EQUATING.union(["as"]).isdisjoint(said[max(place - 6, 0) : place]) for place in places)


def _has_several(excerpt: Excerpt, query: Query) -> bool:
    """ "What gases are in the air" is not answered by one of them."""
    things = _WHICH_THINGS.match(query.text)
    return not things or (
        {things[1].lower(), "and"} <= set(words(excerpt.text)) and _says_what_it_is(excerpt, query)
    )


def _has_its_superlatives(excerpt: Excerpt, query: Query) -> bool:
    """ "Strong" is related to "strongest", but "strong acids" does not name the strongest."""
    said = [key for key in excerpt.keys if _is_a_superlative(key)]
    asked = [key_of(word) for word in query.unnamed if _is_a_superlative(word)]
    if _THE_MOST.search(query.text) and not (said or _THE_MOST.search(excerpt.text)):
        return False
    regions = _ONLY_WITHIN.findall(excerpt.text) if asked else []
    is_narrower = any(region.lower() not in query.subject for region in regions[:1])  # "... in Africa"
    return not is_narrower and all(any(are_related(key, other) for other in said) for key in asked)


def _is_a_superlative(word: str) -> bool:
    return word.endswith("est") and "adjective" in lexicon.parts_of_speech(word)


def _tells_how(excerpt: Excerpt, verb: str) -> bool:
    """ "To find the median" and "can be solved by" give a method. "Taxes pay for schools" does not."""
    uses_it = any(
        key_of(word) == verb
        and before in (_BEFORE_A_PARTICIPLE if word.endswith(("ed", "ing")) else _BEFORE_A_METHOD)
        for before, word in pairwise(["to", *words(excerpt.text)])
    )
    return uses_it and excerpt.role != "mistake"


def _tells_why(excerpt: Excerpt, query: Query) -> bool:
    if any([excerpt] == topic.having("cause")[:1] for topic in query.topics):
        return True
    return _tells_what_does_it(excerpt, query)


def _tells_what_does_it(excerpt: Excerpt, query: Query) -> bool:
    """ "Heat denatures an enzyme" says why enzymes denature."""
    asked = [key_of(word) for word in query.subject]
    return any(keys(f"{thing} {verb}") == asked for verb, thing in _DONE_TO.findall(excerpt.text))
