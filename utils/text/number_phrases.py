"""Rewrite arithmetic from words into symbols: "twelve squared plus 15 percent of 80"."""

from __future__ import annotations

import re

from utils.text.numbers import SCALES, SPELLED_NUMBER, value_of

_SPELLED = re.compile(rf"\b{SPELLED_NUMBER}")
_NUMBER = r"(-?[\d.,]+)"

# In order: each pattern sees the work of those above it.
_REWRITES = (
    (re.compile(r"\b(?:the|an?)\b|[$£€](?=\d)"), ""),
    (re.compile(r"\*\*|\b(?:raised )?to +power(?: of)?\b"), "^"),
    (re.compile(r"\b(?:raised )?to +(\d+)(?:st|nd|rd|th)(?: power)?"), r"^\1"),
    (re.compile(r"\bsquared\b|²"), "^2"),
    (re.compile(r"\bcubed\b|³"), "^3"),
    (re.compile(r"\bsquare root(?: of)?|\bsqrt(?: of)?"), "√"),
    (re.compile(r"\bcube root(?: of)?"), "∛"),
    (re.compile(r"\bper ?cent\b"), "%"),
    (re.compile(r"\bmodulo\b|(?<=\d) ?% ?(?=\d)"), " mod "),
    (re.compile(r"\*|·|\btimes\b|\bmultiplied by\b|(?<![a-z])x(?= ?[\d(])"), "×"),
    (re.compile(r"\bdivided by\b|\bover\b| / "), "÷"),
    (re.compile(r"(?<=÷) *(\d+/\d+)"), r"(\1)"),
    (re.compile(r"\bplus\b"), "+"),
    (re.compile(r"\bminus\b|\bnegative\b|[−–]"), "-"),
    (re.compile(r"\bhalf(?: of)?\b"), "1/2 of"),
    (re.compile(r"\bfactorial of (\d+)|\bfactorial\b"), r"\1!"),
    (re.compile(rf"^ *(?:sum of|add) {_NUMBER} (?:and|to) {_NUMBER}$"), r"\1+\2"),
    (re.compile(rf"^ *(?:product of|multiply) {_NUMBER} (?:and|by) {_NUMBER}$"), r"\1×\2"),
    (re.compile(rf"^ *subtract {_NUMBER} from {_NUMBER}$"), r"\2-\1"),
    (re.compile(rf"^ *divide {_NUMBER} by {_NUMBER}$"), r"\1÷\2"),
    (re.compile(rf"^ *{_NUMBER} ?% off {_NUMBER}$"), r"\2-\1% of \2"),
    (re.compile(rf"^ *{_NUMBER} ?([+-]) ?{_NUMBER} ?%$"), r"\1\2\3% of \1"),
    (re.compile(r"(?<![\d.,])([\d.,]+) (hundred|thousand|million|billion)\b"), r"(\1×\2)"),
)


def symbols_for_words(text: str) -> str:
    text = _SPELLED.sub(lambda spelled: str(value_of(spelled[0])), " ".join(text.lower().split()))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    for word, scale in SCALES.items():
        text = text.replace(f"×{word}", f"×{scale:,}")
    return text
