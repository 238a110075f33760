"""The one-click fixes of the editor: the improver's safe edits, each beside the remark that it answers."""

from __future__ import annotations

from typing import Any

from agents.critique import Critique
from agents.draft import Attempt, Draft
from agents.improver.fix import Workbench
from agents.improver.rule_improver import FIXES
from agents.task import Task
from utils.text.edits import Edit

Json = dict[str, Any]

LONGEST_LABEL = 40  # characters


def with_fixes(remarks: list[Json], text: str, critique: Critique, prompt: str) -> list[Json]:
    bench = Workbench(Attempt(0, Draft(text, "user"), critique), Task(prompt))
    rules = {remark["rule"] for remark in remarks}
    edits = [edit for fix in FIXES if fix.safe and fix.name in rules for edit in fix.propose(bench)]
    return [
        {**remark, "fixes": [_fix(e, text) for e in edits if _answers(e, remark)][:1]} for remark in remarks
    ]


def _answers(edit: Edit, remark: Json) -> bool:
    return bool(edit.rule == remark["rule"] and edit.start < remark["end"] and remark["start"] < edit.end)


def _fix(edit: Edit, text: str) -> Json:
    """A cut at the start of a sentence also takes in the next letter, to make it a capital."""
    old, new = text[edit.start : edit.end], edit.replacement.strip()
    is_cut = not new or (len(new) == 1 and old.endswith(f" {new.lower()}"))
    label = "Cut it" if is_cut else f"Write “{new}”" if len(new) <= LONGEST_LABEL else "Fix it"
    return {"start": edit.start, "end": edit.end, "replacement": edit.replacement, "label": label}
