"""From what the user asked for, and the keys they have set, to a Model."""

from __future__ import annotations

import os
from collections.abc import Mapping
from importlib.util import find_spec
from typing import NamedTuple

from utils.errors import InputError
from utils.providers.anthropic_provider import AnthropicProvider
from utils.providers.base import ModelRequest, OnText, Reply
from utils.providers.catalog import FREE, PRICES, SERVICES, Price, takes_temperature
from utils.providers.command_provider import CommandProvider
from utils.providers.embeddings import CosineProvider, Embedder
from utils.providers.endpoint import Endpoint, how_to_set, variable
from utils.providers.model import Model
from utils.providers.openai_provider import OpenAIProvider
from utils.providers.sdk import how_to_install

PROVIDERS = (*SERVICES, "command")


class Connection(NamedTuple):
    """Which model to use. It holds no key, so it can be saved or sent to another process."""

    provider: str | None = None
    model: str | None = None  # a name, or "provider:name"
    base_url: str | None = None
    temperature: float | None = None
    command: str | None = None
    max_tokens: int | None = None  # the longest reply


REPLAY = Connection(provider="replay")  # for an offline CallLog: needs no SDK, key or server


def connect_model(
    name: str | None = None,
    *,
    base_url: str | None = None,
    api_key: str | None = None,
    temperature: float | None = None,
    max_tokens: int | None = None,
) -> Model:
    """A model for any `model=`, with its address and key given in code."""
    for argument, value in (("name", name), ("base_url", base_url), ("api_key", api_key)):
        if not isinstance(value, str | None):
            raise InputError(f"{argument} must be a string, not {type(value).__name__}.")
    connection = Connection(None, name, base_url, temperature, None, max_tokens)
    if api_key is None:
        return connect(connection)
    if not api_key.strip():
        raise InputError("api_key is empty.", "Give a key, or leave it out.")
    try:
        provider, _ = _choose(connection, {})  # a key in the environment must not decide where this one goes
    except InputError:
        raise InputError(
            "Nothing says whose key api_key is.", "Give base_url, or a name such as 'openai:MODEL'."
        ) from None
    return connect(connection._replace(provider=provider), key=api_key.strip())


def connect(connection: Connection, environ: Mapping[str, str] = os.environ, key: str = "") -> Model:
    """Nothing is imported or sent, unless a base URL has to be asked which model it serves."""
    if connection.provider == REPLAY.provider:
        return Model(_Recording())
    _check_numbers(connection)
    provider, name = _choose(connection, environ)
    if provider == "command":
        command = connection.command if name is None else name
        if not command or not command.strip():
            raise InputError("The command provider has no command.", 'Name one: --model "command:PROGRAM"')
        return Model(CommandProvider(command), secrets=_keys(environ))
    server = _server(provider, connection, environ, key)
    name = name or server.choose_model()
    temperature = connection.temperature if takes_temperature(name) else None
    kind = AnthropicProvider if provider == "anthropic" else OpenAIProvider
    secrets = [server.key, *_keys(environ)] if key else _keys(environ)
    return Model(kind(server, name, temperature, connection.max_tokens), _price(server, name), secrets)


def connect_embedder(connection: Connection, environ: Mapping[str, str] = os.environ) -> Embedder:
    """`connection.model` names an embedding model of OpenAI, or of the server at the base URL."""
    if connection.provider == REPLAY.provider:
        return Embedder(connect(REPLAY))
    name = (connection.model or "").removeprefix("openai:").strip()
    if not name:
        raise InputError("No embedding model is named.", "Name one with --embedding-model.")
    server = _server("openai", connection, environ)
    return Embedder(Model(CosineProvider(server, name), _price(server, name), _keys(environ)))


def api_readiness(environ: Mapping[str, str] = os.environ) -> tuple[bool, str]:
    """Whether API mode is set up, and a line that says how or why not. Nothing is sent."""
    try:
        provider, _ = _choose(Connection(), environ)
        server = _server(provider, Connection(), environ)
    except InputError as error:
        return False, str(error)
    return True, f"{provider}:{server.service.default_model}" if server.is_official else server.url


def _choose(connection: Connection, environ: Mapping[str, str]) -> tuple[str, str | None]:
    """The provider and the model's name. The most specific thing that the user said decides."""
    name = (connection.model or "").strip()
    prefix, _, rest = name.partition(":")
    if prefix in PROVIDERS:
        return prefix, rest or None
    provider = (connection.provider or "").lower() or _implied_provider(connection, name, environ)
    if provider not in PROVIDERS:
        raise InputError(f"There is no provider {provider!r}.", f"Choose from: {', '.join(PROVIDERS)}.")
    return provider, None if provider == "command" else name or None


def _implied_provider(connection: Connection, name: str, environ: Mapping[str, str]) -> str:
    if connection.command and not name:
        return "command"
    for provider, service in SERVICES.items():
        if name.startswith(service.model_prefixes):
            return provider
    if connection.base_url or (name and variable(environ, SERVICES["openai"].url_variable)):
        return "openai"
    with_key = [provider for provider, s in SERVICES.items() if variable(environ, s.key_variable)]
    with_url = [provider for provider, s in SERVICES.items() if variable(environ, s.url_variable)]
    if not with_key and not with_url:
        raise InputError(
            "API mode needs ANTHROPIC_API_KEY or OPENAI_API_KEY, or --base-url for a local server.",
            how_to_set("ANTHROPIC_API_KEY"),
        )
    return (with_key or with_url)[0]


def _server(provider: str, connection: Connection, environ: Mapping[str, str], key: str = "") -> Endpoint:
    server = Endpoint(provider, connection.base_url, environ, key)
    if find_spec(provider) is None:
        raise InputError(f"The {provider} package is not installed.", how_to_install(provider))
    return server


def _check_numbers(connection: Connection) -> None:
    temperature, max_tokens = connection.temperature, connection.max_tokens
    if temperature is not None and not (isinstance(temperature, int | float) and 0 <= temperature <= 2):
        raise InputError(f"The temperature must be from 0 to 2, not {temperature!r}.")
    if max_tokens is not None and not (isinstance(max_tokens, int) and max_tokens > 0):
        raise InputError(f"max_tokens must be a whole number above 0, not {max_tokens!r}.")


def _price(server: Endpoint, model: str) -> Price | None:
    return PRICES.get(model, FREE if server.is_local else None)


def _keys(environ: Mapping[str, str]) -> list[str]:
    """Every key in sight, longest first, since a prompt or a command's output may quote any of them."""
    names = [name for name in environ if name.endswith(("_API_KEY", "_AUTH_TOKEN", "_ADMIN_KEY"))]
    return sorted((variable(environ, name) for name in names), key=len, reverse=True)


class _Recording:
    name = "replay"
    model = "recording"

    def complete(self, request: ModelRequest, on_text: OnText) -> Reply:
        raise InputError("A replay cannot make new calls.", "Give its call log the recorded calls.")
