"""Compare a document's text with its revision, word by word, as Word's own comparison does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import chain, pairwise
from typing import NamedTuple

from utils.text.diff import patience_diff

FURTHEST_MOVE = 20  # paragraphs

_PARAGRAPH = re.compile(r"(#{1,6} |[-*] |> )?(.+?)(\s*\n\s*\n|\n(?=[-*] |#{1,6} |\d+[.)] )|\s*\Z)", re.DOTALL)
_TOKEN = re.compile(r"\[\^\d+\]|\w+(?:['’]\w+)*|.", re.DOTALL)
_END = "\0"  # of a paragraph; no XML holds this character


class Token(NamedTuple):
    """A word, a sign or the end of a paragraph, which is where Word keeps that paragraph's role."""

    text: str
    start: int
    end: int

    @property
    def role(self) -> str | None:
        """None unless this ends a paragraph."""
        return self.text[1:] if self.text[0] == _END else None


class Change(NamedTuple):
    start: int
    end: int
    inserted: list[Token]

    @property
    def text(self) -> str:
        return "".join(token.text for token in self.inserted)


class Revision(NamedTuple):
    """The changes to a paragraph, or to several that they join or split. They make sense only together."""

    changes: list[Change]
    old: tuple[int, int]
    new: tuple[int, int]


def revisions(old: str, new: str, roles: set[str]) -> Iterator[Revision]:
    """A mark such as "- " is a role if it is a heading's or in `roles`, and otherwise just text."""
    before, after = _paragraphs(old, roles), _paragraphs(new, roles)
    tokens = list(chain(*before))
    unmoved = {tokens[place] for place, _ in _matching_words(tokens, list(chain(*after)))}
    texts = [tuple(token.text for token in p) if p[0] in unmoved else None for p in before]
    matcher = SequenceMatcher(None, texts, [tuple(token.text for token in p) for p in after])
    for tag, first, last, new_first, new_last in matcher.get_opcodes():
        if tag == "equal":
            continue
        one, other = before[first:last], after[new_first:new_last]
        if len(one) == len(other) and not _are_reordered(one, other):
            for tokens, new_tokens in zip(one, other, strict=True):
                yield from _compare(tokens, new_tokens, tokens[0].start)
        else:
            start = before[first - 1][-1].end if first else 0
            yield from _compare(list(chain(*one)), list(chain(*other)), start)


def _are_reordered(old: list[list[Token]], new: list[list[Token]]) -> bool:
    """Whether a paragraph has most of its words in a neighbour of its counterpart, and not in that."""
    old_words, new_words = ([{token.text for token in p} for p in side] for side in (old, new))
    return any(
        len(words & neighbour) > max(len(words & old_words[number]), len(words) / 2)
        for number, words in enumerate(new_words)
        for neighbour in old_words[max(0, number - FURTHEST_MOVE) : number + FURTHEST_MOVE]
    )


def _paragraphs(text: str, roles: set[str]) -> list[list[Token]]:
    paragraphs = []
    for found in _PARAGRAPH.finditer(text):
        role = (found[1] or "").replace("*", "-")
        role = role if role in roles or role.startswith("#") else ""
        words = _TOKEN.finditer(text, found.start() + len(role), found.end(2))
        paragraphs.append(
            [*(Token(word[0], *word.span()) for word in words), Token(_END + role, *found.span(3))]
        )
    return paragraphs


def _compare(old: list[Token], new: list[Token], start: int) -> Iterator[Revision]:
    changes: list[Change] = []
    first = new_first = 0
    for tag, old_start, old_end, new_start, new_end in _opcodes(old, new):
        if tag != "equal":
            removed = old[old_start:old_end]
            place = old[old_start - 1].end if old_start else start
            ends_whole = new_end > new_start and new[new_end - 1].role is not None
            if removed or (old[old_start:] and not ends_whole):
                place = old[old_start].start  # after the paragraph's "- "
            changes.append(Change(place, removed[-1].end if removed else place, new[new_start:new_end]))
        elif ends := [n for n in range(old_end - old_start) if old[old_start + n].role is not None]:
            if changes:
                last, new_last = old_start + ends[0] + 1, new_start + ends[0] + 1
                yield Revision(changes, _span(old[first:last], start), _span(new[new_first:new_last], 0))
            changes, first, new_first = [], old_start + ends[-1] + 1, new_start + ends[-1] + 1
    if changes:
        yield Revision(changes, _span(old[first:], changes[0].start), _span(new[new_first:], 0))


def _opcodes(old: list[Token], new: list[Token]) -> Iterator[tuple[str, int, int, int, int]]:
    """As difflib's: the words that match, each with the spaces beside it, and the changes between them."""
    pairs = _matching_words(old, new)
    for (start, new_start), (end, new_end) in pairwise([(-1, -1), *pairs, (len(old), len(new))]):
        if start >= 0:
            yield "equal", start, start + 1, new_start, new_start + 1
        start, new_start = start + 1, new_start + 1
        while start < end and new_start < new_end and old[start].text == new[new_start].text == " ":
            start, new_start = start + 1, new_start + 1
        while start < end and new_start < new_end and old[end - 1].text == new[new_end - 1].text == " ":
            end, new_end = end - 1, new_end - 1
        if start < end or new_start < new_end:
            yield "replace", start, end, new_start, new_end


def _matching_words(old: list[Token], new: list[Token]) -> list[tuple[int, int]]:
    """Spaces are left out, or they would chop each rewritten phrase into single words."""
    places, new_places = ([n for n, token in enumerate(side) if token.text != " "] for side in (old, new))
    end_alike = bool(old and new) and old[-1].text == new[-1].text
    last_ends = [(places.pop(), new_places.pop())] if end_alike else []
    pairs = patience_diff([old[n].text for n in places], [new[n].text for n in new_places])
    return [(places[one], new_places[other]) for one, other in pairs] + last_ends


def _span(tokens: list[Token], otherwise: int) -> tuple[int, int]:
    return (tokens[0].start, tokens[-1].start) if tokens else (otherwise, otherwise)
