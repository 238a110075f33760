"""A chat with a run, apart from how it is shown. The run works on a thread of its own."""

from __future__ import annotations

import threading
from typing import NamedTuple

from cli.coding.phrases import outcome_lines, trace_of
from features.coding.events import Ended, Event
from features.coding.options import Models, checked_task
from features.coding.overview import Overview, overview_of
from features.coding.project import Project
from features.coding.records import NodePlan, NodeStep, Outcome
from features.coding.store import CodingRun
from utils.errors import SelfImproveError
from utils.logger import Style

HELP = "/debug shows the inner trace, /quit pauses the run, /done finishes it."


class Line(NamedTuple):
    text: str
    style: Style = ""
    is_trace: bool = False  # which only /debug shows


class Chat:
    def __init__(self, project: Project, run: CodingRun, models: Models | None, notes: list[str]) -> None:
        self._project, self._run, self._models = project, run._replace(kind="chat"), models
        self.lines = [Line(note, "dim") for note in (*notes, HELP)]
        self.debug = False
        self.leaving = ""  # then "/quit" or "/done"
        self._halt = threading.Event()
        self._thread = threading.Thread()
        self._crash: BaseException | None = None
        earlier = self.overview()
        for number, request in enumerate(earlier.requests):
            self._quote(request)
            for outcome in earlier.outcomes[number : number + 1]:
                self._reply(outcome)
        self._has_news = len(earlier.outcomes) < len(earlier.requests)

    @property
    def is_busy(self) -> bool:
        return self._has_news or self._thread.is_alive()

    @property
    def is_over(self) -> bool:
        """/done waits for the work in hand, and /quit does not."""
        return self.leaving == "/quit" or (self.leaving == "/done" and not self.is_busy)

    def overview(self) -> Overview:
        return overview_of(self._project, self._run.id)

    def steps(self, node: str) -> list[NodeStep]:
        return self._project.store.steps(node)

    def shown(self, start: int = 0, end: int | None = None) -> list[Line]:
        return [line for line in self.lines[start:end] if self.debug or not line.is_trace]

    def hear(self, text: str) -> None:
        word = text.strip().lower()
        if word in ("/quit", "/done"):
            self.leaving = word
        elif word == "/debug":
            self.debug = not self.debug
            self.lines.append(Line(f"The inner trace is {'shown' if self.debug else 'hidden'}.", "dim"))
        elif word.startswith("/") and word[1:].isalpha():
            self.lines.append(Line(HELP, "dim"))
        elif word:
            self._request(text)

    def keep_going(self) -> None:
        """Call this often. It sets the run to work when a request is waiting."""
        if self._crash:
            raise self._crash
        if self._has_news and not self._thread.is_alive():
            self._thread = threading.Thread(target=self._work)
            self._thread.start()
            self._has_news = False

    def wait(self, seconds: float) -> None:
        if self._thread.is_alive():
            self._thread.join(seconds)

    def close(self) -> None:
        was_busy = self.is_busy
        self._halt.set()
        while self._thread.is_alive():
            self.wait(0.1)
        if self.leaving == "/done" and not was_busy:
            self._project.finish(self._run)

    def _request(self, text: str) -> None:
        try:
            self._project.store.add_request(self._run.id, checked_task(text))
        except SelfImproveError as error:
            self.lines.append(Line(str(error), "red"))
        else:
            self._quote(text.strip())
            self._has_news = True

    def _work(self) -> None:
        try:
            if note := self._project.carry_on(self._run, self._models, self._notice, self._halt).note:
                self.lines.append(Line(note, "yellow"))
        except (SelfImproveError, OSError) as error:
            self.lines.append(Line(f"{error} Your next message tries again.", "red"))
        except BaseException as error:
            self._crash = error

    def _notice(self, event: Event) -> None:
        self.lines.append(Line(trace_of(event), "dim", is_trace=True))
        result = event.step.result if isinstance(event, Ended) and event.step.node == self._run.id else None
        if isinstance(result, NodePlan) and result.assignments:
            names = ", ".join(assignment.child for assignment in result.assignments)
            self.lines.append(Line(f"{result.message} (Given to {names}.)".strip(), "dim"))
        elif isinstance(result, Outcome):
            self._reply(result)

    def _quote(self, request: str) -> None:
        self.lines += [Line(""), Line(f"> {request}", "bold")]

    def _reply(self, outcome: Outcome) -> None:
        self.lines += [Line(text, style) for text, style in outcome_lines(outcome)]
