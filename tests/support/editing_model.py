"""Run the command line in API mode, against a stand-in whose improver gives one revision."""

import os
from unittest import mock

from tests.support import needs
from tests.support.cli import cli
from tests.support.critic_model import three_agents
from tests.support.model_server import ModelServer


def cli_with_revision(revision, *arguments):
    needs.package("openai")
    with ModelServer(three_agents([revision], [5, 9])) as server, mock.patch.dict(os.environ):
        os.environ.update(OPENAI_API_KEY="sk-test", OPENAI_BASE_URL=server.url)
        return cli(*arguments, "--mode", "api", "--iterations", "1")
