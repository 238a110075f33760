import random
from contextlib import suppress
from types import SimpleNamespace

import pytest

from features.coding.options import Models
from tests.coding.kit import ACCEPT, FINISH, SOLVE, carry_out, git, resume, revise, spawn, use
from tests.support.scripted import scripted_model
from utils.errors import ProviderError

TESTS = "! grep -q broken shared.txt"


def erratic_team(draw):
    """Splits at random, fights over one file, breaks the tests, and has a server that keeps failing."""

    def answer(request):
        fields, name = request.schema["properties"], f"n{draw.randrange(10**9)}"
        if draw.random() < 0.08:
            return ProviderError("The server is down.")
        if "verdict" in fields:
            return ACCEPT if draw.random() < 0.8 else revise("Again.")
        if list(fields) == ["action"] and "<your_steps>" in request.prompt:
            return use("finish", summary="Done.")
        if list(fields) == ["action"]:
            return use(
                "write", path=draw.choice([name, "shared.txt"]), text=draw.choice([name, name, "broken"])
            )
        actions = fields["action"]["enum"]
        if "spawn" in actions and ("<background>" not in request.prompt or draw.random() < 0.5):
            return spawn(**{name: name, f"{name}b": f"{name}b"})
        return SOLVE if "solve" in actions else FINISH

    return SimpleNamespace(models=Models(scripted_model(answer), scripted_model(answer)))


@pytest.mark.parametrize("seed", range(2))
def test_no_accepted_commit_breaks_the_tests_or_holds_a_conflict(repository, seed):
    team, run = erratic_team(random.Random(seed)), None
    with suppress(ProviderError):
        run = carry_out(team, test=TESTS, max_waves=1, max_revisions=1)
    while run is None:
        with suppress(ProviderError):
            run = resume(team)
    assert run.status == "finished" and run.outcome.verdict != "failed"
    assert {node.state for node in run.nodes[1:]} <= {"accepted", "rejected"} and len(run.nodes) >= 3
    history = git("log", "--patch", run.outcome.commit, "--", "shared.txt")
    assert "<<<<<<<" not in history and "broken" not in history
    assert len(git("worktree", "list").splitlines()) == 1 and not git("status", "--porcelain")
