"""Numbers as English spells them."""

from __future__ import annotations

import re

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()

NUMBER_WORDS = {word: n for n, word in enumerate(_UNITS)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
NUMBER_NAMES = {str(value): word for word, value in NUMBER_WORDS.items() if value > 1}
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}
COUNTING_WORDS = frozenset({*NUMBER_WORDS, *SCALES, "half"} - {"zero", "one"})  # "one" is often a pronoun

_UNDER_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[- ](?:{'|'.join(_UNITS[1:10])})\b)?|{'|'.join(_UNITS)})\b"
_SCALE = rf"(?:{'|'.join(SCALES)})\b"
SPELLED_NUMBER = rf"(?:{_UNDER_100}|a(?= {_SCALE}))(?: {_SCALE}(?:(?: and)? {_UNDER_100})?)*"


def whole_number(word: str) -> int | None:
    return int(word) if word.isdecimal() and len(word) < 10 else NUMBER_WORDS.get(word)


def value_of(spelled: str) -> int:
    """Of a match of SPELLED_NUMBER: "two hundred and fifty-one" is 251."""
    total = group = 0
    for word in re.split("[ -]", spelled):
        if SCALES.get(word, 0) >= 1000:
            total, group = total + group * SCALES[word], 0
        elif word in SCALES:
            group *= SCALES[word]
        else:
            group += 1 if word == "a" else NUMBER_WORDS.get(word, 0)
    return total + group
