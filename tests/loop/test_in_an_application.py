"""Streams, logs, and a model's address and key in code."""

import json
import logging
from pathlib import Path

import pytest

from self_improve import (
    Budget,
    Companion,
    InputError,
    LoopController,
    ProviderError,
    Researcher,
    Stopped,
    connect_model,
)
from tests.support import needs
from tests.support.critic_model import stand_in
from tests.support.model_server import Failure, ModelServer

KEY, OTHER_KEY = "sk-given-in-code-123456", "sk-in-the-environment-123456"


def test_a_stream_keeps_to_a_budget_and_writes_the_history():
    loop = LoopController("api", model=stand_in(["Tides turn."], [3]), output_dir="out")
    *_, last = loop.stream("Why tides?", budget=Budget(max_calls=1))
    assert isinstance(last, Stopped) and last.result.stop_reason == "budget"
    assert json.loads(Path("out/history.json").read_text("utf-8"))["final_response"] == "Tides turn."


def test_info_records_tell_the_run_and_hold_no_text(caplog, capsys):
    caplog.set_level(logging.DEBUG, "self_improve")
    for _ in range(2):
        result = LoopController("api", 0, model=stand_in(["Zebras graze."], [9])).run("Why zebras?")
    first = [record for record in caplog.records if record.run_id == caplog.records[0].run_id]
    info, debug = ("\n".join(r.message for r in first if r.levelname == name) for name in ("INFO", "DEBUG"))
    assert len(first) * 2 == len(caplog.records)
    assert "9.00/10, kept" in info and info.endswith("Stopped: threshold") and "ebras" not in info
    assert info.count(" called script") == len(result.to_dict()["calls"])
    assert "Why zebras?" in debug and "Zebras graze." in debug
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    "ask",
    [
        lambda **options: LoopController(**options).run,
        lambda **options: Researcher(**options).run,
        Companion,
    ],
)
def test_verbose_shows_each_draft_on_stderr(ask, capsys):
    ask()("What is gravity?")
    assert capsys.readouterr() == ("", "")
    ask(verbose=True)("What is gravity?\x1b[2J")
    out, err = capsys.readouterr()
    assert not out and "Draft: " in err and "Stopped: " in err and "\x1b[2J" not in err


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_key_in_code_goes_to_its_address_and_nowhere_else(provider, monkeypatch):
    needs.package(provider)
    with ModelServer() as mine, ModelServer() as other:
        monkeypatch.setenv(f"{provider.upper()}_API_KEY", OTHER_KEY)
        monkeypatch.setenv(f"{provider.upper()}_BASE_URL", other.url)
        model = connect_model(f"{provider}:stand-in", base_url=mine.url, api_key=KEY)
        result = LoopController("api", model=model).run(f"Say {KEY} {OTHER_KEY}", budget=Budget(max_calls=1))
    (request,) = mine.requests
    assert KEY in str(request.headers) and OTHER_KEY not in str(request.headers) and not other.requests
    assert "sk-" not in request.prompt + json.dumps(result.to_dict()["calls"]) + repr(model)


def test_a_refused_key_is_named_as_it_was_given():
    needs.package("openai")
    with ModelServer(lambda request: Failure(401, f"Bad key {KEY}")) as server:
        model = connect_model("stand-in", base_url=server.url, api_key=KEY)
        with pytest.raises(ProviderError, match="Check api_key") as raised:
            Companion(model=model)("Why tides?")
    assert KEY not in str(raised.value)


@pytest.mark.parametrize(
    ("key", "cause"), [(KEY, "whose key"), (" ", "is empty"), (KEY.encode(), "must be a string, not bytes")]
)
def test_a_key_with_no_clear_owner_is_refused(key, cause, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", OTHER_KEY)
    with pytest.raises(InputError, match=cause):
        connect_model("some-model", api_key=key)
