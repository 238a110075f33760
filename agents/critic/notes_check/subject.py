"""A text that makes the notes' points is on the subject, even if it never repeats the question's words."""

from __future__ import annotations

from collections.abc import Sequence

from agents.critic.analysis.statements import Statement
from agents.critique import NotesCheck
from agents.request.request import Request
from utils.text.vocabulary import is_a_detail
from utils.text.words import terms

LEAST_POINTS = 2
LEAST_SHARED_DETAILS = 2


def making_a_point(statements: Sequence[Statement], notes: NotesCheck) -> list[Statement]:
    points = [frozenset(terms(point)) for point in notes.covered]
    return [s for s in statements if any(len(s.details & point) >= LEAST_SHARED_DETAILS for point in points)]


def as_the_notes_put_it(request: Request, text: str, notes: NotesCheck) -> Request:
    """The request with a new subject: a word that the text shares with each point that it covers."""
    if len(notes.covered) < LEAST_POINTS:
        return request
    said = frozenset(terms(text))
    unmentioned = request.unmentioned_in([list(said)])
    if len(unmentioned) <= len(request.subject) / 2:
        return request
    telling = frozenset(filter(is_a_detail, said))
    shared = ([term for term in terms(point) if term in telling] for point in notes.covered)
    return request._replace(subject=(request.subject - unmentioned).union(*(each[:1] for each in shared)))
