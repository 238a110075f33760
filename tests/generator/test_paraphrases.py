"""The same request in other words gets the same answer, and an order to edit is no subject."""

import pytest

from agents.request.request import read_request
from self_improve import CriticAgent, LoopController
from tests.support.cli import cli

FRAMES = [
    "Explain {} for my dissertation",
    "yo explain {} real quick dude",
    "Our lecturer brought up {}",
    "We covered {} in class today",
    "I've got a viva on {} next week",
    "Need to revise {} before my finals",
    "Can you break down {} for me?",
    "{}, never heard of it",
    "what's the deal with {}",
    "twelve surprising facts on {}",
    "Tell me something odd about {}",
    "Explain {} without the jargon",
    "Explain {} carefully",
    "My sister asked me about {}",
    "Fill me in on {}, would you?",
    "I need {} explained",
    "Explain {} [6 marks]",
    "hi, i have a test tomorrow, can you explain {} please",
    "I have a quiz on {}, can you explain it?",
]
DRAFT = "The countrys were bilding big armies because they were scared. Each alliance watched the other."


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("topic", ["osmosis", "plate tectonics"])
def test_a_framed_topic_is_answered_like_the_plain_one(frame, topic):
    result = LoopController(max_iterations=0).run(frame.format(topic))
    assert [source.title.lower() for source in result.sources[:1]] == [topic]


@pytest.mark.parametrize("marks", ["[6 marks]", "(4 Marks)", "(10 pts)", "[3]"])
def test_the_marks_on_offer_are_no_part_of_the_question(marks):
    question, critic = "Explain why countries built armies.", CriticAgent()
    assert critic.evaluate(DRAFT, f"{question} {marks}").scores == critic.evaluate(DRAFT, question).scores


@pytest.mark.parametrize(
    "prompt", ["python snake diet", "My dog ate chocolate", "I spilled water on my laptop"]
)
def test_words_beside_a_topic_are_not_framing(prompt):
    assert LoopController().run(prompt).best.draft.origin == "declined"


@pytest.mark.parametrize(
    "prompt",
    ["Explain osmosis to a total beginner", "Is sleep good for my heart?", "Why do cells divide rapidly?"],
)
def test_a_question_keeps_the_words_that_it_needs(prompt):
    assert read_request(prompt).read_as == ""


def test_ways_to_ask_for_a_short_answer_get_one_answer_and_one_score():
    ways = ["briefly", "quickly", "in a few words", "in a nutshell, mate"]
    results = [LoopController().run(f"Explain gravity {way}") for way in ways]
    assert len({(result.best.draft.text, round(result.final_score)) for result in results}) == 1


@pytest.mark.parametrize(("said", "count"), [("three", 3), ("seven", 7), ("4", 4)])
def test_any_number_of_facts_can_be_asked_for(said, count):
    assert (
        LoopController().run(f"Give me {said} facts about gravity").best.draft.text.count("\n- ") == count - 1
    )


@pytest.mark.parametrize(
    "order",
    ["fix the grammar", "tidy it up", "Could you look over my cover letter?", "proofread", "make it flow"],
)
def test_an_order_to_edit_does_not_change_the_score(order):
    told, untold = (LoopController().run(prompt, draft=DRAFT) for prompt in (order, ""))
    assert (told.best.draft.text, told.final_score) == (untold.best.draft.text, untold.final_score)


def test_an_order_to_edit_is_kept_whole_beside_its_text():
    result = LoopController().run("Rewrite this formally: " + DRAFT)
    assert (result.task.prompt, result.given_draft.text) == ("Rewrite this formally", DRAFT)


def test_an_order_to_edit_without_a_text_is_declined_with_a_low_score():
    result = LoopController().run("Improve my essay")
    assert "no text came with it" in result.best.draft.text
    assert result.final_score < 5


@pytest.mark.parametrize(
    "prompt", ["Fix this bug: users cannot log in. What should I check?", "Improve my memory: any tips?"]
)
def test_a_question_that_opens_like_an_order_is_not_a_draft(prompt):
    assert LoopController().run(prompt).given_draft is None


@pytest.mark.parametrize(
    "prompt",
    [
        "Write a git hook that keeps commit titles under 50 characters",
        "Write a linter that rejects lines over 80 characters.",
        "Create a filter which turns every heading into all capital letters.",
        "Tell me how to get Flask to return the response in JSON.",
        "Explain why tweets stay under 280 characters.",
        "Design a form that accepts at most 100 words.",
    ],
)
def test_a_demand_on_the_thing_described_is_no_check(prompt):
    assert not CriticAgent().evaluate("Any text.", prompt).checks


@pytest.mark.parametrize(
    "prompt",
    ["Write a story that keeps to under 50 words.", "Explain a hook that checks titles, in under 50 words."],
)
def test_a_demand_on_the_answer_is_a_check_unless_switched_off(prompt):
    assert CriticAgent().evaluate("Any text.", prompt).checks
    assert not CriticAgent(prompt_checks=False).evaluate("Any text.", prompt).checks


def test_the_screen_says_how_the_prompt_was_read():
    prompt = "Explain gravity for my coursework in under 40 words"
    screen, unchecked = cli(prompt).screen, cli(prompt, "--no-prompt-checks").screen
    assert 'Read as: "explain gravity"' in screen and "Use at most 39 words." in screen
    assert "at most 39 words" not in unchecked


@pytest.mark.parametrize("question", ["Solve 3x + 5 = 20", "What is the capital of Peru?"])
def test_an_exam_question_is_answered_like_the_plain_one(question):
    loop = LoopController()
    assert loop.run(f"{question} (2 marks)").final_response == loop.run(question).final_response
