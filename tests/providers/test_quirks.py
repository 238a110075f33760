"""What particular services are known to do, acted out on loopback for the real SDKs."""

import json

import pytest

from tests.support import needs
from tests.support.model_server import Answer, Failure, Raw
from utils.budget import Budget
from utils.call_log import CallLog
from utils.errors import BudgetError, InputError, ProviderError
from utils.providers.base import ModelRequest, UnusableReplyError
from utils.providers.connection import Connection, connect, connect_embedder

KEY = "sk-made-up-0123456789abcdef"
SCHEMA = {"type": "object", "properties": {"score": {"type": "integer"}}}


@pytest.fixture(autouse=True)
def both_sdks():
    needs.package("anthropic")
    needs.package("openai")


def model_at(server, api="openai", name="stand-in", **settings):
    return connect(Connection(api, name, server.url, **settings), {})


def ask(model, prompt="Judge.", call_log=None):
    return model.ask_json(
        call_log or CallLog(), "critic", "Be fair.", prompt, SCHEMA, lambda got: got["score"]
    )


def error(status, **fields):
    return Raw(json.dumps({"error": fields}), "application/json", status)


def test_a_key_that_spans_workspaces_is_told_what_it_lacks_and_then_works(start_server):
    def script(request):
        has_one = request.headers.get("anthropic-workspace-id") == "wrkspc_1"
        return {"score": 7} if has_one else Failure(400, "anthropic-workspace-id is required for this key")

    home, other = start_server(script), start_server([{"score": 7}])
    environ = {"ANTHROPIC_API_KEY": KEY, "ANTHROPIC_BASE_URL": home.url}
    with pytest.raises(ProviderError, match="Set ANTHROPIC_WORKSPACE_ID"):
        ask(connect(Connection(), environ))
    environ["ANTHROPIC_WORKSPACE_ID"] = '"wrkspc_1"'
    assert ask(connect(Connection(), environ)) == ask(
        connect(Connection("anthropic", None, other.url), environ)
    )
    assert "wrkspc_1" in str(home.listings) and "wrkspc_1" not in f"{other.listings} {other.requests}"
    with pytest.raises(InputError, match="ANTHROPIC_WORKSPACE_ID holds a space"):
        connect(Connection(), environ | {"ANTHROPIC_WORKSPACE_ID": "my\nworkspace"})


@pytest.mark.parametrize("streams", [True, False])
def test_a_refusal_shows_its_category(start_server, streams):
    server = start_server([Answer("", stop="refusal", category="reasoning_extraction", streams=streams)])
    with pytest.raises(UnusableReplyError, match=r"refused to answer \(category: reasoning_extraction\)"):
        ask(model_at(server, "anthropic"))


@pytest.mark.parametrize("status", [400, 422])
def test_each_concession_that_an_error_suggests_is_made_once_and_kept(start_server, status):
    def picky(request):
        complaints = {
            "This model does not support structured outputs": request.schema,
            "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'": "max_tokens" in request.body,
            "Developer instruction is not enabled for this model": request.system,
            "Extra inputs are not permitted: stream_options": "stream_options" in request.body,
        }
        return next((Failure(status, text) for text, applies in complaints.items() if applies), {"score": 7})

    server, call_log = start_server(picky), CallLog()
    model = model_at(server, max_tokens=99)
    assert [ask(model, call_log=call_log), ask(model, call_log=call_log)] == [7, 7]
    assert (len(server.requests), len(call_log.calls)) == (4 + 2, 2)
    last = server.requests[-1]
    assert last.body["max_completion_tokens"] == 99
    assert last.prompt.startswith("Be fair.") and '"score"' in last.prompt and last.prompt.endswith("Judge.")


def test_a_concession_that_does_not_help_is_not_kept(start_server, api):
    server = start_server([Failure(400, "Invalid schema"), Failure(400, "Still a bad schema"), {"score": 7}])
    model = model_at(server, api)
    with pytest.raises(ProviderError, match="Still a bad schema"):
        ask(model)
    assert ask(model) == 7
    assert [bool(request.schema) for request in server.requests] == [True, False, True]


def test_a_limit_that_is_too_large_is_not_renamed(start_server):
    server = start_server([Failure(400, "max_tokens is too large: at most 4096"), {"score": 7}])
    with pytest.raises(ProviderError, match="at most 4096"):
        ask(model_at(server, max_tokens=9999))


def test_openrouter_passes_on_the_providers_own_words(start_server):
    def passed_on(raw):
        return error(400, message="Provider returned error", metadata={"raw": raw})

    nested = json.dumps({"error": {"message": "Region is closed"}})
    server = start_server(
        [passed_on(nested), passed_on("No room"), passed_on("No system role"), {"score": 7}]
    )
    model = model_at(server)
    for words in ("400: Region is closed", "400: No room"):
        with pytest.raises(ProviderError, match=words):
            ask(model)
    assert ask(model) == 7


@pytest.mark.parametrize(
    "fault",
    [
        error(429, message="Rate limited", details={"error_code": "enforced_spend_limit_reached"}),
        error(429, message="This would exceed your monthly spend limit. Please try again later."),
        error(429, message="Over the limit", code="project_spend_limit_exceeded"),
        error(400, message="You have reached your specified workspace API usage limits."),
    ],
)
def test_a_spend_limit_is_not_tried_again(start_server, api, fault):
    server = start_server([fault, {"score": 7}])
    with pytest.raises(ProviderError, match="Raise the account's spend limit"):
        ask(model_at(server, api))
    assert len(server.requests) == 1


def test_a_local_model_gets_the_limit_that_ollama_reads_whatever_its_name(start_server):
    server = start_server([{"score": 7}])
    ask(model_at(server, name="gpt-oss:20b", max_tokens=99))
    assert server.requests[0].body["max_tokens"] == 99


@pytest.mark.parametrize(
    ("words", "tokens_read", "warnings"),
    [(6000, 4096, 1), (3600, 4096, 1), (3600, 2050, 1), (3600, 4700, 0), (2300, 4096, 0), (3600, 12, 0)],
)
def test_a_prompt_that_was_cut_to_fit_is_warned_of_once(start_server, capsys, words, tokens_read, warnings):
    model = model_at(start_server(lambda request: Answer('{"score": 7}', tokens_read=tokens_read)))
    assert ask(model, "tides " * words) == ask(model, "tides " * words) == 7
    assert capsys.readouterr().err.count("OLLAMA_CONTEXT_LENGTH") == warnings


@pytest.mark.parametrize("name", [None, "stand-in"])
def test_a_server_that_is_loading_is_waited_for_and_asked_for_its_own_model(start_server, api, capsys, name):
    server, call_log = start_server([{"score": 7}], loading=10), CallLog()
    assert ask(model_at(server, api, name), call_log=call_log) == 7
    assert (server.requests[0].body["model"], len(call_log.calls)) == ("stand-in", 1)
    assert capsys.readouterr().err.count("still loading") == 1


def test_an_embedding_model_is_waited_for_too(start_server):
    embedder = connect_embedder(Connection(model="embed", base_url=start_server(loading=5).url), {})
    assert embedder.similarity(CallLog(), "red cat", "red dog") == 0.5


def test_the_wait_for_a_loading_server_ends(start_server, monkeypatch):
    monkeypatch.setattr("utils.providers.loading.SECONDS_BETWEEN_TRIES", 0.2)  # longer than the limits
    model = model_at(start_server(loading=10**9))
    with pytest.raises(ProviderError, match="still loading"):
        model.provider.complete(ModelRequest("", "Hello?", timeout=0.1), [].append)
    with pytest.raises(BudgetError, match="time limit"):
        ask(model, call_log=CallLog(Budget(timeout=0.1)))
