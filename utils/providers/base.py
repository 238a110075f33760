"""What a provider is: something that turns a Request into a Reply, or says why it cannot."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, Protocol

from utils.errors import ProviderError

Json = dict[str, Any]
OnText = Callable[[str], None]


class ModelRequest(NamedTuple):
    system: str
    prompt: str
    schema: Json | None = None  # the JSON Schema that the reply should follow
    timeout: float = 300.0  # seconds of silence to put up with; a run's own time limit replaces it
    turns: tuple[str, ...] = ()  # the same prompt as a chat, if it holds worked examples


def as_chat(request: ModelRequest) -> list[dict[str, str]]:
    turns = request.turns or (request.prompt,)
    return [{"role": ("user", "assistant")[number % 2], "content": text} for number, text in enumerate(turns)]


def as_one_message(request: ModelRequest) -> str:
    """For a model that takes no system text apart."""
    return "\n\n".join(filter(None, (request.system, request.prompt)))


class Reply(NamedTuple):
    text: str
    input_tokens: int = 0
    output_tokens: int = 0
    problem: str = ""  # why the text must not be used, such as "The reply was cut off."


class Provider(Protocol):
    """`complete` makes one attempt and may pass text to `on_text` as it arrives. It may be async.

    The attributes `name` and `model`, if there are any, label its calls.
    """

    def complete(self, request: ModelRequest, on_text: OnText, /) -> Reply | str | Awaitable[Reply | str]: ...


class UnusableReplyError(ProviderError):
    """The server works, but this reply is cut off, refused or malformed. Another request may do."""


class TransientError(ProviderError):
    """A failure that may pass, after `wait` seconds if the server said how long."""

    def __init__(self, cause: str, remedy: str = "", wait: float | None = None) -> None:
        super().__init__(cause, remedy)
        self.wait = wait
