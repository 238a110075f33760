"""The prompt for the active role. It stands alone, so any assistant can be given it."""

from __future__ import annotations

import re

from agents.prompt_files import Prompts
from features.lessons.page import read_lessons
from features.lessons.select import most_relevant
from features.workflow.definition import Stage
from features.workflow.paths import TASK, WORKFLOW
from features.workflow.run import WorkflowRun, read_artifact
from utils.errors import InputError

_CLOSING_TAG = re.compile(r"(?i)<(?=\s*/\s*artifact)")


def briefing(run: WorkflowRun, prompts: Prompts, delivery: str = "workflow_by_hand") -> str:
    """`delivery` names the prompt that says what the reader can do, and how to hand in."""
    stage, task = run.active_stage(), read_artifact(TASK)
    role = run.workflow.roles[stage.role]
    if not task:
        raise InputError("The workflow has no task.", f"Describe it in {WORKFLOW / TASK}.")
    lessons = most_relevant(read_lessons(), role.name, task, run.workflow.max_lessons) if role.lessons else []
    return prompts.render(
        "workflow_stage",
        role=role.name,
        stage=stage.name,
        role_prompt=role.prompt.strip(),
        stage_prompt=stage.prompt.strip(),
        task=task,
        artifacts="\n\n".join(_tagged(name, text) for name, text in _artifacts(run, stage).items()),
        lessons=_listed("Lessons from earlier runs. Heed those that apply:", [x.advice for x in lessons]),
        rejection=_rejection(run),
        gates=_listed("Your work passes only if:", _gates(stage)),
        verdict=prompts.render("workflow_verdict") if stage.is_review else "",
        delivery=prompts.render(delivery, artifact=(WORKFLOW / stage.writes).as_posix()),
    )


def _artifacts(run: WorkflowRun, stage: Stage) -> dict[str, str]:
    """What an earlier run left behind is about another task, and is not shown."""
    written = {step.artifact for step in run.state.steps}
    supplied = [name for name in stage.reads if name not in (*run.workflow.artifacts, TASK)]
    texts = {name: read_artifact(name) for name in stage.reads if name in written or name in supplied}
    for name, text in texts.items():
        if not text:
            raise InputError(f"The stage '{stage.name}' reads {WORKFLOW / name}, which is missing or empty.")
    for name in (stage.writes, run.rejection.artifact) if run.rejection else ():
        if name in written and (text := read_artifact(name)):
            texts[name] = text
    return texts


def _rejection(run: WorkflowRun) -> str:
    if not (last := run.rejection):
        return ""
    title = f'The stage "{last.stage}" sent this work back. Revise it.'
    output = _tagged("output of the gate", last.check_output) if last.check_output else ""
    return "\n".join(filter(None, [_listed(title, list(last.reasons)) or title, output]))


def _gates(stage: Stage) -> list[str]:
    score = [] if stage.min_score is None else [f"a critic of its writing gives it {stage.min_score:g} of 10"]
    return [*score, f"the command `{stage.check}` succeeds"] if stage.check else score


def _tagged(name: str, text: str) -> str:
    return f'<artifact name="{name}">\n{_CLOSING_TAG.sub("&lt;", text)}\n</artifact>'


def _listed(title: str, items: list[str]) -> str:
    return "\n- ".join([title, *items]) if items else ""
