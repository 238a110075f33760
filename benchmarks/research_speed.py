"""How fast is research over a large folder, and does a plan take longer than its longest chain?

Run: python -m benchmarks.research_speed
"""

from __future__ import annotations

import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from features.research.researcher import Researcher
from utils.providers.base import ModelRequest, OnText, Reply
from utils.search.library import Library

DOCUMENTS = 10_000
QUESTIONS = 10
MAIN = Path(__file__).parent.parent / "main.py"

# Each step: its question, what it needs, and the seconds that the model takes over it.
STEPS = [
    ("What is DNA?", [], 1.2),
    ("What is RNA?", [], 0.3),
    ("What is an enzyme?", [2], 0.6),
    ("What is a cell?", [3], 0.6),
    ("What is a virus?", [], 0.9),
    ("What is mitosis?", [1, 5], 0.3),
    ("What is meiosis?", [], 0.6),
    ("What is osmosis?", [7], 0.6),
]


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def write_folder(folder: Path) -> list[str]:
    """Sentences of the built-in notes, shuffled among invented places that each name another."""
    generator = random.Random(0)
    sentences = [s for note in Library().notes for p in note.passages for s in p.text.split(". ")]
    syllables = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
    names = ["".join(generator.choices(syllables, k=4)).title() for _ in range(DOCUMENTS)]
    for number, name in enumerate(names):
        filler = " ".join(f"{sentence.rstrip('.')}." for sentence in generator.sample(sentences, 6))
        text = (
            f"{name} is a town that was founded in {1000 + number % 900} and trades with {names[number - 1]}."
        )
        (folder / f"{number}.md").write_text(f"# {name}\n\n{text} {filler}\n", "utf-8")
    return [f"When was the town that {name} trades with founded?" for name in names[1 : QUESTIONS + 1]]


def large_folder(home: Path) -> bool:
    folder = home / "notes"
    folder.mkdir()
    questions = write_folder(folder)

    def command(question: str) -> float:
        words = [sys.executable, str(MAIN), "research", question, "--sources", str(folder), "--quiet"]
        return seconds(lambda: subprocess.run(words, cwd=home, check=True, capture_output=True))

    first = command(questions[0])
    indexed = statistics.median(map(command, questions))
    (folder / "0.md").write_text("# Changed\n\nThis note was edited.\n", "utf-8")
    refreshed = command(questions[1])
    researcher = Researcher(sources=folder)
    loaded = statistics.median(seconds(partial(researcher.run, question)) for question in questions)
    print(f"{DOCUMENTS:,} documents, the whole command, first time: {first:.2f} s")
    print(f"  once indexed (median of {QUESTIONS}): {indexed:.2f} s, {first / indexed:.0f} times faster")
    print(f"  after one file changed: {refreshed:.2f} s")
    print(f"  a further question to the same Researcher: {loaded:.2f} s")
    return indexed < 1


class SlowModel:
    """Takes its time as a worker, and none in the other roles."""

    name = model = "slow"

    def complete(self, request: ModelRequest, on_text: OnText) -> Reply:
        fields = request.schema["properties"] if request.schema else {}
        if "steps" in fields:
            return Reply(json.dumps({"steps": [{"question": q, "needs": needs} for q, needs, _ in STEPS]}))
        if "found" in fields:
            time.sleep(next(wait for question, _, wait in STEPS if f"Question: {question}" in request.prompt))
            return Reply(json.dumps({"answer": "biology", "passages": [1], "found": True}))
        return Reply(json.dumps({"gaps": [], "reason": "", "completeness": 10}) if fields else "DNA [1].")


def parallel_plan() -> bool:
    ends: list[float] = []
    for _, needs, wait in STEPS:
        ends.append(wait + max((ends[need - 1] for need in needs), default=0))
    library = Library()
    library.search("build the index first")
    researcher = Researcher("api", max_iterations=0, sources=library, model=SlowModel())
    ratio = seconds(lambda: researcher.run("How do cells work?")) / max(ends)
    print(f"A plan of {len(STEPS)} steps took {ratio:.2f} times its longest chain of {max(ends):.1f} s")
    print(f"  one step after another would take {sum(step[2] for step in STEPS) / max(ends):.2f} times")
    return ratio <= 1.2


def main() -> int:
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_CACHE_HOME"] = os.path.join(home, "cache")
        return 0 if all([large_folder(Path(home)), parallel_plan()]) else 1


if __name__ == "__main__":
    sys.exit(main())
