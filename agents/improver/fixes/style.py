"""Apply the corrections that the proofreader is sure of."""

from __future__ import annotations

from functools import partial

from agents.improver.fix import Fix, Workbench
from agents.style.intent import is_intended
from agents.style.issues import find_style_issues
from utils.text.edits import Edit
from utils.text.words import words

_WANTS_A_CASUAL_VOICE = frozenset(
    "casual casually informal slang rap song lyrics poem dialogue tweet".split()
)
_RULES = {
    "clarity": "wordy filler-word doubled-word article spelling confused-word no-capital punctuation",
    "logic": "agreement verb-form plural comparative missing-word preposition",
    "tone": "slang",
}


def sure_edits(bench: Workbench, rule: str = "") -> list[Edit]:
    """Those of one rule, or of all. What the user allows or the task calls for is left."""

    def is_wanted(edit: Edit) -> bool:
        written = bench.document.text[edit.start : edit.end]
        is_allowed = " ".join(words(written)) in bench.critique.allowed
        return not is_allowed and not is_intended(edit.rule, written, bench.task)

    return [edit for edit in find_style_issues(bench.document) if rule in ("", edit.rule) and is_wanted(edit)]


def _mend(rule: str, bench: Workbench) -> list[Edit]:
    if rule == "slang" and not _WANTS_A_CASUAL_VOICE.isdisjoint(words(bench.task.prompt)):
        return []
    return sure_edits(bench, rule)


FIXES = tuple(
    Fix(rule, dimension, partial(_mend, rule), safe=True)
    for dimension, rules in _RULES.items()
    for rule in rules.split()
)
