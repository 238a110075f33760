from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from self_improve import (
    BugTriageCompanion,
    Companion,
    CriticAgent,
    GenericCompanion,
    InputError,
    MarketingCompanion,
    StrategyCompanion,
)
from tests.support import needs
from tests.support.critic_model import stand_in

PROBLEM = "Why did our newsletter signups drop 30%?"


@pytest.mark.parametrize("name", ["marketing", "bug-triage", "strategy"])
def test_in_rule_mode_a_companion_gives_its_template_weights_and_checklist(name):
    companion = Companion(name)
    answer = companion(PROBLEM)
    assert "template" in answer.splitlines()[0] and "newsletter signups" in answer
    assert companion.last_result.stop_reason == "no_source"
    entry = companion.run_log[0]
    assert len(entry["checks"]) == 3
    assert entry["weights"] != CriticAgent().evaluate("").weights


def test_a_finished_text_passes_the_checklist_that_the_template_fails():
    companion = Companion("marketing")
    companion(
        "Fix this: New subscribers leave at the form. Test a shorter form, and measure the signup rate."
    )
    assert all(check["passed"] for check in companion.run_log[0]["checks"])
    companion(PROBLEM)
    assert not any(check["passed"] for check in companion.run_log[0]["checks"])


def test_a_subclass_takes_four_lines():
    Path("legal/prompts").mkdir(parents=True)
    Path("legal/companion.toml").write_text('iterations = 9\nchecklist = ["Does it name a risk?"]')
    Path("legal/prompts/generator_system.txt").write_text("{protocol}\nYou review contracts.")

    class Legal(Companion):
        companion = "legal"
        mode = "api"
        threshold = 9.5

    model = stand_in(["The lease renews itself."], scores=[10])
    legal = Legal(model=model)
    assert legal("Review my lease") == "The lease renews itself."
    assert "You review contracts." in model.provider.requests[0].system
    assert legal.last_result.limits[:3] == (9, 0, 9.5)
    assert legal.last_result.task.details["checklist"][0] == "Does it name a risk?"


def test_a_model_is_told_the_conversation_until_it_is_cleared():
    model = stand_in(["Paris.", "Two million.", "Of what?"], scores=[10, 10, 10])
    companion = Companion(mode="api", model=model)
    companion("Capital of France?")
    companion("Its population?")
    companion.clear_memory()
    companion("Its area?")
    asked = [request.prompt for request in model.provider.requests if not request.schema]
    assert ["Answer: Paris." in prompt for prompt in asked] == [False, True, False]


def test_the_transcript_has_every_round():
    companion = Companion()
    companion("Explain gravity")
    transcript = companion.transcript_as_markdown()
    assert transcript.count("**Critique:**") == len(companion.run_log) > 1
    assert "### Iteration 1" in transcript


def test_rule_mode_acts_on_shorter():
    companion = Companion()
    long, short = companion("Explain gravity"), companion("make it shorter, please")
    assert len(short.split()) < 0.7 * len(long.split())
    assert short.split(".")[0] == long.split(".")[0] and companion.last_result.sources


def test_rule_mode_acts_on_add_an_example_and_says_when_it_has_none():
    companion = Companion(iterations=0)
    assert "For example" not in companion("Explain gravity")
    with_example = companion("add an example")
    assert "For example" in with_example
    assert companion("another example") == with_example
    assert "no further example" in companion.run_log[0]["warnings"][0]


def test_rule_mode_acts_on_simpler():
    companion = Companion()
    companion("Explain photosynthesis")
    before = companion.last_result.final_response
    after = companion("simpler")
    assert "like" in after and len(after) < len(before)


def test_an_example_is_all_that_is_added_to_a_first_draft():
    companion = Companion(iterations=0)
    first = companion("Explain gravity")
    added = companion("add an example").removeprefix(first).strip()
    assert added.startswith("For example") and "\n" not in added


@pytest.mark.parametrize("wish", ["shorter", "simpler"])
def test_a_follow_up_keeps_both_sides_of_a_comparison(wish):
    companion = Companion()
    companion("Python vs Java")
    text = companion(wish)
    assert text.startswith("Python is") and "[1] Java is" in text and "\n" not in text


def test_a_new_topic_is_no_follow_up():
    companion = Companion()
    companion("Explain gravity")
    assert "osmosis" in companion("give an example of osmosis").lower()


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ("treshold = 9", "Did you mean 'threshold'"),
        ("threshold = 'high'", "threshold must be"),
        ("weights = 3", "Weights belong"),
        ("[[checklist]]\nwords = ['x']", "needs question"),
    ],
)
def test_a_bad_companion_file_names_its_fault(toml, cause):
    Path("companion.toml").write_text(toml)
    with pytest.raises(InputError, match=cause):
        Companion("companion.toml")


def test_an_unknown_companion_or_setting_is_refused():
    with pytest.raises(InputError, match="bug-triage"):
        Companion("nobody")
    with pytest.raises(InputError, match="Did you mean 'iterations'"):
        Companion(iteration=2)


@pytest.mark.parametrize("example", ["three_companions", "langgraph_companions"])
def test_the_third_companion_hears_the_other_two(example, monkeypatch):
    if "langgraph" in example:
        needs.package("langgraph")
    module = needs.package(f"examples.{example}")
    model = stand_in(lambda request: f"View {len(request.system)}.", scores=[10] * 3)
    monkeypatch.setattr(module, "Companion", lambda name, mode: Companion(name, mode=mode, model=model))
    module.decide("Uploads crash.", "api")
    first, second, third = (request for request in model.provider.requests if not request.schema)
    assert f"View {len(first.system)}." in third.prompt and f"View {len(second.system)}." in third.prompt
    monkeypatch.setattr(module, "Companion", Companion)
    assert module.decide("Uploads crash.").startswith("# Strategy template")


@pytest.mark.parametrize(
    ("kind", "says"),
    [
        (MarketingCompanion, "marketing analyst"),
        (BugTriageCompanion, "triage bugs"),
        (StrategyCompanion, "advise on strategy"),
    ],
)
def test_a_ready_made_companion_takes_a_model_and_breaks_the_problem_down(kind, says):
    model = stand_in(["Ask them."], scores=[10])
    assert kind(model)(PROBLEM) == "Ask them."
    system = model.provider.requests[0].system
    assert says in system and "break the problem down" in system


def test_the_generic_companion_is_the_plain_loop():
    assert GenericCompanion()("Explain gravity") == Companion()("Explain gravity")


def test_every_agent_hears_the_system_prompt_and_checks_and_a_schema_drive_the_revision():
    def is_in_french(text):
        return "Bonjour" in text or "Greet in French."

    class Greeter(Companion):
        system_prompt = "Greet in French, as {name} does."
        checks = (is_in_french,)

    model = stand_in(['{"hello": "Hi"}', '{"greeting": "Bonjour"}'], scores=[10] * 3)
    greeter = Greeter(model=model, schema={"type": "object", "required": ["greeting"]})
    assert greeter("Greet me") == '{"greeting": "Bonjour"}'
    assert [sum(not check["passed"] for check in entry["checks"]) for entry in greeter.run_log] == [2, 0]
    calls = greeter.last_result.to_dict()["calls"]
    assert {"generator", "improver", "critic"} <= {call["role"] for call in calls}
    assert all(Greeter.system_prompt in call["system"] for call in calls)


def test_without_memory_calls_that_overlap_hear_nothing_of_each_other():
    companion = Companion(model=stand_in(lambda request: "Noted.", scores=[10] * 99), remember=False)
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(companion, (f"My secret is {n}" for n in range(24)))) == {"Noted."}
    companion.remember = True
    companion("What was my secret?")
    assert not companion.last_result.task.conversation
