"""The steps of one node. Each is done once: its result is stored, and a resumed run reads it back."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from agents.model_strategy import listed, tagged
from core.settings import Settings
from features.coding.asking import Asker
from features.coding.domains import changed_tests, covers, tests_to_put_back
from features.coding.events import Asked, Began, Ended
from features.coding.planning import Situation, make_plan
from features.coding.records import (
    Assignment,
    Handoff,
    Merge,
    NodeJob,
    NodePlan,
    NodeStep,
    Outcome,
    Review,
    StepResult,
    Tests,
)
from features.coding.reviewing import Submission, ask_reviewer, objection
from features.coding.session import CodingSession
from features.coding.verdicts import outcome_of
from features.coding.wording import commit_message, describe_job, describe_tests
from features.coding.workers import guidelines, work_with_command, work_with_model
from features.coding.worktree import Worktree
from features.lessons.lesson import CODER
from features.lessons.select import most_relevant
from utils.call_log import Call, CallLog
from utils.errors import InputError

Result = TypeVar("Result", bound=StepResult)

STATES = {
    "decide": "deciding",
    "solve": "working",
    "merge": "merging",
    "test": "testing",
    "review": "reviewing",
}


class Steps:
    def __init__(self, session: CodingSession, node: str, domain: Sequence[str] = ()) -> None:
        self.session = session
        self.node = node  # the run's id, then a dot and a name for each level
        self.name = node.rpartition(".")[2]
        self.depth = node.count(".")
        self.domain = domain
        self._options, self._store, self._repository = session.options, session.store, session.repository
        self._stored = session.store.steps(node)
        self._taken = 0
        self._tested: dict[str, Tests] = {}

    def of_child(self, assignment: Assignment) -> Steps:
        node = f"{self.node}.{assignment.child}"
        self._store.add_node(node, assignment.task, assignment.domain)
        return Steps(self.session, node, assignment.domain)

    def decide(self, situation: Situation) -> NodePlan:
        if situation.actions == ["solve"]:
            return NodePlan("solve")
        return self._once("decide", lambda: make_plan(self._asker(), self._repository, situation))

    def solve(self, job: NodeJob) -> Handoff:
        """Even a worker that crashed has its changes committed, so that none are lost."""

        def work() -> Handoff:
            with self.session.worktree_at(job.start) as worktree:
                handoff = self._work(worktree, self._briefing(job, worktree))
                commit = self._commit(worktree, job.start, commit_message(job.task, handoff.summary))
            if commit == job.start and not job.feedback:
                handoff = handoff._replace(problem=handoff.problem or "The worker changed nothing.")
            deliverables = handoff.deliverables or self._repository.changed(job.start, commit)
            return handoff._replace(commit=commit, deliverables=deliverables)

        return self._once("solve", work)

    def report(self, handoff: Handoff) -> Handoff:
        return self._once("report", lambda: handoff)

    def merge(self, child: Steps, head: str, job: NodeJob, handoff: Handoff) -> Merge:
        def merge() -> Merge:
            with self.session.worktree_at(head) as worktree:
                conflicts = worktree.merge(handoff.commit)
                commit = self._commit(worktree, head, commit_message(job.task, handoff.summary))
            unresolved = self._repository.with_conflict_markers(commit, job.conflicts)
            return Merge(commit, self._repository.changed(head, commit), sorted({*conflicts, *unresolved}))

        return self._once("merge", merge, child.name)

    def test(self, commit: str) -> Tests | None:
        def test() -> Tests:
            with self.session.worktree_at(commit) as worktree:
                return self._run_tests(worktree)

        if self._options.test and commit not in self._tested:
            self._tested[commit] = self.session.tested[commit] = self._once("test", test)
        return self._tested.get(commit)

    def review(self, child: Steps, head: str, submission: Submission, can_revise: bool) -> Review:
        def review() -> Review:
            merge = submission.merge
            ruling = Review(
                "sent back" if can_revise else "rejected",
                objection(submission),
                changed_tests(merge.files, self._options.test),
                [path for path in merge.files if not covers(child.domain, path)],
            )
            if not ruling.reason:
                diff = self._repository.diff(head, merge.commit)
                ruling = ask_reviewer(self._asker(), submission, diff, ruling)
            self._store.set_state(child.node, ruling.decision)
            return ruling

        return self._once("review", review, child.name)

    def conclude(self, handoff: Handoff, tests: Tests | None) -> Outcome:
        def conclude() -> Outcome:
            files = self._repository.changed(self.session.run.base, handoff.commit)
            is_suspect = bool(tests and tests.passed) and self._fails_the_old_tests(handoff.commit, files)
            return outcome_of(handoff, tests, files, changed_tests(files, self._options.test), is_suspect)

        return self._once("conclude", conclude)

    def _once(self, kind: str, do: Callable[[], Result], child: str = "") -> Result:
        self._taken += 1
        if self._taken <= len(self._stored):
            return cast(Result, self._recall(kind, child))
        self.session.budget.check_time()
        self._store.set_state(self.node, STATES.get(kind, "waiting"))
        self.session.tell(Began(self.node, kind, child))
        started = time.perf_counter()
        result = do()
        step = NodeStep(self.node, self._taken, kind, child, result, round(time.perf_counter() - started, 3))
        self._store.add_step(step, result.verdict if isinstance(result, Outcome) else "waiting")
        self.session.tell(Ended(step))
        return result

    def _recall(self, kind: str, child: str) -> StepResult:
        step = self._stored[self._taken - 1]
        if (step.kind, step.child) != (kind, child):
            raise InputError(f"The stored steps of {self.node} do not fit this program.", "Start a new run.")
        return step.result

    def _run_tests(self, worktree: Worktree) -> Tests:
        assert self._options.test
        return worktree.test(self._options.test, self._options.test_timeout)

    def _fails_the_old_tests(self, commit: str, changed: Sequence[str]) -> bool:
        base = self.session.run.base
        if not (paths := tests_to_put_back(changed, self._repository.files(base), self._options.test)):
            return False
        with self.session.worktree_at(commit) as worktree:
            worktree.put_back(paths, base)
            return not self._run_tests(worktree).passed

    def _briefing(self, job: NodeJob, worktree: Worktree) -> str:
        """The job, and what would cost a worker its first steps. Feedback says itself how the tests fail."""
        tests = None if job.feedback else self.session.tested.get(job.start)
        if self._options.test and not job.feedback and tests is None:
            tests = self.session.tested[job.start] = self._run_tests(worktree)
            worktree.start_from(job.start)
        lessons = most_relevant(self.session.lessons, CODER, job.task, Settings().max_lessons)
        parts = (
            guidelines(worktree, self._options),
            listed("Lessons from earlier runs. Heed those that apply:", [x.advice for x in lessons]),
            describe_job(job, self.domain),
            tagged("diagnosis", job.diagnosis),
            describe_tests(tests, "before your work"),
        )
        return "\n\n".join(filter(None, parts))

    def _work(self, worktree: Worktree, job: str) -> Handoff:
        if command := self._options.worker_command:
            tests = f"The work is checked with: {self._options.test}" if self._options.test else ""
            prompt = self.session.prompts.render("coding_command", job=job, tests=tests)
            return work_with_command(command, worktree, prompt, self._options.worker_timeout)
        return work_with_model(self._asker(), worktree, job, self._options)

    def _asker(self) -> Asker:
        """The calls of a step that was cut short answer its second try for free."""

        def record(call: Call) -> None:
            if not call.replayed:
                self._store.add_call(self.node, self._taken, call)
                self.session.tell(Asked(self.node, call))

        assert self.session.models
        model = self.session.models.child if self.depth else self.session.models.root
        remembered = self._store.calls(self.node, self._taken)
        return Asker(
            model, self.session.prompts, CallLog(self.session.budget, on_call=record, remembered=remembered)
        )

    def _commit(self, worktree: Worktree, parent: str, message: str) -> str:
        commit = worktree.commit(parent, message)
        self._repository.keep(self.session.run.id, commit)
        return commit
