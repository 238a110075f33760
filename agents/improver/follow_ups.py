"""The follow-ups that rule mode can act on: a wish such as "shorter", or a question about "it"."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from agents.checks.own import own_checks
from agents.checks.repair import repairs
from agents.citations import renumbered
from agents.draft import Attempt, Draft
from agents.generator.rule_generator import RuleGenerator
from agents.improver.fix import Workbench
from agents.improver.fixes.from_sources import add_example, add_more, explains_a_topic, in_brief
from agents.improver.fixes.style import sure_edits
from agents.task import Task
from utils.text.document import read_document
from utils.text.edits import Edit, apply_edits
from utils.text.words import count_words, words

Wish = Callable[[Workbench], tuple[list[Edit], str]]  # the edits, and what to say if there are none

SHORTER = 0.6  # of the words
FOR_A_CHILD = " Like I'm 5."
LONGEST_FOLLOW_UP = 10  # words
_ASKING = frozenset(
    """a about add an and another be bit can could do even explain give i include is it its like little
    lot make me much need now ok okay one please pls plz put say show so some tell than thanks that thats the
    this u want way with would you""".split()
)
# In the first clause, so with nothing else to stand for. The "it" of "is it safe to" stands for nothing.
_POINTING_BACK = re.compile(
    r"(?P<before>(?:(?:and|so|but|ok),? )?(?:(?!and |but |if )[\w']+ )*?)"
    r"(?:it(?!.* (?:to|that|if|when) )|they|them|he|him|she|th(?:is|at)(?=\W*$| (?:work|matter|happen|impo)))"
    r"(?P<after>(?![\w']).*)",
    re.IGNORECASE,
)


class FollowUp(NamedTuple):
    """With a draft, the wish is already carried out. Without one, the prompt is to be answered afresh."""

    prompt: str
    draft: Draft | None = None
    may_be_refined: bool = False  # rounds would undo "shorter"


def follow_up(message: str, last: Attempt, task: Task) -> FollowUp | None:
    """None unless the message leans on the last answer: "an example of osmosis" is a new prompt."""
    said = [word.replace("'", "") for word in words(message[:200])]
    if len(said) > LONGEST_FOLLOW_UP:
        return None
    topic = last.draft.sources[0].title if last.draft.sources and last.draft.origin != "user" else ""
    wish = _wish_in([word for word in said if word not in _ASKING])
    if wish is None:
        return _about_the_topic(message, topic, task) if topic else None
    bench = Workbench(last, task)
    if wish is _plainer and explains_a_topic(bench) and task.request.audience != "child":
        return FollowUp(_as_sentence(task.prompt) + FOR_A_CHILD)
    edits, excuse = wish(bench)
    if wish in (_longer, _plainer) and topic and not edits and not explains_a_topic(bench):
        return FollowUp(f"Explain {topic}." + (FOR_A_CHILD if wish is _plainer else ""), may_be_refined=True)
    text = apply_edits(last.draft.text, edits)
    marks, sources = renumbered(read_document(text), bench.sources)
    warnings = () if edits else (f"The answer is unchanged: {excuse}",)
    return FollowUp(
        task.prompt, Draft(apply_edits(text, marks), last.draft.origin, sources, warnings=warnings)
    )


def _wish_in(said: list[str]) -> Wish | None:
    """ "More" asks for length only on its own: "more simply" does not."""
    without_more = [word for word in said if word != "more"]
    return _WISHES.get(" ".join(without_more or said))


def _about_the_topic(message: str, topic: str, task: Task) -> FollowUp | None:
    """ "Why does it matter?" is asked again with the topic's name. "Why does it rain?" stands on its own."""
    around = _POINTING_BACK.fullmatch(message.strip())
    if around is None:
        return None
    named = f"{around['before']}{topic}{around['after']}"
    if words(around["after"]) and not _is_answered(named, task) and _is_answered(message, task):
        return None
    return FollowUp(named, may_be_refined=True)


def _is_answered(prompt: str, task: Task) -> bool:
    return RuleGenerator().draft(Task(prompt, library=task.library)).origin == "sources"


def _longer(bench: Workbench) -> tuple[list[Edit], str]:
    return add_more(bench), "the sources have no more on this, and rule mode invents nothing."


def _shorter(bench: Workbench) -> tuple[list[Edit], str]:
    text = bench.draft.text
    most_words = max(1, round(count_words(text) * SHORTER))
    if count_words(apply_edits(text, edits := in_brief(bench))) <= most_words and edits:
        return edits, ""
    limit = own_checks(max_words=most_words)
    return repairs(text, (*bench.task.checks, *limit)), "no whole sentence can go."


def _plainer(bench: Workbench) -> tuple[list[Edit], str]:
    return sure_edits(bench), "rule mode knows no plainer wording for it."


def _example(bench: Workbench) -> tuple[list[Edit], str]:
    return add_example(bench), "the sources have no further example, and rule mode invents none."


def _as_sentence(prompt: str) -> str:
    return prompt if prompt.endswith((".", "?", "!")) else f"{prompt}."


_WORDINGS: dict[Wish, str] = {
    _shorter: "shorter, shorten, briefer, brief, concise, too long, short, summarise, summarize, sum up",
    _plainer: """simpler, simplify, simple, simply, easier, plainer, in simpler terms, in simple terms,
        in simple words, in simpler words, too hard, dont understand, dont get""",
    _example: "example, examples, for example",
    _longer: """more, longer, too short, go on, continue, keep going, elaborate, expand, expand on, detail,
        details, detailed, in detail, go into detail, go deeper, in depth, further, what else""",
}
_WISHES = {wording.strip(): wish for wish, wordings in _WORDINGS.items() for wording in wordings.split(",")}
