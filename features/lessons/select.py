"""Choose the lessons that bear most on a task."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from features.lessons.lesson import Lesson
from utils.text.words import terms


def most_relevant(lessons: Iterable[Lesson], role: str, task: str, most: int) -> list[Lesson]:
    """A person's own come first, then those from like tasks, then those seen most often."""
    wanted = set(terms(task))
    shared = {x: wanted.intersection([*x.topics, *terms(x.advice)]) for x in lessons if x.role == role}
    spread = Counter(term for found in shared.values() for term in found)

    def rank(lesson: Lesson) -> tuple[bool, float, int]:
        likeness = sum(1 / spread[term] for term in sorted(shared[lesson]))
        return not lesson.id, likeness, lesson.seen

    return sorted(shared, key=rank, reverse=True)[:most]
