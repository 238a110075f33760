"""Is the new setup better than the old? Each is the whole loop, with settings of its own."""

from __future__ import annotations

from functools import partial

from core.settings import Settings
from features.batch.fingerprint import of_models, of_settings
from features.batch.worker import WorkerContext, finish
from features.compare.arms import Arm, ArmAnswer, Experiment, Turn, answer_of
from utils.call_log import Call, CallLog
from utils.errors import InputError

OLD, NEW = "old setup", "new setup"


def two_setups(old: Settings, new: Settings) -> Experiment:
    if of_settings(old) == of_settings(new):
        raise InputError("The old and the new setup are the same.", "For example: --new lessons=true")
    return Experiment("setups", "Is the new setup better?", (_arm(OLD, old), _arm(NEW, new)), tested=NEW)


def _arm(name: str, settings: Settings) -> Arm:
    WorkerContext(settings)  # so that a bad setting fails here, once
    unlimited = settings._replace(max_calls=None, max_cost=None, timeout=None)  # the job keeps the budget
    return Arm(name, partial(_answer, unlimited, of_settings(settings)))


def _answer(settings: Settings, fingerprint: str, turn: Turn) -> ArmAnswer:
    """The fingerprint is there to make the rows run again when a file of the setup changes."""
    bench = turn.bench.once(_workbench, settings)
    models = of_models(settings, [model.label for model in bench.models.values()])
    call_log = _OwnCalls(turn.call_log, models)
    return answer_of(finish(bench.loop.stream(turn.row.prompt, turn.row.draft, ledger=call_log)))


def _workbench(_: WorkerContext, settings: Settings) -> WorkerContext:
    return WorkerContext(settings)


class _OwnCalls(CallLog):
    """Marks a setup's calls in the row's log, so that one model's reply is never reused as another's."""

    def __init__(self, shared: CallLog, models: str) -> None:
        super().__init__(shared.budget)
        self._shared, self._mark = shared, f" of {models[:8]}"

    def recall(self, role: str, system: str, prompt: str) -> Call | None:
        call = self._shared.recall(role + self._mark, system, prompt)
        return call and call._replace(role=role)

    def add(self, call: Call) -> None:
        self.calls.append(call)
        self._shared.add(call._replace(role=call.role + self._mark))
