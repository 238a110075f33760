"""The whole check. It matches words, so it misses a twisted meaning, or a point in new words."""

from __future__ import annotations

from functools import lru_cache

from agents.critic.notes_check.fact_check import check_facts
from agents.critic.notes_check.key_points import key_points
from agents.critic.notes_check.roots import meanings_in
from agents.critique import KeyPoint, NotesCheck
from agents.task import Task
from utils.search.library import Library
from utils.text.document import read_document


def check_against_notes(text: str, task: Task) -> NotesCheck | None:
    return _check(text, task.prompt, task.sources) if task.sources else None


@lru_cache(maxsize=4)
def _check(text: str, prompt: str, notes: Library) -> NotesCheck:
    document = read_document(text)
    sentences = {each.start: document.prose[each.start : each.end] for each in document.sentences}
    meanings = [meanings_in(sentence) for sentence in sentences.values()]
    points = key_points(prompt, notes)
    on_the_question = tuple(dict.fromkeys(point.passage for point in points))
    return NotesCheck(
        tuple(KeyPoint(point.text, point.is_covered_by(meanings)) for point in points),
        tuple(
            fact._replace(start=start + fact.start, end=start + fact.end)
            for start, sentence in sentences.items()
            for fact in check_facts(sentence, prompt, on_the_question, notes)
        ),
    )
