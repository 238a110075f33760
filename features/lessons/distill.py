"""Bring LESSONS.md and lessons.json up to date with the past. The caller holds the lock."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from features.lessons.grouping import lessons_from
from features.lessons.lesson import Lesson
from features.lessons.page import LessonsPage
from features.lessons.past import PastRun
from features.lessons.record import read_record, write_record


def distill(runs: Iterable[PastRun]) -> list[Lesson]:
    """Returns the new lessons. One whose runs are gone, as in a fresh clone, stays as it is."""
    page = LessonsPage()
    known = known_lessons(page)
    found = lessons_from(runs, known.values())
    new = [lesson for lesson in found if lesson.id not in known]
    save(page, known | {lesson.id: _with_evidence(known.get(lesson.id, lesson), lesson) for lesson in found})
    return new


def known_lessons(page: LessonsPage) -> dict[str, Lesson]:
    """One that is in the record and not on the page was deleted, unless the whole page is gone."""
    record = read_record()
    if not page.exists:
        return record
    deleted = {id: lesson._replace(deleted=True) for id, lesson in record.items()}
    return deleted | {lesson.id: lesson for lesson in page.lessons(record) if lesson.id}


def save(page: LessonsPage, lessons: Mapping[str, Lesson]) -> None:
    """The page goes first, so that after a kill between the two no new lesson looks deleted."""
    page.write(lessons)
    write_record(lessons.values())


def _with_evidence(lesson: Lesson, found: Lesson) -> Lesson:
    lesson = lesson._replace(distilled=lesson.distilled or found.distilled)  # the record may have been lost
    if found.seen < lesson.seen or lesson.tried:
        return lesson
    return lesson._replace(seen=found.seen, where=found.where, topics=found.topics, fault=found.fault)
