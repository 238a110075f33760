"""OpenAI's Chat Completions API, which Ollama, llama.cpp, vLLM and LM Studio also speak."""

from __future__ import annotations

from typing import Any, ClassVar

from utils.providers.base import Json, ModelRequest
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

    def _options(self, request: ModelRequest) -> Json:
        options: Json = {"stream_options": {"include_usage": True}}
        if request.schema is not None:
            # Small local models ramble until they are cut off unless lengths are enforced.
            schema = strict_schema(request.schema, LENGTH_BOUNDS if self.server.is_official else ())
            wrapped = {"name": "reply", "strict": True, "schema": schema}
            options["response_format"] = {"type": "json_schema", "json_schema": wrapped}
        return options

    def _send(self, client: Any, request: ModelRequest, options: Json) -> Any:
        system = [{"role": "system", "content": request.system}] if request.system else []
        limit = "max_completion_tokens" if self.model.startswith("gpt-") else "max_tokens"
        return client.chat.completions.create(
            model=self.model,
            messages=[*system, {"role": "user", "content": request.prompt}],
            stream=True,
            extra_body=options | ({limit: self.max_tokens} if self.max_tokens else {}),
            timeout=self._timeout(request),
        )

    def _read(self, event: Json, progress: Progress) -> str:
        usage = event.get("usage") or {}
        progress.input_tokens = token_count(usage.get("prompt_tokens")) or progress.input_tokens
        progress.output_tokens = token_count(usage.get("completion_tokens")) or progress.output_tokens
        choice = (event.get("choices") or [{}])[0]
        message = choice.get("delta") or choice.get("message") or {}
        ending = "refusal" if message.get("refusal") else choice.get("finish_reason")
        progress.stop_reason = progress.stop_reason or ending or ""
        content = message.get("content") or ""
        return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
