"""Let a model play the active role. The caller holds the lock."""

from __future__ import annotations

from contextlib import suppress

from agents.prompt_files import Prompts
from features.home import inside
from features.workflow.advance import advance
from features.workflow.authorship import changed_since, snapshot, with_note
from features.workflow.briefing import briefing
from features.workflow.definition import Stage
from features.workflow.paths import WORKFLOW
from features.workflow.run import MAX_ARTIFACT_BYTES, WorkflowRun, read_artifact
from features.workflow.verdict import read_verdict
from utils.call_log import CallLog
from utils.encoding import decode
from utils.errors import InputError, ProviderError
from utils.files import write_atomically
from utils.providers.command_provider import CommandProvider
from utils.providers.model import Model

TRIES_FOR_A_VERDICT = 3


def play_stage(run: WorkflowRun, model: Model, call_log: CallLog, prompts: Prompts) -> WorkflowRun:
    """An artifact that waits to be handed in is someone's work, or is paid for, so it is used as it is."""
    stage = run.active_stage()
    if not run.is_new(stage.writes):
        _write_artifact(run, stage, model, call_log, prompts)
    return advance(run, accept_unchanged=True)


def _write_artifact(
    run: WorkflowRun, stage: Stage, model: Model, call_log: CallLog, prompts: Prompts
) -> None:
    has_hands = isinstance(model.provider, CommandProvider)
    prompt = briefing(run, prompts, "workflow_by_program" if has_hands else "workflow_by_model")
    before = snapshot() if has_hands else None
    for asked_again in range(TRIES_FOR_A_VERDICT):
        reminder = f"\n\n{prompts.render('workflow_unclear')}" if asked_again else ""
        text = _reply_or_file(stage, model, call_log, prompt + reminder)
        if is_clear := not stage.is_review or read_verdict(text):
            break
    changed = None if before is None else changed_since(before)
    write_atomically(inside(WORKFLOW, stage.writes), _readable(with_note(text, model.label, changed), model))
    if not is_clear:
        raise ProviderError(
            f"{model.label} gave no clear verdict in {TRIES_FOR_A_VERDICT} tries.",
            f"Read {WORKFLOW / stage.writes} and decide with `workflow advance --verdict approve|reject`, "
            "or delete it to have it written again.",
        )


def _readable(artifact: str, model: Model) -> bytes:
    """An artifact that cannot be read back would block every later step."""
    data = artifact.encode("utf-8", "replace")
    with suppress(InputError):
        if len(data) <= MAX_ARTIFACT_BYTES and decode(data, "The reply"):
            return data
    raise ProviderError(
        f"The reply of {model.label} is not plain text of up to {MAX_ARTIFACT_BYTES / 1e6:g} MB.",
        "Run the stage again.",
    )


def _reply_or_file(stage: Stage, model: Model, call_log: CallLog, prompt: str) -> str:
    """A program with tools may write the artifact itself, and reply only that it did."""
    before = read_artifact(stage.writes)
    reply = model.ask(call_log, stage.role, "", prompt).strip()
    after = read_artifact(stage.writes)
    return after if after not in ("", before) else _unfenced(reply)


def _unfenced(reply: str) -> str:
    """Models often wrap a whole document in a code fence."""
    first, _, rest = reply.partition("\n")
    is_wrapped = first.strip().lower() in ("```markdown", "```md") and rest.endswith("\n```")
    return rest.removesuffix("```").strip() if is_wrapped else reply
