"""Problems are worked out with their steps, and the answers agree with ones that were built backwards."""

import math
import random
from fractions import Fraction

import pytest

from agents.generator.maths.problems import calculated
from core.loop_controller import LoopController

WORKED = [
    ("solve 3x + 7 = 22", "x = 5.", "Subtract 7 from both sides: 3x = 15."),
    ("Solve for y: 2(y-3) = 5y + 9", "y = -5.", "Subtract 5y from both sides: -3y - 6 = 9."),
    ("x/4 - 1 = 2, what is x?", "x = 12.", "Multiply both sides by 4"),
    ("how do i solve 3a = 1 step by step", "a = 1/3.", "Divide both sides by 3"),
    ("x^2 - 5x + 6 = 0", "x = 2 or x = 3.", "b² - 4ac, which is 1."),
    ("2x²=3", "x ≈ -1.22474 or x ≈ 1.22474.", "√24"),
    ("Solve this equation.\n\n2x = 8", "x = 4.", "Divide both sides by 2"),
    ("x^2 + 1 = 0", "There is no real solution.", "which is -4."),
    ("x + 1 = x + 2", "There is no solution", "cancel"),
    ("2(x + 1) = 2x + 2", "Every value of x is a solution", "cancel"),
    ("what is the derivative of 4x^3 - 2x + 1", "The derivative of 4x³ - 2x + 1 is 12x² - 2.", "constant 1"),
    ("differentiate f(t) = t^2/3", "The derivative of (1/3)t² is (2/3)t.", "lower the power"),
    ("expand (x+2)(x-3)", "(x+2)(x-3) = x² - x - 6.", "brackets"),
    ("3/4 + 2/5", "3/4 + 2/5 = 23/20, which is 1.15.", "15/20 and 8/20"),
    ("1/2 divided by 3/4", "1/2 ÷ (3/4) = 2/3", "reciprocal, 4/3"),
    ("simplify 18/24", "18/24 = 3/4.", "factor, 6"),
    ("write 12.5% as a fraction", "12.5% = 1/8.", "125/1000"),
    ("what is 15% of 240", "15% of 240 = 36.", "0.15 × 240"),
    ("what percent of 80 is 12", "12 out of 80 is 15%.", "12 ÷ 80"),
    ("decrease £60 by 15%", "60 decreased by 15% is 51.", "60 - 9"),
    ("percentage change from 50 to 40", "From 50 to 40 is a decrease of 20%.", "10 ÷ 50"),
    ("is 91 a prime number", "No, 91 is not prime", "7 × 13"),
    ("is 1 prime", "No, 1 is not prime", "exactly two factors"),
    ("Is 101 prime?", "Yes, 101 is prime.", "10 at most"),
    ("prime factors of 60", "60 = 2 × 2 × 3 × 5.", "15 ÷ 3 = 5"),
    ("factors of 16", "The factors of 16 are 1, 2, 4, 8, 16.", "4 × 4"),
    ("gcf of 12 and 18", "The highest common factor of 12 and 18 is 6.", "2 × 3."),
    ("lcm of 4, 6 and 10", "The lowest common multiple of 4, 6 and 10 is 60.", "2 × 2 × 3 × 5"),
    ("45 in binary", "45 in binary is 101101.", "32 + 8 + 4 + 1"),
    ("convert 0110 to denary", "Binary 0110 is 6 in decimal.", "4 + 2"),
    ("median of 3, 9, 1, 4", "The median is 3.5.", "1, 3, 4, 9"),
    ("find the mean of 1 2 6", "The mean is 3.", "9 ÷ 3"),
    ("mode of 1, 2, 2", "The mode is 2.", "2 times"),
    ("convert 5 miles to km", "5 miles is 8.04672 kilometers.", "Multiply by 1.609344"),
    ("250cm in metres", "250 centimeters is 2.5 meters.", "Divide by 100"),
    ("212°F to °C", "212 degrees Fahrenheit is 100 degrees Celsius.", "Subtract 32"),
    ("0 kelvin in fahrenheit", "0 kelvins is -459.67 degrees Fahrenheit.", "Add 32"),
    ("how many seconds are in a day", "1 day is 86,400 seconds.", ""),
    ("5 kg in miles", "That cannot be converted", "mass"),
]


@pytest.mark.parametrize(("prompt", "answer", "step"), WORKED)
def test_the_answer_comes_first_and_the_loop_leaves_its_steps_alone(prompt, answer, step):
    text = LoopController().run(prompt).final_response
    assert text.startswith(answer) and step in text
    assert text == calculated(prompt)


@pytest.mark.parametrize(
    "prompt",
    [
        "derivative of sin x",
        "derivative of 1/x",
        "derivative of e^x",
        "derivative of x^99",
        "derivative of sqrt(x^2)",
        "2^x = 8",
        "x^3 = 8",
        "1/2x = 4",
        "(x^2 - 400)/(x - 20) = 40",
        "x + y = 3",
        "e=mc2",
        "x = 5",
        "what percent of 0 is 5",
        "mean of 1,200 and 900",
        "5 pounds in dollars",
        "how many feet does a spider have",
        "factors of 99999999999999999999",
    ],
)
def test_what_it_cannot_be_sure_of_is_not_worked(prompt):
    assert calculated(prompt) is None


def test_an_equation_gives_back_the_roots_that_it_was_built_from():
    chance = random.Random(0)
    for _ in range(60):
        a, c, low, high = sorted(chance.sample(range(-20, 21), 4))
        linear = calculated(f"{a}(x + {low}) = {c}x + {a * (high + low) - c * high}")
        assert linear.startswith(f"x = {high}.")
        assert calculated(f"x^2 + {-low - high}x = {-low * high}").startswith(f"x = {low} or x = {high}.")


def test_a_derivative_follows_the_power_rule():
    for power, raised in zip(range(3, 11), "²³⁴⁵⁶⁷⁸⁹", strict=True):
        assert f" is {7 * power}x{raised} - 3.\n" in calculated(f"d/dx 7x^{power} - 3x + 2")


def test_primes_and_fractions_agree_with_their_definitions():
    for whole in range(2, 200):
        is_prime = math.factorial(whole - 1) % whole == whole - 1  # Wilson's theorem
        assert calculated(f"is {whole} prime").startswith("Yes" if is_prime else "No")
        last_step = calculated(f"5/6 - 1/{whole}").split()[-1]
        assert last_step == f"{Fraction(5, 6) - Fraction(1, whole)}."


def test_any_jumble_is_worked_or_passed_over():
    chance = random.Random(0)
    openings = ["solve ", "derivative of ", "expand ", "", "mean of ", "simplify "]
    pieces = [*"xx+-*/^=()0.², ", "9", "1" + "0" * 150, "% of ", " km to m", " as a fraction", "٣", "1/0"]
    for _ in range(1500):
        text = chance.choice(openings) + "".join(chance.choices(pieces, k=chance.randint(1, 7)))
        assert (calculated(text) or ".").endswith(".")
