"""Find talk by its place, whatever its phrasing: outside the part of a revision that follows the draft."""

from __future__ import annotations

import re

from agents.replies import phrases
from agents.request import reply_form
from utils.text.words import terms, words

LONGEST_TALK = 40  # words
LONGEST_LABEL = 3
LEAST_SHARE_KEPT = 0.5
LEAST_SHARE_OF_A_REWRITE = 0.2

_BETWEEN_PARAGRAPHS = re.compile(r"(\n\s*\n|(?<=:)\n|(?<=[-=]{3})\n|\n(?=[-=]{3}|I\b))")


def without_margins(revision: str, draft: str, request: str) -> str:
    parts, own = _BETWEEN_PARAGRAPHS.split(revision), _BETWEEN_PARAGRAPHS.split(draft)
    known, subject = set(words(f"{draft}\n{request}")), set(terms(draft))
    following = [i for i, part in enumerate(parts) if _share(part, subject) >= LEAST_SHARE_KEPT]
    if not following:
        return revision
    start, end = following[0], following[-1] + 1
    before, after = "".join(parts[:start]), parts[end + 1] if parts[end:] else ""
    is_above_the_title = own[0].startswith("# ") and parts[start] == own[0] and before[:1].isalpha()
    opens_with_talk = _is_talk(before, known) or (is_above_the_title and not set(words(before)) <= known)
    wants_an_opening = reply_form.ASKS_FOR_AN_OPENING.search(request)
    if wants_an_opening or not (opens_with_talk and _is_kept(own[0], parts[start])):
        start = 0
    is_asked_for = reply_form.ASKS_FOR_AN_ENDING.search(request) or reply_form.ASKS_FOR_NOTES.search(request)
    if is_asked_for or not (_is_talk(after, known) and _is_kept(own[-1], parts[end - 1])):
        end = len(parts)
    return "".join(parts[start:end])


def is_only_talk(revision: str, draft: str, request: str) -> bool:
    """Such as "The text looks good" or "Please send the text", with next to nothing of the draft."""
    has_the_draft = _share(draft, set(terms(revision))) >= LEAST_SHARE_OF_A_REWRITE
    return bool(terms(draft)) and not has_the_draft and _is_talk(revision, set(words(f"{draft}\n{request}")))


def _is_talk(passage: str, known: set[str]) -> bool:
    """It has two words of talk that neither the draft nor the request has, or it is a label with one."""
    found = words(passage)
    signs = {word for word in set(found) - known if phrases.WORD_OF_TALK.fullmatch(word)}
    is_a_label = len(found) <= LONGEST_LABEL and not re.match(r"#|.*[.!?]$", passage.strip())
    return len(found) <= LONGEST_TALK and len(signs) >= (1 if is_a_label else 2)


def _is_kept(paragraph: str, revised: str) -> bool:
    return _share(paragraph, set(terms(revised))) >= LEAST_SHARE_KEPT


def _share(passage: str, vocabulary: set[str]) -> float:
    found = set(terms(passage))
    return len(found & vocabulary) / max(1, len(found))
