"""Recording, replaying and resuming."""

import pytest

from tests.support.scripted import scripted_model
from utils.budget import Budget
from utils.call_log import CallLog
from utils.errors import BudgetError, InputError
from utils.providers.base import Reply, TransientError, UnusableReplyError
from utils.providers.catalog import Price
from utils.providers.connection import REPLAY, connect

SCRIPT = [TransientError("Busy."), "Café.", "Seven.", {"score": 7}, Reply("Ha", problem="Cut."), "A.", "B."]
OUTCOME = ["Café.", {"score": 7}, "Cut.", "A.", "B."]


def run(model, call_log):
    outcome = [model.ask(call_log, "generator", "Be brief.", "Write.")]
    outcome.append(model.ask_json(call_log, "critic", "", "Judge.", {"type": "object"}, dict))
    for _ in range(3):
        try:
            outcome.append(model.ask(call_log, "improver", "", "Improve."))
        except UnusableReplyError as error:
            outcome.append(str(error))
    return outcome


@pytest.fixture
def calls():
    finished = []
    assert run(scripted_model(SCRIPT, price=Price(1, 1)), CallLog(on_call=finished.append)) == OUTCOME
    return finished


def test_a_replay_takes_the_same_path_for_free(calls):
    shown = []
    call_log = CallLog(remembered=calls, offline=True, on_text=lambda role, text: shown.append((role, text)))
    assert run(connect(REPLAY, {}), call_log) == OUTCOME
    assert shown[0] == ("generator", "Café.")
    assert call_log.calls == [call._replace(replayed=True) for call in calls[1:]]
    assert (call_log.budget.calls, call_log.budget.cost) == (0, 0)


def test_a_replay_refuses_another_request_and_stops_where_the_recording_does(calls):
    with pytest.raises(InputError, match="no answer to this generator request"):
        scripted_model([]).ask(CallLog(remembered=calls, offline=True), "generator", "Be brief.", "Sing.")
    with pytest.raises(BudgetError, match="recording ends"):
        run(scripted_model([]), CallLog(remembered=calls[:4], offline=True))


def test_a_resumed_run_pays_only_for_the_rest(calls):
    assert run(scripted_model(["B."]), CallLog(Budget(max_calls=1), remembered=calls[:-1])) == OUTCOME


def test_a_resumed_run_tries_again_what_it_failed_on(calls):
    outcome = run(scripted_model(["Whole.", "A.", "B."]), CallLog(remembered=calls[:5]))
    assert outcome[2] == "Whole."
