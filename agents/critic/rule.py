"""A rule finds flaws in a text. A dimension is a group of rules with 10 points to lose."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from agents.critic.analysis.reading import Reading
from agents.critic.analysis.statements import Statement
from utils.text.blocks import Block

A_PARAGRAPH, A_CHAPTER = 150, 3000  # words
_TOO_SLIGHT_TO_SAY = 0.19  # points, of a flaw of the text as a whole


class Flaw(NamedTuple):
    """A flaw of the text as a whole has an empty span."""

    message: str  # what is wrong, then what to do about it
    points: float
    start: int = 0
    end: int = 0
    suggestions: tuple[str, ...] = ()
    is_sure: bool = False

    @classmethod
    def at(cls, place: Statement | Block, message: str, points: float) -> "Flaw":
        return cls(message, points, place.start, place.end)

    def times(self, factor: float) -> "Flaw":
        return self._replace(points=self.points * factor)


Finder = Callable[[Reading], Iterable[Flaw]]


class Rule(NamedTuple):
    name: str
    description: str
    find: Finder
    limit: float = math.inf  # what all its flaws together may cost
    any_language: bool = False
    per_words: int = A_CHAPTER  # in a longer text, each flaw with a place costs less in proportion

    def flaws(self, reading: Reading) -> list[Flaw]:
        """Those that stand, with their final points."""
        if reading.language and not self.any_language:
            return []
        found = [
            flaw
            for flaw in self.find(reading)
            if flaw.points > (0 if flaw.end else _TOO_SLIGHT_TO_SAY)
            and not reading.is_excused(self.name, flaw.start, flaw.end)
        ]
        if self.limit < math.inf and reading.counted_length > self.per_words:
            thinning = self.per_words / reading.counted_length
            found = [flaw.times(thinning) if flaw.end else flaw for flaw in found]
        discount = self.discount(sum(flaw.points for flaw in found))
        return [flaw.times(discount) for flaw in found]

    def discount(self, total: float) -> float:
        return _discount(total, self.limit / 2, self.limit)


class Dimension(NamedTuple):
    name: str
    description: str
    rules: Sequence[Rule]
    weight: float = 0.1  # used unless the rubric's weights name this dimension
    in_full: float = math.inf  # how many points its own rules take at face value, on the way to 10

    def discount(self, total: float) -> float:
        return _discount(total, self.in_full, 10)


def _discount(total: float, in_full: float, limit: float) -> float:
    """Past `in_full` each further point costs less, but never nothing, so every fix still pays."""
    if total <= in_full:
        return 1.0
    left = limit - in_full
    return (limit - left**2 / (total - in_full + left)) / total


def rule(
    *, limit: float = math.inf, any_language: bool = False, per_words: int = A_CHAPTER
) -> Callable[[Finder], Rule]:
    """Makes a rule of a function, which lends it its name and its docstring."""

    def from_function(find: Finder) -> Rule:
        name = find.__name__.replace("_", "-")
        return Rule(name, " ".join((find.__doc__ or name).split()), find, limit, any_language, per_words)

    return from_function
