"""Recursive coding: decide, then solve or delegate; test, review and merge what comes back.

This reads as if nothing ever crashed. `Steps` stores the result of each step, so a resumed run
goes through the same code, is handed the stored results, and does only what is left.
"""

from __future__ import annotations

from collections.abc import Sequence

from features.coding.planning import Situation
from features.coding.records import Assignment, Handoff, NodeJob, Outcome, Review
from features.coding.reviewing import Submission
from features.coding.steps import Steps
from features.coding.wording import describe_handoff, describe_job, describe_tests
from utils.parallel import in_parallel


class Node:
    def __init__(self, steps: Steps, head: str = "") -> None:
        self.steps = steps
        self.options = steps.session.options
        self.head = head  # the commit that holds all that this node has done or accepted
        self.children: dict[str, Node] = {}
        self._reports: list[tuple[str, Review, Handoff]] = []
        self._last_wave: list[str] = []

    def handle(self, job: NodeJob) -> Handoff:
        self.head, waves, earlier_reports = job.start, 0, len(self._reports)
        while (plan := self.steps.decide(self._situation(job, waves))).assignments:
            self._delegate(plan.assignments, job._replace(diagnosis=plan.message))
            waves += 1
        if plan.action == "solve":
            return self.steps.solve(job._replace(diagnosis=plan.message or job.diagnosis))
        return self.steps.report(self._summed_up(plan.message, earlier_reports))

    def _delegate(self, wave: Sequence[Assignment], job: NodeJob) -> None:
        """The children work at once. What is not accepted goes back to them, again at once."""
        self._last_wave = [assignment.child for assignment in wave]
        background = f"{job.background}\n\nYour task is one part of this one:\n{job.task}".strip()
        jobs = {
            self._child(part): NodeJob(part.task, self.head, background, diagnosis=job.diagnosis)
            for part in wave
        }
        for revisions_left in range(self.options.max_revisions, -1, -1):
            handoffs = _at_once(jobs)
            again = {child: self._take(child, jobs[child], handoffs[child], revisions_left) for child in jobs}
            jobs = {child: revision for child, revision in again.items() if revision}

    def _take(self, child: Node, job: NodeJob, handoff: Handoff, revisions_left: int) -> NodeJob | None:
        """Merge on trial, test and review. Returns the revision to send back, if there is one."""
        merge = self.steps.merge(child.steps, self.head, job, handoff)
        is_testable = merge.files and not merge.conflicts and not handoff.problem
        after = self.steps.test(merge.commit) if is_testable else None
        before = self.steps.test(self.head) if after and not after.passed else None
        submission = Submission(job, child.steps.domain, handoff, merge, before, after)
        ruling = self.steps.review(child.steps, self.head, submission, can_revise=revisions_left > 0)
        if ruling.decision == "sent back":
            return job._replace(start=merge.commit, feedback=ruling.reason, conflicts=merge.conflicts)
        if ruling.decision == "accepted":
            self.head = merge.commit
        self._reports.append((child.steps.name, ruling, handoff))
        return None

    def answer(self, request: str, conversation: str) -> Outcome:
        """The root has no parent, so the tests alone send its work back."""
        job = NodeJob(request, self.head, conversation)
        for _ in range(1 + self.options.max_revisions):
            handoff = self.handle(job)
            self.head, tests = handoff.commit, self.steps.test(handoff.commit)
            if tests is None or tests.passed or handoff.problem or handoff.commit == job.start:
                break
            job = job._replace(start=self.head, feedback=describe_tests(tests, "with the work so far"))
        return self.steps.conclude(handoff, tests)

    def _actions(self, job: NodeJob, waves: int) -> list[str]:
        """A node that has delegated stays a manager, and one that has solved does its own revisions."""
        if self.children:
            return ["route", "spawn", "finish"] if waves < self.options.max_waves else ["finish"]
        if self.steps.depth >= self.options.max_depth or job.feedback:
            return ["solve"]
        can_just_reply = self.steps.depth == 0 and self.steps.session.run.kind == "chat"
        return ["solve", "spawn", "finish"] if can_just_reply else ["solve", "spawn"]

    def _situation(self, job: NodeJob, waves: int) -> Situation:
        actions = self._actions(job, waves)
        wants_tests = actions != ["solve"] and (self.steps.depth == 0 or bool(self.children))
        return Situation(
            job=describe_job(job, self.steps.domain),
            head=self.head,
            actions=actions,
            children={name: child.steps.domain for name, child in self.children.items()},
            reports=[
                f"{name}, {ruling.decision}: {ruling.reason}\n{describe_handoff(handoff)}"
                for name, ruling, handoff in self._reports
            ],
            tests=self.steps.test(self.head) if wants_tests else None,
            max_width=self.options.max_width,
        )

    def _child(self, assignment: Assignment) -> Node:
        if assignment.child not in self.children:
            self.children[assignment.child] = Node(self.steps.of_child(assignment))
        return self.children[assignment.child]

    def _summed_up(self, summary: str, since: int) -> Handoff:
        """A manager's handoff is its children's, and cannot hide that some work was rejected."""
        accepted = [handoff for _, ruling, handoff in self._reports[since:] if ruling.decision == "accepted"]
        latest = {name: ruling for name, ruling, _ in self._reports}
        rejections = {
            name: f"The work of {name} was rejected: {ruling.reason.splitlines()[0]}"
            for name, ruling in latest.items()
            if ruling.decision == "rejected"
        }
        return Handoff(
            self.head,
            summary,
            deliverables=[note for handoff in accepted for note in handoff.deliverables],
            findings=[note for handoff in accepted for note in handoff.findings],
            concerns=[note for handoff in accepted for note in handoff.concerns]
            + [text for name, text in rejections.items() if name not in self._last_wave],
            next_steps=[note for handoff in accepted for note in handoff.next_steps],
            problem=" ".join(text for name, text in rejections.items() if name in self._last_wave),
        )


def _at_once(jobs: dict[Node, NodeJob]) -> dict[Node, Handoff]:
    """If one child meets an error, the others still get to finish and store their step."""
    errors: list[BaseException] = []

    def handle(child: Node) -> Handoff:
        try:
            return child.handle(jobs[child])
        except BaseException as error:
            errors.append(error)
            return Handoff()

    handoffs = in_parallel(handle, list(jobs))
    if errors:
        raise errors[0]
    return dict(zip(jobs, handoffs, strict=True))
