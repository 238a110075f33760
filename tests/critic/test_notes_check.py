"""A text held against the user's notes. The notes and essays here are model-written."""

import random
from pathlib import Path

import pytest

from agents.critic_agent import CriticAgent
from core.loop_controller import LoopController
from tests.support.critic_model import stand_in
from tests.support.marking import GOOD, INVENTED, NOTES, QUESTION
from utils.search.library import Library


@pytest.fixture(autouse=True)
def notes():
    Path("notes.md").write_text(NOTES)


def critique_of(text, prompt=QUESTION, sources="notes.md"):
    return CriticAgent().evaluate(text, prompt, sources)


def statuses(text):
    return {fact.written: fact.status for fact in critique_of(text).notes.facts}


def rules_broken(text, prompt=QUESTION):
    return {finding.rule for finding in critique_of(text, prompt).findings}


def test_an_invented_essay_fails_and_a_good_one_passes():
    good, invented = critique_of(GOOD), critique_of(INVENTED)
    assert good.overall_score >= 8 and invented.overall_score < 5
    assert not [finding for finding in good.findings if finding.end and finding.rule == "thin-answer"]
    assert len(good.notes.covered) == 5 and len(invented.notes.missed) == 5
    assert {"missed-point", "misses-the-notes"} <= rules_broken(INVENTED) - rules_broken(GOOD)
    assert "not-in-notes" in rules_broken(INVENTED) - rules_broken("Princip shot Franz Ferdinand in 1914.")


def test_with_no_sources_nothing_is_checked():
    assert critique_of(INVENTED, sources=None).notes is None
    assert LoopController().run("Explain gravity").best.critique.notes is None


@pytest.mark.parametrize(
    ("sentence", "wrong", "right"),
    [
        ("Franz Ferdinand was shot in Sarajevo in {}.", "1919", "1914"),
        ("Princip shot the Archduke on {}.", "June 18", "June 28th"),
        ("Franz Ferdinand was shot in {}.", "Vienna", "Sarajevo"),
        ("Archduke Franz Ferdinand was shot by {}.", "Lenin", "Princip"),
        ("Around {} soldiers died.", "two million", "8.5 million"),
        ("The Treaty of Versailles was signed in {}.", "1914", "1919"),
    ],
)
def test_the_same_claim_with_another_value_is_contradicted(sentence, wrong, right):
    text = f"It was a long war. {sentence.format(wrong)}"
    [finding, *_] = [f for f in critique_of(text).findings if f.rule == "contradicts-notes"]
    assert text[finding.start : finding.end] == wrong and "The notes say" in finding.message
    mended = text.replace(wrong, right)
    assert statuses(mended)[right] == "backed"
    assert critique_of(mended).overall_score > critique_of(text).overall_score


@pytest.mark.parametrize(
    "sentence",
    [
        "Franz Ferdinand was not shot in Vienna.",
        "Franz Ferdinand was born in 1863.",
        "The Treaty of London was signed in 1839.",
        "Britain and France raced to build battleships.",
    ],
)
def test_another_claim_is_not_contradicted(sentence):
    assert "contradicted" not in statuses(sentence).values()


@pytest.mark.parametrize(
    "sentence",
    [
        "Overall there were three reasons, as I'll show.",
        "Beacuse of this, Franz Ferdinand went to Sarejevo.",
        "Many German and British sailors served on Britain's battleships.",
        "The First World War lasted from 1914-18 [12], as `Code 77` says.",
    ],
)
def test_what_needs_no_backing_is_not_flagged(sentence):
    assert set(statuses(sentence).values()) <= {"backed"}


def test_a_name_that_the_notes_use_for_something_else_is_not_backed():
    assert statuses("The war began when Hitler invaded.")["Hitler"] == "not backed"
    assert statuses("Hitler exploited anger at the reparations.")["Hitler"] == "backed"


def test_the_key_points_follow_the_question():
    results = critique_of(GOOD, "What were the results of the First World War?").notes
    assert len(results.missed) == 2 and "Versailles" in results.missed[0] and not results.covered
    Path("tides.md").write_text("The Moon's gravity pulls the sea into two bulges.")
    for prompt in ("Explain photosynthesis.", "Write a poem about the First World War.", ""):
        assert critique_of(GOOD, prompt, ["notes.md", "tides.md"]).notes.points == ()


def test_a_single_note_is_taken_to_be_on_the_question():
    Path("handout.md").write_text("- The harvest failed, and bread was dear.\n- Nobles paid no taxes.")
    check = critique_of("Bread was dear after a failed harvest.", "Why did Paris revolt?", "handout.md").notes
    assert check.missed == ["Nobles paid no taxes."]


def test_a_text_that_makes_the_points_need_not_repeat_the_question():
    question = "Why did the catastrophe erupt?"
    Path("handout.md").write_text(NOTES.replace("## Results", "## Example"))
    assert "off-topic" in {finding.rule for finding in critique_of(GOOD, question, None).findings}
    assert critique_of(GOOD, question, "handout.md").overall_score > 7


def test_working_in_a_missed_point_clears_it_and_raises_the_score():
    text = "Princip shot Franz Ferdinand in Sarajevo."
    while (before := critique_of(text)).notes.missed:
        point = before.notes.missed[0].partition(": ")[2]
        text += f" {point[0].upper()}{point[1:]}"
        after = critique_of(text)
        assert before.notes.missed[0] in after.notes.covered and after.overall_score > before.overall_score


def test_a_short_answer_is_held_against_the_sentence_that_gives_it():
    Path("france.md").write_text("France is in Europe.\n\nParis is the capital of France, on the Seine.")
    question = "What is the capital of France?"
    assert critique_of("Banana.", question, "france.md").grade == "F"
    assert critique_of("Paris.", question, "france.md").grade == "A+"


def test_a_limit_on_words_limits_the_points_expected():
    text = "Rival alliances split Europe, so one local quarrel pulled in every power."
    assert "missed-point" in rules_broken(text)
    assert "missed-point" not in rules_broken(text, f"{QUESTION} Answer in under 20 words.")


def test_a_models_critique_carries_the_check_too():
    critique = CriticAgent("api", model=stand_in([], [7])).evaluate(INVENTED, QUESTION, "notes.md")
    assert len(critique.notes.missed) == 5


def test_a_note_never_clashes_with_itself():
    library = Library()
    for note in random.Random(1).sample(library.notes, 25):
        check = critique_of(Path(note.location).read_text("utf-8"), "", note.location).notes
        assert {fact.status for fact in check.facts} <= {"backed"}, note.title


def test_any_text_can_be_checked():
    pieces = '× É 1914 -18 , . June 31st of The A I $ 9 million one twenty % ° İ ٣ ² Mar. by in ( " :'.split()
    chance = random.Random(2)
    for _ in range(150):
        text = "".join(chance.choice(pieces) + chance.choice(["", " ", " ", "\n"]) for _ in range(15))
        for fact in critique_of(text).notes.facts:
            assert text[fact.start : fact.end].split() == fact.written.split()
