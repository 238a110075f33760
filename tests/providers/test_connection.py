"""Which provider is chosen, and where a key may go. Only loopback servers are ever called."""

import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import needs
from tests.support.model_server import Failure
from utils.call_log import CallLog
from utils.errors import InputError, ProviderError
from utils.providers.connection import Connection, api_readiness, connect

KEY = "sk-made-up-0123456789abcdef"
ANTHROPIC, OPENAI = {"ANTHROPIC_API_KEY": KEY}, {"OPENAI_API_KEY": KEY}
BOTH = ANTHROPIC | OPENAI
LOCAL = "http://localhost:1/v1"


@pytest.fixture(autouse=True)
def both_sdks():
    needs.package("anthropic")
    needs.package("openai")


@pytest.mark.parametrize(
    ("connection", "environ", "label"),
    [
        (Connection(), BOTH, "anthropic:claude-sonnet-5-6"),
        (Connection(), OPENAI | {"ANTHROPIC_API_KEY": " "}, "openai:gpt-6.1-terra"),
        (Connection("openai"), BOTH, "openai:gpt-6.1-terra"),
        (Connection(model="gpt-6-luna"), BOTH, "openai:gpt-6-luna"),
        (Connection("openai", "anthropic:claude-haiku-5-5"), BOTH, "anthropic:claude-haiku-5-5"),
        (Connection(model="llama3:8b", base_url=LOCAL), ANTHROPIC, "openai:llama3:8b"),
        (Connection(model="llama3"), ANTHROPIC | {"OPENAI_BASE_URL": LOCAL}, "openai:llama3"),
        (Connection(command="TOKEN=secret llm -m x"), BOTH, "command:llm"),
        (Connection(model="command:llm -m x"), {}, "command:llm"),
    ],
)
def test_the_most_specific_choice_wins(connection, environ, label):
    assert connect(pickle.loads(pickle.dumps(connection)), environ).label == label


@pytest.mark.parametrize(
    ("connection", "environ", "message"),
    [
        (Connection(), {}, r"export ANTHROPIC_API_KEY=.*PowerShell: \$env:ANTHROPIC_API_KEY="),
        (Connection(model="gpt-6-luna"), ANTHROPIC, "OPENAI_API_KEY is not set"),
        (Connection(), {"OPENAI_API_KEY": "“sk-curly”"}, "Copy it again"),
        (Connection("gemini"), BOTH, "Choose from: anthropic, openai, command"),
        (Connection("command"), {}, "no command"),
        (Connection(base_url="localhost:11434"), {}, "not a web address"),
        (Connection(base_url="http://localhost:port"), {}, "not a web address"),
        (Connection(base_url="http://me:secret@localhost:1"), {}, "holds a password"),
        (Connection(temperature=float("nan")), BOTH, "from 0 to 2"),
        (Connection(max_tokens=0), BOTH, "above 0"),
    ],
)
def test_a_bad_setting_says_what_to_do(connection, environ, message):
    with pytest.raises(InputError, match=message):
        connect(connection, environ)


def test_readiness_says_what_is_missing(monkeypatch):
    assert api_readiness(OPENAI) == (True, "openai:gpt-6.1-terra")
    assert api_readiness({"OPENAI_BASE_URL": LOCAL}) == (True, LOCAL)
    assert api_readiness({})[0] is False
    monkeypatch.setitem(sys.modules, "openai", None)
    ready, line = api_readiness(OPENAI)
    assert not ready and "pip install --upgrade openai" in line


def test_connecting_imports_no_sdk():
    code = (
        "import sys; from utils.providers.connection import *;"
        f"connect(Connection(), {BOTH}); connect(Connection('openai'), {BOTH});"
        "print(sys.modules.keys() & {'anthropic', 'openai'})"
    )
    output = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2], text=True)
    assert output.strip() == "set()"


@pytest.mark.parametrize("header", ["Authorization", "authorization", "X-Gateway"])
def test_a_base_url_from_a_flag_gets_no_key(api, start_server, monkeypatch, header):
    server = start_server([Failure(401)])
    for name in ("API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"{api.upper()}_{name}", KEY)
    monkeypatch.setenv(f"{api.upper()}_CUSTOM_HEADERS", f"{header}: Bearer {KEY}")
    with pytest.raises(ProviderError, match=f"No key was sent.*{api.upper()}_BASE_URL"):
        connect(Connection(api, base_url=server.url)).ask(CallLog(), "generator", "", "Hello?")
    assert len(server.listings) == len(server.requests) == 1
    assert KEY not in f"{server.listings} {server.requests}"


def test_a_key_follows_only_the_address_set_beside_it(api, start_server):
    home, other = start_server(), start_server()
    environ = {f"{api.upper()}_API_KEY": f'"{KEY}"\n', f"{api.upper()}_BASE_URL": home.url}
    for url in (None, f"{home.url}/v1/", other.url):
        connect(Connection(api, base_url=url), environ).ask(CallLog(), "generator", "", "Hello?")
    assert [request.headers["authorization"] for request in home.requests] == [f"Bearer {KEY}"] * 2
    assert home.requests[0].path == home.requests[1].path in ("/v1/messages", "/v1/chat/completions")
    assert KEY not in f"{other.listings} {other.requests}"


def test_a_local_server_is_not_reached_through_a_proxy(api, start_server, monkeypatch):
    server, proxy = start_server(), start_server()
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", proxy.url)
    connect(Connection(api, base_url=server.url), {}).ask(CallLog(), "generator", "", "Hello?")
    assert (len(server.requests), proxy.requests, proxy.listings) == (1, [], [])


def test_a_server_is_asked_for_its_model(start_server):
    def label(*models):
        return connect(Connection(base_url=start_server(models=models).url), {}).label

    assert label("nomic-embed-text", "llama3") == "openai:llama3"
    assert label("llama3", "gpt-6.1-terra") == label() == "openai:gpt-6.1-terra"
    with pytest.raises(InputError, match="--model: llama3, qwen"):
        label("llama3", "qwen")


def test_an_unlisted_model_is_free_only_on_this_machine():
    assert connect(Connection(model="llama3", base_url=LOCAL), {}).price == (0, 0)
    assert connect(Connection(model="gpt-new"), OPENAI).price is None
