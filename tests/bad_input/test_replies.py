"""What a model or its server sends cannot crash a run, or leave a file that does not open."""

import json
from pathlib import Path

import pytest

from agents.prompt_files import Prompts
from features.workflow.drive import play_stage
from features.workflow.run import open_run
from tests.support import needs
from tests.support.cli import cli
from tests.support.model_server import ModelServer, Raw
from tests.support.scripted import scripted_model
from utils.call_log import CallLog
from utils.errors import ProviderError

WHOLE_REPLIES = {
    "openai:gpt-5-mini": lambda count: {
        "choices": [{"message": {"content": "We met."}, "finish_reason": "stop"}],
        "usage": {"prompt_tokens": count, "completion_tokens": count},
    },
    "anthropic:claude-haiku-5-5": lambda count: {
        "content": [{"type": "text", "text": "We met."}],
        "stop_reason": "end_turn",
        "usage": {"input_tokens": count, "output_tokens": count},
    },
}


def refine_with(body, *flags, path="/v1"):
    with ModelServer(lambda request: Raw(json.dumps(body), "application/json")) as server:
        address = f"http://127.0.0.1:{server.server_port}{path}"
        return cli("Fix this: We met in order to talk.", "--iterations", 1, "--base-url", address, *flags)


@pytest.mark.parametrize("model", WHOLE_REPLIES)
def test_token_counts_of_the_wrong_kind(model):
    needs.package(model.partition(":")[0])
    for sent, read in [("12", 12), (12.0, 12), (float("nan"), 0), (10**400, 0), ([12], 0), (-12, 0)]:
        ran = refine_with(WHOLE_REPLIES[model](sent), "--improver", model, "--json")
        [call] = json.loads(ran.out)["calls"]
        assert (call["input_tokens"], call["output_tokens"]) == (read, read) and cli("report").code == 0


@pytest.mark.parametrize(("number", "usage"), [(1, [3]), (10**400, {}), (float("nan"), {})], ids=range(3))
def test_embeddings_of_the_wrong_kind(number, usage):
    needs.package("openai")
    body = {"data": [{"embedding": [number, 1]}] * 2, "usage": usage}
    ran = refine_with(body, "--mode", "rule", "--embedding-model", "openai:small", "--similarity", 0.9)
    assert ran.code == 3 and "not a model's reply" in ran.screen


@pytest.mark.parametrize("reply", ["A\0draft.", "é" * 500_001], ids=["nul", "too large"])
def test_a_reply_that_could_not_be_read_back_does_not_block_a_workflow(reply):
    cli("workflow", "init", "--task", "Announce the outage.")
    model = scripted_model([reply, "A draft."])
    with pytest.raises(ProviderError, match="not plain text of up to 1 MB"):
        play_stage(open_run(), model, CallLog(), Prompts())
    assert not Path(".self-improve/workflow/draft.md").exists()
    assert play_stage(open_run(), model, CallLog(), Prompts()).state.stage == "review"
