from pathlib import Path

import pytest

from agents.generator.tables import FOLDER, looked_up, read_table
from core.loop_controller import LoopController


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("capital of australia", "The capital of Australia is Canberra. [1]"),
        ("whats the capital of the us", "The capital of the United States is Washington, D.C. [1]"),
        ("What is Colombia's capital?", "The capital of Colombia is Bogotá. [1]"),
        ("which country is bogota in", "The capital of Colombia is Bogotá. [1]"),
        ("capital of guinea bissau", "The capital of Guinea-Bissau is Bissau. [1]"),
        ("the capital and currency of peru", "The capital of Peru is Lima. The currency of Peru is the sol."),
        ("what element is He", "He is the chemical symbol for helium"),
        ("which element has 79 protons", "The atomic number of gold is 79"),
        ("what group is chlorine in", "Chlorine is in group 17 and period 3"),
        ("molar mass of CO2", "The molar mass of carbon dioxide, CO₂, is about 44.0 g/mol"),
        ("what is resistance measured in", "The SI unit of resistance is the ohm"),
        ("who was the 16th president", "Abraham Lincoln was the 16th president"),
    ],
)
def test_a_fact_is_looked_up_and_its_table_cited(prompt, text):
    result = LoopController().run(prompt)
    assert result.final_response.startswith(text)
    assert [Path(source.location).parent for source in result.sources] == [FOLDER]


def test_a_name_in_two_tables_gets_both_answers():
    answer = looked_up("capital of Georgia")
    assert "Tbilisi. [1]" in answer.text and "Atlanta. [2]" in answer.text


@pytest.mark.parametrize(
    "prompt",
    [
        "what was the capital of Brazil",
        "why is Canberra the capital of Australia",
        "population of the capital of France",
        "capital punishment in Japan",
        "who was the first president of France",
        "what is in an element",
        "name 3 elements",
        "what currency does Zimbabwe use",
    ],
)
def test_another_question_about_the_same_name_is_not_answered(prompt):
    assert looked_up(prompt) is None


def test_own_sources_replace_the_tables(tmp_path):
    (tmp_path / "a.md").write_text("Osmosis is the movement of water.")
    assert LoopController(sources=[tmp_path]).run("capital of Peru").stop_reason == "no_source"


@pytest.mark.parametrize("path", sorted(FOLDER.iterdir()), ids=lambda path: path.stem)
def test_a_table_is_whole_and_says_who_wrote_it(path):
    assert read_table(path.stem).rows
    assert "Model-written" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("is peru in asia", "Peru is in South America. [1]"),
        ("is turkey in europe or asia", "Turkey is in both Europe and Asia. [1]"),
        ("is paris in germany", "The capital of France is Paris. [1]"),
        ("Is Sydney the capital of Australia?", "The capital of Australia is Canberra. [1]"),
        ("is gold a metal", "Gold is a transition metal. [1]"),
        ("is france big", None),
        ("is water a compound", None),
    ],
)
def test_a_yes_or_no_question_gets_the_fact_that_decides_it(prompt, text):
    found = looked_up(prompt)
    assert (found and found.text) == text
