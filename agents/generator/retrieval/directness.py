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
from agents.generator.retrieval.word_forms import are_related, related_keys
from utils.search.keys import key_of, keys
from utils.text.words import words

# The group of each is the part of the sentence that is explained.
_EFFECTS = (
    re.compile(r"(.+?)(?<! matter)(?<! matters) (?:because|since|(?<!, )when|due to|caused by) "),
    re.compile(r"\b(?:so|which is why|caus(?:es?|ed|ing)(?! by)|makes?|making|keeps?) (.+)"),
    re.compile(r"^(?:To|Because|When) [^,]+, (.+)"),
)
_SETTING = re.compile(r"^(?:At|In|On|During) [^,]+,")
_DONE_TO = re.compile(r" (\w+s) (?:an?|the) (\w+)")
_WHAT_IS = re.compile(r"(?i)(?:what|which)(?:'?s| is| are| was| were) ")
_WHAT_A_TERM_MEANS = re.compile(r"(?i)what(?:'?s| is) an?(?: [\w-]+){1,2}")
_WHAT_IT_DOES = re.compile(r"(?i)what (?:do|does|did) .+ do\b")
_WHICH_THINGS = re.compile(r"(?i)(?:what|which) (\w+s) (?:are|were|do|make)\b")
_NO_SETTLED_FACT = re.compile(r"(?i)(?:are|am|were|do|did|have) (?:you|u|i) (?!need)|what if ")
_IS_IT_ONE = re.compile(r"(?i)(?:is|are) (?!there)")
_TOLD_FOR_ANOTHER_PURPOSE = {"mechanism": ("importance", "example"), "comparison": ("importance",)}
_EQUATING = frozenset("is are was were include includes called known means equals produces".split())
_ONLY_WITHIN = re.compile(r"\w+est (?:\w+ ){1,2}(?:in|of) (?:the )?((?!Earth)[A-Z]\w+)")
_DEGREES = frozenset("faster slower higher lower harder longer".split())
_BEFORE_A_METHOD = frozenset("to you help helps be is are".split())
_BEFORE_A_PARTICIPLE = frozenset("be is are".split())


def is_direct(excerpt: Excerpt, query: Query) -> bool:
    if not _has_its_superlatives(excerpt, query):
        return False
    if _NO_SETTLED_FACT.match(query.text) or not _has_several(excerpt, query):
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
    said = [key for key in excerpt.keys if key.endswith("est")]
    asked = [key_of(word) for word in query.unnamed if word.endswith("est")]
    regions = _ONLY_WITHIN.findall(excerpt.text) if asked else []
    is_narrower = any(region.lower() not in query.subject for region in regions[:1])  # "... in Africa"
    return not is_narrower and all(any(are_related(key, other) for other in said) for key in asked)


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
    if _tells_what_does_it(excerpt, query):
        return True
    setting = "".join(_SETTING.findall(excerpt.text))
    effects = [found[1] for pattern in _EFFECTS if (found := pattern.search(excerpt.text))]
    return any(_is_what_was_asked(f"{setting} {effect}", excerpt, query) for effect in effects)


def _tells_what_does_it(excerpt: Excerpt, query: Query) -> bool:
    """ "Heat denatures an enzyme" says why enzymes denature."""
    asked = [key_of(word) for word in query.subject]
    return any(keys(f"{thing} {verb}") == asked for verb, thing in _DONE_TO.findall(excerpt.text))


def _is_what_was_asked(effect: str, excerpt: Excerpt, query: Query) -> bool:
    """The question's subject and what is said of it, and no more: not why ships float *higher*."""
    held = keys(f"{effect} {excerpt.passage.title}")
    needed = [key_of(word) for word in query.subject[:2] + query.unnamed[:1] + query.subject[-1:]]
    is_by_degree = not _DEGREES.isdisjoint(set(words(effect)) - set(query.subject))
    describes_it = any(
        word.endswith("ing") and keys(f"{after} {word}") == needed[:2]
        for word, after in pairwise(words(effect))
    )
    return not (is_by_degree or describes_it) and all(
        any(are_related(key, other) for other in held) for key in needed
    )
