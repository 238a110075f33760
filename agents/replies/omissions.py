"""Notice a revision that is not the whole text."""

from __future__ import annotations

from agents.replies import phrases
from agents.task import Task
from utils.text.words import count_words, terms

SHORTEST_DRAFT = 40  # words; below this, a good edit may well halve a text
LEAST_WORDS_KEPT = 0.5
LEAST_VOCABULARY_KEPT = 0.65  # cutting repetition loses many words, but few different ones


def omission(revision: str, draft: str, task: Task) -> str:
    """Why the revision cannot stand in for the draft, or "" if it can."""
    if note := _elision(revision, draft):
        return f'It has "{note}" in place of part of the text. The whole text is needed.'
    if _drops_most(revision, draft) and not _may_shorten(draft, task):
        before, after = count_words(draft), count_words(revision)
        return f"It drops most of the text unasked: {before:,} words became {after:,}."
    return ""


def _elision(revision: str, draft: str) -> str:
    """A line such as "[rest unchanged]" that the draft did not have."""
    notes, own = (
        [line.strip() for line in text.splitlines() if phrases.ELISION.search(line)]
        for text in (revision, draft)
    )
    new = [note for note in notes if note not in own] or notes
    return new[0][-80:] if len(notes) > len(own) else ""


def _drops_most(revision: str, draft: str) -> bool:
    length = count_words(draft)
    return (
        length >= SHORTEST_DRAFT
        and count_words(revision) < LEAST_WORDS_KEPT * length
        and len(set(terms(revision))) < LEAST_VOCABULARY_KEPT * len(set(terms(draft)))
    )


def _may_shorten(draft: str, task: Task) -> bool:
    must_shorten = any(check.shortens and not check.run(draft).passed for check in task.checks)
    return must_shorten or bool(phrases.ASKS_FOR_LESS.search(task.prompt.replace(draft, "")))
