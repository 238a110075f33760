"""JFLEG: correct a learner's sentence, with the model as critic and improver. The judge is GLEU.

Each line has `text` and `corrections`, four people's.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from benchmarks.gleu import gleu
from core.events import Drafted
from core.loop_controller import LoopController
from features.batch.worker import finish
from features.compare.arms import FINAL_SCORE, FIRST_SCORE, Arm, ArmAnswer, Experiment, Turn, answer_of
from features.compare.judges import Hearing, Judgment, Mark
from features.compare.refinement import FIRST_DRAFT, LOOP, first_draft
from utils.call_log import CallLog
from utils.providers.base import UnusableReplyError

SETTINGS: dict[str, Any] = {"iterations": 1, "temperature": 0.0, "max_tokens": 350}
PROMPT = "Correct the spelling and grammar."
UNCHECKED = "first revision, unchecked"


def row_of(line: dict[str, Any]) -> dict[str, Any]:
    return {"prompt": PROMPT, "draft": line["text"], "corrections": line["corrections"]}


def loop(turn: Turn) -> ArmAnswer:
    result = finish(turn.bench.loop.stream(turn.row.prompt, turn.row.draft, ledger=turn.call_log))
    answer = answer_of(result)
    contradicted = float(any(attempt.contradiction for attempt in result.attempts))
    return answer._replace(figures=(*answer.figures, ("critic contradicted itself", contradicted)))


def first_revision(turn: Turn) -> ArmAnswer:
    """What taking the model at its word would give. The loop's own calls are read again, and none is made."""
    replay = CallLog(remembered=turn.call_log.calls, offline=True)
    with suppress(UnusableReplyError):
        for event in turn.bench.loop.stream(turn.row.prompt, turn.row.draft, ledger=replay):
            if isinstance(event, Drafted) and event.iteration:
                return ArmAnswer(event.draft)
    return turn.answers[FIRST_DRAFT]


def rule_mode(turn: Turn) -> ArmAnswer:
    return ArmAnswer(LoopController(quality_threshold=10).run(turn.row.prompt, turn.row.draft).final_draft)


def judge(hearing: Hearing) -> Judgment:
    original, corrections = hearing.row.draft or "", hearing.row.get("corrections")
    return Judgment("GLEU", [Mark(gleu([(original, text, corrections)]) / 100) for text in hearing.texts])


def summary(report: dict[str, Any], rows: Sequence[dict[str, Any]]) -> Iterator[str]:
    """GLEU as it is usually given, pooled over the sentences, and whether the loop's own score follows it."""
    corrections = {row["draft"]: row["corrections"] for row in rows}
    answers = [row["arms"] for row in report["rows"]]
    originals = [arms[FIRST_DRAFT]["text"] for arms in answers]
    for name in report["overall"]["arms"]:
        items = [
            (text, arms[name]["text"], corrections[text])
            for text, arms in zip(originals, answers, strict=True)
        ]
        yield f"Pooled GLEU, {name}: {gleu(items):.1f}"
    moves = [
        (figures[FINAL_SCORE] - figures[FIRST_SCORE], arms[LOOP]["score"] - arms[FIRST_DRAFT]["score"])
        for arms in answers
        if FINAL_SCORE in (figures := arms[LOOP]["figures"])
    ]
    claimed = [gain for own, gain in moves if own > 0]
    rose, fell = sum(gain > 0 for gain in claimed), sum(gain < 0 for gain in claimed)
    yield f"Its own score rose in {len(claimed)} rows. GLEU rose in {rose} of them, and fell in {fell}."


EXPERIMENT = Experiment(
    "proofreading",
    "Does a model proofread better than the rules?",
    (
        Arm(FIRST_DRAFT, first_draft),
        Arm(LOOP, loop, FIRST_DRAFT),
        Arm(UNCHECKED, first_revision, FIRST_DRAFT),
        Arm("rule mode", rule_mode, FIRST_DRAFT),
    ),
    tested=LOOP,
)
