"""The files that a user asks for: `--save`, `--report` and `--record`."""

from __future__ import annotations

import os
from collections.abc import Iterator

from agents.draft import NOT_AN_ANSWER
from cli.inputs import DraftFile, is_word
from core.result import Result
from features.advice import advice_for_the_author
from utils.encoding import Encoding
from utils.errors import InputError
from utils.files import read_bytes, write_atomically
from utils.logger import Console
from utils.outputs import JSON, REPORT, TEXT, WORD, OutputFile, check_outputs, free_name, is_same_file
from utils.word.comments import Comment
from utils.word.review import beyond_text, review
from utils.wording import counted


def check_names(
    draft: DraftFile | None, save: str | None, report: str | None, record: str | None, inputs: list[str]
) -> None:
    """Only `save` may name the draft."""
    if report and not report.lower().endswith(REPORT.suffixes):
        raise InputError(f"--report needs a .html or .md file, not '{report}'.", "Put a prompt before it.")
    if save and is_word(save):
        _require_word_draft(draft, save)
    named = ((save, WORD if is_word(save or "") else TEXT), (report, REPORT), (record, JSON))
    if draft and save and is_same_file(save, draft.path):
        inputs = [path for path in inputs if not is_same_file(path, save)]
    elif draft:
        inputs = [*inputs, draft.path]
    check_outputs([OutputFile(path, kind) for path, kind in named if path], inputs)


def _require_word_draft(draft: DraftFile | None, save: str) -> None:
    if not (draft and is_word(draft.path)):
        raise InputError(
            f"Only text can be written without a Word draft, so {save} would not open.",
            "Name a .md file, or give a .docx file to --draft.",
        )
    if draft.is_newer:
        raise InputError(
            f"{draft.path} has changed since that run.",
            f"Start again with --draft {draft.path}, or save as .md.",
        )


class Saver:
    """Writes the final text in the form that its draft came in."""

    def __init__(self, path: str, draft: DraftFile | None, notices: Console) -> None:
        self._path, self._draft, self._notices = path, draft, notices

    def save(self, result: Result) -> bool:
        """False if there is no answer, which must not replace what the file holds."""
        final = result.final_draft
        if final is None or final.origin in NOT_AN_ANSWER:
            return False
        data = (
            self._as_word(result, self._draft)
            if self._draft and is_word(self._path)
            else self._as_text(result)
        )
        if self._draft_has_changed():
            beside = free_name(self._path, "improved")
            write_atomically(beside, data, durable=True)
            raise InputError(
                f"{self._path} has changed since it was read, so it was not overwritten.",
                f"The result is in {beside}.",
            )
        write_atomically(self._path, data, durable=True)
        return True

    def _draft_has_changed(self) -> bool:
        draft = self._draft
        if not (draft and os.path.isfile(self._path) and is_same_file(draft.path, self._path)):
            return False
        size = len(draft.data)
        return draft.is_newer or os.path.getsize(self._path) != size or read_bytes(self._path) != draft.data

    def _as_text(self, result: Result) -> bytes:
        draft, text = self._draft, result.final_response
        if draft and is_word(draft.path):
            self._notices.warning(
                f"{self._path} is plain text, so it leaves out the draft's "
                f"{', '.join(beyond_text(draft.data, draft.path))}. Save as .docx to keep everything."
            )
        encoding = draft.encoding if draft else Encoding()
        return encoding.encode(text if result.given_draft else text.removesuffix("\n") + "\n")

    def _as_word(self, result: Result, draft: DraftFile) -> bytes:
        reviewed = review(draft.data, f"The draft {draft.path}", result.final_response, _advice(result))
        if reviewed.unmade:
            self._notices.warning(
                f"{counted(reviewed.unmade, 'edit')} would change a table, footnote, equation, link or "
                f"field. Each is suggested in a comment in {self._path} instead."
            )
        return reviewed.data


def _advice(result: Result) -> Iterator[Comment]:
    if not result.attempts:
        return
    draft, critique = result.best.draft, result.best.critique
    for finding in advice_for_the_author(result):
        yield Comment(finding.message, finding.start, draft.text[finding.start : finding.end])
    yield from (Comment(check.reason) for check in critique.failed_checks)
    yield from map(Comment, draft.warnings)
    for number, source in enumerate(draft.sources, 1):
        yield Comment(f"Source [{number}]: {source.title} ({source.location})", quote=f"[{number}]")
