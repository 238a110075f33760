"""Notice a revision that is not the whole text."""

from __future__ import annotations

import re
from collections import Counter

from agents.replies import phrases
from agents.replies.margins import is_only_talk
from agents.request import reply_form
from agents.task import Task
from utils.text.words import count_words, terms

SHORTEST_DRAFT = 40  # words; below this, a good edit may well halve a text
LEAST_WORDS_KEPT = 0.5
LEAST_VOCABULARY_KEPT = 0.65  # cutting repetition loses many words, but few different ones
WORDS_OF_AN_ENDING = 3
FEWEST_OWN_TERMS = 5
LEAST_OWN_TERMS_KEPT = 0.2

_BEFORE_A_HEADING = re.compile(r"^(?=#{2,6} )", re.MULTILINE)


def omission(revision: str, draft: str, task: Task) -> str:
    """Why the revision cannot stand in for the draft, or "" if it can."""
    if note := _elision(revision, draft):
        return f'It has "{note}" in place of part of the text. The whole text is needed.'
    if _drops_most(revision, draft) and not _may_shorten(draft, task):
        before, after = count_words(draft), count_words(revision)
        return f"It drops most of the text unasked: {before:,} words became {after:,}."
    if _breaks_off(revision, draft):
        return "It breaks off in the middle of a sentence."
    if task.users_draft is None or task.is_code:
        return ""
    if is_only_talk(revision, draft, task.prompt):
        return "It talks about the text, and is not the text."
    if (lost := _lost_section(revision, draft)) and not _may_shorten(draft, task):
        return f'It drops the section "{lost}" unasked.'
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


def _breaks_off(revision: str, draft: str) -> bool:
    """It ends on words that a sentence of the draft goes on from, though the draft's own ends with a stop."""
    ending = " ".join(revision.split()[-WORDS_OF_AN_ENDING:])
    stops_short = ending[-1:].isalnum() and draft.rstrip().endswith((".", "!", "?"))
    return stops_short and bool(re.search(rf"{re.escape(ending)},? \w", draft))


def _lost_section(revision: str, draft: str) -> str:
    """The heading of a section whose own words, which the rest of the draft lacks, are nearly all gone."""
    sections = _BEFORE_A_HEADING.split(draft)
    vocabularies = [set(terms(section.partition("\n")[2])) for section in sections]
    uses, kept = Counter(term for found in vocabularies for term in found), set(terms(revision))
    for section, found in zip(sections[1:], vocabularies[1:], strict=True):
        own = {term for term in found if uses[term] == 1}
        if len(own) >= FEWEST_OWN_TERMS and len(own & kept) < LEAST_OWN_TERMS_KEPT * len(own):
            heading = section.partition("\n")[0].strip("# \r")
            if not re.search(rf"{re.escape(heading)}[^\n]*\n\s*[^#\s]", revision, re.IGNORECASE):
                return heading
    return ""


def _may_shorten(draft: str, task: Task) -> bool:
    must_shorten = any(check.shortens and not check.run(draft).passed for check in task.checks)
    return must_shorten or bool(reply_form.ASKS_FOR_LESS.search(task.prompt.replace(draft, "")))
