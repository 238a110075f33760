"""The follow-ups that rule mode can act on: "shorter", "simpler" and "add an example"."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from agents.checks.own import own_checks
from agents.checks.repair import repairs
from agents.citations import renumbered
from agents.draft import Attempt, Draft
from agents.improver.fix import Workbench
from agents.improver.fixes.from_sources import add_example, explains_a_topic, in_brief
from agents.improver.fixes.style import sure_edits
from agents.task import Task
from utils.text.document import read_document
from utils.text.edits import Edit, apply_edits
from utils.text.words import count_words, words

SHORTER = 0.6  # of the words
FOR_A_CHILD = " Like I'm 5."
_ASKING = frozenset(
    """a an another add and bit can could even give include it little lot make me more much now one please say
    show some that the this with you""".split()
)


class FollowUp(NamedTuple):
    """With a draft, the wish is already carried out. Without one, the prompt is to be answered afresh."""

    prompt: str
    draft: Draft | None


def follow_up(message: str, last: Attempt, task: Task) -> FollowUp | None:
    """None unless the message is a wish and nothing else: "an example of osmosis" is a new prompt."""
    wish = _WISHES.get(" ".join(word for word in words(message[:200]) if word not in _ASKING))
    if wish is None:
        return None
    bench = Workbench(last, task)
    if wish is _plainer and explains_a_topic(bench) and task.request.audience != "child":
        return FollowUp(_as_sentence(task.prompt) + FOR_A_CHILD, None)
    edits, excuse = wish(bench)
    text = apply_edits(last.draft.text, edits)
    marks, sources = renumbered(read_document(text), bench.sources)
    warnings = () if edits else (f"The answer is unchanged: {excuse}",)
    return FollowUp(
        task.prompt, Draft(apply_edits(text, marks), last.draft.origin, sources, warnings=warnings)
    )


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


_WISHES: dict[str, Callable[[Workbench], tuple[list[Edit], str]]] = {
    **dict.fromkeys(("shorter", "shorten", "briefer", "concise", "too long", "short"), _shorter),
    **dict.fromkeys(
        ("simpler", "simplify", "simple", "simply", "easier", "plainer", "in simpler terms"), _plainer
    ),
    **dict.fromkeys(("example", "examples", "for example"), _example),
}
