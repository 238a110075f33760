"""Choose the lessons that bear most on a task."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable

from features.lessons.lesson import Lesson
from utils.text.words import terms

# A number, a quotation, a file, or a name from code.
_NAMES_A_CASE = re.compile(r"""[\d`"“=]|\w\(|\w_\w|\w\w\.[a-z]\w|[a-z][A-Z]""")


def most_relevant(lessons: Iterable[Lesson], role: str, task: str, most: int) -> list[Lesson]:
    """A person's own, then the learned ones as they were tried, then by likeness of task and by count."""
    wanted = set(terms(task))
    fitting = (lesson for lesson in lessons if lesson.role == role and _applies(lesson, wanted))
    shared = {lesson: wanted.intersection([*lesson.topics, *terms(lesson.advice)]) for lesson in fitting}
    spread = Counter(term for found in shared.values() for term in found)

    def rank(lesson: Lesson) -> tuple[bool, bool, float, int]:
        likeness = sum(1 / spread[term] for term in sorted(shared[lesson]))
        return not lesson.id, bool(lesson.tried), 0 if lesson.tried else likeness, lesson.seen

    return sorted(shared, key=rank, reverse=True)[:most]


def _applies(lesson: Lesson, task: set[str]) -> bool:
    """A learned lesson is for tasks like its rows, and a fault of one case for tasks like that case."""
    shared = len(task.intersection(lesson.topics))
    if lesson.tried:
        return 2 * shared >= len(lesson.topics)
    if not (lesson.fault and lesson.is_untouched and lesson.seen == 1):
        return True
    own = set(terms(lesson.advice))
    subject = own.intersection(lesson.topics)
    is_about_one_case = _NAMES_A_CASE.search(lesson.advice) or 3 * len(subject) > len(own)
    return not is_about_one_case or bool(subject & task) or 2 * shared > min(len(task), len(lesson.topics))
