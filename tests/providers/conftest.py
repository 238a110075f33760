from contextlib import ExitStack

import pytest

from tests.support import needs
from tests.support.local_model import local_model  # noqa: F401
from tests.support.model_server import ModelServer


@pytest.fixture(autouse=True)
def quick_retries(monkeypatch):
    monkeypatch.setattr("utils.providers.model.FIRST_WAIT", 0.001)
    monkeypatch.setattr("utils.providers.loading.SECONDS_BETWEEN_TRIES", 0.001)


@pytest.fixture(params=["anthropic", "openai"])
def api(request):
    needs.package(request.param)
    return request.param


@pytest.fixture
def start_server():
    with ExitStack() as servers:
        yield lambda *script, **options: servers.enter_context(ModelServer(*script, **options))
