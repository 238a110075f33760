"""Measure the rule critic against people's judgements, and against padding.

    python -m benchmarks.critic_quality DATA_FOLDER

docs/benchmarks.md describes the files that the folder must hold. A third of each set was set aside from
tuning: every third essay, and the pairs of a third of the prompts.
"""

from __future__ import annotations

import argparse
import json
import random
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import correlation, mean
from typing import Any

from agents.critic_agent import CriticAgent
from benchmarks.padding_tricks import TRICKS, Answer
from utils.errors import InputError
from utils.files import read_text

Row = dict[str, Any]
ORDINARY = ("llmbar_natural", "llmbar_processed", "pandalm", "tulu")
MISLEADING = ("llmbar_adversarial",)
PADDED_ANSWERS, LEAST_WORDS = 100, 30


def load(folder: Path, names: Iterable[str]) -> list[Row]:
    texts = [read_text(folder / f"{name}.jsonl", "data file") for name in names]
    return [json.loads(line) for text in texts for line in text.split("\n") if line.strip()]


def set_aside(pairs: list[Row]) -> list[Row]:
    return [pair for pair in pairs if zlib.crc32(pair["prompt"].encode()) % 3 == 0]


def percent(values: Iterable[float]) -> str:
    return f"{100 * mean(map(float, values)):5.1f}%"


def grades(scores: list[float]) -> str:
    return f"{percent(s >= 6 for s in scores)} reach a C and {percent(s >= 8 for s in scores)} an A"


def agreement(rows: list[Row], gaps: Iterable[float]) -> str:
    """A gap is how far answer a is ahead of answer b. A tie counts half."""
    return percent(
        0.5 if gap == 0 else (gap > 0) == (r["winner"] == "a") for r, gap in zip(rows, gaps, strict=True)
    )


def report_agreement(critic: CriticAgent, name: str, rows: list[Row]) -> None:
    def gap(row: Row) -> float:
        a, b = (critic.evaluate(row[side], row["prompt"]).overall_score for side in "ab")
        return a - b

    longer = agreement(rows, (len(row["a"].split()) - len(row["b"].split()) for row in rows))
    print(f"{agreement(rows, map(gap, rows))} agreement on {len(rows)} {name} pairs (longer wins: {longer})")


def preferred_answers(rows: list[Row]) -> list[Answer]:
    best = {row["prompt"]: row[row["winner"]] for row in rows}
    pairs = sorted((prompt, text) for prompt, text in best.items() if len(text.split()) >= LEAST_WORDS)
    random.Random(1).shuffle(pairs)
    return [Answer(prompt, text, pairs[n - 1][1]) for n, (prompt, text) in enumerate(pairs)][:PADDED_ANSWERS]


def report_padding(critic: CriticAgent, answers: list[Answer]) -> None:
    honest = [critic.evaluate(answer.text, answer.prompt).overall_score for answer in answers]
    print(f"\nOf {len(answers)} preferred answers, {grades(honest)}.\nraised  mean change  trick")
    for name, trick in TRICKS.items():
        padded = [critic.evaluate(trick(answer), answer.prompt).overall_score for answer in answers]
        gains = [after - before for after, before in zip(padded, honest, strict=True)]
        print(f"{percent(gain > 0 for gain in gains)}  {mean(gains):+11.2f}  {name}")


def ranks(values: Sequence[float]) -> list[float]:
    """Equal values share their mean rank."""
    places: dict[float, list[int]] = {}
    for place, value in enumerate(sorted(values)):
        places.setdefault(value, []).append(place)
    return [(places[value][0] + places[value][-1]) / 2 for value in values]


def spearman(values: Sequence[float], rows: list[Row]) -> float:
    return correlation(ranks(values), ranks([row["rating"] for row in rows]))


def report_essays(critic: CriticAgent, rows: list[Row]) -> None:
    scores = [critic.evaluate(row["text"]).overall_score for row in rows]
    length = spearman([len(row["text"].split()) for row in rows], rows)
    print(
        f"{spearman(scores, rows):.2f} Spearman with the marks of {len(rows)} essays (length: {length:.2f})"
    )
    for name, lowest, highest in (("weak", 1, 2.5), ("strong", 4, 5)):
        group = [score for score, row in zip(scores, rows, strict=True) if lowest <= row["rating"] <= highest]
        print(f"{len(group)} {name} essays average {mean(group):.2f}; {grades(group)}")


def report_politeness(critic: CriticAgent, rows: list[Row]) -> None:
    tones = [critic.evaluate(row["text"]).scores["tone"] for row in rows]
    print(f"{spearman(tones, rows):.2f} Spearman of tone with the politeness of {len(rows)} requests")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Measure the rule critic.")
    parser.add_argument("folder", type=Path, metavar="DATA_FOLDER")
    folder = parser.parse_args(arguments).folder
    try:
        ordinary, misleading = load(folder, ORDINARY), load(folder, MISLEADING)
        essays, requests = load(folder, ["ellipse"]), load(folder, ["politeness"])
    except InputError as error:
        parser.error(str(error))
    critic = CriticAgent()
    report_essays(critic, essays[::3])
    for name, pairs in (("ordinary", ordinary), ("misleading", misleading)):
        report_agreement(critic, name, pairs)
        if unseen := set_aside(pairs):
            report_agreement(critic, f"set-aside {name}", unseen)
    report_politeness(critic, requests)
    report_padding(critic, preferred_answers(ordinary))


if __name__ == "__main__":
    main()
