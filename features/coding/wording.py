"""Records as text for a model or a commit message, cut to a size that a prompt can hold."""

from __future__ import annotations

from collections.abc import Sequence

from agents.model_strategy import listed, tagged
from features.coding.records import Handoff, NodeJob, Tests

MOST_FILES_LISTED = 300
LONGEST_SUBJECT = 72


def clipped(text: str, most: int) -> str:
    """The middle goes, since a log tells most at its start and its end."""
    if len(text) <= most:
        return text
    return f"{text[: most // 2]}\n[{len(text) - most:,} characters left out]\n{text[-(most // 2) :]}"


def file_list(files: Sequence[str]) -> str:
    """A long list keeps the files nearest the top, which show the layout."""
    shown = sorted(sorted(files, key=lambda path: path.count("/"))[:MOST_FILES_LISTED])
    rest = [f"[and {len(files) - len(shown):,} more]"] if len(files) > len(shown) else []
    return "\n".join(shown + rest) or "(no files)"


def commit_message(task: str, summary: str) -> str:
    subject = task.strip().partition("\n")[0]
    if len(subject) > LONGEST_SUBJECT:
        subject = subject[: LONGEST_SUBJECT - 3].rsplit(" ", 1)[0] + "..."
    return f"{subject}\n\n{summary}".strip() + "\n"


def describe_job(job: NodeJob, domain: Sequence[str]) -> str:
    parts = (
        tagged("background", job.background),
        tagged("task", job.task),
        listed("Your domain. Change other files only if the task cannot be done without:", domain),
        tagged("feedback", job.feedback),
    )
    return "\n\n".join(filter(None, parts))


def describe_handoff(handoff: Handoff) -> str:
    parts = (
        handoff.summary,
        handoff.problem,
        listed("Deliverables:", handoff.deliverables),
        listed("Findings:", handoff.findings),
        listed("Concerns:", handoff.concerns),
        listed("Next steps:", handoff.next_steps),
    )
    return "\n".join(filter(None, parts))


def describe_tests(tests: Tests | None, when: str) -> str:
    if tests is None:
        return ""
    return (
        f"The tests pass {when}."
        if tests.passed
        else f"The tests fail {when}:\n{tagged('output', tests.output)}"
    )
