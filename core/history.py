"""Keep a run on disk as it goes: output/history.json, and a copy of its own under output/runs/."""

from __future__ import annotations

import json
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path

from core.events import Event, Scored, Started, Stopped
from core.result import Result
from utils.errors import StorageError
from utils.files import write_atomically
from utils.run_id import new_run_id


class History:
    def __init__(self, output_dir: str | Path, recording: str | Path | None = None) -> None:
        self.recording = recording
        self.latest = Path(output_dir, "history.json")
        self.own_copy = Path(output_dir, "runs", f"{new_run_id()}.json")
        self.error: StorageError | None = None

    def follow(self, events: Iterable[Event], *, warn: bool = False) -> Iterator[Event]:
        """Pass the events on, saving after each step. A failed save must not cost the answer."""
        for event in events:
            if isinstance(event, Started):
                result = event.result
                self._save_after_each_call(result)
            if isinstance(event, Scored | Stopped):
                self.save(result)
            yield event
        if warn and self.error:
            warnings.warn(str(self.error), RuntimeWarning, stacklevel=3)

    def _save_after_each_call(self, result: Result) -> None:
        """A call is paid for, so it must be on disk before the next one starts."""
        result.task.call_log.on_call = lambda _call: self.save(result)

    def save(self, result: Result) -> None:
        text = json.dumps(result.to_dict(), indent=2, ensure_ascii=False) + "\n"
        failures = []
        for path in filter(None, (self.recording, self.own_copy, self.latest)):
            try:
                write_atomically(path, text)
            except StorageError as error:
                failures.append(error)
        self.error = next(iter(failures), None)
