"""Find the models that are being served on this computer."""

from __future__ import annotations

from typing import NamedTuple

from utils.errors import ProviderError
from utils.parallel import in_parallel
from utils.providers.endpoint import Endpoint

USUAL_ADDRESSES = {
    "Ollama": "http://127.0.0.1:11434/v1",
    "LM Studio": "http://127.0.0.1:1234/v1",
    "llama.cpp": "http://127.0.0.1:8080/v1",
}


class LocalModel(NamedTuple):
    program: str
    url: str
    name: str


def local_models() -> list[LocalModel]:
    """Each address is asked for its list of models. No key and no text is sent."""
    return [model for models in in_parallel(_models_of, list(USUAL_ADDRESSES)) for model in models]


def _models_of(program: str) -> list[LocalModel]:
    url = USUAL_ADDRESSES[program]
    try:
        return [LocalModel(program, url, name) for name in Endpoint("openai", url, {}).chat_models()]
    except ProviderError:
        return []
