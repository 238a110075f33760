"""Linear and quadratic equations, and the expanding and differentiating of polynomials."""

from __future__ import annotations

import math
from fractions import Fraction

from agents.generator.maths.polynomials import LETTER, Polynomial, read_polynomial, term, value_at, written
from agents.generator.maths.working import Solver, exact, operand, rounded, worked

_FOR_A_LETTER = r"(?:(?:solve |find |what is )?(?:for )?[a-z](?: if| when| in| where|[:,])|for [a-z]) "
_OF_A_FUNCTION = r"(?:(?:y|f\([a-z]\)) ?= ?)?(.+?)"


def _only_letter(text: str) -> str | None:
    letters = set(LETTER.findall(text))
    return letters.pop() if len(letters) == 1 else None


def _solved(left: str, right: str) -> str | None:
    letter = _only_letter(f"{left} = {right}")
    if letter is None or (left.strip() == letter and not LETTER.search(right)):
        return None
    sides = [side for text in (left, right) if (side := read_polynomial(text, letter))]
    gathered = read_polynomial(f"{left} - ({right})", letter)
    if len(sides) < 2 or gathered is None or len(gathered) > 3:
        return None
    if len(gathered) == 1:
        outcome = "There is no solution" if gathered[0] else f"Every value of {letter} is a solution"
        return (
            f"{outcome}: the terms in {letter} cancel, and the sides {'differ' if gathered[0] else 'match'}."
        )
    if len(gathered) == 3:
        return _quadratic(gathered, letter)
    root = -gathered[0] / gathered[1]
    both_sides = value_at(left, {letter: root})
    if both_sides is None or both_sides != value_at(right, {letter: root}):
        return None
    tidied = " = ".join(written(side, letter) for side in sides)
    is_tidy = tidied.replace(" ", "") == f"{left}={right}".replace(" ", "")
    return worked(
        f"{letter} = {exact(root)}.",
        "" if is_tidy else f"Simplify each side: {tidied}.",
        *_linear_steps(gathered, sides[1], letter),
        f"Check: with {exact(root)} for {letter}, each side comes to {exact(both_sides)}.",
    )


def _linear_steps(gathered: Polynomial, right: Polynomial, letter: str) -> list[str]:
    """`gathered` is the left side less the right."""
    slope, constant = gathered[1], gathered[0] + right[0]
    steps = []
    if any(right[1:]):
        left = written([constant, slope], letter)
        steps.append(f"{_removing([Fraction(), *right[1:]], letter)}: {left} = {exact(right[0])}.")
    if constant:
        steps.append(f"{_removing([constant], letter)}: {term(slope, 1, letter)} = {exact(-gathered[0])}.")
    if slope != 1:
        scale = f"Multiply both sides by {exact(1 / slope)}" if slope.numerator == 1 else ""
        steps.append(
            f"{scale or f'Divide both sides by {exact(slope)}'}: {letter} = {exact(-gathered[0] / slope)}."
        )
    return steps


def _removing(unwanted: Polynomial, letter: str) -> str:
    if unwanted[-1] < 0:
        return f"Add {written([-factor for factor in unwanted], letter)} to both sides"
    return f"Subtract {written(unwanted, letter)} from both sides"


def _quadratic(gathered: Polynomial, letter: str) -> str | None:
    c, b, a = gathered
    discriminant = b * b - 4 * a * c
    if max(abs(discriminant), abs(b / a), abs(c / a), 1 / abs(a)) > 10**12:  # rounding would spoil the roots
        return None
    steps = [
        f"Write it as {written(gathered, letter)} = 0, "
        f"so a is {exact(a)}, b is {exact(b)} and c is {exact(c)}.",
        f"Find the discriminant, b² - 4ac, which is {exact(discriminant)}.",
    ]
    if discriminant < 0:
        return worked("There is no real solution.", *steps, "A negative number has no real square root.")
    root = Fraction(math.isqrt(discriminant.numerator * discriminant.denominator * 10**80))
    root /= discriminant.denominator * 10**40
    solutions = sorted({(-b - root) / (2 * a), (-b + root) / (2 * a)})
    shown = (f"= {exact(x)}" if root * root == discriminant else f"≈ {rounded(x)}" for x in solutions)
    formula = f"({exact(-b)} ± √{operand(discriminant)}) / {operand(2 * a)}"
    return worked(
        f"{' or '.join(f'{letter} {solution}' for solution in shown)}.",
        *steps,
        f"Use the quadratic formula, (-b ± √(b² - 4ac)) / 2a, which gives {formula}.",
    )


def _derivative(expression: str, variable: str | None) -> str | None:
    letter = variable or _only_letter(expression) or "x"
    polynomial = read_polynomial(expression, letter)
    if polynomial is None or (not variable and letter in "ei"):
        return None
    slopes = [power * factor for power, factor in enumerate(polynomial)][1:]
    steps = [
        f"For {term(factor, power, letter)}, multiply by the power and lower the power by one: "
        f"{term(power * factor, power - 1, letter)}."
        for power, factor in reversed(list(enumerate(polynomial)))
        if power and factor
    ]
    return worked(
        f"The derivative of {written(polynomial, letter)} is {written(slopes, letter)}.",
        *steps,
        f"The constant {exact(polynomial[0])} does not change, so it gives 0." if polynomial[0] else "",
    )


def _expanded(expression: str) -> str | None:
    letter = _only_letter(expression)
    if letter is None or letter == "i" or (polynomial := read_polynomial(expression, letter)) is None:
        return None
    return worked(
        f"{expression} = {written(polynomial, letter)}.",
        "Multiply out the brackets, each term by each term." if "(" in expression else "",
        f"Collect the terms that have the same power of {letter}.",
    )


SOLVERS: tuple[Solver, ...] = (
    (
        rf"(?:if |{_FOR_A_LETTER})?([^=]+)=([^=]+?)(?:[,.]? (?:solve for|for|find|what is|whats) [a-z])?",
        _solved,
    ),
    (
        rf"(?:derivative of|differentiate|d/dx(?: of)?) ?{_OF_A_FUNCTION}(?: with respect to ([a-z]))?",
        _derivative,
    ),
    (r"(?:expand and simplify|expand|simplify|multiply out):? (.+)", _expanded),
)
