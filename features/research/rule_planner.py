"""Plan without a model: a step for each part of a question and each side of a comparison, and a hop."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import NamedTuple

from agents.generator.retrieval.spelling import corrected
from agents.request.question import read_parts
from features.research.chains import CHECKABLE_KINDS, words_sought
from features.research.plan import REFERENCE, Plan, Step, repaired
from features.research.state import ResearchState
from utils.search.searcher import LocalSearcher
from utils.text.names import names_in
from utils.text.word_classes import POINTING_BACK
from utils.text.words import WORD, capitalized, terms, words

LONGEST_COMPARISON = 400  # characters

_POINTS_BACK = POINTING_BACK | {"there", "one"}
_NEXT_PART = re.compile(r"(?:,? and|;) (?=(?:(?:in|on|at|by|for|from) )?(?:which|what|whom)\b)")
_SIDES_AT_THE_END = (
    re.compile(r"(?i)(?P<asked>(?:which|who|what)\b[^:]*?)[,:] (?P<sides>[^:]+ or [^,:]+)"),
    re.compile(r"(?i)(?P<asked>.*\b(?:between|compare|contrast)) (?P<sides>.+ (?:and|with|to) .+)"),
    re.compile(r"(?i)(?P<asked>)(?P<sides>.+ (?:vs\.?|versus) .+)"),
)
# The surest joint wins, so that "supply and demand or inflation" is two things.
_JOINTS = (
    re.compile(r",? (?:or|vs\.?|versus) "),
    re.compile(r",? and (?=the |an? )"),
    re.compile(r",? (?:and|with|to) "),
)
_COMPARES = re.compile(
    r"(?i)\b(?:both|same|in common|each|respective(?:ly)?|differ(?:ent)?|combined|than|or)\b"
)
_BETWEEN_TWO_NAMES = r"(,? (?:and|or)|(?: \w+){0,2} (?:than|before or after)) (?:the )?"
_SHARED_OPENING = re.compile(r"(?i)the ((?:[a-z]+ ){1,2})of ")
# As "the author of Emma" does, in place of a name.
_DESCRIBES = re.compile(r"\b[a-z]+ (?:of (?:the )?[A-Z]|(?:that|who|which|where|whose) )|['’]s [a-z]")
_ONLY_COMPARING = frozenset("compare contrast difference differences differ different same common".split())


class ComparedSides(NamedTuple):
    sides: list[str]
    asked: str  # about each of them


class RulePlanner:
    def plan(self, state: ResearchState) -> Plan:
        steps: list[Step] = []
        notices = _forgive_typos(state)

        def add(question: str, needs: tuple[int, ...] = (), *, with_a_hop: bool = False) -> None:
            steps.append(Step(len(steps) + 1, question, needs))
            if with_a_hop:
                steps.append(Step(len(steps) + 1, question, (len(steps),), is_hop=True))

        for part, *follow_ups in _threads(REFERENCE.sub(r"no. \1", state.question)):
            if comparison := _comparison(part):
                remark = _meaningful(" ".join([comparison.asked, *follow_ups]))
                for side in comparison.sides:
                    add(f"{side} ({remark})" if remark else side, with_a_hop=bool(_DESCRIBES.search(side)))
            else:
                add(_as_question(part), with_a_hop=True)
                for follow_up in follow_ups:
                    subject = "" if words_sought(follow_up) else f" ({_meaningful(part)})"
                    add(_as_question(follow_up + subject), (len(steps),))
        plan = repaired(steps)
        return Plan(plan.steps, (*notices, *plan.repairs))


def _forgive_typos(state: ResearchState) -> list[str]:
    """Only against local notes: a word that they lack may well be on the web."""
    if not isinstance(state.searcher, LocalSearcher):
        return []
    state.question, typos = corrected(state.question, state.searcher.library)
    return [f'Read "{typed}" as "{meant}".' for typed, meant in typos.items()]


def _threads(question: str) -> list[list[str]]:
    """Each part that stands alone, with the parts after it that lean on it, as "when did he die" does."""
    threads: list[list[str]] = []
    has_asked = False
    for part in read_parts(question):
        for text in _NEXT_PART.split(part.text):
            leans = not names_in(text) and (len(terms(text)) < 2 or not _POINTS_BACK.isdisjoint(words(text)))
            if threads and not (
                has_asked and part.kind != "other" and (terms(text) or part.kind in CHECKABLE_KINDS)
            ):
                threads[-1][-1] += f", {text}" if terms(text) else ""
            elif threads and leans:
                threads[-1].append(text)
            else:
                threads.append([text])
            has_asked = has_asked or part.kind != "other"
    return threads or [[question]]


def _comparison(text: str) -> ComparedSides | None:
    if len(text) > LONGEST_COMPARISON:
        return None
    for pattern in _SIDES_AT_THE_END:
        if (found := pattern.fullmatch(text)) and len(sides := _listed(found["sides"])) > 1:
            return ComparedSides(sides, found["asked"])
    for first, second in pairwise(names_in(text)) if _COMPARES.search(text) else ():
        if pair := re.search(re.escape(first) + _BETWEEN_TWO_NAMES + re.escape(second), text):
            return ComparedSides([first, second], text.replace(pair[0], pair[1]))
    return None


def _listed(text: str) -> list[str]:
    """In "the causes of X and Y", the causes are Y's too."""
    joint = next((joint for joint in _JOINTS if joint.search(text)), _JOINTS[0])
    first, *others = joint.split(text)
    sides = [side for side in (*first.split(", "), *others) if terms(side)]
    if (
        (shared := _SHARED_OPENING.match(first))
        and not shared[1].istitle()
        and " of " not in " ".join(others)
    ):
        return [side if side.startswith(shared[0]) else shared[0] + side for side in sides]
    return sides


def _meaningful(text: str) -> str:
    return " ".join(
        word for word in WORD.findall(text) if terms(word) and word.lower() not in _ONLY_COMPARING
    )


def _as_question(text: str) -> str:
    return f"{capitalized(text)}?"
