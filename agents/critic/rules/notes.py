"""Rules that hold a text against the user's notes. With no sources they find nothing."""

from __future__ import annotations

from collections.abc import Iterator

from agents.critic.analysis.reading import Reading
from agents.critic.rule import Flaw, rule

_FOR_ALL_POINTS = 6
_LEAST_SHARE_OF_POINTS = 1 / 3
_WORDS_OF_A_POINT = 20


def _points_expected(reading: Reading) -> float:
    """No more than fit in the words allowed, or than the prompt asks for."""
    fitting = max(1, reading.room / _WORDS_OF_A_POINT)
    return min(len(reading.notes.points), fitting, reading.request.how_many or fitting)


@rule()
def missed_point(reading: Reading) -> Iterator[Flaw]:
    """The sources make a key point on the question, and the text does not."""
    missed, expected = reading.notes.missed, _points_expected(reading)
    for point in missed:
        lacking = 1 - len(reading.notes.covered) / expected
        message = f'The notes make this point, and the text does not: "{point}" Work it in.'
        yield Flaw(message, _FOR_ALL_POINTS * lacking / len(missed))


@rule()
def misses_the_notes(reading: Reading) -> Iterator[Flaw]:
    """The text covers under a third of the sources' key points on the question."""
    if expected := _points_expected(reading):
        covered = len(reading.notes.covered)
        message = f"This covers {'little' if covered else 'nothing'} of what the notes say on the question."
        yield Flaw(f"{message} Build on them.", 4 * (1 - covered / expected / _LEAST_SHARE_OF_POINTS))


@rule(limit=4)
def contradicts_notes(reading: Reading) -> Iterator[Flaw]:
    """The sources make the same claim with another name, date or number."""
    for fact in reading.notes.facts_that_are("contradicted"):
        yield Flaw(f'Check "{fact.written}". The notes say: "{fact.note}"', 0.7, fact.start, fact.end)


@rule(limit=8)
def not_in_notes(reading: Reading) -> Iterator[Flaw]:
    """The sources do not back a name, date or number. It costs little in a text that covers their points."""
    notes, unbacked = reading.notes, reading.notes.facts_that_are("not backed")
    adrift = len(unbacked) / max(3, len(notes.facts))
    if notes.points:
        adrift = len(notes.missed) / len(notes.points)
    for fact in unbacked:
        message = f'The notes do not back "{fact.written}" here. Check it.'
        yield Flaw(message, 0.3 + 1.5 * adrift, fact.start, fact.end)
