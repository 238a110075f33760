"""Does rule-mode research find more than one search does, on questions that need several passages?

Run: python -m benchmarks.research_quality DATA_FOLDER (docs/benchmarks.md describes the files)
"""

from __future__ import annotations

import json
import re
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import mean
from typing import Any

from core.result import Result
from features.research.researcher import Researcher

Row = dict[str, Any]

SETS = ("hotpotqa", "musique")
CITED, SENTENCES, OPENING_WORDS = 5, 12, 150


def as_note(passage: Row) -> str:
    """A title may end in " #3", which only tells passages of one article apart."""
    return f"# {passage['title'].partition(' #')[0]}\n\n{passage['text']}\n"


def plain_search(texts: Sequence[str], limit: int) -> Callable[[str], list[str]]:
    database = sqlite3.connect(":memory:")
    database.execute("CREATE VIRTUAL TABLE texts USING fts5(body, tokenize=porter)")
    database.executemany("INSERT INTO texts VALUES (?)", ([text] for text in texts))

    def search(question: str) -> list[str]:
        any_word = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", question))
        rows = database.execute("SELECT body FROM texts(?) ORDER BY rank LIMIT ?", (any_word, limit))
        return [text for (text,) in rows]

    return search


def research(rows: Iterable[Row], notes: Sequence[str]) -> list[Result]:
    with tempfile.TemporaryDirectory() as folder:
        for number, note in enumerate(notes):
            Path(folder, f"{number}.md").write_text(note, "utf-8")
        researcher = Researcher(sources=folder)
        return [researcher.run(row["question"]) for row in rows]


def notes_of(rows: Iterable[Row]) -> list[str]:
    return sorted({as_note(passage) for row in rows for passage in row["passages"]})


def recall(row: Row, found: Sequence[str]) -> float:
    needed = {as_note(passage) for passage in row["passages"] if passage["title"] in row["support_titles"]}
    return len(needed.intersection(found[:CITED])) / len(needed)


def holds_answer(row: Row, text: str) -> bool:
    opening = " ".join(text.lower().split()[:OPENING_WORDS])
    return any(answer.lower() in opening for answer in row["answers"])


def main(data: Path) -> None:
    lines = {name: (data / f"{name}.jsonl").read_text("utf-8").rstrip("\n").split("\n") for name in SETS}
    rows = [json.loads(line) | {"set": name} for name in SETS for line in lines[name]]
    notes = notes_of(rows)
    by_passage = plain_search(notes, CITED)
    sentences = [s for note in notes for s in re.split(r"(?<=[.!?])\s+", note.partition("\n\n")[2])]
    by_sentence = plain_search(sentences, SENTENCES)
    marks = [
        (
            recall(row, [notes[int(Path(source.location).stem)] for source in result.sources]),
            recall(row, by_passage(row["question"])),
            holds_answer(row, result.final_response),
            holds_answer(row, " ".join(by_sentence(row["question"]))),
        )
        for row, result in zip(rows, research(rows, notes), strict=True)
    ]
    print(f"{len(notes):,} passages. Each figure is research, then one search.")
    for name in (*SETS, "all"):
        chosen = [mark for mark, row in zip(marks, rows, strict=True) if name in (row["set"], "all")]
        figures = [100 * mean(column) for column in zip(*chosen, strict=True)]
        print(
            "{} ({}): passages cited {:.1f}, {:.1f}; answer held {:.1f}, {:.1f}".format(
                name, len(chosen), *figures
            )
        )
    unanswerable = research(rows[1::2], notes_of(rows[::2]))
    declined = 100 * mean(result.stop_reason == "no_source" for result in unanswerable)
    print(f"Declined when its passages are left out ({len(unanswerable)}): {declined:.1f}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
