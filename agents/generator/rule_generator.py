"""Write the first draft without a model. Each way is tried in turn, and nothing is ever invented."""

from __future__ import annotations

from agents.draft import Draft
from agents.generator.declining import cannot_be_looked_up, declined, related
from agents.generator.maths.problems import calculated
from agents.generator.quoting import answer_from_sources
from agents.generator.retrieval.reading import names_only_notes, understand
from agents.generator.tables import looked_up
from agents.generator.templates.filling import template_for
from agents.task import Task
from utils.search.library import Library, built_in_notes
from utils.text.words import words

_REQUEST_OPENERS = frozenset("can could would will please write draft email".split())
_QUESTION_OPENERS = frozenset(
    "what what's which who whom whose when where why how in is are was were do does did".split()
)


class RuleGenerator:
    def draft(self, task: Task) -> Draft:
        prompt, library = task.request.question, task.library or built_in_notes()
        if task.request.is_edit:
            return declined(prompt, library, "I cannot do that, since no text came with it.")
        return (
            (_quoted(task, library) if names_only_notes(prompt, library) else None)  # "explain osmosis"
            or _worked_out(prompt)  # "solve 2x + 3 = 9"
            or (looked_up(prompt) if library.is_builtin else None)  # "the capital of Peru"
            or _out_of_reach(prompt, library)  # "write a poem"
            or _quoted(task, library)  # "why does ice float?"
            or _template(task)  # "email my teacher"
            or related(prompt, library)  # "why is the liver brown?"
            or declined(prompt, library)
        )


def _worked_out(prompt: str) -> Draft | None:
    return Draft(working, "sources") if (working := calculated(prompt)) else None


def _out_of_reach(prompt: str, library: Library) -> Draft | None:
    return declined(prompt, library, reason) if (reason := cannot_be_looked_up(prompt)) else None


def _template(task: Task) -> Draft | None:
    return Draft(template, "template") if (template := template_for(task.prompt)) else None


def _quoted(task: Task, library: Library) -> Draft | None:
    """An email about gravity is not answered by the facts of gravity, nor an essay by one definition."""
    prompt = task.request.question
    queries, typos = understand(prompt, library)
    wants_topics = all(
        q.is_about_notes or (q.is_about_topics and q.topics[1:]) or q.is_comparison for q in queries
    )
    if not (wants_topics or _is_a_question(prompt, library)) and template_for(task.prompt):
        return None
    answer = answer_from_sources(queries, task, library)
    notices = (f'Read "{typed}" as "{meant}".' for typed, meant in typos.items())
    return answer and answer._replace(warnings=(*notices, *answer.warnings))


def _is_a_question(prompt: str, library: Library) -> bool:
    first = "".join(words(prompt)[:1])
    may_ask_own_notes = first == "should" or (prompt.rstrip().endswith("?") and first not in _REQUEST_OPENERS)
    return first in _QUESTION_OPENERS or (may_ask_own_notes and not library.is_builtin)
