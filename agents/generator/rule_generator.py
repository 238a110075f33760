"""Write the first draft without a model: a calculation, an answer from sources, a template or a refusal."""

from __future__ import annotations

from agents.draft import Draft
from agents.generator.declining import cannot_be_looked_up, declined
from agents.generator.maths.problems import calculated
from agents.generator.quoting import answer_from_sources
from agents.generator.retrieval.query import Query, read_queries, understand
from agents.generator.tables import looked_up
from agents.generator.templates.filling import template_for
from agents.task import Task
from utils.search.library import Library
from utils.text.words import words

_REQUEST_OPENERS = frozenset("can could would will please write draft email".split())
_QUESTION_OPENERS = frozenset(
    "what what's which who whom whose when where why how in is are was were do does did".split()
)


class RuleGenerator:
    def draft(self, task: Task) -> Draft:
        prompt, library = task.request.question, task.library or Library()
        if task.request.is_edit:
            return declined(prompt, library, "I cannot do that, since no text came with it.")
        queries = read_queries(prompt, library)
        names_its_topics = ":" not in prompt and all(query.is_about_topics for query in queries)
        answer = answer_from_sources(queries, task, library) if names_its_topics else None
        return answer or _by_other_means(prompt, task, library)


def _by_other_means(prompt: str, task: Task, library: Library) -> Draft:
    if calculation := calculated(prompt):
        return Draft(calculation, "sources")
    if library.is_builtin and (fact := looked_up(prompt)):
        return fact
    if reason := cannot_be_looked_up(prompt):
        return declined(prompt, library, reason)
    queries, typos = understand(prompt, library)
    template = template_for(task.prompt)
    may_be_answered = template is None or _asks_the_sources(prompt, queries, library)
    if may_be_answered and (answer := answer_from_sources(queries, task, library)):
        notices = (f'Read "{typed}" as "{meant}".' for typed, meant in typos.items())
        return answer._replace(warnings=(*notices, *answer.warnings))
    return Draft(template, "template") if template else declined(prompt, library)


def _asks_the_sources(prompt: str, queries: list[Query], library: Library) -> bool:
    """An email about photosynthesis is not answered by the facts of photosynthesis."""
    if queries and all(query.is_about_topics or query.is_comparison for query in queries):
        return True
    first = "".join(words(prompt)[:1])
    may_ask_own_notes = first == "should" or (prompt.rstrip().endswith("?") and first not in _REQUEST_OPENERS)
    return first in _QUESTION_OPENERS or (may_ask_own_notes and not library.is_builtin)
