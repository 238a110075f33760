"""IFEval: follow every instruction in a prompt. The judge reads gold arguments, which the loop never sees.

Each line has `prompt`, `kinds` (IFEval's instruction ids) and `arguments` (their kwargs).
Two more arms let code repair the other arms' answers, to tell the model's share of a gain from code's.
"""

from __future__ import annotations

from functools import partial
from typing import Any

from agents.checks.repair import repairs
from benchmarks.ifeval_judge import JUDGES
from core.inputs import read_inputs
from features.compare.arms import Arm, ArmAnswer, Turn
from features.compare.judges import Hearing, Judgment, Mark
from features.compare.refinement import BEST_OF_N, FIRST_DRAFT, REFINEMENT
from utils.text.edits import apply_edits

# With a threshold of 0, only a failed check keeps the loop going. The judge looks at nothing else.
SETTINGS: dict[str, Any] = {
    "critic": "rule",
    "threshold": 0,
    "iterations": 2,
    "temperature": 0.6,
    "max_tokens": 350,
}
MOST_WORDS_ASKED = 150
MOST_SENTENCES_ASKED = 10


def row_of(line: dict[str, Any]) -> dict[str, Any] | None:
    """Only if code can judge it, a short reply can satisfy it, and the model writes its first draft."""
    least = [gold for gold in line["arguments"] if gold.get("relation") == "at least"]
    is_eligible = (
        all(kind in JUDGES for kind in line["kinds"])
        and all(gold.get("num_words", 0) <= MOST_WORDS_ASKED for gold in least)
        and all(gold.get("num_sentences", 0) <= MOST_SENTENCES_ASKED for gold in least)
        and read_inputs(line["prompt"], None)[1] is None
    )
    return {name: line[name] for name in ("prompt", "kinds", "arguments")} if is_eligible else None


def repaired_by_code(arm: str, turn: Turn) -> ArmAnswer:
    answer = turn.answers[arm]
    if answer.draft is None:
        return answer
    mends = repairs(answer.text, turn.bench.loop.critic.checks_for(turn.row.prompt))
    return ArmAnswer(answer.draft._replace(text=apply_edits(answer.text, mends)))


def judge(hearing: Hearing) -> Judgment:
    """IFEval's strict measure: a response is right only if it follows every instruction."""
    instructions = list(zip(hearing.row.get("kinds"), hearing.row.get("arguments"), strict=True))
    followed = ([JUDGES[kind](text, gold) for kind, gold in instructions] for text in hearing.texts)
    return Judgment("IFEval's gold arguments", [Mark(float(all(each))) for each in followed])


_WITH_CODE = (Arm(f"{arm} and code", partial(repaired_by_code, arm), arm) for arm in (FIRST_DRAFT, BEST_OF_N))
EXPERIMENT = REFINEMENT._replace(arms=(*REFINEMENT.arms, *_WITH_CODE))
