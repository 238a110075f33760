"""A why or a how gets the sentence that explains that very thing, in whatever words it is asked."""

import pytest

from agents.draft import NOT_AN_ANSWER
from agents.generator.rule_generator import RuleGenerator
from agents.task import Task
from utils.call_log import CallLog
from utils.search.library import Library

BUILT_IN = Library()


def draft(prompt):
    return RuleGenerator().draft(Task(prompt, (), BUILT_IN, CallLog()))


@pytest.mark.parametrize(
    ("prompt", "opening"),
    [
        ("how do birds manage to fly", "Birds fly by"),
        ("how do black holes get created", "A black hole forms when"),
        ("why do astronauts float on the space station", "Astronauts float because"),
        ("why did the crusades take place", "The Crusades began because"),
        ("how do white blood cells fight disease", "White blood cells fight infection by"),
        ("how do i add fractions with different denominators", "To add or subtract fractions"),
        ("how do you find the gradient of a line", "To find the slope"),
        ("how does inflation affect savings", "Inflation erodes"),
        ("how does soap clean things", "Soap works because"),
        ("how is soil formed", "Soil forms as"),
        ("how do i write a haiku", "To write a haiku"),
        ("is rusting a chemical change", "Cutting, freezing and dissolving sugar are physical"),
        ("why is copper used for wires", "Wires are made of copper because"),
        ("what does a plant need to grow", "Plants need light"),
        ("why do we have a skeleton", "The skeleton matters because"),
        ("why do we have time zones", "We have time zones because"),
        ("what happens when water freezes", "When water freezes"),
        ("what happens to enzymes when it gets too hot", "Too much heat"),
        ("what does blood carry", "Blood is the liquid tissue that carries"),
        ("what is a renewable resource", "Renewable resources"),
        ("whats the difference between affect and effect", '"Affect" is usually a verb'),
    ],
)
def test_a_question_in_other_words_gets_the_sentence_that_answers_it(prompt, opening):
    answer = draft(prompt)
    assert answer.origin == "sources" and answer.text.startswith(opening)


@pytest.mark.parametrize(
    "prompt",
    [
        "how does water get up a tree",
        "how do i convert decimals to fractions",
        "how do you make a salt",
        "how do people adapt to earthquakes",
        "how did the moon form",
        "why does water boil",
        "why does Juliet kill herself",
        "why does tybalt kill romeo",
        "why does the wind blow",
        "why do we have two lungs",
        "why is my wifi so slow",
        "what happens when you heat a gas",
        "what happens when interest rates go up",
        "what makes something an acid",
        "which country has the most people",
        "what is the probability of rolling a 6 on a dice",
    ],
)
def test_a_sentence_that_has_the_words_and_explains_something_else_is_no_answer(prompt):
    assert draft(prompt).origin in NOT_AN_ANSWER


def test_a_part_of_a_note_is_explained_with_the_sentence_that_names_it():
    assert "food web" in draft("explain food webs").text
