"""With a model as critic, a revision is kept only on evidence, and the critic's own word is not enough."""

import random
from functools import partial

import pytest

from agents.critic.quotes import find_quote
from self_improve import CriticAgent, LoopController, ProviderError
from tests.support.critic_model import stand_in, verdict

PROMPT = "Why do leaves change color?"
DRAFT = (
    "Leaves change color in the fall because the days grow shorter. The tree stops making chlorophyll, "
    "which is what made the leaf green. Yellow pigments were there all summer, and now they show. "
    "Some trees also make a red pigment from the sugar that is left in the leaf. It's **quite a sight**."
)
NEARLY = DRAFT.replace("quite a sight", "a fine sight")
OTHER = (
    "Shorter days in the fall make a tree stop producing green chlorophyll. That uncovers yellow pigments, "
    "which the leaf held all summer, while sugar left behind in some trees turns into a red pigment."
)


def run(texts, scores, choose=None, prompt=PROMPT, rounds=1):
    return LoopController("api", rounds, model=stand_in(texts, scores, choose)).run(prompt)


def roles(result):
    return [call.role for call in result.task.call_log.calls]


def finding(quote, fix, severity="minor"):
    return {"quote": quote, "fix": fix, "dimension": "logic", "severity": severity}


@pytest.mark.parametrize(
    ("revision", "why"),
    [
        (f"<conversation>\n{DRAFT}\n</conversation>", "same text"),
        (DRAFT.replace(". ", ".\n"), "same text"),
        (DRAFT.replace("chlorophyll", "green stuff"), "breaks a check"),
        ("It is the chlorophyll.", "drops most of the text"),
    ],
)
def test_what_code_can_reject_costs_no_critic_call(revision, why):
    result = run([DRAFT, revision], [2, 10], prompt=f"{PROMPT} Include the keyword chlorophyll.")
    assert why in result.attempts[1].rejection and not result.attempts[1].reviewed
    assert (roles(result)[-1], result.final_score, result.final_response) == ("improver", 2, DRAFT)


def test_nearly_the_same_text_moves_the_score_by_a_point_at_most():
    dice = random.Random(1)
    for before, after in ((dice.randint(0, 7), dice.randint(0, 10)) for _ in range(8)):
        first, second = (a.critique.overall_score for a in run([DRAFT, NEARLY], [before, after]).attempts)
        assert abs(second - first) <= 1 + 1e-9


def test_a_leap_on_nearly_the_same_text_is_reported():
    assert "2.0 and then 10.0" in run([DRAFT, NEARLY], [2, 10]).attempts[1].contradiction


@pytest.mark.parametrize("place", ["A", "B"])
def test_a_critic_that_goes_by_the_order_is_caught_out(place):
    result = run([DRAFT, OTHER], [5, 10], lambda a, b: place)
    assert result.final_response == DRAFT and "In both orders" in result.attempts[1].contradiction


def test_a_revision_that_loses_the_comparison_is_never_scored():
    result = run([DRAFT, OTHER], [5, 10], lambda a, b: "A" if a == DRAFT else "B")
    assert "lost a blind comparison" in result.attempts[1].rejection and roles(result).count("critic") == 1


def test_a_revision_that_wins_in_both_orders_is_kept():
    result = run([DRAFT, OTHER], [5, 9])
    assert (result.final_response, result.final_score) == (OTHER, 9) and "both orders" in result.best.merit


def test_mending_a_fault_that_code_is_sure_of_needs_no_win():
    result = run([DRAFT.replace("the days", "the the days"), DRAFT], [5, 5], lambda a, b: "neither")
    assert result.final_response == DRAFT and "code is sure of" in result.best.merit
    assert result.attempts[0].critique.overall_score < result.final_score == 5


@pytest.mark.parametrize(
    "false_claim", [finding("the days grow", "Check it.", "major"), finding("", "This claim is false.")]
)
def test_a_false_claim_blocks_the_threshold(false_claim):
    result = run([DRAFT], [partial(verdict, score=9, findings=[false_claim])], rounds=0)
    assert (result.final_score, result.stop_reason) == (9, "max_iterations")


def test_the_critic_is_told_what_code_found_and_cannot_overlook_it():
    model = stand_in([], [10])
    critique = CriticAgent("api", model=model).evaluate("We know that 2 + 2 = 5.", "Use at least 50 words.")
    told = model.provider.requests[-1].prompt.partition("Code found")[2]
    assert critique.failed_checks[0].reason in told and critique.major_findings[0].message in told
    assert critique.overall_score < 10


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("It’s quite a sight", "It's **quite a sight"),
        ("yellow pigments ... they show", "Yellow pigments were there all summer, and now they show"),
        ('"THE TREE STOPS"', "The tree stops"),
        ("the moon pulls the sap", None),
    ],
)
def test_a_quote_is_matched_loosely(quote, found):
    span = find_quote(quote, DRAFT)
    assert (span and DRAFT[slice(*span)]) == found


def test_something_missing_is_a_fault_and_no_issues_is_not():
    findings = [finding("", "Say what frost does."), finding("", "No significant issues.")]
    findings.append(finding("", DRAFT[:30], "major"))  # it only copies the draft
    result = run([DRAFT, OTHER], [partial(verdict, score=5, findings=findings), 9])
    assert not result.attempts[0].critique.major_findings
    asked = result.task.call_log.calls[3].prompt
    assert "Say what frost does." in asked and "No significant" not in asked


def test_after_a_stall_the_model_starts_afresh_and_no_request_is_made_twice():
    result = run([DRAFT, DRAFT, OTHER], [5, 9], rounds=3)
    revise, afresh = (call.prompt for call in result.task.call_log.calls if call.role == "improver")
    assert DRAFT in revise and DRAFT not in afresh and "Weak logic." in afresh
    assert result.best.draft.is_fresh and result.final_response == OTHER


def test_an_unusable_critic_keeps_the_draft_and_offers_the_rules():
    with pytest.raises(ProviderError) as raised:
        run([DRAFT], [lambda _: "I like it."] * 3)
    assert "--critic rule" in raised.value.remedy and raised.value.result.final_response == DRAFT
    result = run([DRAFT, OTHER], [5], lambda a, b: "both")
    assert result.final_response == DRAFT and "--critic rule" in result.attempts[1].rejection
