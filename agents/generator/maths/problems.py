"""Recognise a prompt that is only a maths problem, and hand it to the solver for its kind."""

from __future__ import annotations

import re

from agents.generator.maths import algebra, averages, formulas, percentages, sums, units, whole_numbers
from agents.generator.maths.working import Solver
from utils.text.arithmetic import MAX_CHARACTERS

# The first whose pattern is the whole problem, and that gives an answer, is taken.
SOLVERS: tuple[Solver, ...] = (
    *percentages.SOLVERS,
    *whole_numbers.SOLVERS,
    *averages.SOLVERS,
    *units.SOLVERS,
    *sums.SOLVERS,
    *algebra.SOLVERS,
    *formulas.SOLVERS,
)

_OPENING = re.compile(
    r"(?:(?:please|pls|hey|(?:can|could) (?:you|u)|(?:help|tell|show) me|how (?:to|(?:do|would) (?:i|you|u))"
    r"|what(?:'?s| is| are| does| do)?(?! per ?cent| ?%)|how much is|calculate|compute|solve|evaluate|find"
    r"|work out|list|convert|change|turn|write|express|the value of|the|this|equations?)\b(?:[ ,:]|\. )*)*"
)
_ENDING = re.compile(
    r"(?:[?=., ]|\b(?:please|pls|equal to|equals?|make|is|step by step"
    r"|(?:and )?(?:with|show(?:ing)?)(?: the| your| me)? (?:steps|work(?:ing)?)))*$"
)


def calculated(prompt: str) -> str | None:
    """The answer and then its steps, or None if the prompt asks for anything else."""
    if len(prompt) > MAX_CHARACTERS:
        return None
    text = " ".join(prompt.lower().replace("’", "'").replace("−", "-").split())
    problem = _ENDING.sub("", _OPENING.sub("", text, count=1), count=1)
    answers = (solve(*found.groups()) for form, solve in SOLVERS if (found := re.fullmatch(form, problem)))
    return next(filter(None, answers), None)
