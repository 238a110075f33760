"""Measurements go into a formula only if they are exactly what it takes."""

import random

import pytest

from agents.generator.maths.problems import calculated


@pytest.mark.parametrize(
    ("problem", "answer"),
    [
        ("a car goes 150 km in 2 hours whats its average speed", "The speed is 75 kilometers per hour."),
        ("a force of 10 N acts on 2 kg, find the acceleration", "The acceleration is 5 meters per second"),
        ("kinetic energy of a 500 g ball moving at 4 m/s", "The kinetic energy is 4 joules."),
        ("a 12 V battery drives 3 A, what is the power?", "The power is 36 watts."),
        (
            "density of a block with mass 20 g and volume 4 cm3",
            "The density is 5 grams per cubic centimeter.",
        ),
        ("area of a rectangle 5 cm by 3 cm", "The area is 15 square centimeters."),
        ("area of a circle with a diameter of 2 m", "The area is about 3.14159 square meters."),
        ("volume of a cylinder height 5 radius 2", "The volume is about 62.8319."),
    ],
)
def test_the_answer_comes_first_and_in_the_right_unit(problem, answer):
    assert calculated(problem).startswith(answer)


@pytest.mark.parametrize(
    "problem",
    [
        "area of a rectangle 5 cm by 3 m",
        "area of a circle 6 cm",
        "area of half a circle with radius 3",
        "area of a square pyramid with side 4",
        "area of a triangle with sides 3 cm and 4 cm",
        "speed of a train that goes 3 km in 2 minutes in m/s",
        "a car goes 10 km in 2 hours and then back, what is its speed",
        "the speed limit is 30 mph, a car goes 10 km in 2 hours",
        "speed of a car that goes 10 km in 0 hours",
    ],
)
def test_a_problem_that_is_unclear_or_has_another_step_is_left_alone(problem):
    assert calculated(problem) is None


def test_the_order_of_the_measurements_does_not_matter():
    chance = random.Random(1)
    for _ in range(30):
        amps, ohms = chance.randint(1, 50), chance.randint(1, 99)
        given = chance.sample([f"{amps} amps", f"{ohms} ohms"], 2)
        assert calculated(f"find the voltage for {' and '.join(given)}").startswith(
            f"The voltage is {amps * ohms} volts."
        )
