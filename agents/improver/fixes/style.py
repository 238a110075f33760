"""Apply the corrections that the proofreader is sure of, and calm runs of marks."""

from __future__ import annotations

import re
from collections.abc import Iterator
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
# After a whole word only: "n!!" is maths, and "Qxf7!!" is chess.
_RUN_OF_MARKS = re.compile(r"(?<=[A-Za-z]{2})(?:!{2,}|\?{2,})(?![^\s*)])")


def sure_edits(bench: Workbench, rule: str = "") -> list[Edit]:
    """Those of one rule, or of all. What the user allows or the task calls for is left."""

    def is_wanted(edit: Edit) -> bool:
        written = bench.document.text[edit.start : edit.end]
        is_allowed = " ".join(words(written)) in bench.critique.allowed
        return not is_allowed and not is_intended(edit.rule, written, bench.task)

    return [edit for edit in find_style_issues(bench.document) if rule in ("", edit.rule) and is_wanted(edit)]


def _mend(rule: str, bench: Workbench) -> list[Edit]:
    if rule == "slang" and not _WANTS_A_CASUAL_VOICE.isdisjoint(bench.task.request.words):
        return []
    return sure_edits(bench, rule)


def one_mark_is_enough(bench: Workbench) -> Iterator[Edit]:
    text = bench.document.editable
    if "!!" in text or "??" in text:
        for run in _RUN_OF_MARKS.finditer(text):
            yield Edit(*run.span(), run[0][0], "shouting", f'"{run[0][:5]}" shouts: one mark is enough.')


FIXES = (
    *(
        Fix(rule, dimension, partial(_mend, rule), safe=True)
        for dimension, rules in _RULES.items()
        for rule in rules.split()
    ),
    Fix("shouting", "tone", one_mark_is_enough, safe=True),
)
