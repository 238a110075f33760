"""The feedback on each essay, and what it shows about the whole class."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from agents.care import FOR_THE_TEACHER
from features.batch.folder import BLANK
from features.batch.rows import Row
from features.batch.worker import Outcome
from utils.text.diff import shingles
from utils.text.words import words

MOST_MARKS = 1000
NEARLY_THE_SAME = 0.5  # of the shorter text's runs of three words
SHORTEST_COPY = 25  # runs of three words; shorter answers are alike by chance
LONGEST_NAME_COLUMN = 4  # words; a longer heading is a question

_NAMING_WORDS = ({"name", "surname"}, {"student", "pupil"}, {"file"}, {"email", "username"}, {"id"})
_OTHERS = {"teacher", "teacher's", "class", "school", "file", "course", "essay", "assignment", "draft"}

Json = dict[str, Any]


class Mark(NamedTuple):
    name: str
    prompt: str
    text: str
    feedback: Json  # as `critique_entry` gives it; empty if there is no mark
    why_none: str = ""
    is_worrying: bool = False

    @property
    def score(self) -> float:
        return float(self.feedback["overall_score"])

    @property
    def notes(self) -> Json:
        return self.feedback["notes_check"] or {}


class Count(NamedTuple):
    what: str
    essays: int
    out_of: int
    example: str = ""


def mark_of(row: Row, outcome: Outcome) -> Mark:
    why_none = row.problem or outcome.get("error") or "There is no essay in this row, only a prompt."
    feedback = outcome.get("feedback", {})
    remark = "" if feedback else BLANK if row.is_blank else why_none
    return Mark(name_of(row), row.prompt, row.draft or "", feedback, remark, is_worrying(outcome))


def is_worrying(outcome: Outcome) -> bool:
    return FOR_THE_TEACHER in outcome.get("warnings", ())


def name_of(row: Row) -> str:
    """From the columns that look as if they name the writer, such as "First name" and "Last name"."""
    filled = (column for column, value in row.cells.items() if value not in (None, row.draft))
    headings = {column: set(words(column)) for column in filled}
    for naming in _NAMING_WORDS:
        values = [
            " ".join(str(row.cells[column]).split())
            for column, heading in headings.items()
            if heading & naming and len(heading) <= LONGEST_NAME_COLUMN and not heading & (_OTHERS - naming)
        ]
        if name := " ".join(filter(None, values))[:120]:
            return name.removesuffix(PurePosixPath(name).suffix) if "file" in naming else name
    return f"Line {row.line}"


def commonest_faults(marks: Sequence[Mark]) -> list[Count]:
    """Each rule, by how many essays broke it."""
    broken = [{each["rule"]: each["message"] for each in mark.feedback["findings"]} for mark in marks]
    counts = Counter(rule for rules in broken for rule in rules)
    examples = {rule: message for rules in reversed(broken) for rule, message in rules.items()}
    return [Count(rule, essays, len(marks), examples[rule]) for rule, essays in counts.most_common()]


def missed_points(marks: Sequence[Mark]) -> list[Count]:
    """Each key point, by how many essays missed it, out of those on its question."""
    missed = Counter(point for mark in marks for point in mark.notes.get("missed", ()))
    covered = Counter(point for mark in marks for point in mark.notes.get("covered", ()))
    counts = (Count(point, missed[point], total) for point, total in (missed + covered).items())
    return sorted(counts, key=lambda count: -count.essays / count.out_of)


def contradicted_notes(marks: Sequence[Mark]) -> list[Count]:
    """Each sentence of the notes, by how many essays got it wrong."""
    wrong = ({fact["note"]: None for fact in mark.notes.get("facts", ()) if fact["note"]} for mark in marks)
    counts = Counter(note for notes in wrong for note in notes)
    return [Count(note, essays, len(marks)) for note, essays in counts.most_common()]


def near_copies(marks: Sequence[Mark]) -> Iterator[tuple[Mark, Mark, float]]:
    """Pairs of essays, with the share of the shorter one's wording that the other has too."""
    runs = ((mark, shingles(mark.text) - shingles(mark.prompt)) for mark in marks)
    long_enough = [(mark, each) for mark, each in runs if len(each) >= SHORTEST_COPY]
    for (one, first), (other, second) in combinations(long_enough, 2):
        share = len(first & second) / min(len(first), len(second))
        if share >= NEARLY_THE_SAME:
            yield one, other, share
