from pathlib import Path

import pytest

from features.workflow.run import open_run
from tests.support.cli import cli


class Desk:
    """Works a workflow by hand, in the test's own folder."""

    folder = Path(".self-improve/workflow")

    def start(self, template="draft-review", task="Announce the outage."):
        assert cli("workflow", "init", "--template", template, "--task", task).code == 0

    def change(self, old, new):
        path = self.folder / "workflow.toml"
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new, 1))

    def write(self, text):
        (self.folder / open_run().active_stage().writes).write_text(text, encoding="utf-8")

    def hand_in(self, text, *flags):
        self.write(text)
        return cli("workflow", "advance", *flags)

    @property
    def stage(self):
        return open_run().state.stage

    @property
    def steps(self):
        return open_run().state.steps


@pytest.fixture
def blank_desk():
    return Desk()


@pytest.fixture
def desk(blank_desk):
    blank_desk.start()
    return blank_desk
