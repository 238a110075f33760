"""Both SDKs against a real llama.cpp server."""

from pathlib import Path

import pytest

from tests.support import needs
from tests.support.local_model import CONTEXT_TOKENS, MODEL, serve
from utils.call_log import CallLog
from utils.providers.base import UnusableReplyError
from utils.providers.connection import Connection, connect, connect_embedder


def test_the_model_is_found_and_its_answer_streams(api, local_model):
    model = connect(Connection(api, base_url=local_model), {})
    shown = []
    call_log = CallLog(on_text=lambda role, text: shown.append(text))
    answer = model.ask(call_log, "generator", "", "What is the capital of France?")
    assert model.label == f"{api}:{MODEL}"
    assert "Paris" in answer
    assert len(shown) > 1 and "".join(shown).strip() == answer
    assert call_log.calls[0].input_tokens > 0 and call_log.calls[0].output_tokens > 0


def test_a_truncated_reply_is_unusable(api, local_model):
    model = connect(Connection(api, base_url=local_model, max_tokens=3), {})
    with pytest.raises(UnusableReplyError, match="cut off"):
        model.ask(CallLog(), "generator", "", "Tell me a long story.")


def test_a_prompt_past_the_context_says_so(api, local_model):
    model = connect(Connection(api, base_url=local_model), {})
    with pytest.raises(UnusableReplyError, match="larger context"):
        model.ask(CallLog(), "generator", "", "word " * (CONTEXT_TOKENS + 1))


@pytest.mark.parametrize("api", ["openai"], indirect=True)  # its Messages route ignores schemas
def test_the_server_enforces_the_schema(api, local_model):
    model = connect(Connection(api, base_url=local_model), {})
    schema = {"type": "object", "properties": {"score": {"type": "integer", "minimum": 41, "maximum": 43}}}
    reply = model.ask_json(CallLog(), "critic", "", "Score this: It are good.", schema, dict)
    assert list(reply) == ["score"] and 41 <= reply["score"] <= 43


def test_a_rewording_is_more_similar_than_another_subject():
    needs.package("openai")
    with serve(
        Path(needs.variable("SELF_IMPROVE_TEST_MODEL_DIR")), "--embeddings", "--pooling", "mean"
    ) as url:
        embedder = connect_embedder(Connection(model=MODEL, base_url=url), {})
        near, far = (
            embedder.similarity(CallLog(), "The cat sleeps on the sofa.", other)
            for other in ("The kitten naps on the couch.", "Interest rates rose by 2% in March.")
        )
    assert far < near < 1
