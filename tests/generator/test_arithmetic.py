import math
import random
from fractions import Fraction

import pytest

from agents.generator.maths.problems import calculated
from utils.text.arithmetic import calculate, work_out


@pytest.mark.parametrize(
    ("prompt", "answer"),
    [
        ("what is 17*23", "17 × 23 = 391."),
        ("What's 2 + 3 x 4?", "2 + 3 × 4 = 14."),
        ("0.1+0.2=", "0.1 + 0.2 = 0.3."),
        ("calculate 15 percent of 80 please", "15% of 80 = 12."),
        ("80 + 15%", "80 + 15% of 80 = 92."),
        ("20% off $50", "50 - 20% of 50 = 40."),
        ("two hundred and five times three", "205 × 3 = 615."),
        ("2 to the power of 10", "2^10 = 1024."),
        ("-3^2", "-3^2 = -9."),
        ("2^3^2", "2^3^2 = 512."),
        ("the square root of 144", "√144 = 12."),
        ("cube root of -27", "∛-27 = -3."),
        ("sqrt(2)", "√(2) is about 1.414213562."),
        ("1/3 + 1/4", "1/3 + 1/4 = 7/12, which is about 0.583333."),
        ("1,000 divided by 8", "1,000 ÷ 8 = 125."),
        ("subtract 4 from 10", "10 - 4 = 6."),
        ("what is 5!", "5! = 120."),
        ("17 mod 5", "17 mod 5 = 2."),
        ("10 divided by 1/2", "10 ÷ (1/2) = 20."),
        ("1/2 ÷ 1/4", "1/2 ÷ (1/4) = 2."),
    ],
)
def test_a_sum_is_worked_out(prompt, answer):
    assert calculated(prompt).partition("\n")[0] == answer


@pytest.mark.parametrize(
    ("prompt", "obstacle"),
    [
        ("1/0", "division by zero"),
        ("0^-1", "division by zero"),
        ("9^9^9", "300 digits"),
        ("999999!", "300 digits"),
        ("square root of -4", "not a real number"),
        ("(" * 99 + "1+1" + ")" * 99, "nested"),
    ],
)
def test_a_sum_without_a_value_is_explained(prompt, obstacle):
    assert obstacle in calculated(prompt)
    assert calculate(prompt) is None


@pytest.mark.parametrize(
    "prompt",
    ["1984", "what is 9/11", "1914-1918", "World War 2", "2x+3", "1 +", "__import__('os')", "3 4", ""],
)
def test_not_a_sum(prompt):
    assert calculated(prompt) is None


def test_precedence_agrees_with_a_tree_built_by_chance():
    chance = random.Random(0)

    def tree(depth):
        if not depth:
            number = chance.randint(1, 99)
            return str(number), Fraction(number)
        (left, a), (right, b), (last, c) = (tree(chance.randrange(depth)) for _ in range(3))
        return chance.choice(
            [(f"({left} - {right} * {last})", a - b * c), (f"({left} * {right} - {last} / 7)", a * b - c / 7)]
        )

    for _ in range(200):
        text, value = tree(3)
        assert work_out(text).value == value


def test_any_jumble_of_symbols_gives_a_finite_value_or_none():
    chance = random.Random(0)
    pieces = [*"+-*/^%!()√.,", "0", "9", "0.5", "99999", "1" + "0" * 200, " mod ", " of ", "٣", "²"]
    for _ in range(5000):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 7)))
        assert math.isfinite(calculate(text) or 0)
        assert (calculated(text) or ".").endswith(".")
