"""What the two official SDKs have in common: one client, one stream of events, the same faults."""

from __future__ import annotations

import os
import threading
from abc import ABC, abstractmethod
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, ClassVar

from utils.certificates import certificate_remedy
from utils.errors import InputError, ProviderError
from utils.logger import notify
from utils.parsing import load_json
from utils.providers.base import Json, ModelRequest, OnText, Reply, TransientError
from utils.providers.concessions import TEMPERATURE, suggested_by
from utils.providers.endpoint import Endpoint
from utils.providers.faults import dropped_prompt, explain_status, not_an_api
from utils.providers.loading import once_loaded
from utils.python_name import PYTHON

CONNECT_SECONDS = 10.0
NO_KEY = "none"  # given no key at all, an SDK would go and find the real one
MOST_TOKENS = 10**9
CUT_OFF = "The reply was cut off at the length limit. Raise --max-tokens, or ask for less."
REFUSED = "The model refused to answer."

_importing = threading.Lock()


class SdkClient:
    """An SDK's client, made on first use because importing an SDK takes a second or two."""

    def __init__(self, server: Endpoint, model: str) -> None:
        self.name = server.provider
        self.model = model
        self.server = server
        self._sdk: Any = None
        self._client: Any = None

    @contextmanager
    def _talking(self) -> Iterator[Any]:
        """Lend the client, turning whatever goes wrong on the wire into a ProviderError."""
        with _importing:
            self._client = self._client or self._make_client()
        try:
            yield self._client
        except ProviderError:
            raise
        except Exception as error:
            raise self._explain(error) from None

    def _make_client(self) -> Any:
        self._sdk = sdk = _import_sdk(self.name)
        make = sdk.Anthropic if self.name == "anthropic" else sdk.OpenAI
        return make(
            api_key=self.server.key or NO_KEY,
            base_url=self.server.url,
            max_retries=0,
            default_headers=self.server.headers
            if self.server.key
            else _anonymous_headers(self.name, sdk.Omit()),
            http_client=sdk.DefaultHttpxClient(trust_env=not self.server.is_local),
        )

    def _timeout(self, request: ModelRequest) -> Any:
        return self._sdk.Timeout(request.timeout, connect=min(request.timeout, CONNECT_SECONDS))

    def _explain(self, error: Any) -> ProviderError:
        url = self.server.url
        if isinstance(error, self._sdk.APIStatusError):
            retry_after = error.response.headers.get("retry-after")
            return explain_status(self.server, self.model, error.status_code, error.body, retry_after)
        origin = error.__cause__ if isinstance(error, self._sdk.APIConnectionError) else error
        if type(origin).__name__ in ("ReadTimeout", "WriteTimeout"):
            return ProviderError(
                f"{url} stopped answering.", "Check the server, or allow more with --timeout."
            )
        if remedy := certificate_remedy(origin):
            return ProviderError(f"The certificate of {url} cannot be verified.", remedy)
        if isinstance(error, self._sdk.APIConnectionError):
            remedy = "Check the address, the network, and that the server is running."
            return TransientError(f"Cannot reach {url}: {str(origin or error).rstrip('.')}.", remedy)
        if isinstance(error, self._sdk.APIError):
            return explain_status(self.server, self.model, 200, error.body)
        return TransientError(f"The reply from {url} broke off: {error}.", "Try again later.")


class Progress:
    """What a stream has said so far, apart from its text."""

    input_tokens = 0
    output_tokens = 0
    stop_reason = ""
    refusal = ""  # its category, or the model's own words


class ChatProvider(SdkClient, ABC):
    """A subclass says how to send a request and how to read one event of the reply."""

    PROBLEMS: ClassVar[dict[str, str]]  # by stop reason

    def __init__(
        self, server: Endpoint, model: str, temperature: float | None = None, max_tokens: int | None = None
    ) -> None:
        super().__init__(server, model)
        self.temperature = temperature
        self.max_tokens = max_tokens
        self._conceded: set[str] = set()  # what has been found to work with this server
        self._has_warned = False

    @abstractmethod
    def _negotiable(self, request: ModelRequest) -> dict[str, object]:
        """The concessions that this API allows, each with the part of the request that it would change."""

    @abstractmethod
    def _send(self, client: Any, request: ModelRequest, conceded: set[str]) -> Any:
        """Start the request and return the SDK's stream."""

    @abstractmethod
    def _read(self, event: Json, progress: Progress) -> str:
        """Note an event in `progress` and return its text."""

    def complete(self, request: ModelRequest, on_text: OnText) -> Reply:
        progress, pieces = Progress(), []
        with closing(self._stream(request, progress)) as stream:
            for piece in stream:
                pieces.append(piece)
                on_text(piece)
        if not progress.stop_reason:
            raise TransientError(f"The reply from {self.server.url} broke off early.", "Try again later.")
        self._check_the_prompt_was_read(request, progress.input_tokens)
        problem = self.PROBLEMS.get(progress.stop_reason, "")
        if progress.refusal:
            problem = f"{REFUSED.rstrip('.')} ({progress.refusal.rstrip('.')})."
        return Reply("".join(pieces), progress.input_tokens, progress.output_tokens, problem)

    def _check_the_prompt_was_read(self, request: ModelRequest, tokens: int) -> None:
        is_worth_checking = not (self.server.is_official or self._has_warned)
        if is_worth_checking and (warning := dropped_prompt(self.server, request, tokens)):
            self._has_warned = True
            notify(warning)

    def _stream(self, request: ModelRequest, progress: Progress) -> Generator[str, None, None]:
        with once_loaded(lambda: self._open(request), request.timeout) as stream, self._talking():
            for event in self._events(stream, progress):
                if text := self._read(event, progress):
                    yield text

    def _open(self, request: ModelRequest) -> Any:
        """A request that is refused costs nothing, so each concession that an error suggests gets one try."""
        possible = {name for name, part in self._negotiable(request).items() if part not in (None, "")}
        conceded = set(self._conceded)
        with self._talking() as client:
            while True:
                try:
                    stream = self._send(client, request, conceded)
                except self._sdk.APIStatusError as error:
                    if not (more := suggested_by(error.status_code, error.body, possible - conceded)):
                        raise
                    conceded |= more
                else:
                    self._conceded = self._conceded | conceded
                    return stream

    def _temperature_field(self, conceded: set[str]) -> Json:
        return (
            {} if self.temperature is None or TEMPERATURE in conceded else {"temperature": self.temperature}
        )

    def _events(self, stream: Any, progress: Progress) -> Iterator[Json]:
        """A server that cannot stream sends its whole reply as one event."""
        if "event-stream" in stream.response.headers.get("content-type", ""):
            yield from (event.to_dict(warnings=False) for event in stream)
            return
        try:
            whole = load_json(stream.response.read().decode("utf-8-sig"))
        except ValueError:
            raise not_an_api(self.server) from None
        if not isinstance(whole, dict) or not whole.keys() & {"choices", "content", "error"}:
            raise not_an_api(self.server)
        if whole.get("error"):
            raise explain_status(self.server, self.model, 200, whole)
        yield whole
        progress.stop_reason = progress.stop_reason or "whole"


def token_count(reported: object) -> int:
    """A server may send "12" or 12.0. What is no count at all reads as 0, which stands for unknown."""
    with suppress(ValueError, OverflowError):
        if isinstance(reported, int | float | str) and 0 <= (count := int(float(reported))) <= MOST_TOKENS:
            return count
    return 0


def how_to_install(package: str) -> str:
    return f"Run: {PYTHON} -m pip install --upgrade {package}"


def _import_sdk(name: str) -> Any:
    try:
        if name == "anthropic":
            import anthropic

            return anthropic
        import openai
    except ImportError as error:
        raise InputError(f"The {name} package cannot be loaded: {error}.", how_to_install(name)) from None
    return openai


def _anonymous_headers(name: str, omit: object) -> dict[str, object]:
    """Leave out the headers that an SDK fills from the environment, which are as private as the key."""
    custom = os.environ.get(f"{name.upper()}_CUSTOM_HEADERS", "").splitlines()
    named = [line.partition(":")[0].strip() for line in custom if ":" in line]
    private = ["OpenAI-Organization", "OpenAI-Project", *named]
    return {header: f"Bearer {NO_KEY}" if header.lower() == "authorization" else omit for header in private}
