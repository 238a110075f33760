"""Does research beat one search and one answer? An experiment for `compare --research`."""

from __future__ import annotations

from pathlib import Path

from agents.task import Task
from features.batch.worker import WorkerContext, finish
from features.compare.arms import Arm, ArmAnswer, Experiment, Turn
from features.research.factory import build_researcher
from features.research.plan import Step
from features.research.researcher import Researcher
from features.research.state import ResearchState, StepAnswer
from utils.errors import ProviderError
from utils.providers.base import UnusableReplyError

QUESTIONS = Path(__file__).with_name("questions.jsonl")
PASSAGES = 5


def one_search(turn: Turn) -> ArmAnswer:
    """The best passages for the whole question, written up by research's own writer with no plan."""
    researcher, question = turn.bench.once(_researcher), turn.row.prompt
    found = researcher.searcher.search(question, PASSAGES)
    if found.errors and not found.passages:
        raise ProviderError(found.errors[0])
    state = ResearchState(researcher.searcher)
    state.take_up(Task(question, call_log=turn.call_log))
    state.add([Step(1, question)])
    state.end(state.steps[0], StepAnswer("see the passages", (tuple(found.passages),)))
    try:
        return ArmAnswer(researcher.team.writer.write(state, ()))
    except UnusableReplyError as error:
        return ArmAnswer(None, error=str(error))


def research(turn: Turn) -> ArmAnswer:
    result = finish(turn.bench.once(_researcher).stream(turn.row.prompt, ledger=turn.call_log))
    return ArmAnswer(result.final_draft, error=result.stop_detail)


def _researcher(bench: WorkerContext) -> Researcher:
    return build_researcher(bench.settings, bench.library)


RESEARCH = Experiment(
    "research",
    "Did research beat one search?",
    (Arm("one search", one_search), Arm("research", research)),
    tested="research",
)
