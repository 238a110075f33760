"""Measure the proofreader against people's corrections, and on edited prose, which it should leave alone.

    python -m benchmarks.proofreading DATA_FOLDER [--harper FOLDER]

The folder holds jfleg.jsonl, whose lines have `text` and `corrections`, and xquad.jsonl, whose lines have
`passages`, each with a `text`. Of JFLEG only every third line is read: the others were used for tuning.
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import mean

from benchmarks.critic_quality import Row, load
from benchmarks.gleu import brought_in, gleu
from self_improve import CriticAgent, LoopController
from utils.text.edits import Edit, apply_edits, without_overlaps

Proofreader = Callable[[list[str]], list[str]]
_BETWEEN_TEXTS = "\n\n\n"


def by_the_loop(texts: list[str]) -> list[str]:
    loop = LoopController(quality_threshold=10)
    return [loop.run("", draft=text).final_response for text in texts]


def by_harper(package: Path, texts: list[str]) -> list[str]:
    """With each first suggestion applied."""
    joined, script = _BETWEEN_TEXTS.join(texts), Path(__file__).with_name("peers") / "with_harper.mjs"
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "texts.md")).write_text(joined, encoding="utf-8")
        output = subprocess.check_output(["node", script, package.resolve(), path], encoding="utf-8")
    lints = [lint for lint in map(json.loads, output.splitlines()) if lint["suggestions"]]
    edits = (Edit(lint["start"], lint["end"], lint["suggestions"][0], "", "") for lint in lints)
    return apply_edits(joined, without_overlaps(edits)).split(_BETWEEN_TEXTS)


def report(name: str, proofread: Proofreader, rows: list[Row], prose: list[str]) -> None:
    corrected = proofread([row["text"] for row in rows])
    items = [(row["text"], ours, row["corrections"]) for row, ours in zip(rows, corrected, strict=True)]
    untouched = gleu((text, text, theirs) for text, _, theirs in items)
    backed = [
        any(token in brought_in(text, each) for each in theirs)
        for text, ours, theirs in items
        for token in brought_in(text, ours)
    ]
    new_words = sum(len(_words(new) - _words(old)) for old, new in zip(prose, proofread(prose), strict=True))
    length = sum(len(text.split()) for text in prose)
    print(f"{name}: {gleu(items) - untouched:+.1f} GLEU from {untouched:.1f}, on {len(rows)} sentences")
    print(f"  {mean(backed):.0%} of {len(backed)} new tokens were also written by a person")
    print(f"  {10_000 * new_words / length:.1f} new words in 10,000 of edited prose ({length:,} words)")


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.lower()))


def report_scores(rows: list[Row]) -> None:
    critic = CriticAgent()
    pairs = [(row["corrections"][0], row["text"]) for row in rows if row["corrections"][0] != row["text"]]
    scores = [[critic.evaluate(text, "").overall_score for text in pair] for pair in pairs]
    higher, lower = mean(new > old for new, old in scores), mean(new < old for new, old in scores)
    print(f"  {higher:.0%} of {len(pairs)} corrections by people score higher, and {lower:.0%} lower")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--harper", type=Path, help="the folder of the harper.js package, to compare with")
    flags = parser.parse_args()
    rows = load(flags.data, ["jfleg"])[::3]
    prose = sorted({passage["text"] for row in load(flags.data, ["xquad"]) for passage in row["passages"]})
    report("Rule mode", by_the_loop, rows, prose)
    report_scores(rows)
    if flags.harper:
        report("Harper", partial(by_harper, flags.harper), rows, prose)


if __name__ == "__main__":
    main()
