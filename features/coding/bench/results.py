"""The results of a bench, saved after every trial, and the comparison of its two arms."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from features.coding.records import as_json
from features.compare.statistics import Paired, compare_pairs, mean
from utils.errors import InputError
from utils.files import write_json
from utils.formats import read_stored

FORMAT_VERSION = 1
ARMS = ("flat", "recursive")
RESULTS = "results.json"

_LARGEST_AMOUNT = 1e15


class Trial(NamedTuple):
    task: str
    arm: str
    run: str
    solved: bool | None  # None until the SWE-bench harness has judged it
    ending: str  # the run's own verdict, or why it paused
    nodes: int
    calls: int
    cost: float | None
    seconds: float


class Measure(NamedTuple):
    name: str
    flat: float
    recursive: float
    paired: Paired  # the difference is recursive minus flat; wins and the verdict are the recursive arm's


class Bench(NamedTuple):
    id: str
    tasks: str  # the file's name
    workers: str
    trials: Sequence[Trial] = ()

    @property
    def pairs(self) -> list[tuple[Trial, Trial]]:
        """The flat and the recursive trial of each task that has both."""
        flat = {trial.task: trial for trial in self.trials if trial.arm == "flat"}
        return [(flat[t.task], t) for t in self.trials if t.arm == "recursive" and t.task in flat]

    def measures(self) -> list[Measure]:
        """Those that are known for every pair."""
        known = (
            self._measure("solved", lambda trial: trial.solved, more_is_better=True),
            self._measure("cost", lambda trial: trial.cost),
            self._measure("calls", lambda trial: trial.calls),
            self._measure("seconds", lambda trial: trial.seconds),
        )
        return [measure for measure in known if measure]

    def to_dict(self) -> dict[str, Any]:
        return {"format_version": FORMAT_VERSION, **as_json(self), "measures": as_json(self.measures())}

    def _measure(
        self, name: str, value_of: Callable[[Trial], float | None], more_is_better: bool = False
    ) -> Measure | None:
        values = [value_of(trial) for pair in self.pairs for trial in pair]
        if not values or None in values:
            return None
        flat, recursive = ([float(value or 0) for value in values[arm::2]] for arm in (0, 1))
        paired = compare_pairs(recursive, flat)
        if not more_is_better:
            saving = compare_pairs(flat, recursive)
            paired = paired._replace(wins=saving.wins, losses=saving.losses, verdict=saving.verdict)
        return Measure(name, mean(flat), mean(recursive), paired)


def benches_folder(output_dir: str) -> Path:
    return Path(output_dir, "code-bench").resolve()


def save_bench(bench: Bench, folder: Path) -> None:
    write_json(folder / RESULTS, bench.to_dict())


def read_bench(folder: Path) -> Bench:
    path = folder / RESULTS
    remedy = "Run the bench again."
    data = read_stored(path, "results file", FORMAT_VERSION, remedy)
    try:
        bench = Bench(
            data["id"], data["tasks"], data["workers"], [Trial(**trial) for trial in data["trials"]]
        )
    except (KeyError, TypeError) as error:
        raise InputError(f"{path} is damaged: {error}.", remedy) from None
    if not (all(isinstance(text, str) for text in bench[:3]) and all(map(_is_sound, bench.trials))):
        raise InputError(f"{path} is damaged: it holds a value of the wrong kind.", remedy)
    return bench


def _is_sound(trial: Trial) -> bool:
    amounts = (trial.nodes, trial.calls, 0 if trial.cost is None else trial.cost, trial.seconds)
    return (
        trial.arm in ARMS
        and isinstance(trial.solved, bool | None)
        and all(isinstance(text, str) for text in (trial.task, trial.run, trial.ending))
        and all(isinstance(amount, int | float) and 0 <= amount <= _LARGEST_AMOUNT for amount in amounts)
    )
