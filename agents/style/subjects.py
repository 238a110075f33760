"""Find the noun phrase that opens each clause, so that a grammar row can ask for its number.

In "the results of the test", the last word is marked MANY, since the head is "results". FAR is added where
the head is not that last word, or where the clause may be something else, as after "that" or "shows".
"""

from __future__ import annotations

from agents.style.misspellings import MENTIONS_A_WORD
from agents.style.tokens import Token

_MAY_OPEN_A_CLAUSE = frozenset(("OPEN", "SC", "WRB", "so", "REPORTS"))
_OPENS_NO_CLAUSE = frozenset("as before after since until till VBG VBN".split())  # may take an object
_DETERMINERS = frozenset(("DT", "PRP$", "CD", "most"))
_IN_A_PHRASE = frozenset(("JJ", "JJR", "JJS", "NN", "NNS", "POS"))
_JOINS_PHRASES = frozenset("of in at on from with for about around between".split())
_HAS_EITHER_NUMBER = frozenset(("GROUP", "MEASURE"))
_MAY_BE_NO_SINGULAR = frozenset(("~NNS", "~JJ", "god"))  # "God bless you" is a wish
_ASKS_FOR_A_PLURAL = frozenset(("SEVERAL", "some", "most", "all", "more"))
_LONGEST = 12  # tokens


def mark_subjects(tokens: list[Token]) -> None:
    for place, token in enumerate(tokens):
        if not _MAY_OPEN_A_CLAUSE.isdisjoint(token.features) and _OPENS_NO_CLAUSE.isdisjoint(token.features):
            is_relative = token.word == "that" and tokens[place - 1].tag[:2] == "NN"
            if not is_relative:
                _mark(tokens[place + 1 : place + _LONGEST], is_doubtful="OPEN" not in token.features)


def _mark(clause: list[Token], is_doubtful: bool) -> None:
    head = end = end_of_phrase(clause, 0)
    number = _number(clause[:head]) if head else ""
    while number and end and end < len(clause) and clause[end].word in _JOINS_PHRASES:
        end = end_of_phrase(clause, end + 1)
    if number and end:
        clause[end - 1].features |= {number, "FAR"} if is_doubtful or end > head else {number}


def end_of_phrase(clause: list[Token], start: int) -> int:
    """0 if no noun phrase starts here, or one with a name in it, which may be a title."""
    end = start
    while end < len(clause) and not _DETERMINERS.isdisjoint(clause[end].features):
        end += 1
    while end < len(clause) and clause[end].tag in _IN_A_PHRASE:
        end += 1
    is_whole = end == len(clause) or clause[end].tag != "NNP"
    return end if end > start and is_whole and clause[end - 1].tag[:2] == "NN" else 0


def _number(phrase: list[Token]) -> str:
    """Empty where it is open to doubt: "the team", "ten miles", "some student"."""
    first, head = phrase[0], phrase[-1]
    is_a_mention = any(token.word in MENTIONS_A_WORD for token in phrase)
    is_no_noun = len(phrase) == 1 and "CLEAR" not in head.features
    if is_a_mention or is_no_noun or not _HAS_EITHER_NUMBER.isdisjoint(head.features):
        return ""
    if head.tag == "NNS":
        return "" if "~NN" in head.features or first.word in ("a", "an", "each", "every", "this") else "MANY"
    lacks_an_article = "COUNTED" in head.features and _DETERMINERS.isdisjoint(first.features)
    lacks_its_ending = lacks_an_article or any(_ASKS_FOR_A_PLURAL & token.features for token in phrase)
    is_a_term = "RARE" in head.features and "PERSON" not in head.features  # such as "mitochondria"
    return "" if lacks_its_ending or is_a_term or _MAY_BE_NO_SINGULAR & head.features else "ONE"
