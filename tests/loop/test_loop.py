import json
import warnings
from pathlib import Path

import pytest

from agents.draft import Draft
from core.events import Drafted, Scored, Started, Stopped, Working
from core.inputs import DEMO_PROMPT
from self_improve import CriticAgent, InputError, LoopController
from utils.search.library import Library
from utils.text.edits import Edit, apply_edits

WORDY = "We met in the library in order to plan the spring concert. Maya will book the hall by 3 March."


class Proposes:
    """An improver that offers the given texts, one a round."""

    mode = "rule"

    def __init__(self, *texts):
        self.texts = list(texts)

    def revise(self, best, task, rejected):
        return [Draft(self.texts.pop(0), "user")] if self.texts else []


def test_the_demo_climbs_from_under_seven_to_eight_in_two_or_three_rounds():
    result = LoopController().run(DEMO_PROMPT)
    scores = [attempt.critique.overall_score for attempt in result.attempts]
    assert scores[0] < 7 and scores[-1] >= 8 and scores == sorted(scores)
    assert result.rounds in (2, 3) and result.stop_reason == "threshold"


def test_each_number_of_iterations_gives_its_own_text():
    texts = {LoopController("rule", rounds, 10).run(DEMO_PROMPT).final_response for rounds in (0, 1, 2, 3)}
    assert len(texts) == 4


def test_thresholds_stop_at_different_rounds():
    assert [LoopController(quality_threshold=bar).run(DEMO_PROMPT).rounds for bar in (7, 8, 9.2)] == [1, 2, 3]


def test_explain_gets_two_accepted_rounds_on_most_topics():
    loop = LoopController()
    titles = [title for titles in Library().topics().values() for title in titles][::4]
    accepted = [sum(a.accepted for a in loop.run(f"Explain {title}").attempts[1:]) for title in titles]
    assert sum(count >= 2 for count in accepted) > len(titles) * 0.6


def test_zero_iterations_only_scores():
    result = LoopController(max_iterations=0).run(draft=WORDY)
    assert (result.final_response, len(result.attempts)) == (WORDY, 1)


def test_min_iterations_forces_rounds_above_the_threshold():
    assert LoopController(quality_threshold=0).run(DEMO_PROMPT).rounds == 0
    assert LoopController(quality_threshold=0, min_iterations=2).run(DEMO_PROMPT).rounds == 2


def test_a_draft_above_the_threshold_still_gets_its_safe_fixes():
    result = LoopController(quality_threshold=0).run(draft=WORDY)
    assert result.final_response == WORDY.replace("in order to", "to")
    assert result.stop_reason == "threshold"


@pytest.mark.parametrize("opening", ["Fix this: ", "fix this:", "Please proofread my paragraph:\n\n"])
def test_fix_this_in_a_prompt_is_a_draft(opening):
    assert LoopController().run(opening + WORDY).final_response == WORDY.replace("in order to", "to")


def test_a_demand_before_the_colon_is_kept():
    result = LoopController().run("Shorten this to at most 12 words: " + WORDY)
    assert len(result.final_response.split()) <= 12


def test_demands_after_the_text_are_not_taken_for_part_of_a_draft():
    prompt = 'Rewrite the following sentence in a formal style:\n"Hi, all."\nDo not use any commas.'
    result = LoopController().run(prompt)
    assert result.given_draft is None and result.task.checks


def test_a_worse_revision_is_kept_in_the_history_but_is_not_the_result():
    result = LoopController(quality_threshold=10, improver=Proposes(f"{WORDY} {WORDY}")).run(draft=WORDY)
    assert [entry["accepted"] for entry in result.to_dict()["iterations"]] == [True, False]
    assert (result.final_response, result.stop_reason) == (WORDY, "plateau")


def test_a_revision_that_breaks_a_check_is_rejected_whatever_it_scores():
    critic = CriticAgent(checks=[lambda text: "in order" in text], weights={"completeness": 0})
    result = LoopController(critic=critic, improver=Proposes(WORDY.replace("in order ", ""))).run(draft=WORDY)
    assert result.attempts[1].critique.overall_score > result.final_score
    assert "breaks a check" in result.attempts[1].rejection


def test_a_check_cannot_be_passed_by_wrecking_the_text():
    critic = CriticAgent(checks=[lambda text: "banana" in text])
    result = LoopController(critic=critic, improver=Proposes("banana " * 30)).run(draft=WORDY)
    assert "wrecking" in result.attempts[1].rejection


def test_a_failed_check_blocks_the_threshold():
    critic = CriticAgent(checks=[lambda text: "zebra" in text])
    assert LoopController(quality_threshold=0, critic=critic).run(DEMO_PROMPT).stop_reason != "threshold"


def test_similarity_stops_a_run_as_converged():
    result = LoopController(quality_threshold=10, similarity=0.01).run(DEMO_PROMPT)
    assert (result.stop_reason, result.rounds) == ("converged", 1)


@pytest.mark.parametrize("prompt", ["tell me a joke", "email my professor for an extension"])
def test_no_source_is_named_even_when_any_score_would_do(prompt):
    result = LoopController(quality_threshold=0).run(prompt)
    assert result.stop_reason == "no_source" and result.final_response and not result.sources


def test_events_come_in_order():
    kinds = [type(event) for event in LoopController(max_iterations=1).stream(DEMO_PROMPT)]
    assert kinds == [Started, *[Working, Drafted, Working, Scored] * 2, Stopped]


def test_stored_changes_turn_each_draft_into_the_next():
    entries = LoopController(quality_threshold=10).run(DEMO_PROMPT).to_dict()["iterations"]
    assert len(entries) > 2
    for entry in entries[1:]:
        edits = [Edit(c["start"], c["end"], c["replacement"], c["rule"]) for c in entry["changes"]]
        assert apply_edits(entries[entry["revises"]]["response"], edits) == entry["response"]


def test_a_controller_is_reusable_silent_and_writes_nothing(capsys, tmp_path):
    loop = LoopController()
    first, _, again = (loop.run(prompt).final_response for prompt in (DEMO_PROMPT, "hi", DEMO_PROMPT))
    assert first == again
    assert capsys.readouterr() == ("", "") and not list(tmp_path.iterdir())


def test_a_history_is_written_when_asked_for():
    result = LoopController(output_dir="kept").run(DEMO_PROMPT)
    (own_copy,) = Path("kept/runs").iterdir()
    assert json.loads(own_copy.read_text("utf-8")) == json.loads(Path("kept/history.json").read_text("utf-8"))
    assert json.loads(own_copy.read_text("utf-8"))["final_response"] == result.final_response


def test_an_unwritable_folder_warns_and_keeps_the_answer():
    Path("taken").write_text("a file")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert LoopController(output_dir="taken").run(DEMO_PROMPT).final_response
    assert "Cannot write" in str(caught[0].message)


def test_stored_findings_are_capped_and_counted():
    text = "\n\n".join(f"Crate {n} was moved in order to clear dock {n}." for n in range(300))
    (entry,) = LoopController(max_iterations=0).run(draft=text).to_dict()["iterations"]
    assert len(entry["findings"]) == 200 and entry["findings_omitted"] >= 100


@pytest.mark.parametrize(
    "settings",
    [
        {"mode": "magic"},
        {"max_iterations": -1},
        {"max_iterations": 1.5},
        {"quality_threshold": 99},
        {"quality_threshold": float("nan")},
        {"min_iterations": 4},
        {"similarity": 2},
        {"sources": ["nowhere"]},
    ],
)
def test_bad_settings_are_refused_at_once(settings):
    with pytest.raises(InputError):
        LoopController(**settings)


@pytest.mark.parametrize(
    ("prompt", "draft", "cause"),
    [
        ("  ", None, "empty"),
        ("", "\n", "empty"),
        ("a" * 100_001, None, "limit"),
        ("", "a" * 5_000_001, "limit"),
    ],
    ids=["no prompt", "no draft", "long prompt", "long draft"],
)
def test_bad_requests_are_refused(prompt, draft, cause):
    with pytest.raises(InputError, match=cause):
        LoopController().run(prompt, draft)
