"""A conversation in rule mode understands what leans on the last answer, and only that."""

import pytest

from core.events import result_of
from core.loop_controller import LoopController
from features.conversation import Conversation

LOOP = LoopController()


def talk(*messages):
    conversation = Conversation(LOOP)
    return [result_of(conversation.stream(message)) for message in messages]


@pytest.mark.parametrize("wish", ["tell me more", "Make it longer, please", "go on", "can u elaborate"])
@pytest.mark.parametrize("question", ["What is photosynthesis?", "When did World War II end?"])
def test_more_is_more_from_the_same_note(question, wish):
    first, second = talk(question, wish)
    assert len(second.final_response) > len(first.final_response)
    assert second.sources[0] == first.sources[0]


def test_more_says_when_the_note_has_run_out():
    *_, before, last = talk("What is gravity?", *["more"] * 6)
    assert last.final_response == before.final_response
    assert "no more" in last.final_draft.warnings[0]


@pytest.mark.parametrize(
    ("question", "follow_up", "in_full"),
    [
        ("What is photosynthesis?", "Why does it matter?", "Why does photosynthesis matter?"),
        ("what are vaccines", "and how do they work", "and how do vaccines work"),
        ("When did World War II end?", "what caused it?", "what caused World War II?"),
        ("What is inflation?", "why is that important", "why is inflation important"),
    ],
)
def test_a_pronoun_stands_for_the_last_topic(question, follow_up, in_full):
    answer = talk(question, follow_up)[1]
    assert answer.final_response == LOOP.run(in_full).final_response
    assert answer.sources


@pytest.mark.parametrize(
    "message",
    [
        "Why does it rain?",
        "is it safe to eat raw eggs",
        "what is gravity and how does it work",
        "tell me more about volcanoes",
        "i cant take it anymore",
    ],
)
def test_a_prompt_that_stands_on_its_own_is_left_alone(message):
    assert talk("What is photosynthesis?", message)[1].task.prompt == message
