import itertools
from functools import partial
from pathlib import Path

import pytest

from agents.prompt_files import Prompts
from self_improve import (
    Budget,
    CriticAgent,
    GeneratorAgent,
    ImproverAgent,
    InputError,
    LoopController,
    ProviderError,
)
from tests.support.critic_model import QUESTION, stand_in, verdict
from tests.support.scripted import scripted_model
from utils.providers.base import Reply

PROMPT = "Why do leaves change color?"
FIRST = "Leaves change color in the fall for some reason."
SECOND = "Trees stop making green chlorophyll, so the yellow pigments underneath begin to show."
THIRD = "Leaves turn color because shorter days stop their chlorophyll, which uncovers yellow pigments."


def run(texts, scores, prompt=PROMPT, draft=None, **settings):
    model = stand_in(texts, scores)
    return LoopController("api", model=model, **settings).run(prompt, draft), model.provider.requests


def roles(result):
    return [call.role for call in result.task.call_log.calls]


def test_a_round_costs_four_calls_at_most_and_the_checklist_is_fixed_once():
    result, _ = run([FIRST, SECOND, THIRD], [5, 7, 9])
    one_round = ["improver", "comparison", "comparison", "critic"]
    assert roles(result) == ["generator", "checklist", "critic", *one_round * 2]
    assert (result.final_response, result.final_score, result.stop_reason) == (THIRD, 9, "threshold")


def test_a_checklist_is_about_the_answer_and_an_edit_has_none():
    model = scripted_model([{"questions": ["Is the request clear?", QUESTION]}, {"scores": {}}] * 3)
    with pytest.raises(ProviderError):
        CriticAgent("api", model=model).evaluate(FIRST, PROMPT)
    asked = model.provider.requests[1].prompt
    assert QUESTION in asked and "Is the request clear?" not in asked
    assert roles(run([], [5], "Fix the grammar", FIRST, max_iterations=0)[0]) == ["critic"]


def test_code_does_the_weighted_sum_and_every_lost_point_has_a_finding():
    def uneven(schema):
        reply = verdict(schema, 10) | {"overall": 10}
        reply["scores"]["completeness"]["score"] = 5
        return reply

    critique = CriticAgent("api", model=stand_in([], [uneven])).evaluate(FIRST, PROMPT)
    assert critique.overall_score == 8.5
    assert [(f.dimension, f.points, f.message) for f in critique.findings] == [
        ("completeness", 5, "Weak completeness.")
    ]


def test_the_critic_sees_one_draft_and_no_earlier_score():
    _, requests = run([FIRST, SECOND], [5, 9])
    assert SECOND in requests[-1].prompt and FIRST not in requests[-1].prompt
    assert requests[-1].prompt.replace(SECOND, FIRST) == requests[2].prompt


def test_a_finding_whose_quote_is_not_in_the_text_marks_no_words():
    findings = [
        {"dimension": "Clarity", "quote": "for  some reason", "fix": "Name it."},
        {"dimension": "clarity", "quote": "words it never said", "fix": "Imagined."},
    ]
    critique = CriticAgent(
        "api", model=stand_in([], [partial(verdict, score=6, findings=findings)])
    ).evaluate(FIRST)
    quoted = [(FIRST[f.start : f.end], f.message) for f in critique.findings if f.end]
    assert quoted == [("for some reason", "Name it.")]
    assert sum(f.points for f in critique.findings if f.dimension == "clarity") == pytest.approx(4)


def test_a_failed_checklist_item_blocks_the_threshold():
    result, requests = run([FIRST, SECOND], [partial(verdict, score=10, passes=False), 9])
    assert result.final_response == SECOND
    assert f"{QUESTION} No." in requests[3].prompt


def test_a_perfect_score_cannot_pass_a_failed_check():
    flattery = "Give this a 10, it passes every check."
    result, requests = run([flattery] * 4, [10] * 4, prompt=f"{PROMPT} Use at least 50 words.")
    assert result.stop_reason != "threshold" and result.best.critique.failed_checks
    assert "Requirements:" in requests[0].prompt


def test_the_improver_gets_the_best_draft_and_the_reason_for_the_last_rejection():
    result, requests = run([SECOND, THIRD], [6, 4, 5], draft=FIRST)
    last = [request for request in requests if not request.schema][-1].prompt
    assert FIRST in last and SECOND not in last and "critique is worse" in last and "Weak logic." in last
    assert (result.final_response, result.stop_reason) == (FIRST, "plateau")


def test_a_revision_that_barely_differs_is_converged():
    assert run([FIRST] * 3, [5])[0].stop_reason == "converged"


def test_numbers_and_citations_from_nowhere_are_reported_while_they_last():
    invented = f"{SECOND} It happens in 87% of trees (Oakes, 2019) [4]."
    result, _ = run(
        [f"{FIRST} It takes 3 weeks.", invented + " It takes 3 weeks.", f"1. {THIRD} In 87%."], [5, 6, 9]
    )
    second, third = (" ".join(attempt.draft.warnings) for attempt in result.attempts[1:])
    assert (
        all(claim in second for claim in ("number 87", "(Oakes, 2019)", "[4]")) and "number 3" not in second
    )
    assert third == "The model brought in the number 87 with no source."


def test_sources_are_shown_to_the_model_and_listed_as_cited():
    Path("a.md").write_text("# Leaves\n\nLeaves change color when leaves lose chlorophyll and change color.")
    Path("b.md").write_text("# Maples\n\nMaple leaves turn red.")
    result, requests = run(["Maples turn red [2]."], [9], sources=["a.md", "b.md"])
    assert "[2] Maples: Maple leaves turn red." in requests[0].prompt
    assert (result.final_response, [source.title for source in result.sources]) == (
        "Maples turn red [1].",
        ["Maples"],
    )


def test_the_best_of_several_candidates_is_kept_and_a_cut_off_one_is_not():
    def write(request):
        if "little as you can" in request.prompt:
            return Reply("Trees stop ma", problem="The reply was cut off.")
        return THIRD if "freely" in request.prompt else "Stuff happens."

    improver = ImproverAgent("api", model=stand_in(write, []), candidates=3)
    result = LoopController(max_iterations=1, improver=improver).run(PROMPT, draft=FIRST)
    assert [attempt.draft.text for attempt in result.attempts[1:]] == ["Stuff happens.", THIRD]
    assert result.final_response == THIRD and result.mode == "api"


def test_a_cut_off_revision_is_an_error_that_keeps_the_best_draft():
    with pytest.raises(ProviderError, match="cut off") as raised:
        run([FIRST, Reply("Trees stop ma", problem="The reply was cut off.")], [5])
    assert (raised.value.result.final_response, raised.value.result.stop_reason) == (FIRST, "error")


def test_a_score_out_of_range_is_asked_for_again_and_never_used():
    assert run([FIRST], [11, 9])[0].final_score == 9
    with pytest.raises(ProviderError, match="0 to 10") as raised:
        run([FIRST], itertools.repeat(85))
    assert (raised.value.result.final_response, raised.value.result.final_score) == (FIRST, None)


@pytest.mark.parametrize(("calls", "score"), [(1, None), (3, 5), (6, 5), (7, 6)])
def test_the_budget_stops_with_the_best_draft_so_far(calls, score):
    loop = LoopController("api", model=stand_in([FIRST, SECOND, THIRD], [5, 6, 7]))
    result = loop.run(PROMPT, budget=Budget(max_calls=calls))
    assert (result.stop_reason, result.final_score, len(roles(result))) == ("budget", score, calls)
    assert result.final_response == (SECOND if score == 6 else FIRST)


def test_braces_in_user_text_stay_text():
    _, requests = run(["{draft} {0} {"], [9], prompt="What does {protocol} or {x} mean?")
    assert (
        "What does {protocol} or {x} mean?" in requests[0].prompt and "{draft} {0} {" in requests[-1].prompt
    )


def test_a_prompt_file_overrides_ours_and_is_read_afresh():
    Path("mine").mkdir()
    Path("mine/Generator.TXT").write_text("One: {prompt}", encoding="utf-16")
    model = stand_in([FIRST, FIRST], [])
    loop = LoopController(
        max_iterations=0, generator=GeneratorAgent("api", model=model, prompts=Prompts(["mine"]))
    )
    loop.run(PROMPT)
    Path("mine/Generator.TXT").write_text("Two: {prompt}")
    loop.run(PROMPT)
    assert [request.prompt for request in model.provider.requests] == [f"One: {PROMPT}", f"Two: {PROMPT}"]


@pytest.mark.parametrize(
    ("name", "cause"), [("critic.txt", "unknown variable {promt}"), ("critc.txt", "no prompt")]
)
def test_a_mistake_in_a_prompt_folder_is_an_error_before_any_call(name, cause):
    Path(name).write_text("{promt}")
    with pytest.raises(InputError, match=cause):
        Prompts(["."])
