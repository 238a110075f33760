"""OpenAI's Chat Completions API, which Ollama, llama.cpp, vLLM and LM Studio also speak."""

from __future__ import annotations

from typing import Any, ClassVar

from utils.providers.base import Json, ModelRequest, as_chat, as_one_message
from utils.providers.concessions import LIMIT_FIELD, SCHEMA, SYSTEM_ROLE, TEMPERATURE, USAGE
from utils.providers.schemas import LENGTH_BOUNDS, strict_schema
from utils.providers.sdk import CUT_OFF, REFUSED, ChatProvider, Progress, token_count


class OpenAIProvider(ChatProvider):
    PROBLEMS: ClassVar[dict[str, str]] = {
        "length": CUT_OFF,
        "content_filter": REFUSED,
        "refusal": REFUSED,
        "tool_calls": "The model asked for a tool instead of answering.",
        "error": "The server failed before the reply was finished.",
        "abort": "The server gave up before the reply was finished.",
    }

    def _negotiable(self, request: ModelRequest) -> dict[str, object]:
        return {
            SCHEMA: request.schema,
            SYSTEM_ROLE: request.system,
            TEMPERATURE: self.temperature,
            LIMIT_FIELD: self.max_tokens,
            USAGE: True,
        }

    def _send(self, client: Any, request: ModelRequest, conceded: set[str]) -> Any:
        if SYSTEM_ROLE in conceded:
            request = request._replace(system="", prompt=as_one_message(request), turns=())
        system = [{"role": "system", "content": request.system}] if request.system else []
        return client.chat.completions.create(
            model=self.model,
            messages=[*system, *as_chat(request)],
            stream=True,
            extra_body=self._fields(request, conceded),
            timeout=self._timeout(request),
        )

    def _fields(self, request: ModelRequest, conceded: set[str]) -> Json:
        fields = self._temperature_field(conceded)
        if USAGE not in conceded:
            fields["stream_options"] = {"include_usage": True}
        if self.max_tokens:
            # OpenAI wants the newer name. Ollama would ignore it without a word, whatever the model.
            is_newer = self.server.is_official != (LIMIT_FIELD in conceded)
            fields["max_completion_tokens" if is_newer else "max_tokens"] = self.max_tokens
        if request.schema is not None and SCHEMA not in conceded:
            # Small local models ramble until they are cut off unless lengths are enforced.
            schema = strict_schema(request.schema, LENGTH_BOUNDS if self.server.is_official else ())
            wrapped = {"name": "reply", "strict": True, "schema": schema}
            fields["response_format"] = {"type": "json_schema", "json_schema": wrapped}
        return fields

    def _read(self, event: Json, progress: Progress) -> str:
        usage = event.get("usage") or {}
        progress.input_tokens = token_count(usage.get("prompt_tokens")) or progress.input_tokens
        progress.output_tokens = token_count(usage.get("completion_tokens")) or progress.output_tokens
        choice = (event.get("choices") or [{}])[0]
        message = choice.get("delta") or choice.get("message") or {}
        progress.refusal += str(message.get("refusal") or "")
        ending = "refusal" if message.get("refusal") else choice.get("finish_reason")
        progress.stop_reason = progress.stop_reason or ending or ""
        content = message.get("content") or ""
        return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
