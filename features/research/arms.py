"""Does research beat one search and one answer? An experiment for `compare --research`."""

from __future__ import annotations

from pathlib import Path

from agents.task import Task
from features.batch.worker import Workbench, finish
from features.compare.arms import Answer, Arm, Experiment, Turn
from features.research.factory import build_researcher
from features.research.plan import Step
from features.research.researcher import Researcher
from features.research.state import Answer as Finding
from features.research.state import Inquiry
from utils.errors import ProviderError
from utils.providers.base import UnusableReplyError

QUESTIONS = Path(__file__).with_name("questions.jsonl")
PASSAGES = 5


def one_search(turn: Turn) -> Answer:
    """The best passages for the whole question, written up by research's own writer with no plan."""
    researcher, question = turn.bench.once(_researcher), turn.row.prompt
    found = researcher.searcher.search(question, PASSAGES)
    if found.errors and not found.passages:
        raise ProviderError(found.errors[0])
    inquiry = Inquiry(researcher.searcher)
    inquiry.take_up(Task(question, ledger=turn.ledger))
    inquiry.add([Step(1, question)])
    inquiry.end(inquiry.steps[0], Finding("see the passages", (tuple(found.passages),)))
    try:
        return Answer(researcher.team.writer.write(inquiry, ()))
    except UnusableReplyError as error:
        return Answer(None, error=str(error))


def research(turn: Turn) -> Answer:
    result = finish(turn.bench.once(_researcher).stream(turn.row.prompt, ledger=turn.ledger))
    return Answer(result.final_draft, error=result.stop_detail)


def _researcher(bench: Workbench) -> Researcher:
    return build_researcher(bench.settings, bench.library)


RESEARCH = Experiment(
    "research",
    "Did research beat one search?",
    (Arm("one search", one_search), Arm("research", research)),
    tested="research",
)
