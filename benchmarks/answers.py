"""How often rule mode answers from a folder of notes, and how often it declines when they lack the answer.

    python -m benchmarks.answers DATA_FOLDER
    python -m benchmarks.answers --prompts benchmarks/student_prompts.txt

The folder holds xquad.jsonl, whose rows docs/benchmarks.md describes. Exits 1 if a target is missed.
With --prompts, it prints the first draft for each line, to be judged by reading.
"""

from __future__ import annotations

import argparse
import json
import re
import sqlite3
import sys
import tempfile
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from core.loop_controller import LoopController
from utils.errors import InputError
from utils.files import read_text

OPENING_WORDS = 50
ALLOWED_GAP = 3  # points below plain search, which never declines
LEAST_DECLINED = 75


class Row(NamedTuple):
    article: str
    question: str
    answers: list[str]
    paragraphs: list[tuple[str, str]]  # title and text


def read_rows(folder: Path) -> list[Row]:
    lines = read_text(folder / "xquad.jsonl", "data file").split("\n")
    return [
        Row(
            row["id"].split(":")[1],
            row["question"],
            row["answers"],
            [(passage["title"].rsplit(" #", 1)[0], passage["text"]) for passage in row["passages"]],
        )
        for row in map(json.loads, filter(None, lines))
    ]


def opens_with_answer(row: Row, text: str) -> bool:
    opening = " ".join(text.lower().split()[:OPENING_WORDS])
    return any(answer.lower() in opening for answer in row.answers)


def plain_search(texts: Iterable[str], questions: Iterable[str]) -> list[str]:
    """The baseline: for each question, the five sentences that BM25 ranks highest."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE sentences USING fts5(text, tokenize=porter)")
        for text in texts:
            db.executemany("INSERT INTO sentences VALUES (?)", zip(re.split(r"(?<=[.!?])\s+", text)))
        best = "SELECT text FROM sentences(?) ORDER BY rank LIMIT 5"
        queries = ('"' + '" OR "'.join(re.findall(r"\w+", question)) + '"' for question in questions)
        return [" ".join(text for (text,) in db.execute(best, [query])) for query in queries]


def numbers_in(text: str) -> set[str]:
    return set(re.findall(r"\d+(?:[.,]\d+)*", re.sub(r"\[\d+\]", "", text)))


def percent(verdicts: Sequence[bool]) -> float:
    return 100 * sum(verdicts) / len(verdicts)


def measure(rows: list[Row], folder: Path) -> bool:
    withheld = set(sorted({row.article for row in rows})[::4])
    covered = [row for row in rows if row.article not in withheld]
    paragraphs = sorted({paragraph for row in covered for paragraph in row.paragraphs})
    for number, (title, text) in enumerate(paragraphs):
        (folder / f"{number}.md").write_text(f"# {title}\n\n{text}\n", encoding="utf-8")
    loop = LoopController(mode="rule", sources=[str(folder)])
    results = [(row, loop.run(row.question)) for row in covered]
    refusals = [loop.run(row.question).stop_reason == "no_source" for row in rows if row.article in withheld]

    extracts = plain_search((text for _, text in paragraphs), (row.question for row in covered))
    baseline = percent(list(map(opens_with_answer, covered, extracts)))
    answered = percent([opens_with_answer(row, result.final_response) for row, result in results])
    invented = sum(
        not numbers_in(result.final_response)
        <= numbers_in(" ".join([row.question, *(read_text(source.location) for source in result.sources)]))
        for row, result in results
        if result.stop_reason != "no_source"
    )
    print(f"Answered within {OPENING_WORDS} words: {answered:.1f}% of {len(covered)} (BM25: {baseline:.1f}%)")
    print(f"Declined when the notes lack the answer: {percent(refusals):.1f}% of {len(refusals)}")
    print(f"Answers with a number that is in no cited source: {invented}")
    return answered >= baseline - ALLOWED_GAP and percent(refusals) >= LEAST_DECLINED and not invented


def show_first_drafts(path: Path) -> None:
    loop = LoopController(mode="rule")
    for prompt in read_text(path, "file of prompts").splitlines():
        if prompt.strip() and not prompt.startswith("#"):
            draft = loop.run(prompt).first_draft
            print(prompt, *((draft.origin, " ".join(draft.text.split())) if draft else ()), sep="\t")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER", nargs="?")
    parser.add_argument("--prompts", type=Path, metavar="FILE")
    arguments = parser.parse_args()
    if bool(arguments.data) == bool(arguments.prompts):
        parser.error("give either DATA_FOLDER or --prompts")
    try:
        if arguments.prompts:
            show_first_drafts(arguments.prompts)
            return 0
        rows = read_rows(arguments.data)
    except InputError as error:
        parser.error(str(error))
    with tempfile.TemporaryDirectory() as folder:
        return 0 if measure(rows, Path(folder)) else 1


if __name__ == "__main__":
    sys.exit(main())
