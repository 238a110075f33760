"""How a rule-mode answer reads: what it quotes, what it leaves out, and what it admits."""

import pytest

from features.research.researcher import Researcher
from tests.support.village import PAGES, write_notes

OFFICE = {
    "Safety report": "This report was written by Mara Voss after the leak.",
    "Staff": "## Mara Voss\n\nShe was trained by Idris Okon.\n\n## Idris Okon\n\nHe studied at Tarn College.",
    "Leave": "Staff get 25 days of leave.",
    "Strike": "The strike was a dispute over pay. It lasted from 1984 to 1985. The canteen stayed open.",
    "Canteen": "The canteen is in the yard. Rosa Lind opened the canteen in 1971. The canteen seats sixty."
    "\n\nTwo cats died in 1990.",
    "Minutes": "- boiler ordered in spring\n- boiler fitted in autumn",
}


def ask(question, pages=OFFICE):
    return Researcher(sources=write_notes(pages)).run(question)


def test_a_hop_reaches_a_section_by_the_name_in_its_heading():
    answer = ask("Who trained the author of the safety report?").final_response
    assert "- Staff, Mara Voss: She was trained by Idris Okon. [2]" in answer and "Not found" not in answer
    assert "Tarn College" in ask("Where did the person who trained Mara Voss study?").final_response


@pytest.mark.parametrize("ending", ["?", " and when?", ", and in what year?"])
def test_one_sentence_that_settles_a_question_is_the_whole_answer(ending):
    result = ask(f"Who opened the canteen{ending}")
    assert (result.final_response, result.final_score) == ("- Rosa Lind opened the canteen in 1971. [1]", 10)
    assert len(result.task.details["research"]["plan"]) == (2 if ending == "?" else 3)


def test_a_he_or_she_is_not_just_anyone_in_the_same_note():
    result = ask("Who opened the canteen and when did she die?")
    assert "cats" not in result.final_response
    assert result.final_response.endswith('Not found: an answer to "When did she die?".')


def test_a_part_that_is_answered_is_shown_though_the_rest_is_not():
    answer = ask("Who opened the canteen, and which yacht did she sail to Zanzibar?").final_response
    assert "Rosa Lind" in answer and "Not found: an answer to" in answer


@pytest.mark.parametrize(
    "question",
    [
        "When did the strike end?",
        "Which came first, Marrow Mill or Quill Bridge?",
        "In which city are the headquarters of the Tessel Guild?",
    ],
)
def test_words_that_an_answer_need_not_repeat_are_no_gap(question):
    result = ask(question, OFFICE | PAGES)
    assert "Not found" not in result.final_response and result.final_score == 10


@pytest.mark.parametrize(
    "question", ["Who painted Quill Bridge?", "When was Marrow Mill built and who painted Quill Bridge?"]
)
def test_an_answer_that_admits_a_gap_scores_under_eight(question):
    result = ask(question, PAGES)
    assert 'Not found: anything on "painted"' in result.final_response and result.final_score < 8


def test_a_lead_holds_a_word_of_the_question():
    assert "25 days" not in ask("What is the salary of Mara Voss?").final_response


def test_a_refusal_names_only_words_that_no_search_found():
    answer = ask("Which bakers from Narnia sold honey to Aslan?", PAGES).final_response
    assert answer.endswith('Not found: anything on "narnia", "sold", "aslan".')


def test_a_typo_is_forgiven_and_reported():
    result = ask("Where are the headqaurters of the Tessel Guild?", PAGES)
    assert "Oxwater" in result.final_response and result.final_score == 10
    assert result.task.details["research"]["repairs"] == ['Read "headqaurters" as "headquarters".']


def test_points_of_a_list_are_kept_apart():
    assert "boiler ordered in spring; boiler fitted in autumn" in ask("Describe the boiler").final_response


def test_a_gap_on_one_side_of_a_comparison_names_just_that_side():
    pages = {"Mill": "The mill opened in 1820.", "Forge": "The forge opened beside the river."}
    assert (
        'a date for "the forge".' in ask("Which opened first, the mill or the forge?", pages).final_response
    )
