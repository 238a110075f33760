"""How alike two texts are in meaning, by an OpenAI-compatible embeddings endpoint."""

from __future__ import annotations

import json
import math
from collections.abc import Sequence

from utils.call_log import CallLog
from utils.parsing import load_json
from utils.providers.base import ModelRequest, OnText, Reply
from utils.providers.faults import not_an_api
from utils.providers.loading import once_loaded
from utils.providers.model import Model
from utils.providers.sdk import SdkClient, token_count

SCHEMA = {"type": "object", "properties": {"cosine": {"type": "number"}}}


class Embedder:
    """A comparison is one call like any other: budgeted, retried, recorded and replayable."""

    def __init__(self, model: Model) -> None:
        self.model = model

    def similarity(self, call_log: CallLog, first: str, second: str) -> float:
        """The cosine of the two texts' embeddings, from -1 to 1."""
        if first == second or not first.strip() or not second.strip():
            return float(first == second)
        texts = json.dumps([first, second], ensure_ascii=False)
        return self.model.ask_json(call_log, "embedder", "", texts, SCHEMA, lambda got: float(got["cosine"]))


class CosineProvider(SdkClient):
    """Takes a JSON pair of texts and replies with their cosine, so that no vector need be stored."""

    def complete(self, request: ModelRequest, on_text: OnText) -> Reply:
        content = once_loaded(lambda: self._embed(request), request.timeout)
        try:
            body = load_json(content.decode("utf-8-sig"))
            first, second = (item["embedding"] for item in body["data"])
            tokens = token_count((body.get("usage") or {}).get("prompt_tokens"))
            return Reply(json.dumps({"cosine": _cosine(first, second)}, allow_nan=False), tokens)
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
            raise not_an_api(self.server) from None

    def _embed(self, request: ModelRequest) -> bytes:
        with self._talking() as client:
            response = client.embeddings.with_raw_response.create(
                model=self.model,
                input=json.loads(request.prompt),
                encoding_format="float",
                timeout=self._timeout(request),
            )
        return bytes(response.content)


def _cosine(first: Sequence[float], second: Sequence[float]) -> float:
    lengths = math.hypot(*first) * math.hypot(*second)
    dot = sum(a * b for a, b in zip(first, second, strict=True))
    return round(dot / lengths, 6) if lengths else 0.0
