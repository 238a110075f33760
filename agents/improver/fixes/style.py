"""Mend wordy phrases, filler, slang, doubled words, misspellings and wrong articles."""

from __future__ import annotations

from functools import partial

from agents.improver.fix import Fix, Workbench
from agents.style.issues import find_style_issues
from utils.text.edits import Edit
from utils.text.words import words

_WANTS_A_CASUAL_VOICE = frozenset(
    "casual casually informal slang rap song lyrics poem dialogue tweet".split()
)


def _mend(rule: str, bench: Workbench) -> list[Edit]:
    if rule == "slang" and not _WANTS_A_CASUAL_VOICE.isdisjoint(words(bench.task.prompt)):
        return []
    return [issue for issue in find_style_issues(bench.document) if issue.rule == rule]


FIXES = tuple(
    Fix(rule, "tone" if rule == "slang" else "clarity", partial(_mend, rule), safe=True)
    for rule in ("wordy", "filler-word", "doubled-word", "article", "spelling", "slang")
)
