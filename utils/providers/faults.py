"""What an HTTP error means, what the user can do about it, and whether it may pass."""

from __future__ import annotations

import re
import time
from contextlib import suppress
from math import log2

from utils.errors import ProviderError
from utils.parsing import load_json
from utils.providers.base import Json, ModelRequest, TransientError, UnusableReplyError
from utils.providers.catalog import CHARACTERS_PER_TOKEN
from utils.providers.endpoint import WORKSPACE_VARIABLE, Endpoint
from utils.providers.loading import StillLoadingError, says_loading

SMALLEST_CONTEXT = 1000  # tokens
OVERFLOW_SIGNS = ("context length", "context size", "context window", "context_length", "prompt is too long")
NO_CREDIT_SIGNS = ("insufficient_quota", "credit balance")
SPEND_LIMIT = re.compile(
    r"spend(?:ing)?.(?:limit|cap)|api usage limits|billing.hard.limit|budget.(?:has been )?exceeded"
)


def explain_status(
    server: Endpoint, model: str, status: int, body: object, retry_after: str | None = None
) -> ProviderError:
    """An error sent in the middle of a stream has status 200."""
    outcome = "broke off with an error" if status == 200 else f"answered {status}"
    cause = f"{server.url} {outcome}: {_detail(body)}."
    said = str(body).lower()
    if says_loading(status, body):
        return StillLoadingError(server.url)
    if SPEND_LIMIT.search(said):
        return ProviderError(cause, "Raise the account's spend limit, or wait until it is reset.")
    if server.provider == "anthropic" and status in (400, 403, 404) and "workspace" in said:
        return ProviderError(
            cause, f"Set {WORKSPACE_VARIABLE} to the id of a workspace that the key may use."
        )
    if status in (401, 403):
        return ProviderError(cause, _key_remedy(server))
    if status == 404:
        return ProviderError(cause, f"Check the model name ({model}) and the base URL.")
    if status == 402 or any(sign in said for sign in NO_CREDIT_SIGNS):
        return ProviderError(cause, "Add credit to the account.")
    if status == 413 or any(sign in said for sign in OVERFLOW_SIGNS):
        return UnusableReplyError(cause, "Shorten the text, or use a model with a larger context.")
    if status in (200, 408, 409, 429) or status >= 500:
        return TransientError(cause, "Try again later.", _seconds(retry_after))
    return ProviderError(cause, "Check the model and its settings.")


def dropped_prompt(server: Endpoint, request: ModelRequest, tokens: int) -> str:
    """A warning, if the tokens reported show that the prompt was cut to fit, as Ollama does in silence.

    A word takes at least one token, and a prompt that was cut fills a power of two almost exactly.
    """
    if tokens < SMALLEST_CONTEXT:
        return ""
    text = f"{request.system} {request.prompt}"
    words, fills_a_context = len(text.split()), abs(tokens - 2 ** round(log2(tokens))) <= 5
    if tokens >= words and not (fills_a_context and len(text) > CHARACTERS_PER_TOKEN * tokens):
        return ""
    return (
        f"{server.url} read only {tokens:,} tokens of a prompt of {words:,} words, so it seems to have "
        "dropped the start. Raise its context length (OLLAMA_CONTEXT_LENGTH in Ollama), or shorten the text."
    )


def not_an_api(server: Endpoint) -> ProviderError:
    return ProviderError(
        f"{server.url} sent a web page or other data that is not a model's reply.",
        "Check the base URL, and any proxy or sign-in page on the way.",
    )


def _key_remedy(server: Endpoint) -> str:
    service = server.service
    if server.key:
        return f"Check {server.key_name}."
    return f"No key was sent. To send one, set both {service.key_variable} and {service.url_variable}."


def _detail(body: object) -> str:
    """The server's own words."""
    while isinstance(body, dict) and (inner := _passed_on(body) or body.get("error") or body.get("message")):
        body = inner
    text = str(body or "no details").strip()
    return "a web page" if text.startswith("<") else text.rstrip(".")


def _passed_on(error: Json) -> object:
    """OpenRouter says only "Provider returned error", and puts that provider's words in `metadata.raw`."""
    metadata = error.get("metadata")
    raw = metadata.get("raw") if isinstance(metadata, dict) else None
    with suppress(ValueError):
        return load_json(raw) if isinstance(raw, str) else raw
    return raw


def _seconds(retry_after: str | None) -> float | None:
    """Retry-After is a number of seconds or a date."""
    if retry_after:
        from email.utils import parsedate_to_datetime

        with suppress(ValueError):
            return max(0.0, float(retry_after))
        with suppress(ValueError, OverflowError):
            return max(0.0, parsedate_to_datetime(retry_after).timestamp() - time.time())
    return None
