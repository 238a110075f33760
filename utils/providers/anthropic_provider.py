"""Anthropic's Messages API."""

from __future__ import annotations

from typing import Any, ClassVar

from utils.providers.base import Json, ModelRequest, TransientError, as_chat, as_one_message
from utils.providers.concessions import SCHEMA, SYSTEM_ROLE, TEMPERATURE
from utils.providers.schemas import ITEM_BOUNDS, LENGTH_BOUNDS, NUMBER_BOUNDS, strict_schema
from utils.providers.sdk import CUT_OFF, REFUSED, ChatProvider, Progress, token_count

DEFAULT_MAX_TOKENS = 16_000  # the API requires a limit, and thinking counts towards it
INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class AnthropicProvider(ChatProvider):
    PROBLEMS: ClassVar[dict[str, str]] = {
        "max_tokens": CUT_OFF,
        "model_context_window_exceeded": CUT_OFF,
        "refusal": REFUSED,
        "pause_turn": "The model paused before it had finished.",
        "tool_use": "The model asked for a tool instead of answering.",
    }

    def _negotiable(self, request: ModelRequest) -> dict[str, object]:
        return {SCHEMA: request.schema, SYSTEM_ROLE: request.system, TEMPERATURE: self.temperature}

    def _send(self, client: Any, request: ModelRequest, conceded: set[str]) -> Any:
        fields = self._temperature_field(conceded)
        if request.schema is not None and SCHEMA not in conceded:
            schema = strict_schema(request.schema, NUMBER_BOUNDS + LENGTH_BOUNDS + ITEM_BOUNDS)
            fields["output_config"] = {"format": {"type": "json_schema", "schema": schema}}
        if SYSTEM_ROLE in conceded:
            request = request._replace(system="", prompt=as_one_message(request), turns=())
        return client.messages.create(
            model=self.model,
            max_tokens=self.max_tokens or DEFAULT_MAX_TOKENS,
            system=request.system or self._sdk.omit,
            messages=as_chat(request),
            stream=True,
            extra_body=fields,
            timeout=self._timeout(request),
        )

    def _read(self, event: Json, progress: Progress) -> str:
        message, delta = event.get("message") or event, event.get("delta") or {}
        usage = message.get("usage") or {}
        read = sum(token_count(usage.get(name)) for name in INPUT_COUNTS)
        progress.input_tokens = max(progress.input_tokens, read)
        progress.output_tokens = token_count(usage.get("output_tokens")) or progress.output_tokens
        progress.stop_reason = delta.get("stop_reason") or message.get("stop_reason") or progress.stop_reason
        details = delta.get("stop_details") or message.get("stop_details") or {}
        if progress.stop_reason == "refusal" and (category := details.get("category")):
            progress.refusal = f"category: {category}"
        if progress.stop_reason == "schema_enforcement_failed":
            raise TransientError("The model's reply did not follow the schema.", wait=0)
        blocks = message.get("content") or [event.get("content_block") or delta]
        return "".join(block["text"] for block in blocks if block.get("type") in ("text", "text_delta"))
