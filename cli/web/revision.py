"""A revision as pieces to draw: kept text, edits, and paragraphs that moved.

{"kind": "kept", "text"}
{"kind": "edit", "old", "text", "reason"}
{"kind": "gap", "old", "reason"}          where a paragraph was, with its first words
{"kind": "moved", "pieces", "reason"}     where it is now, with the edits inside it
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise, takewhile
from textwrap import shorten
from typing import Any

Json = dict[str, Any]

LONGEST_OPENING = 50  # characters
_BREAK = re.compile(r"\n\s*\n")


def revision_pieces(before: str, changes: list[Json]) -> list[Json]:
    pieces, done = [], 0
    for change in _in_order(changes):
        pieces += [
            _kept(before[done : change["start"]]),
            *(_as_move(before, change) or [_edit(before, change)]),
        ]
        done = change["end"]
    return _in_whole_words([*pieces, _kept(before[done:])])


def _in_whole_words(pieces: list[Json]) -> list[Json]:
    """An edit that ends inside a word, as a new capital does, takes in the rest of it."""
    for edit, following in pairwise(pieces):
        if (edit["kind"], following["kind"]) == ("edit", "kept") and edit["old"][-1:].isalpha():
            rest = "".join(takewhile(str.isalpha, following["text"]))
            edit["old"], edit["text"] = edit["old"] + rest, edit["text"] + rest
            following["text"] = following["text"].removeprefix(rest)
    return [piece for piece in pieces if piece != _kept("")]


def _as_move(before: str, change: Json) -> list[Json]:
    """Nothing, unless the change only reorders whole paragraphs once its parts are made."""
    parts = _in_order(change.get("parts") or [])
    old = _paragraphs(before, change, parts)
    old_texts = ["".join(piece["text"] for piece in paragraph).strip() for paragraph in old]
    new_texts = [paragraph.strip() for paragraph in _BREAK.split(change["replacement"])]
    if old_texts == new_texts or sorted(old_texts) != sorted(new_texts):
        return []
    reason = change["reason"]
    for part in parts:
        reason = reason.replace(part["reason"], "")
    return list(_rearranged(old, old_texts, new_texts, reason.strip()))


def _rearranged(
    old: list[list[Json]], old_texts: list[str], new_texts: list[str], why: str
) -> Iterator[Json]:
    opcodes = SequenceMatcher(None, new_texts, old_texts, autojunk=False).get_opcodes()
    for tag, new_start, new_end, old_start, old_end in opcodes:
        if tag == "equal":
            for place, paragraph in enumerate(old[old_start:old_end], new_start + 1):
                yield from (*paragraph, _kept(_break_after(paragraph) if place < len(new_texts) else ""))
            continue
        for text in old_texts[old_start:old_end]:
            yield {"kind": "gap", "old": shorten(text, LONGEST_OPENING, placeholder=" …"), "reason": why}
        for text in new_texts[new_start:new_end]:
            yield {"kind": "moved", "pieces": _in_whole_words(old[old_texts.index(text)]), "reason": why}


def _paragraphs(before: str, change: Json, parts: list[Json]) -> list[list[Json]]:
    """What the change replaces, with its parts made, as the pieces of each paragraph."""
    paragraphs: list[list[Json]] = [[]]
    done = change["start"]
    for part in (*parts, None):
        first, *others = _BREAK.split(before[done : (part["start"] if part else change["end"])])
        paragraphs[-1].append(_kept(first))
        paragraphs += [[_kept(text)] for text in others]
        if part:
            paragraphs[-1].append(_edit(before, part))
            paragraphs += [[]] if _BREAK.search(part["replacement"]) else []
            done = part["end"]
    return paragraphs


def _break_after(paragraph: list[Json]) -> str:
    """A paragraph that an edit split off already ends with its break."""
    return "" if _BREAK.search(paragraph[-1]["text"]) else "\n\n"


def _in_order(changes: list[Json]) -> list[Json]:
    return sorted(changes, key=lambda change: (change["start"], change["end"]))


def _kept(text: str) -> Json:
    return {"kind": "kept", "text": text}


def _edit(before: str, change: Json) -> Json:
    old, reason = before[change["start"] : change["end"]], change["reason"] or change["rule"]
    return {"kind": "edit", "old": old, "text": change["replacement"], "reason": reason}
