"""How well the notes check does, and how fast a class is marked: python -m benchmarks.marking [--misses]"""

from __future__ import annotations

import os
import random
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from agents.critic.notes_check.check import check_against_notes
from agents.critic_agent import CriticAgent
from agents.task import Task
from utils.files import read_toml
from utils.search.library import Library
from utils.text.document import Document

CASES = Path(__file__).with_name("marking_cases.toml")
SUBJECTS_RICH_IN_FACTS = ("history", "civics", "geography", "earth-and-space")
MAIN = Path(__file__).parents[1] / "main.py"

Outcomes = dict[str, list[tuple[bool, str]]]  # for each measure: whether a case went well, and the case


def judge_topic(topic: dict[str, Any], outcomes: Outcomes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        notes = Path(folder, "notes.md")
        notes.write_text(topic["notes"], "utf-8")
        critiques = [CriticAgent().evaluate(e["text"], topic["question"], notes) for e in topic["essay"]]
    scores = [critique.overall_score for critique in critiques]
    outcomes["best essay first"].append((scores[0] > max(scores[1:]), topic["question"]))
    if scores[2:]:
        outcomes["invented essay last"].append((scores[-1] < min(scores[:-1]), topic["question"]))
    checks = [critique.notes for critique in critiques if critique.notes]
    chosen = [point.text for point in checks[0].points]
    for words in topic["points"]:
        outcomes["key points chosen"].append((any(words in text for text in chosen), words))
    for text in chosen:
        outcomes["chosen points that are key"].append((any(words in text for words in topic["points"]), text))
    for essay, check in zip(topic["essay"], checks, strict=True):
        covers, wrong = essay.get("covers", []), essay.get("wrong", [])
        for text, is_covered in check.points:
            if words := next((words for words in topic["points"] if words in text), ""):
                measure = "covered points seen" if words in covers else "missed points seen"
                outcomes[measure].append((is_covered == (words in covers), text))
        for written in wrong:
            found = {fact.status for fact in check.facts if _overlap(fact.written, written)}
            outcomes["wrong facts flagged"].append((bool(found - {"backed"}), written))
            outcomes["wrong facts called contradicted"].append(("contradicted" in found, written))
        for fact in check.facts:
            if not any(_overlap(fact.written, written) for written in wrong):
                outcomes["true facts not called contradicted"].append((not fact.note, str(fact)))
                outcomes["true facts backed"].append((fact.status == "backed", fact.written))


def _overlap(one: str, other: str) -> bool:
    return f" {one} " in f" {other} " or f" {other} " in f" {one} "


def count_false_alarms() -> None:
    """Half of our notes on each subject are held against the other half. Both are meant to be true."""
    notes = [note.location for note in Library().notes if note.subject in SUBJECTS_RICH_IN_FACTS]
    found: Counter[str] = Counter()
    for half in (0, 1):
        others = Library(notes[1 - half :: 2])
        for path in notes[half::2]:
            if check := check_against_notes(Path(path).read_text("utf-8"), Task("", library=others)):
                found.update(fact.status for fact in check.facts)
    print(f"True facts contradicted by notes on other topics: {found['contradicted']} of {found.total()}")


def time_a_class(folder: Path, essays: int = 30, words: int = 500) -> None:
    """The essays are shuffled sentences of the cases, so that no two are alike."""
    topics, chance = read_toml(CASES)["topic"], random.Random(0)
    texts = (essay["text"] for topic in topics for essay in topic["essay"])
    sentences = [sentence.text for text in texts for sentence in Document(text).sentences]
    (folder / "essays").mkdir()
    (folder / "notes.md").write_text(topics[0]["notes"], "utf-8")
    for number in range(essays):
        pile, essay = chance.sample(sentences, len(sentences)), ""
        while len(essay.split()) < words:
            essay += " ".join(pile.pop() for _ in range(5)) + "\n\n"
        (folder / "essays" / f"{number}.txt").write_text(essay, "utf-8")
    flags = ["--prompt", topics[0]["question"], "--sources", "notes.md", "--report", "class.html"]
    before = os.times()
    subprocess.run([sys.executable, MAIN, "batch", "essays", *flags], cwd=folder, check=True)
    _, _, user, system, elapsed = (now - then for now, then in zip(os.times(), before, strict=True))
    print(f"{essays} essays of {words} words, with sheets: {elapsed:.1f} s, and {user + system:.1f} s of CPU")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        time_a_class(Path(folder))
    count_false_alarms()
    for is_tuned in (True, False):
        outcomes: Outcomes = defaultdict(list)
        for topic in read_toml(CASES)["topic"]:
            if topic.get("tuned", False) == is_tuned:
                judge_topic(topic, outcomes)
        print("Tuned on" if is_tuned else "Not tuned on")
        for measure, cases in outcomes.items():
            print(f"  {measure}: {sum(is_right for is_right, _ in cases)} of {len(cases)}")
            if "--misses" in sys.argv:
                print("".join(f"      {case}\n" for is_right, case in cases if not is_right), end="")


if __name__ == "__main__":
    main()
