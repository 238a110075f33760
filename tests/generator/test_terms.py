"""A term gets its meaning, a "how" its section, and a question with no answer the nearest passage."""

from pathlib import Path

import pytest

from agents.generator.retrieval.word_forms import american, are_related
from core.loop_controller import LoopController
from tests.generator.test_facts import BUILT_IN, draft
from tests.support.cli import cli
from utils.search.keys import key_of


@pytest.mark.parametrize(
    ("prompt", "opening"),
    [
        ("what is an isotope", "Atoms with the same number of protons"),
        ("what do ribosomes do", "A ribosome is a tiny structure"),
        ("how are waterfalls formed", "A waterfall forms where"),
        ("what is a chord in music", "In music, a chord is"),
        ("what is the mean", "The mean is the total"),
        ("what does exothermic mean", "An exothermic reaction is"),
        ("who was mlk", "Martin Luther King Jr. was"),
        ("titanic", "The Titanic was"),
        ("if statements", "An if statement is"),
        ("explain natural selection", "Evolution is"),
        ("How do batteries in phones work?", "A battery works through"),
        ("how does the heart pump blood", "The heart works as two pumps"),
        ("how did ww1 start", "World War I (WW1) was caused by"),
        ("how to write a good conclusion", "To write a conclusion"),
        ("why did the titanic sink", "The Titanic sank because"),
        ("why do leaves change colour", "Leaves change color because"),
        ("why is the sea salty", "The ocean is salty because"),
        ("what are the 3 types of rock", "The three types of rock are igneous"),
        ("where are the andes", "The Andes are"),
        ("who wrote of mice and men", "Of Mice and Men is a novella by John Steinbeck"),
        ("what are irrational numbers", "An irrational number is"),
        ("area of a triangle", "To find the area of a triangle"),
        ("can you explain the nitrogen cycle i dont get it", "The nitrogen cycle is"),
        ("why do we sweat", "We sweat when"),
        ("what causes global warming", "Modern climate change is caused"),
        ("who was picasso", "Pablo Picasso was"),
        ("difference between arteries and veins", "An artery is"),
        ("how do you test for oxygen gas", "To test for oxygen"),
        ("how do i find the area of a trapezium", "The formula for the area of a trapezoid"),
        ("are mushrooms plants", "Fungi are not plants"),
    ],
)
def test_the_answer_opens_with_what_was_asked(prompt, opening):
    answer = draft(prompt)
    assert answer.origin == "sources" and answer.text.startswith(opening)


@pytest.mark.parametrize(
    ("prompt", "parts"),
    [
        ("what is a function", ["A function in mathematics is", "A function in programming is"]),
        ("what is a variable", ["In algebra, a variable is", "A variable in programming is"]),
        ("ram vs rom", ["RAM, or", "ROM, or"]),
        ("what are alpha beta and gamma radiation", ["Alpha radiation is", "Beta rad", "Gamma radiation is"]),
        ("name the 7 continents", ["Asia, Africa", "Europe and Australia"]),
    ],
)
def test_each_sense_side_or_item_is_given(prompt, parts):
    assert [part for part in parts if part not in draft(prompt).text] == []


@pytest.mark.parametrize(
    "prompt",
    [
        "what is the meaning of life",
        "what is my share",
        "why do we need to breathe oxygen",
        "what is a huge prime",
        "What if Columbus had not discovered the Americas?",
        "Solve this equation.\n\nx^3 - 4x = 24",
        "what is a wall",
        "what is a plan",
        "are you a real person",
        "what is a cell in excel",
        "how many moons does jupiter have",
        "what did the romans invent",
        "write an essay on racism",
    ],
)
def test_a_sentence_with_the_same_words_is_not_an_answer(prompt):
    assert draft(prompt).origin != "sources"


def test_a_name_is_read_in_the_field_of_the_other_side():
    answer = draft("Python vs Rust")
    assert [source.title for source in answer.sources] == ["Python"] and '"rust"' in answer.text


def test_a_name_whose_stem_is_a_small_word_is_not_that_word():
    assert [source.title for source in draft("explain gravity and friction").sources] == [
        "Gravity",
        "Friction",
    ]
    assert "South America" in draft("the Andes").text


def test_every_glossary_entry_that_opens_with_its_term_is_found_by_it():
    entries = [
        p.text for note in BUILT_IN.notes if Path(note.location).stem == "glossary" for p in note.passages
    ]
    terms = [entry.partition(" is ")[0] for entry in entries if entry.startswith(("A ", "An "))]
    terms = [term for term in terms if "," not in term][::3]
    assert len(terms) > 40
    assert [term for term in terms if draft(f"what is {term.lower()}").origin != "sources"] == []


def test_words_are_related_by_form_and_spelling_but_not_by_their_first_letters():
    for first, second in [("sink", "sank"), ("colour", "color"), ("3", "three"), ("migrate", "migration")]:
        assert are_related(key_of(first), key_of(second))
    assert not are_related("count", "country") and not are_related("discover", "found")
    assert list(map(american, ["centre", "ionisation", "four"])) == ["center", "ionization", "four"]


def test_a_named_topic_with_no_answer_gets_a_passage_that_is_labelled_and_left_alone():
    result = LoopController().run("why is the liver brown")
    assert (result.stop_reason, result.rounds) == ("no_source", 0)
    assert 'This passage from "Liver" is related:\n\nThe liver ' in result.final_response


@pytest.mark.parametrize("prompt", ["why is the liver brown", "python snake diet"])
def test_what_is_no_answer_gets_no_grade(prompt):
    screen = cli(prompt).out
    assert "No answer" in screen and "Score" not in screen
