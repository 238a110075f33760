"""The rules for a longer piece of prose: its parts, its range of words and its phrasing."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from agents.critic.analysis.reading import Reading
from agents.critic.analysis.statements import Statement
from agents.critic.analysis.word_order import ODD, fit, word_pairs
from agents.critic.rule import Flaw, rule
from agents.critic.rules.style import count_mistakes
from utils.text.phrases import Phrases
from utils.text.vocabulary import earns_nothing
from utils.text.words import FUNCTION_WORDS

_AN_ESSAY = Phrases("a/an/paragraph/word/short/persuasive/argumentative/expository/opinion essay")
_CLOSING = Phrases(
    """in conclusion/summary/short, to conclude/summarize/summarise, to sum up, overall, ultimately,
    in the end, all in all, for these reasons, for all these reasons, taken together, therefore, so"""
)
_FEWEST_WORDS = 100  # in a shorter text, the range of words says little
_ODD_PAIRS_OF_EDITED_PROSE = 0.026  # a word
_MOST_MARKED = 5


@rule()
def essay_structure(reading: Reading) -> Iterator[Flaw]:
    """An essay was asked for, and it lacks an introduction, a body or a conclusion."""
    if not reading.request.mentions(_AN_ESSAY) or reading.request.form in ("rewrite", "list", "brief"):
        return
    prose = [s for s in reading.judged("counts", "aside", "repeat") if s.block.kind == "paragraph"]
    groups = (list(group) for _, group in groupby(prose, key=lambda sentence: sentence.block))
    paragraphs = [group for group in groups if not group[-1].text[-1].isalnum() or len(group[0].words) > 12]
    if len(paragraphs) < 3:
        yield Flaw("An essay has an introduction, a body and a conclusion. Give each its own paragraphs.", 6)
        return
    first, *body, last = paragraphs
    if not _takes_up(first, body, reading) and not (len(first) > 1 and _names_the_subject(first, reading)):
        advice = "The essay has no introduction. Open by naming the subject and the points to come."
        yield Flaw(advice, 3, first[0].start, first[0].end)
    closes = _CLOSING.open(last[0].words) and _details(last) & _details([*first, *prose[: -len(last)]])
    if not closes and not _takes_up(last, [first, *body], reading):
        advice = "Nothing shows this to be a conclusion. End by naming the main points again, together."
        yield Flaw(advice, 3, last[-1].start, last[-1].end)


def _takes_up(paragraph: list[Statement], others: list[list[Statement]], reading: Reading) -> bool:
    """Half of what it says beyond the subject is said in the other paragraphs too."""
    own = _details(paragraph) - reading.request.subject
    shared = own & _details([sentence for other in others for sentence in other])
    return len(shared) >= max(2, len(own) / 2)


def _names_the_subject(paragraph: list[Statement], reading: Reading) -> bool:
    subject = reading.request.subject
    return not subject or reading.request.unmentioned_in(sentence.terms for sentence in paragraph) < subject


def _details(sentences: list[Statement]) -> set[str]:
    return {term for sentence in sentences for term in sentence.details}


@rule()
def narrow_vocabulary(reading: Reading) -> Iterator[Flaw]:
    """A text of over 100 words goes round the same few words. Non-words and rare words add no range."""
    if reading.request.form in ("code", "verse", "list", "rewrite"):
        return
    uses = Counter(word for s in reading.counted if s.block.kind == "paragraph" for word in s.words)
    length = uses.total()
    if length >= _FEWEST_WORDS:
        different = sum(not earns_nothing(word) for word in uses)
        # Edited prose has about this many different words. Below it, the cost is the lack of range.
        usual = 0.94 * min(length / (1 + length / 40) ** 0.29, 400)
        certainty = min(1, 15 * (1 - different / usual)) * min(1, (length - _FEWEST_WORDS) / 140)
        lack_of_range = max(0, 1 - different / (33 * min(length, 1000) ** 0.3))
        worn = [f'"{word}"' for word, _ in uses.most_common() if word not in FUNCTION_WORDS][:3]
        yield Flaw(
            f"Only {different} of its {length} words are different, and {', '.join(worn)} keep coming back. "
            "Say each thing once, in the exact word for it.",
            certainty * min(9, 16 * lack_of_range),
        )


@rule()
def unusual_wording(reading: Reading) -> Iterator[Flaw]:
    """Common words stand in pairs that English seldom has, far more often than in edited prose."""
    sentences = (sentence for sentence in reading.counted if not sentence.has_a_slot)
    pairs = ((pair, sentence) for sentence in sentences for pair in word_pairs(sentence.mended))
    odd = [(fit(pair), pair, sentence) for pair, sentence in pairs if fit(pair) < ODD]
    length = reading.counted_length + 30
    excess = len(odd) - _ODD_PAIRS_OF_EDITED_PROSE * length
    if count_mistakes(reading) < 1 + length / 400:  # a careful writer has the benefit of the doubt
        excess -= 1 + _ODD_PAIRS_OF_EDITED_PROSE / 2 * length
    places = []
    for _, pair, sentence in sorted(odd)[: min(_MOST_MARKED, max(0, math.ceil(excess)))]:
        pattern = re.compile(rf"\b{' '.join(pair)}\b")
        if found := pattern.search(reading.document.editable, sentence.start, sentence.end):
            places.append(found)
    for found in places:
        advice = f'"{found[0]}" is seldom written. Check for a wrong or missing word, or rephrase it.'
        yield Flaw(advice, (0.2 + 6.8 * excess / (excess + 1 + 0.011 * length)) / len(places), *found.span())
