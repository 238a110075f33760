"""Answer a question that needs several searches. It is the ordinary loop, with agents that do research."""

from __future__ import annotations

from collections.abc import AsyncIterator, Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agents.mode import ModelChoice, uses_rules
from agents.prompt_files import Prompts
from core.events import Event, result_of
from core.inputs import read_inputs
from core.loop_controller import LoopController
from core.result import Result
from core.stopping import Limits
from features.research.rule_critic import RuleResearchCritic
from features.research.rule_planner import RulePlanner
from features.research.rule_worker import RuleWorker
from features.research.rule_writer import RuleWriter
from features.research.state import ResearchState
from features.research.team import ResearchCritic, ResearchGenerator, ResearchImprover, Team
from utils.async_bridge import each_in_thread, in_thread
from utils.budget import Budget
from utils.call_log import CallLog
from utils.errors import InputError
from utils.search.library import Library, Sources, built_in_notes
from utils.search.searcher import LocalSearcher
from utils.text.words import is_blank

if TYPE_CHECKING:
    from utils.providers.model import Model
    from utils.search.web.searcher import WebSearcher

MAX_QUESTION_CHARACTERS = 2000
THRESHOLD = 9.0  # above the loop's own, since an answer that lacks one fact of several is no answer


class Researcher:
    """One researcher serves many questions.

    `planner`, `worker` and `critic` are each "rule" or a model, and the planner also writes the answer.
    """

    def __init__(
        self,
        mode: str = "rule",
        max_iterations: int = 3,
        quality_threshold: float = THRESHOLD,
        sources: Sources = None,
        *,
        search: str | None = None,
        search_url: str | None = None,
        model: ModelChoice = None,
        planner: ModelChoice = None,
        worker: ModelChoice = None,
        critic: ModelChoice = None,
        prompts: Prompts | None = None,
        output_dir: str | Path | None = None,
        verbose: bool = False,
        prompt_checks: bool = True,
    ) -> None:
        self.limits = Limits(max_iterations, 0, quality_threshold, None).validated()
        self.searcher = _searcher(sources, search, search_url)
        default = "rule" if uses_rules(mode) else model
        choices = {"planner": planner, "worker": worker, "critic": critic}
        models = _models({role: default if choice is None else choice for role, choice in choices.items()})
        self.model_labels = {role: model.label for role, model in models.items()}
        self.team = _team(models, prompts)
        self._output_dir = output_dir
        self.verbose = verbose
        self._reads_checks = prompt_checks

    def run(self, question: str, *, budget: Budget | None = None) -> Result:
        """The plan and the evidence are in `result.to_dict()["details"]["research"]`."""
        return result_of(self.stream(question, budget=budget))

    async def arun(self, question: str, *, budget: Budget | None = None) -> Result:
        return await in_thread(lambda: self.run(question, budget=budget))

    def astream(self, question: str, *, budget: Budget | None = None) -> AsyncIterator[Event]:
        return each_in_thread(self.stream(question, budget=budget))

    def stream(
        self,
        question: str,
        *,
        budget: Budget | None = None,
        ledger: CallLog | None = None,
        on_plan: Callable[[dict[str, Any]], object] | None = None,
    ) -> Iterator[Event]:
        """The loop's events. `on_plan` gets the plan each time that a step is added, begins or ends."""
        _check_question(question)
        team, state = self.team, ResearchState(self.searcher, on_plan)
        loop = LoopController(
            max_iterations=self.limits.max_iterations,
            quality_threshold=self.limits.threshold,
            generator=ResearchGenerator(team, state),
            critic=ResearchCritic(team, state, self._reads_checks),
            improver=ResearchImprover(team, state),
            output_dir=self._output_dir,
            verbose=self.verbose,
        )
        return loop.stream(question, budget=budget, ledger=ledger)


def _check_question(question: object) -> None:
    if not isinstance(question, str) or is_blank(question):
        raise InputError("The question is empty.", 'Ask something, such as "Which came first, C or Java?"')
    if len(question) > MAX_QUESTION_CHARACTERS:
        raise InputError(
            f"The question has {len(question):,} characters, and the limit is {MAX_QUESTION_CHARACTERS:,}.",
            "Put background in a file, and name it as a source.",
        )
    if read_inputs(question, None)[1] is not None:
        raise InputError("That asks for an edit, and research only answers questions.", "Use the plain loop.")


def _searcher(sources: Sources, search: str | None, search_url: str | None) -> LocalSearcher | WebSearcher:
    library = sources if isinstance(sources, Library) else Library(sources) if sources else None
    if search is None:
        return LocalSearcher(library or built_in_notes())
    from utils.search.web.connect import connect_search
    from utils.search.web.searcher import WebSearcher

    return WebSearcher(connect_search(search, search_url), library)


def _models(choices: dict[str, ModelChoice]) -> dict[str, Model]:
    """For the roles that do not work by rules."""
    if all(choice == "rule" for choice in choices.values()):
        return {}
    from agents.model_strategy import as_model

    return {role: as_model(choice) for role, choice in choices.items() if choice != "rule"}


def _team(models: dict[str, Model], prompts: Prompts | None) -> Team:
    team = Team("rule", RulePlanner(), RuleWorker(), RuleWriter(), RuleResearchCritic())
    if not models:
        return team
    from features.research.model_roles import ModelPlanner, ModelResearchCritic, ModelWorker, ModelWriter

    if planner := models.get("planner"):
        team = team._replace(planner=ModelPlanner(planner, prompts), writer=ModelWriter(planner, prompts))
    if worker := models.get("worker"):
        team = team._replace(worker=ModelWorker(worker, prompts))
    if critic := models.get("critic"):
        team = team._replace(reviewer=ModelResearchCritic(critic, prompts))
    return team._replace(mode="api")
