"""Run the loop for a user: show it, keep its history and save its answer."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from cli.configuration import files_read
from cli.inputs import DraftFile
from cli.saving import Saver, check_names
from cli.terminal.calls import show_plan
from cli.terminal.outcome import show_answer_only, show_care, show_warnings
from cli.terminal.run_view import RunView
from core.events import Event, Started, Stopped
from core.history import History
from core.result import Result
from core.settings import Settings
from features.conversation import Conversation
from features.factory import build_budget, build_library, build_loop, build_models
from utils.call_log import CallLog
from utils.logger import Console
from utils.search.library import Library
from utils.text.code import is_code

if TYPE_CHECKING:
    from cli.earlier_run import EarlierRun
    from cli.terminal.step import Stepper

MOST_SKIPPED_SHOWN = 5


class Output(NamedTuple):
    json: bool = False
    quiet: bool = False
    verbose: bool = False
    save: str | None = None
    record: str | None = None
    report: str | None = None
    step: bool = False
    draft: DraftFile | None = None  # the saved file takes its form
    replay: str | None = None  # the recording that is shown
    diff: bool = False  # a quiet run prints a patch in place of the answer

    @property
    def writes_files(self) -> bool:
        return any(path is not None for path in (self.save, self.record, self.report))


class Session:
    def __init__(self, settings: Settings, output: Output, *, has_title: bool = False) -> None:
        self.settings = settings
        self.output = output
        self.console = Console(outlives_reader=output.writes_files)
        is_shown = not (output.json or output.quiet)
        self.view = (
            RunView(self.console, verbose=output.verbose, needs_title=not has_title) if is_shown else None
        )
        self.notices = self.console if is_shown else Console(sys.stderr, outlives_reader=output.writes_files)
        self._stepper: Stepper | None = None
        if output.step:
            from cli.terminal import step

            self._stepper = step.Stepper(self.console)
        library = build_library(settings)
        self._skipped = library.skipped if library else []
        self._misread = library.misread if library else []
        if output.writes_files:
            self._check_outputs(library)
        self._build(library)

    def _check_outputs(self, library: Library | None) -> None:
        output, settings = self.output, self.settings
        kept = [str(History(settings.output_dir).latest), output.replay or ""]
        inputs = [*files_read(settings, library), *kept]
        check_names(output.draft, output.save, self._report_path, output.record, inputs)

    @property
    def _report_path(self) -> str | None:
        report = self.output.report
        return os.path.join(self.settings.output_dir, "report.html") if report == "" else report

    def _build(self, library: Library | None) -> None:
        self._models = build_models(self.settings)
        self.conversation = Conversation(
            build_loop(self.settings, library, self._models, self._tested_file())
        )

    def _tested_file(self) -> str | None:
        """The file of code that a --check command should find each revision in."""
        draft = self.output.draft
        if not (self.settings.check and draft and draft.path != "-" and is_code(draft.text)):
            return None
        if Path(draft.path).resolve().is_relative_to(Path.cwd().resolve()):
            return draft.path
        self.notices.warning(
            f"{draft.path} is outside this folder, so the check sees a revision only on stdin. "
            "For tests that import the file, run this from their folder."
        )
        return None

    def run(self, prompt: str, draft: str | None = None) -> Result:
        return self._follow(self.conversation.stream(prompt, draft, call_log=self._call_log()))

    def run_next_round(self) -> Result:
        return self._follow(self.conversation.next_round(self._call_log()))

    def run_again(self, earlier: EarlierRun) -> Result:
        """The same run from its start. Calls that it already made are answered from its history."""
        if earlier.playback:
            return self._follow(earlier.playback)
        call_log, loop = self._call_log(earlier), self.conversation.loop
        return self._follow(
            loop.stream(earlier.prompt, earlier.draft, ledger=call_log, conversation=earlier.conversation)
        )

    def _call_log(self, earlier: EarlierRun | None = None) -> CallLog:
        """The texts of several candidates would interleave, so those are not streamed."""
        view = self.view

        def stream(role: str, text: str) -> None:
            if view and (role != "improver" or self.settings.candidates == 1):
                view.show_text(text)

        budget = build_budget(self.settings)
        return earlier.call_log(budget, stream) if earlier else CallLog(budget, on_text=stream)

    def _follow(self, events: Iterator[Event]) -> Result:
        history = History(self.settings.output_dir, self.output.record)
        for event in history.follow(events):
            self._show(event, history)
        assert isinstance(event, Stopped)
        try:
            if self.output.save is not None:
                self._save(event.result, self.output.save)
        finally:
            if self._report_path:
                self._report(event.result, self._report_path)
        if history.error:
            raise history.error
        return event.result

    def _show(self, event: Event, history: History) -> None:
        if self.view and isinstance(event, Started | Stopped) and event.result.stop_reason == "care":
            if isinstance(event, Stopped):
                show_care(self.console)
            return
        if self._stepper:
            self._stepper.before(event)
        if self.view:
            self.view.show(event)
        if self._stepper:
            self._stepper.after(event)
        if isinstance(event, Started):
            self._begin(event.result)
        if isinstance(event, Stopped):
            self._show_end(event.result, history)

    def _begin(self, result: Result) -> None:
        for note in self._skipped[:MOST_SKIPPED_SHOWN]:
            self.notices.warning(note)
        if len(self._skipped) > MOST_SKIPPED_SHOWN:
            self.notices.warning(f"Skipped {len(self._skipped) - MOST_SKIPPED_SHOWN} more.")
        for notice in self._misread[:MOST_SKIPPED_SHOWN]:
            self.notices.warning(notice)
        self._announce(result)

    def _announce(self, result: Result) -> None:
        if result.task.call_log.offline:
            self._announce_replay(result)
        if not self.settings.uses_a_model:
            return
        from cli.earlier_run import request_entry

        task, given = result.task, result.given_draft
        task.details["request"] = request_entry(
            self.settings, task.prompt, given and given.text, task.conversation
        )
        if self.output.draft:
            task.details["request"]["draft_file"] = self.output.draft.path
        if not task.call_log.offline:
            show_plan(self.notices, result, self.settings, self._models)

    def _announce_replay(self, result: Result) -> None:
        result.task.details["replay"] = True
        self.notices.warning(("REPLAY: ", "bold"), "these answers were recorded earlier. No model is called.")
        if about := result.task.details.get("about"):
            self.notices.info(str(about))

    def _show_end(self, result: Result, history: History) -> None:
        if self.output.json:
            self.console.write_json(result.to_dict())
        elif self.output.diff and self.output.draft:
            from cli.patch import patch

            self.console.write_bytes(patch(self.output.draft, result.final_draft))
            show_warnings(self.notices, result)
        elif self.output.quiet:
            show_answer_only(self.console, self.notices, result)
        elif not history.error:
            self.console.info(f"History saved to: {history.latest}")
            has_paid = any(not call.error for call in result.task.call_log.calls)
            if has_paid and result.stop_reason in ("budget", "interrupted", "error"):
                self.console.info("Add --resume to go on without paying for the finished calls again.")

    def _save(self, result: Result, path: str) -> None:
        if not Saver(path, self.output.draft, self.notices).save(result):
            self.notices.warning(f"There is no answer, so {path} was not written.")
        elif self.view:
            self.console.info(f"Final text saved to: {path}")

    def _report(self, result: Result, path: str) -> None:
        from cli.web.report import write_report

        write_report(result.to_dict(), path)
        self.notices.info(f"Report saved to: {path}")
