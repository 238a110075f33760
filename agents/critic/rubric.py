"""A rubric: the dimensions, their rules and their weights."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from agents.critic.rule import Dimension, Rule
from agents.critic.rules.clarity import CLARITY
from agents.critic.rules.completeness import COMPLETENESS
from agents.critic.rules.logic import LOGIC
from agents.critic.rules.specificity import SPECIFICITY
from agents.critic.rules.substance import SHARED_RULES
from agents.critic.rules.tone import TONE
from utils.errors import InputError
from utils.wording import suggestion

DIMENSIONS = (COMPLETENESS, CLARITY, LOGIC, SPECIFICITY, TONE)


class Rubric(NamedTuple):
    dimensions: tuple[Dimension, ...]
    weights: dict[str, float]  # by dimension, adding up to 1
    shared_rules: tuple[Rule, ...] = SHARED_RULES  # each takes its points from every dimension
    allowed: frozenset[str] = frozenset()  # words and phrases that no rule may object to

    @property
    def rules(self) -> list[Rule]:
        return [*self.shared_rules, *(rule for dimension in self.dimensions for rule in dimension.rules)]


def built_in_rubric(default_weights: Mapping[str, float], dimensions: Iterable[Dimension] = ()) -> Rubric:
    """The built-in dimensions, then the given ones."""
    every = (*DIMENSIONS, *dimensions)
    relative = {each.name: default_weights.get(each.name, each.weight) for each in every}
    if len(relative) < len(every):
        raise InputError("Two dimensions have the same name.", "Give each its own.")
    return Rubric(every, relative)


def with_weights(rubric: Rubric, weights: Mapping[str, float]) -> Rubric:
    """With these weights changed, and all of them scaled to add up to 1."""
    return rubric._replace(weights=_normalised(reweighted(rubric.weights, weights)))


def reweighted(weights: Mapping[str, float], changes: Mapping[str, float]) -> dict[str, float]:
    for name in changes:
        require_known(name, weights, "dimension")
    return {**weights, **changes}


def require_known(name: str, known: Iterable[str], what: str) -> None:
    names = list(known)
    if name not in names:
        raise InputError(f"There is no {what} {name!r}.", suggestion(str(name), names))


def require_amount(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1e9:
        raise InputError(f"{what} is {value!r}.", "Use a number from 0 to a billion.")
    return float(value)


def _normalised(weights: Mapping[str, float]) -> dict[str, float]:
    total = math.fsum(require_amount(weight, f"The weight of {name}") for name, weight in weights.items())
    if not total:
        raise InputError("Every weight is 0.", "Give at least one dimension a weight.")
    return {name: weight / total for name, weight in weights.items()}
