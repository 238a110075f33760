"""Calm a run of exclamation or question marks."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agents.improver.fix import Fix, Workbench
from utils.text.edits import Edit

# After a whole word only: "n!!" is maths, and "Qxf7!!" is chess.
_RUN_OF_MARKS = re.compile(r"(?<=[A-Za-z]{2})(?:!{2,}|\?{2,})(?![^\s*)])")


def one_mark_is_enough(bench: Workbench) -> Iterator[Edit]:
    text = bench.document.editable
    if "!!" in text or "??" in text:
        for run in _RUN_OF_MARKS.finditer(text):
            yield Edit(*run.span(), run[0][0], "shouting", f'"{run[0][:5]}" shouts: one mark is enough.')


FIXES = (Fix("shouting", "tone", one_mark_is_enough, safe=True),)
