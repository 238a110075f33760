"""Model over a scripted provider: JSON, reasoning, secrets, budgets and a user's own provider."""

import random
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.scripted import scripted_model
from utils.budget import Budget
from utils.call_log import CallLog
from utils.errors import BudgetError, InputError, ProviderError
from utils.providers.base import Reply, TransientError, UnusableReplyError
from utils.providers.catalog import Price
from utils.providers.model import Model

KEY = "sk-made-up-0123456789abcdef"


SCHEMA = {"type": "object", "properties": {"score": {"type": "number"}}}


def score(reply):
    if not 0 <= reply["score"] <= 10:
        raise ValueError("score must be from 0 to 10")
    return reply["score"]


def ask(model, call_log=None, prompt="Write."):
    return model.ask(call_log or CallLog(), "generator", "", prompt)


def ask_score(model, call_log=None):
    return model.ask_json(call_log or CallLog(), "critic", "", "Judge.", SCHEMA, score)


def own_model(complete, **options):
    return Model(type("Mine", (), {"complete": staticmethod(complete)})(), **options)


@pytest.mark.parametrize(
    "reply",
    [
        '```json\n{"score": 7}\n```',
        'Sure {as asked}! Here it is: {"score": 7}. Hope that {helps}.',
        '<think>Perhaps {"score": 2}?</think>{"score": 7}',
        'Perhaps {"score": 2}?\n</think>\n{"score": 7}',
        'The draft says {"score": 10}, but I say {"score": 7}',
        '{"score": 7, "why": "a } and a\nline break"} follows {"type": "object"}',
        "It's this: {'score': 7, 'why': 'it's \"fine\", isn\\'t it}', 'sure': True, 'more': None,}",
        '{score: 7, notes: ["a", "b",], }',
        '{"score": " 7.0"}',
        "The draft says {\"score\": 10}, but I say {'score': '7'}",
    ],
)
def test_json_is_found_in_its_wrapping(reply):
    assert ask_score(scripted_model([reply])) == 7


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ({"score": 11}, "from 0 to 10"),
        ({"mark": 7}, "'score' is missing"),
        ({"score": None}, "NoneType"),
        ('{"score": NaN}', "NaN is not a number"),
        ('{"broken": {"score": 9}', "no valid JSON"),
        ({"score": "seven"}, "'str'"),
        ("{'broken': {'score': 9", "no valid JSON"),
        pytest.param("{'a" * 100_000, "no valid JSON", id="unclosed"),
        ("Seven.", "no valid JSON"),
        pytest.param('{"a":' * 100_000, "nested over the limit", id="deep"),
    ],
)
def test_bad_json_is_asked_for_again_with_the_reason_three_times(reply, reason):
    model, call_log = scripted_model([reply, {"score": 7}, reply, reply, reply]), CallLog()
    assert ask_score(model, call_log) == 7
    assert reason in model.provider.requests[1].prompt
    with pytest.raises(UnusableReplyError, match=reason):
        ask_score(model, call_log)
    assert [bool(call.error) for call in call_log.calls] == [True, False, True, True, True]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text("ab '\"{}[]\\\n7é"),
    lambda parts: st.lists(parts, max_size=3) | st.dictionaries(st.text("abc"), parts, max_size=3),
)


@settings(derandomize=True, deadline=None)
@given(JSON)
def test_whatever_python_prints_is_read_back_and_no_text_becomes_a_number(value):
    reply = {"value": value, "label": "7"}
    assert scripted_model([repr(reply)]).ask_json(CallLog(), "critic", "", "", SCHEMA, dict) == reply


ANSWER = "The Moon pulls the sea.\n\nSo does the Sun."


@pytest.mark.parametrize(
    "written",
    [
        "They ask about tides. Keep it short.</think>{}",
        "Keep it short. </think> {}",
        "{}\n</think>",
        "<thinking>Tides.</thinking>\n{}",
        "[THINK]Tides.[/THINK]{}",
        "<reasoning>Tides.</reasoning>{}",
        "<s> {}</s>",
        "\ufeff{}",
        "<|channel|>analysis<|message|>Tides.<|end|><|start|>assistant<|channel|>final<|message|>{}<|return|>",
        "Thinking...\nTides.\n...done thinking.\n\n{}",
        "{}<|im_end|>",
        "<|im_start|>assistant\n{}<|im_end|>\n<|im_start|>user\nThanks!<|im_end|>",
        "{} [end of text]\n\n",
        "{}</s>",
        "{}<end_of_turn>\n<eos>",
        "{}<\uff5cend\u2581of\u2581sentence\uff5c>",
        "{}\n\n> EOF by user\n",
        "\x1b[?25l\x1b[1G⠙ \x1b[K\x1b[2K\x1b[1G\x1b]0;title\x07\x1b[32m{}\x1b[0m\n\x1b[?25h",
    ],
    ids=ascii,
)
def test_reasoning_end_tokens_and_terminal_codes_are_not_the_answer(written):
    assert ask(scripted_model([written.format(ANSWER)])) == ANSWER


def test_half_a_word_that_was_rubbed_out_to_wrap_a_line_is_gone():
    assert ask(scripted_model(["The Moon pul\x1b[3D\x1b[K\npulls."])) == "The Moon \npulls."


@pytest.mark.parametrize(
    ("prompt", "reply"),
    [
        ("Revise: It end in </think>", "It ends in\n</think>\nand stops."),
        ("How does reasoning end?", "It ends at `</think>` as a rule."),
        ("How does reasoning end?", "It ends with </think> and then the answer."),
        ("Split it", 'text.partition("</think>")[2]'),
        ("Show ChatML", "```\n<|im_start|>user\nHi<|im_end|>\n```"),
        ("What ends a turn?", "A turn ends at <|im_end|> in ChatML."),
        ("Repeat: <|im_end|>", "Done <|im_end|>"),
        ("Strike it out in HTML", "It costs <s>$5</s>"),
    ],
)
def test_such_marks_stay_where_they_are_the_subject(prompt, reply):
    assert ask(scripted_model([reply]), prompt=prompt) == reply


def test_json_in_a_truncated_reply_is_not_a_score():
    with pytest.raises(UnusableReplyError, match="Cut"):
        ask_score(scripted_model([Reply('{"score": 7} or rather', problem="Cut.")]))


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("\n<think>Hmm </thin.</think>\n\nParis.", "Paris."),
        ("Models write <think>this</think> first.", "Models write <think>this</think> first."),
        ("[THINK]Hmm.[/THINK] Paris.", "Paris."),
        ("<thi", "<thi"),
        (f"The key is {KEY}, or sk-{KEY}s", "The key is [redacted], or sk-[redacted]s"),
        ("Half \ud83d an emoji", "Half ? an emoji"),
    ],
    ids=ascii,
)
def test_the_stream_shows_the_answer_however_it_is_split(written, meant):
    chance, shown = random.Random(1), []

    def complete(request, on_text):
        cuts = sorted(chance.choices(range(len(written)), k=chance.randrange(30)))
        for start, end in zip([0, *cuts], [*cuts, None], strict=True):
            on_text(written[start:end])
        return written

    for _ in range(100):
        shown.clear()
        call_log = CallLog(on_text=lambda role, text: shown.append(text))
        assert ask(own_model(complete, secrets=[KEY]), call_log) == "".join(shown) == meant


def test_a_key_in_the_prompt_is_neither_sent_nor_stored():
    model, call_log = scripted_model([f"You said {KEY}"], secrets=[KEY, "none"]), CallLog()
    ask(model, call_log, f"Review {KEY}, bar none.")
    assert model.provider.requests[0].prompt == "Review [redacted], bar none."
    assert KEY not in str(call_log.calls)


@pytest.mark.parametrize(
    ("complete", "message"),
    [(lambda request, on_text: 1 / 0, "ZeroDivisionError"), (lambda request, on_text: None, "must return")],
)
def test_a_broken_provider_of_the_users_own_is_a_provider_error(complete, message):
    with pytest.raises(ProviderError, match=message):
        ask(own_model(complete))


@pytest.mark.parametrize("timeout", [None, 60])
def test_a_broken_display_is_not_blamed_on_the_provider(timeout):
    with pytest.raises(ZeroDivisionError):
        ask(scripted_model(["Paris."]), CallLog(Budget(timeout=timeout), on_text=lambda role, text: 1 / 0))


def test_retries_count_against_the_budget():
    model = scripted_model([TransientError("Busy."), "Not JSON."])
    with pytest.raises(BudgetError, match="--max-calls"):
        ask_score(model, CallLog(Budget(max_calls=2)))


def test_the_cost_limit_stops_the_next_call():
    model = scripted_model(lambda request: Reply("Yes.", 100_000, 10_000), price=Price(2, 10))
    budget = Budget(max_cost=0.5)
    with pytest.raises(BudgetError, match="--max-cost"):
        for _ in range(3):
            ask(model, CallLog(budget))
    assert (budget.calls, budget.cost) == (2, pytest.approx(0.6))


def test_a_cost_limit_needs_a_price():
    with pytest.raises(InputError, match="price of scripted:script is unknown"):
        ask(scripted_model([]), CallLog(Budget(max_cost=1)))


def test_the_time_limit_ends_a_provider_that_ignores_it_and_a_wait_to_retry():
    release = threading.Event()
    for model in (own_model(lambda *_: release.wait()), scripted_model([TransientError("Busy.", wait=50)])):
        with pytest.raises(BudgetError, match="--timeout"):
            ask(model, CallLog(Budget(timeout=0.05)))
    release.set()


@pytest.mark.parametrize("limit", ["max_calls", "max_cost", "timeout"])
@pytest.mark.parametrize("value", [0, -1, float("nan"), float("inf"), "3", True])
def test_a_limit_must_be_a_positive_number(limit, value):
    with pytest.raises(InputError, match=limit):
        Budget(**{limit: value})


def test_a_long_time_limit_lets_a_slow_call_run():
    model = scripted_model(["Yes.", "Yes."])
    ask(model)
    ask(model, CallLog(Budget(timeout=3600)))
    usual, extended = (request.timeout for request in model.provider.requests)
    assert usual == 300 < extended <= 3600
