import random

import pytest

from self_improve import Companion, LoopController
from utils.text.words import count_words

LOOP = LoopController(quality_threshold=10)
JOTTINGS = """# The Tudors

## Henry VIII
- Reigned 1509-1547
- Had six wives

## Late work
Late work loses 10% per day.

## Transport
diffusion = movement of particles from high to low concentration
- no energy needed
- e.g. oxygen going into the blood

## Erosion
Erosion is the wearing away of a river bank. There are two types:
- Abrasion: stones scrape the bed
- Solution: some rocks dissolve
"""


@pytest.mark.parametrize(
    ("prompt", "count"),
    [
        ("explain photosynthesis in 3 bullet points", 3),
        ("give me 7 bullet points on ww2", 7),
        ("compare python and java in 4 bullet points", 4),
        ("three facts about mars", 3),
    ],
)
def test_points_are_an_even_list_with_nothing_after_it(prompt, count):
    lines = LOOP.run(prompt).final_response.split("\n")
    assert len(lines) == count
    assert all(line.startswith("- ") and 10 <= count_words(line) <= 30 for line in lines)


@pytest.mark.parametrize("prompt", ["write a paragraph about volcanoes", "summarize the french revolution"])
def test_a_paragraph_is_one_paragraph_with_one_mark(prompt):
    text = LOOP.run(prompt).final_response
    assert "\n" not in text and text.count("[1]") == 1
    assert "For example" in text and " because " in text


def test_briefly_stays_brief():
    assert count_words(LOOP.run("briefly explain entropy").final_response) < 60


def test_a_tight_limit_gets_the_main_clause():
    assert LOOP.run("Explain the Cold War in 20 words").final_response == (
        "The Cold War was a global rivalry between the United States and the Soviet Union. [1]"
    )


def test_a_clause_that_defines_is_not_cut_off():
    text = LOOP.run("Explain mitosis in 10 words").final_response
    assert "in which one nucleus splits" in text and text.count(". ") == 1


@pytest.mark.parametrize(
    ("prompt", "opening"),
    [
        ("who was henry viii", "Henry VIII:\n- Reigned 1509-1547\n- Had six wives [1]"),
        ("how many wives did henry have", "Henry VIII:\n- Had six wives"),
        ("what is the late policy", "Late work loses 10% per day. [1]"),
        (
            "what is diffusion",
            "Diffusion = movement of particles from high to low concentration."
            "\n- no energy needed\n- e.g. oxygen",
        ),
        (
            "what are the types of erosion",
            "There are two types:\n- Abrasion: stones scrape the bed\n- Solution: some rocks dissolve [1]",
        ),
    ],
)
def test_jottings_stay_a_list_under_their_heading(tmp_path, prompt, opening):
    (tmp_path / "class.md").write_text(JOTTINGS)
    assert LoopController(sources=tmp_path / "class.md").run(prompt).final_response.startswith(opening)


def test_any_mix_of_shapes_and_follow_ups_cites_each_of_its_sources(tmp_path):
    (tmp_path / "class.md").write_text(JOTTINGS)
    companions = [Companion(), Companion(sources=[str(tmp_path / "class.md"), "builtin"])]
    openings = "explain|what is|who was|why is|3 facts about|summarize|compare|an example of|briefly|".split(
        "|"
    )
    subjects = (
        "gravity|nouns|diffusion|erosion|henry viii|the tudors|dna vs rna|erosion vs diffusion|ww1 and ww2"
    )
    endings = (
        "|like I'm 5|in 2 bullet points|in 9 words|in a paragraph|for beginners|and why it matters".split("|")
    )
    pick = random.Random(0).choice
    for _ in range(80):
        companion = pick(companions)
        prompt = f"{pick(openings)} {pick(subjects.split('|'))} {pick(endings)}"
        for message in (prompt, pick(["shorter", "simpler", "add an example"])):
            text = companion(message)
            marked = [number for number in range(1, 9) if f"[{number}]" in text]
            assert marked == list(range(1, len(companion.last_result.sources) + 1)), prompt
