"""GLEU (Napoles et al., 2015): how close corrections come to people's. It uses no product code."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from math import exp
from statistics import geometric_mean

SIZES = (1, 2, 3, 4)
_TOKEN = re.compile(r"\w+?(?=n't)|n't|'(?:s|m|d|re|ve|ll)\b|\w+(?:[.-]\w+)*|\S")


def gleu(items: Iterable[tuple[str, str, Sequence[str]]]) -> float:
    """From 0 to 100, pooled over every (original, correction, references).

    An n-gram earns a point if the reference has it, and loses one if only the original does.
    A count of zero is taken as one, so that a single sentence can be scored too.
    """
    triples = [(original, ours, theirs) for original, ours, references in items for theirs in references]
    precisions = []
    for size in SIZES:
        points = sum(_points(*(_ngrams(text, size) for text in triple)) for triple in triples)
        written = sum(_ngrams(ours, size).total() for _, ours, _ in triples)
        precisions.append(max(1, points) / max(1, written))
    written, wanted = (sum(_ngrams(triple[place], 1).total() for triple in triples) for place in (1, 2))
    return 100 * geometric_mean(precisions) * exp(min(0, 1 - wanted / max(1, written)))


def brought_in(original: str, correction: str) -> set[str]:
    """The tokens that a correction adds."""
    return set(_ngrams(correction, 1) - _ngrams(original, 1))


def _ngrams(text: str, size: int) -> Counter[str]:
    tokens = _TOKEN.findall(text.replace("’", "'"))
    return Counter(" ".join(tokens[start : start + size]) for start in range(len(tokens) - size + 1))


def _points(original: Counter[str], ours: Counter[str], theirs: Counter[str]) -> int:
    uncorrected = sum(min(count, original[ngram]) for ngram, count in ours.items() if not theirs[ngram])
    return max(0, (ours & theirs).total() - uncorrected)
