"""Both real SDKs against a loopback server: what is sent, what comes back, and every fault."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support import needs
from tests.support.model_server import Answer, Failure, Hang, Raw
from utils.budget import Budget
from utils.call_log import CallLog
from utils.errors import BudgetError, ProviderError
from utils.providers.base import ModelRequest, UnusableReplyError
from utils.providers.connection import REPLAY, Connection, connect, connect_embedder

KEY = "sk-made-up-0123456789abcdef"
LONG = "Paris is the capital of France, and has been for most of its history."
SCHEMA = {
    "type": "object",
    "properties": {
        "score": {"type": "integer", "minimum": 0, "maximum": 10},
        "maximum": {"type": "array", "maxItems": 2, "items": {"type": "string", "maxLength": 9}},
    },
}


@pytest.fixture
def serve(api, start_server):
    def start(script, model="stand-in", **settings):
        server = start_server(script)
        environ = {f"{api.upper()}_API_KEY": KEY, f"{api.upper()}_BASE_URL": server.url}
        return server, connect(Connection(model=model, provider=api, **settings), environ)

    return start


def ask(model, call_log=None):
    return model.ask(call_log or CallLog(), "generator", "Be brief.", "Capital of France?")


def ask_score(model, call_log=None):
    return model.ask_json(call_log or CallLog(), "critic", "", "Judge.", SCHEMA, lambda reply: reply["score"])


@pytest.mark.parametrize("streams", [True, False])
def test_a_reply_is_shown_counted_and_priced_without_its_thinking(serve, streams):
    server, model = serve([Answer(LONG, thinking="Let me see.", streams=streams)], model="gpt-6.1-terra")
    shown = []
    call_log = CallLog(on_text=lambda role, text: shown.append(text))
    assert ask(model, call_log) == "".join(shown) == LONG
    assert (len(shown) > 1) == streams
    (call,), (request,) = call_log.calls, server.requests
    assert (request.system, request.prompt) == ("Be brief.", "Capital of France?")
    assert (call.system, call.prompt) == (request.system, request.prompt)
    assert (call.input_tokens, call.output_tokens) == (5, 14)
    assert call.cost == call_log.budget.cost == pytest.approx((5 * 1 + 14 * 5) / 1e6)


@pytest.mark.parametrize(
    ("name", "temperature", "sent"),
    [("llama", None, None), ("llama", 0, 0), ("claude-sonnet-5-6", 0.5, None), ("gpt-6-luna", 0.5, None)],
)
def test_temperature_is_sent_only_when_set_and_taken(serve, name, temperature, sent):
    server, model = serve(["Yes."], model=name, temperature=temperature)
    ask(model)
    assert server.requests[0].body.get("temperature") == sent


def test_options_that_the_server_refuses_are_left_out_from_then_on(serve):
    def picky(request):
        refused = request.body.keys() & {"temperature", "response_format", "output_config"}
        return Failure(400, f"Unsupported parameter: {min(refused)}") if refused else {"score": 7}

    server, model = serve(picky, temperature=0.5)
    assert [ask_score(model), ask_score(model)] == [7, 7]
    assert len(server.requests) == 4


def test_the_schema_is_adapted_and_also_put_in_the_prompt(serve, api):
    server, model = serve([{"score": 7}])
    ask_score(model)
    sent = server.requests[0].schema
    assert (sent["required"], sent["additionalProperties"]) == (["score", "maximum"], False)
    assert ("maximum" in sent["properties"]["score"]) == (api == "openai")
    assert ("maxLength" in sent["properties"]["maximum"]["items"]) == (api == "openai")
    assert '"maximum": 10' in server.requests[0].system
    assert "required" not in SCHEMA


PASSING_FAULTS = [
    Failure(429),
    Failure(500, retry_after=None),
    Failure(529, retry_after="nonsense"),
    Raw("<html>Bad gateway</html>", status=502),
    Raw('{"error": "Loading model"}', "application/json"),
    Raw("event: message_start\ndata: {broken\n\n", "text/event-stream"),
    Answer("Half an ans", cut="cleanly"),
    Answer("Half an ans", cut="abruptly"),
    Answer("Half an ans", cut="error"),
]


@pytest.mark.parametrize("fault", PASSING_FAULTS, ids=str)
def test_a_fault_that_may_pass_is_tried_three_times(serve, fault):
    server, model = serve([fault, fault, "Paris.", fault, fault, fault, "Too late."])
    call_log = CallLog()
    assert ask(model, call_log) == "Paris."
    with pytest.raises(ProviderError, match="Gave up after 3 tries") as caught:
        ask(model, call_log)
    assert not isinstance(caught.value, UnusableReplyError)
    assert len(server.requests) == len(call_log.calls) == call_log.budget.calls == 6


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (Failure(401, f"Incorrect key {KEY}"), r"401: Incorrect key \[redacted\]. Check \w+_API_KEY"),
        (Failure(404, "No such model"), r"No such model. Check the model name \(stand-in\)"),
        (Failure(429, retry_after="86400"), "wait of 86,400 s"),
        (Failure(429, retry_after="Fri, 01 Jan 2100 00:00:00 GMT"), "asks for a wait"),
        (Failure(429, "insufficient_quota"), "Add credit"),
        (Failure(400, "\x1b[2J" + "x" * 360 + KEY * 99), "answered 400"),
        (Raw("<html>Sign in</html>"), "web page"),
        (Raw("[1, 2]", "application/json"), "not a model's reply"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_lasting_fault_is_reported_at_once_without_the_key(serve, fault, message):
    server, model = serve([fault, "Too late."])
    call_log = CallLog()
    with pytest.raises(ProviderError, match=message) as caught:
        ask(model, call_log)
    assert not isinstance(caught.value, UnusableReplyError)
    assert len(server.requests) == 1
    assert KEY[:7] not in f"{caught.value!r} {call_log.calls}"
    assert str(caught.value).isprintable() and len(str(caught.value)) < 500


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (Answer(LONG, stop="length"), "cut off"),
        (Answer("I cannot", stop="refusal"), "refused"),
        (Answer(""), "empty"),
        (Answer("<think>Never finished"), "empty"),
        (Failure(400, "This model's maximum context length is 8192 tokens"), "Shorten the text"),
    ],
    ids=str,
)
def test_an_unusable_reply_is_recorded_and_never_returned(serve, fault, message):
    _, model = serve([fault])
    call_log = CallLog()
    with pytest.raises(UnusableReplyError, match=message):
        ask(model, call_log)
    assert [message in call.error for call in call_log.calls] == [True]


def test_a_broken_stream_still_costs_money(serve):
    _, model = serve([Answer(LONG, cut="abruptly"), "Paris."], model="gpt-6.2-sol")
    with pytest.raises(BudgetError, match="cost limit"):
        ask(model, CallLog(Budget(max_cost=0.0001)))


def test_a_refused_connection_names_the_address(api):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(ProviderError, match=f"Cannot reach {url}.*running"):
            ask(connect(Connection(api, "stand-in", url), {}))
        with pytest.raises(ProviderError, match=f"Cannot reach {url}.*running"):
            connect(Connection(api, base_url=url), {})


@pytest.mark.parametrize(
    "fault", [Hang(), Answer(LONG, cut="hang"), Answer(LONG * 999, pause=0.02)], ids=["mute", "stall", "drip"]
)
def test_the_time_limit_ends_a_call_in_flight(serve, fault):
    _, model = serve(["Warm.", fault])
    ask(model)
    with pytest.raises(BudgetError, match="time limit"):
        ask(model, CallLog(Budget(timeout=0.15)))


@pytest.mark.parametrize("fault", [Hang(), Answer(LONG, cut="hang")], ids=["mute", "stall"])
def test_silence_ends_a_call_even_with_no_time_limit(serve, fault):
    _, model = serve([fault])
    with pytest.raises(ProviderError, match="stopped answering"):
        model.provider.complete(ModelRequest("", "Hello?", timeout=0.1), [].append)


def test_threads_share_a_model_and_a_budget(serve):
    server, model = serve(lambda request: request.prompt)
    budget = Budget(max_calls=10)
    with ThreadPoolExecutor(8) as pool:
        asks = {str(n): pool.submit(model.ask, CallLog(budget), "generator", "", str(n)) for n in range(16)}
    assert sum(isinstance(future.exception(), BudgetError) for future in asks.values()) == 6
    assert all(future.exception() or future.result() == prompt for prompt, future in asks.items())
    assert len(server.requests) == 10


def test_an_openai_refusal_field_is_a_refusal(start_server):
    needs.package("openai")
    body = '{"choices": [{"message": {"content": "No.", "refusal": "No."}, "finish_reason": "stop"}]}'
    server = start_server([Raw(body, "application/json")])
    with pytest.raises(UnusableReplyError, match="refused"):
        ask(connect(Connection(base_url=server.url), {}))


def test_anthropic_is_asked_again_when_it_could_not_keep_to_the_schema(start_server):
    needs.package("anthropic")
    server = start_server([Answer('{"score": 1}', stop="schema_enforcement_failed"), {"score": 7}])
    assert ask_score(connect(Connection("anthropic", base_url=server.url), {})) == 7


def test_similarity_is_the_cosine_of_the_embeddings_and_can_be_replayed(start_server):
    needs.package("openai")
    server = start_server([Failure(503), "embeddings", Raw("<html>")])
    embedder = connect_embedder(Connection(model="embed", base_url=server.url), {})
    call_log = CallLog()
    assert embedder.similarity(call_log, "red cat", "red dog") == 0.5
    assert (call_log.budget.calls, call_log.calls[-1].input_tokens) == (2, 4)
    replay = CallLog(remembered=call_log.calls, offline=True)
    assert connect_embedder(REPLAY, {}).similarity(replay, "red cat", "red dog") == 0.5
    with pytest.raises(ProviderError, match="web page"):
        embedder.similarity(call_log, "one", "two")


def test_a_whole_reply_needs_no_stop_reason(serve):
    body = (
        '{"content": [{"type": "text", "text": "Paris."}], "choices": [{"message": {"content": "Paris."}}]}'
    )
    _, model = serve([Raw(body, "application/json")])
    assert ask(model) == "Paris."
