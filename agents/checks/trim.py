"""Shorten a text by dropping its least useful whole sentences."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from utils.text.blocks import Block
from utils.text.citations import CITATIONS_AT_THE_END, without_citations
from utils.text.document import Document, Sentence
from utils.text.edits import Edit
from utils.text.word_classes import POINTING_BACK

_SMALL_PART = 0.2
_LEANS_BACK = POINTING_BACK.union(
    "such but however so therefore thus instead then next finally second third also both otherwise".split()
)


def trim(
    document: Document, excess: int, size: Callable[[str], int], spare: Sequence[str], rule: str
) -> list[Edit]:
    """Edits that take `excess` off the size of the text, or as much of it as can go."""
    sentences = document.sentences
    kept = _must_stay(document, spare)
    worth = _worth(sentences)
    dropped: set[int] = set()
    for run in _runs_by_worth(sentences, worth):
        for number in reversed(run):
            if excess <= 0 or number in kept:
                break
            dropped.add(number)
            excess -= size(without_citations(sentences[number].text))
    return (
        _removals(document, dropped, rule, "Dropped the least useful sentences to meet the limit.")
        if dropped
        else []
    )


def without_uses(
    document: Document, word: re.Pattern[str], most: int, spare: Sequence[str], rule: str
) -> list[Edit]:
    """Drop the sentences that use a word too often, if they are a small part of the text."""
    sentences = document.sentences
    kept = _must_stay(document, spare)
    excess = len(word.findall(document.text)) - most
    dropped: set[int] = set()
    for run in _runs_by_worth(sentences, _worth(sentences)):
        users = [number for number in run if word.search(sentences[number].text)]
        tail = run[run.index(users[0]) :] if users else []
        if excess > 0 and kept.isdisjoint(tail):
            dropped.update(tail)
            excess -= sum(len(word.findall(sentences[number].text)) for number in tail)
    lost = sum(len(sentences[number].text) for number in dropped)
    if not dropped or lost > _SMALL_PART * len(document.text):
        return []
    return _removals(document, dropped, rule, "Dropped a sentence with something that is ruled out.")


def _runs_by_worth(sentences: list[Sentence], worth: list[float]) -> list[list[int]]:
    """A run is a sentence and those that lean on it. It is dropped from its end, so that none dangles."""
    runs: list[list[int]] = []
    for number, sentence in enumerate(sentences):
        previous = sentences[number - 1]
        is_listed = sentence.block.kind == "item" and (
            previous.block == sentence.block or previous.text.endswith(":") or previous.block.kind == "item"
        )
        is_unfinished = previous.block == sentence.block and not _has_stop(previous)
        if not runs or not (sentence.words[0] in _LEANS_BACK or is_listed or is_unfinished):
            runs.append([])
        runs[-1].append(number)
    return sorted(runs, key=lambda run: (run[0] == 0, sum(worth[number] for number in run) / len(run)))


def _has_stop(sentence: Sentence) -> bool:
    return without_citations(sentence.text).rstrip("\"'”’)*_").endswith((".", "!", "?", "…"))


def _worth(sentences: list[Sentence]) -> list[float]:
    """New terms for each word spent, and more for figures, for opening a paragraph and for coming early."""
    seen: set[str] = set()
    worth = []
    for number, sentence in enumerate(sentences):
        fresh = set(sentence.terms) - seen
        seen |= fresh
        has_figure = any(word[0].isdigit() for word in sentence.words)
        opens = sentence.start == sentence.block.body
        worth.append(
            len(fresh) / len(sentence.words) + 0.15 * (has_figure + opens) - 0.3 * number / len(sentences)
        )
    return worth


def _must_stay(document: Document, spare: Sequence[str]) -> set[int]:
    """The opening answer, what other checks need, and halves of a quotation or of emphasis."""
    sentences = document.sentences
    lower = [sentence.text.lower() for sentence in sentences]
    needed = Counter(phrase.lower() for phrase in spare)
    first = next((n for n, text in enumerate(lower) if not any(text in phrase for phrase in needed)), 0)
    kept = {first, first + 1} if sentences and lower[first].endswith(":") else {first}
    for phrase, uses in needed.items():
        holders = [number for number, text in enumerate(lower) if phrase in text or text in phrase]
        kept.update(holders[:uses], (number for number in holders[-1:] if number == len(sentences) - 1))
        kept.update(number for number in holders if lower[number] in phrase)
    following = dict(zip(document.blocks, document.blocks[1:], strict=False))
    for number, (sentence, text) in enumerate(zip(sentences, lower, strict=True)):
        is_half = text.count('"') % 2 or text.count("“") != text.count("”") or text.count("**") % 2
        below = following.get(sentence.block)
        introduces = text.endswith(":") and below is not None and below.kind in ("code", "table", "math")
        if is_half or introduces or sentence.block.kind == "quote":
            kept.add(number)
    return kept


def _removals(document: Document, dropped: set[int], rule: str, reason: str) -> list[Edit]:
    spans: list[tuple[int, int]] = []
    emptied: set[Block] = set()
    for block, members in groupby(enumerate(document.sentences), key=lambda pair: pair[1].block):
        parts = [(sentence, number in dropped) for number, sentence in members]
        if all(is_dropped for _, is_dropped in parts):
            emptied.add(block)
        else:
            spans += _gaps(list(_sparing_citations(parts)))
    emptied |= _empty_headings(document, emptied)
    spans += _gaps([(block.start, block.end, block in emptied) for block in document.blocks])
    return [Edit(start, end, "", rule, reason) for start, end in sorted(spans)]


def _sparing_citations(parts: list[tuple[Sentence, bool]]) -> Iterator[tuple[int, int, bool]]:
    """A mark at the end of a dropped sentence stays if it also vouches for kept sentences before it."""
    awaits_mark = False
    for sentence, is_dropped in parts:
        marks = CITATIONS_AT_THE_END.search(sentence.text[-40:])
        if marks and is_dropped and awaits_mark:
            yield sentence.start, sentence.end - len(marks[0]), True
            yield sentence.end - len(marks[0]), sentence.end, False
        else:
            yield sentence.start, sentence.end, is_dropped
        awaits_mark = not marks and (awaits_mark or not is_dropped)


def _gaps(parts: list[tuple[int, int, bool]]) -> list[tuple[int, int]]:
    """Each dropped part with the space before it, or with the space after it while nothing is kept yet."""
    gaps, has_begun = [], False
    for number, (start, end, is_dropped) in enumerate(parts):
        if is_dropped:
            gaps.append((parts[number - 1][1], end) if has_begun else (start, parts[number + 1][0]))
        has_begun = has_begun or not is_dropped
    return gaps


def _empty_headings(document: Document, emptied: set[Block]) -> set[Block]:
    """The headings under which something was dropped and nothing is left."""
    empty: set[Block] = set()
    lost, deepest_left = False, 0  # what follows: 0 nothing, 1 to 6 a heading of that level, 9 text
    for block in reversed(document.blocks):
        if block.kind != "heading":
            lost = lost or block in emptied
            deepest_left = deepest_left if block in emptied else 9
            continue
        level = document.text.count("#", block.start, block.body) or 6
        if lost and deepest_left <= level:
            empty.add(block)
        else:
            lost, deepest_left = False, level
    return empty
