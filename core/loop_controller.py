"""The loop: generate, critique, improve, and stop for a named reason."""

from __future__ import annotations

from collections.abc import AsyncIterator, Generator, Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from agents import care
from agents.code_drafts import notice_code
from agents.critic_agent import CriticAgent
from agents.draft import Attempt, Draft
from agents.generator_agent import GeneratorAgent
from agents.improver_agent import ImproverAgent
from agents.mode import ModelChoice
from agents.task import Task
from core.event_log import logged
from core.events import Drafted, Event, Scored, Started, Stopped, Working, result_of
from core.history import History
from core.inputs import read_inputs
from core.ranking import keep_the_best
from core.referee import Referee
from core.result import Result
from core.roles import CriticRole, GeneratorRole, ImproverRole
from core.stopping import Limits, StopReason
from utils.arguments import require_method, require_type
from utils.async_bridge import Cancelled, each_in_thread, in_thread
from utils.budget import Budget
from utils.call_log import CallLog
from utils.errors import BudgetError, InputError, SelfImproveError
from utils.parallel import in_parallel
from utils.search.library import Library, Sources, built_in_notes, library_of
from utils.text.diff import similarity

if TYPE_CHECKING:
    from agents.checks.schema import SchemaChoice
    from utils.providers.embeddings import Embedder


class LoopController:
    """Runs the three agents until the answer is good enough. One controller serves many runs."""

    def __init__(
        self,
        mode: str = "rule",
        max_iterations: int = 3,
        quality_threshold: float = 8.0,
        sources: Sources = None,
        *,
        model: ModelChoice = None,
        schema: SchemaChoice | None = None,
        min_iterations: int = 0,
        similarity: float | None = None,
        embedder: Embedder | None = None,
        generator: GeneratorRole | None = None,
        critic: CriticRole | None = None,
        improver: ImproverRole | None = None,
        output_dir: str | Path | None = None,
        verbose: bool = False,
    ) -> None:
        require_method("generator", generator, "draft", "a GeneratorAgent")
        require_method("critic", critic, "review", "a CriticAgent")
        require_method("improver", improver, "revise", "an ImproverAgent")
        require_type("output_dir", output_dir, str | PathLike | None, "a path")
        if mode == "rule" and model is not None:
            raise InputError("Rule mode uses no model.", "Add mode='api', or leave the model out.")
        if critic is not None and schema is not None:
            raise InputError("A critic of your own runs its own checks.", "Use CriticAgent(schema=...).")
        self.limits = Limits(max_iterations, min_iterations, quality_threshold, similarity).validated()
        self.generator = generator or GeneratorAgent(mode, model=model)
        self.critic = critic or CriticAgent(mode, model=model, schema=schema)
        self.improver = improver or ImproverAgent(mode, model=model)
        self.mode = "api" if "api" in (self.generator.mode, self.critic.mode, self.improver.mode) else "rule"
        self._own_sources = library_of(sources)
        self.built_in_notes = built_in_notes() if self.generator.mode == "rule" else None
        self._embedder = embedder
        self._output_dir = output_dir
        self.verbose = verbose

    def run(self, prompt: str = "", draft: str | None = None, *, budget: Budget | None = None) -> Result:
        return result_of(self.stream(prompt, draft, budget=budget))

    async def arun(
        self, prompt: str = "", draft: str | None = None, *, budget: Budget | None = None
    ) -> Result:
        """Once its task is cancelled, the run makes no further model call."""
        return await in_thread(lambda: self.run(prompt, draft, budget=budget))

    def astream(
        self, prompt: str = "", draft: str | None = None, *, budget: Budget | None = None
    ) -> AsyncIterator[Event]:
        return each_in_thread(self.stream(prompt, draft, budget=budget))

    def stream(
        self,
        prompt: str = "",
        draft: str | Draft | None = None,
        *,
        budget: Budget | None = None,
        ledger: CallLog | None = None,
        conversation: str = "",
    ) -> Iterator[Event]:
        """The run as events. `Stopped` comes last, even when an error is raised after it."""
        require_type("budget", budget, Budget | None, "a Budget, such as Budget(max_calls=10)")
        if budget and ledger:
            raise InputError("A ledger has its own budget.", "Give one of the two.")
        events = logged(self._events(prompt, draft, ledger or CallLog(budget), conversation), self.verbose)
        return events if self._output_dir is None else History(self._output_dir).follow(events, warn=True)

    def _events(
        self, prompt: str, draft: str | Draft | None, ledger: CallLog, conversation: str
    ) -> Iterator[Event]:
        prompt, given = read_inputs(prompt, draft)
        task = Task(prompt, self.critic.checks_for(prompt), self._own_sources, ledger, conversation)
        if given and given.origin == "user":  # a person's text grows only from sources that they name
            task.users_draft = given.text
        else:
            task.library = self._library_for(task)
        notice_code(task, given)
        result = Result(task, given, self.mode, self.limits)
        if given is None and care.needs_care(prompt):  # no agent, model or search gets to see it
            result.first_draft, result.stop_reason = Draft(care.MESSAGE, "care"), "care"
            yield from (Started(result), Stopped(result))
            return
        yield Started(result)
        try:
            reason = yield from self._refine(result)
            result.stop_reason = "no_source" if result.best.draft.origin == "template" else reason
        except BudgetError as error:
            result.stop_reason, result.stop_detail = "budget", str(error)
        except (SelfImproveError, KeyboardInterrupt, Cancelled) as error:
            if isinstance(error, SelfImproveError):
                result.stop_reason, result.stop_detail, error.result = "error", str(error), result
            yield Stopped(result)
            raise
        yield Stopped(result)

    def _library_for(self, task: Task) -> Library | None:
        return self._own_sources or self.built_in_notes

    def _refine(self, result: Result) -> Generator[Event, None, StopReason]:
        task = result.task

        yield Working("generator", 0)
        first = result.first_draft = result.given_draft or self.generator.draft(task)
        yield Drafted(first, 0)

        yield Working("critic", 0)
        result.attempts.append(Attempt(0, first, self.critic.review(first.text, task)))
        yield Scored(result.best)

        while not (reason := self.limits.reason_to_stop(result.best, result.attempts)):
            best, iteration = result.best, result.rounds + 1
            task.call_log.budget.check_time()

            yield Working("improver", iteration)
            revisions = self.improver.revise(best, task, result.rejected_since_best())
            if not revisions:
                return "threshold" if self.limits.met_by(best.critique) else "plateau"
            yield from (Drafted(revision, iteration) for revision in revisions)

            yield Working("critic", iteration)
            for attempt in keep_the_best(self._judge(revisions, result)):
                result.attempts.append(attempt)
                yield Scored(attempt)
        return reason

    def _judge(self, revisions: list[Draft], result: Result) -> list[Attempt]:
        task, best = result.task, result.best
        referee = Referee(self.critic, task, best, result.rejected_since_best())

        def judge(revision: Draft) -> Attempt:
            attempt, texts = referee.judge(revision, result.rounds + 1), (best.draft.text, revision.text)
            likeness = (
                self._embedder.similarity(task.call_log, *texts) if self._embedder else similarity(*texts)
            )
            return attempt._replace(similarity=likeness)

        return in_parallel(judge, revisions)
