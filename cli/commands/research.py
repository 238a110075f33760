"""`research`: answer a question that needs several searches."""

from __future__ import annotations

import argparse
import os
from typing import TYPE_CHECKING

from cli.configuration import adopt_addresses, chosen_settings
from cli.earlier_run import load_earlier_run, request_entry
from cli.inputs import is_terminal, read_input
from cli.options import BUDGET, MODEL, OPTIONS, RESEARCH, SEARCH, Group, add_options
from cli.parser import Parser
from cli.session import Output, Session
from cli.terminal.plan import ResearchView
from core.history import History
from core.result import Result
from core.settings import RESEARCH_ROLES, Settings
from features.research.factory import build_researcher
from features.research.plan import MOST_NEW_STEPS, MOST_STEPS
from features.research.researcher import THRESHOLD
from utils.search.library import Library

if TYPE_CHECKING:
    from cli.earlier_run import EarlierRun

LOOP = Group(
    "the loop",
    (
        OPTIONS["mode"],
        OPTIONS["iterations"]._replace(help="most rounds of filling gaps (default 3)"),
        OPTIONS["threshold"]._replace(help=f"stop at this score out of 10 (default {THRESHOLD})"),
        OPTIONS["sources"],
        OPTIONS["output_dir"],
    ),
)
ROLES = Group(RESEARCH.title, (*RESEARCH.options, OPTIONS["critic"]))


def main(arguments: list[str]) -> int:
    flags = _parser().read(arguments)
    chosen = chosen_settings(flags)
    output = Output(flags.json, flags.quiet, flags.verbose, flags.save, report=flags.report)
    question, earlier = " ".join(flags.question), None
    if flags.resume:
        path = os.path.join(Settings(**chosen).output_dir, "history.json")
        earlier = load_earlier_run(path, chosen, is_replay=False, command="research")
        question, chosen = question or earlier.prompt, earlier.settings
    elif not question and not is_terminal():
        question = read_input("-", "question").text
    settings = Settings(**chosen)
    if settings.uses_a_model:
        adopt_addresses(flags.trust)
    ResearchSession(settings, output).research(question, earlier)
    return 0


class ResearchSession(Session):
    def _build(self, library: Library | None) -> None:
        self._researcher = build_researcher(self.settings, library)
        if self.view:
            self.view = ResearchView(self.console, verbose=self.output.verbose)

    def research(self, question: str, earlier: EarlierRun | None) -> Result:
        on_plan = self.view.show_plan if isinstance(self.view, ResearchView) else None
        return self._follow(
            self._researcher.stream(question, ledger=self._call_log(earlier), on_plan=on_plan)
        )

    def _announce(self, result: Result) -> None:
        """Rule mode can be resumed too: its web searches are in the cache."""
        request = request_entry(self.settings, result.task.prompt, None, "")
        result.task.details["request"] = request | {"command": "research"}
        if self.settings.search:
            self.notices.info(f"Searching: {self.settings.search}")
        if labels := self._researcher.model_labels:
            roles = (f"{role.capitalize()}: {labels.get(role, 'rules')}" for role in RESEARCH_ROLES)
            self.notices.info("  |  ".join(roles))
            self.notices.info(
                f"At most {self._most_calls(result)} model calls, plus retries of any that fail."
            )

    def _show_end(self, result: Result, history: History) -> None:
        if self.view and result.stop_reason == "no_source" and not self.settings.search:
            self.console.info("--search wikipedia looks it up, and --sources PATH uses other notes.")
        super()._show_end(result, history)

    def _most_calls(self, result: Result) -> int:
        planner, worker, critic = (role in self._researcher.model_labels for role in RESEARCH_ROLES)
        rounds = result.limits.max_iterations
        most = (
            planner + worker * (MOST_STEPS + 1 + rounds * MOST_NEW_STEPS) + (planner + critic) * (1 + rounds)
        )
        return min(most, self.settings.max_calls or most)


def _parser() -> Parser:
    parser = Parser(
        "research",
        "Split a question into steps, search for each, and write one cited answer.\n"
        "The critic names the gaps, and they become new steps.",
        [
            'research "Which came first, the printing press or the French Revolution?"',
            'research "Who trained the author of the safety report?" --sources notes/',
            'research "Where was the author of Dracula born?" --search wikipedia',
            'research "..." --mode api --search tavily --worker claude-haiku-5-5',
        ],
        usage="QUESTION [flags]",
    )
    parser.add_argument("question", nargs="*", metavar="QUESTION", help="what you want to know")
    _add_output_flags(parser)
    add_options(parser, (LOOP, SEARCH, MODEL, ROLES, BUDGET))
    return parser


def _add_output_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--resume", action="store_true", help="go on from the latest history")
    parser.add_argument("--save", metavar="FILE", help="write the answer to this file")
    parser.add_argument(
        "--report", nargs="?", const="", metavar="FILE", help="also write a .html or .md report"
    )
    shown = parser.add_mutually_exclusive_group()
    shown.add_argument("--verbose", "-v", action="store_true", help="also show each search and each draft")
    shown.add_argument("--quiet", "-q", action="store_true", help="print only the answer")
    shown.add_argument("--json", action="store_true", help="print only the history, as JSON")
