"""Have a model turn faults into advice. The caller holds the lock."""

from __future__ import annotations

from collections.abc import Sequence

from agents.prompt_files import Prompts
from features.lessons.distill import known_lessons, save
from features.lessons.lesson import Lesson
from features.lessons.page import LessonsPage, one_line
from utils.call_log import CallLog
from utils.providers.base import Json
from utils.providers.model import Model
from utils.providers.schema_parts import object_of, text_of
from utils.text.words import terms

LESSONS_A_CALL = 10
LONGEST_REWRITE = 240


def rewrite_as_advice(model: Model, call_log: CallLog, prompts: Prompts) -> None:
    """Each call's work is saved before the next, so a run that fails or is cut short can be resumed."""
    waiting = [x for x in known_lessons(LessonsPage()).values() if _awaits_rewriting(x) and terms(x.advice)]
    for role in dict.fromkeys(lesson.role for lesson in waiting):
        own = [lesson for lesson in waiting if lesson.role == role]
        for start in range(0, len(own), LESSONS_A_CALL):
            _keep(_advice_for(own[start : start + LESSONS_A_CALL], model, call_log, prompts), model.label)


def _awaits_rewriting(lesson: Lesson) -> bool:
    return lesson.is_untouched and not (lesson.rewritten_by or lesson.deleted or lesson.tried)


def _advice_for(
    lessons: Sequence[Lesson], model: Model, call_log: CallLog, prompts: Prompts
) -> dict[str, str]:
    keyed = {f"advice_{number}": lesson for number, lesson in enumerate(lessons, 1)}
    faults = "\n".join(f"Fault {number}: {lesson.advice}" for number, lesson in enumerate(lessons, 1))

    def parse(reply: Json) -> dict[str, str]:
        for key, lesson in keyed.items():
            if not isinstance(reply.get(key), str) or set(terms(reply[key])).isdisjoint(terms(lesson.advice)):
                raise ValueError(f'"{key}" must be a sentence that keeps a key word of its fault')
        advice = {lesson.id: one_line(reply[key]) for key, lesson in keyed.items()}
        if len(set(advice.values()) - {""}) < len(advice):
            raise ValueError("each fault needs advice of its own")
        return advice

    prompt = prompts.render("lessons_rewrite", role=lessons[0].role, faults=faults)
    schema = object_of(**dict.fromkeys(keyed, text_of(LONGEST_REWRITE)))
    return model.ask_json(call_log, "distiller", "", prompt, schema, parse)


def _keep(advice: dict[str, str], author: str) -> None:
    """The page is read again, as a person may have edited it during the call."""
    page = LessonsPage()
    lessons = known_lessons(page)
    for id, text in advice.items():
        if id in lessons and _awaits_rewriting(lessons[id]):
            lessons[id] = lessons[id]._replace(advice=text, distilled=text, rewritten_by=author)
    save(page, lessons)
