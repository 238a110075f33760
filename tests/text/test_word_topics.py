"""Words on one subject are close, whether or not they share letters."""

import pytest

from utils.text.word_topics import TopicVector, has_a_neighbour
from utils.text.words import terms

SUBJECTS = [
    ("harvest wheat plough barn", "farmer cattle tractor crops"),
    ("violin orchestra melody", "piano composer symphony"),
    ("fever infection surgeon", "hospital vaccine nurse"),
    ("budget loan debt", "bank mortgage taxes"),
]


@pytest.mark.parametrize(("first", "second"), SUBJECTS)
def test_a_passage_is_closest_to_the_one_on_its_own_subject(first, second):
    topic = TopicVector.of(terms(first))
    assert (
        max((other for _, other in SUBJECTS), key=lambda o: topic.closeness(TopicVector.of(terms(o))))
        == second
    )


def test_an_unknown_term_is_close_to_nothing():
    assert TopicVector.of(["florbish"]).closeness(TopicVector.of(["florbish", "dog"])) == 0
    assert not has_a_neighbour("florbish", ["grantle", "dog"])


def test_a_neighbour_is_a_word_of_the_same_kind():
    assert has_a_neighbour("dog", ["tax", "pet"])
    assert not has_a_neighbour("dog", ["tax", "violin"])
