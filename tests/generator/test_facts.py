"""A sentence is quoted for what it says, and not for holding the question's words."""

import pytest

from agents.draft import NOT_AN_ANSWER
from agents.generator.rule_generator import RuleGenerator
from agents.task import Task
from utils.call_log import CallLog
from utils.search.library import Library

BUILT_IN = Library()
HANDBOOK = """# Club handbook

A full plot costs £48 a year. The club was founded in 1987 and has 64 plots.

The general meeting is open to all. The general meeting is on 7 June.

The show has a cake stall. The show is on October 14.

The work party clears the paths. The work party is every Saturday.

The gate has a padlock. The gate shuts at 9:30 pm.

The quiz is worth ten points.

Drought hardly matters because it rains all year.

Compost is rotted plant matter. To make it, layer weeds with cardboard.
"""


def draft(prompt, library=BUILT_IN):
    return RuleGenerator().draft(Task(prompt, (), library, CallLog()))


@pytest.fixture
def handbook(tmp_path):
    (tmp_path / "club.md").write_text(HANDBOOK, encoding="utf-8")
    return Library([tmp_path])


@pytest.mark.parametrize(
    ("prompt", "opening"),
    [
        ("Why do ships float?", "A ship or boat floats because"),
        ("Why do objects sink?", "An object denser than the fluid sinks, because"),
        ("Why do volcanoes erupt?", "A volcano erupts when"),
        ("Why does the Moon have phases?", "The Moon shows phases because"),
        ("Why did the Roman Empire fall?", "The Western Roman Empire fell because"),
        ("Who won World War II?", "The Allies"),
        ("Who led the Russian Revolution?", "The communists, called Bolsheviks, were led by"),
        ("How many people died in World War I?", "World War I killed about nine million"),
        ("What is the smallest planet?", "Jupiter is the largest planet, while Mercury is the smallest"),
        ("Is there water on Mars?", "Mars averages"),
        ("weather vs climate", "Weather describes conditions"),
        ("Why do enzymes denature?", "Too much heat"),
        ("Why do planets orbit the Sun?", "Gravity holds"),
        ("Why do vaccines work?", "Vaccines work by"),
        ("When do eclipses happen?", "An eclipse happens when"),
        ("Why is blood red?", "Blood is red because"),
        ("Why does iron rust?", "Iron rusts because"),
        ("Why do cells divide?", "Cells divide because"),
        ("Who was Rosa Parks?", "Rosa Parks was a Black activist"),
        ("Who was Martin Luther King Jr?", "Martin Luther King Jr. was"),
        ("Who was Genghis Khan?", "Genghis Khan was the leader"),
        ("Who is Lady Macbeth?", "Lady Macbeth is Macbeth's"),
        ("How do I write a loop?", "To write a for loop"),
        ("How do I use git?", "Git works by"),
    ],
)
def test_the_answer_opens_with_what_was_asked(prompt, opening):
    assert draft(prompt).text.startswith(opening)


@pytest.mark.parametrize(
    "prompt",
    [
        "Why is the liver brown?",
        "Why is the Sun hot?",
        "Why does the heart beat?",
        "Why does silver tarnish?",
        "Why does sound need air?",
        "How do I pay taxes?",
        "How do I learn Python?",
        "How do I build a computer?",
        "What is the strongest acid?",
        "What is the largest prime number?",
    ],
)
def test_a_sentence_that_answers_another_question_is_not_quoted(prompt):
    assert draft(prompt).origin in NOT_AN_ANSWER


def test_a_correction_keeps_the_mistake_that_it_points_back_to():
    assert draft("Can viruses be killed by antibiotics?").text.startswith("A common mistake")


def test_a_first_step_brings_the_next():
    assert "divide the rise by the run" in draft("How do I find the slope of a line?").text


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("When is the general meeting?", "The general meeting is on 7 June."),
        ("When is the show?", "The show is on October 14."),
        ("When is the work party?", "The work party is every Saturday."),
        ("What time does the gate shut?", "The gate shuts at 9:30 pm."),
        ("Does it rain all year?", "Drought hardly matters because it rains all year."),
        ("How many plots are there?", "The club was founded in 1987 and has 64 plots."),
        ("How do I make compost?", "Compost is rotted plant matter. To make it, layer weeds with cardboard."),
    ],
)
def test_own_notes_give_the_kind_of_thing_that_was_asked(handbook, prompt, text):
    answer = draft(prompt, handbook)
    assert (answer.text, answer.warnings) == (f"{text} [1]", ())


@pytest.mark.parametrize("prompt", ["When is the quiz?", "Where is the show?"])
def test_an_answer_with_no_date_or_place_comes_with_a_warning(handbook, prompt):
    [warning] = draft(prompt, handbook).warnings
    assert "only part" in warning


def test_an_essay_has_a_paragraph_for_each_side_of_its_topic():
    lead, causes, *others = draft("Write an essay on the causes of World War I").text.split("\n\n")
    assert lead.startswith("World War I was a global war")
    assert causes.startswith("World War I was caused by")
    assert len(others) >= 2
