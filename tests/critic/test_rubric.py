import json
import re
from pathlib import Path

import pytest

from agents.critic.rubric_file import load_rubric
from agents.critic.rule import Dimension, Flaw, rule
from agents.critic.rule_critic import RuleCritic
from agents.critic_agent import WEIGHTS
from agents.task import Task
from utils.errors import InputError

TESTS = Path(__file__).parents[1]


def review(text, rubric=None, obey_comments=False):
    return RuleCritic(rubric or load_rubric(WEIGHTS), obey_comments).review(text, Task("", ()))


def flagged(text, name, **options):
    return [text[f.start : f.end] for f in review(text, **options).findings if f.rule == name]


def test_weights_are_relative_and_replace_only_those_named():
    weights = load_rubric(WEIGHTS, weights={"tone": 1.1, "logic": 0.2}).weights
    assert weights == pytest.approx({name: weight / 2 for name, weight in {**WEIGHTS, "tone": 1.1}.items()})


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ({"clarty": 1}, "Did you mean 'clarity'"),
        ({"tone": -1}, "weight of tone"),
        ({"tone": float("nan")}, "weight of tone"),
        ({"tone": "high"}, "weight of tone"),
        (dict.fromkeys(WEIGHTS, 0), "Every weight is 0"),
    ],
)
def test_bad_weights_are_refused(weights, message):
    with pytest.raises(InputError, match=message):
        load_rubric(WEIGHTS, weights=weights)


def test_the_frozen_rubric_file_does_all_that_it_says():
    rubric = load_rubric(WEIGHTS, TESTS / "frozen" / "rubric-v1.toml")
    text = "Going forward, dilute the awesome hydrochloric solution methodically."
    assert rubric.weights["safety"] == pytest.approx(0.4 / 1.5)
    assert review(text, rubric).scores["safety"] == 4
    assert review(f"{text} Wear goggles.", rubric).scores["safety"] == 10
    assert flagged(text, "house-style", rubric=rubric) == ["Going forward"]
    for name in ("hype", "hard-to-read"):
        assert flagged(text, name)
        assert not flagged(text, name, rubric=rubric)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"wieghts": {}}, "Did you mean 'weights'"),
        ({"off": ["long-sentense"]}, "Did you mean 'long-sentence'"),
        ({"off": "hype"}, "not a list"),
        ({"rules": {"x": {"dimension": "tone", "avoids": ["a"]}}}, "Did you mean 'avoid'"),
        ({"rules": {"x": {"dimension": "toan", "avoid": ["a"]}}}, "no dimension 'toan'"),
        ({"rules": {"x": {"dimension": "tone"}}}, "incomplete"),
        ({"rules": {"hype": {}}}, "exists already"),
        ({"dimensions": {"tone": {}}}, "exists already"),
        ({"format_version": 2}, "format_version 1"),
        ([], "not a table"),
    ],
)
def test_a_bad_rubric_file_is_refused_with_its_name(tmp_path, content, message):
    path = tmp_path / "class.json"
    path.write_text(json.dumps(content))
    with pytest.raises(InputError, match=f"class.json.*{message}"):
        load_rubric(WEIGHTS, path)


def test_a_dimension_in_code_is_scored_and_junk_earns_nothing_on_it():
    @rule(limit=4)
    def first_person(reading):
        """The writer speaks of themselves."""
        for sentence in reading.sentences:
            if "i" in sentence.words:
                yield Flaw.at(sentence, "Leave yourself out.", 1)

    rubric = load_rubric(WEIGHTS, dimensions=[Dimension("distance", "Impersonal.", [first_person], 1)])
    assert rubric.weights["distance"] == pytest.approx(0.5)
    assert flagged("Tides rise. I like them.", "first-person", rubric=rubric) == ["I like them."]
    assert 6 < review(" ".join(f"I saw boat {n}." for n in range(50)), rubric).scores["distance"] < 6.1
    assert review("banana " * 20, rubric).scores["distance"] == 0


def test_the_examples_in_the_manual_work(tmp_path):
    manual = (TESTS.parent / "docs" / "scoring.md").read_text(encoding="utf-8")
    (tmp_path / "lab.toml").write_text(re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1])
    assert "safety" in load_rubric(WEIGHTS, tmp_path / "lab.toml").weights
    names = {}
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], names)
    assert names["critic"].evaluate("I saw the tide.").scores["distance"] == 9


SWITCHED = """A stupid plan.

<!-- self-improve: off {} -->
A dumb plan.
<!-- self-improve: on -->

An idiotic one."""


@pytest.mark.parametrize("names", ["rude", "hype, rude", ""])
def test_comments_switch_rules_off_for_a_passage(names):
    assert flagged(SWITCHED.format(names), "rude", obey_comments=True) == ["stupid", "idiotic"]


@pytest.mark.parametrize(
    ("text", "obey_comments"),
    [
        (SWITCHED.format("rude"), False),
        (SWITCHED.format("hype"), True),
        ("Write `<!-- self-improve: off rude -->` above a dumb plan.", True),
    ],
)
def test_comments_do_nothing_unless_obeyed_and_meant(text, obey_comments):
    assert "dumb" in flagged(text, "rude", obey_comments=obey_comments)


@pytest.mark.parametrize("excuse", [{"off": ["spelling"]}, {"allow": ["recieve", "beleive"]}])
def test_an_excused_mistake_does_not_add_to_the_density(tmp_path, excuse):
    text = "We beleive that Tom did not recieve a apple."
    (tmp_path / "rubric.json").write_text(json.dumps(excuse))
    assert flagged(text, "many-mistakes")
    assert not flagged(text, "many-mistakes", rubric=load_rubric(WEIGHTS, tmp_path / "rubric.json"))
