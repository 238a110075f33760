"""Whether a run works on code or data. Then the user's checks judge it, and no prose rule touches it."""

from __future__ import annotations

from agents.draft import Draft
from agents.request.form import asks_for_code_alone
from agents.task import Task
from utils.text.code import is_code


def notice_code(task: Task, draft: Draft | None) -> None:
    """Marks the task, and drops the checks read from its prompt, which are made for prose."""
    if not task.is_code and _expects_code(task, draft):
        from_prompt = {check.name for check in task.request.checks}
        task.is_code = True
        task.checks = tuple(check for check in task.checks if check.name not in from_prompt)


def _expects_code(task: Task, draft: Draft | None) -> bool:
    """A person's own draft speaks for itself. Without one, the prompt decides."""
    if any(check.wants_code for check in task.checks):
        return True
    if not any(check.may_want_code for check in task.checks):
        return False
    if draft and (is_code(draft.text) or draft.origin == "user"):
        return is_code(draft.text)
    return asks_for_code_alone(task.prompt)
