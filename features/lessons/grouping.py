"""Group faults that are the same: by their rule, or else by the words that they share."""

from __future__ import annotations

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from functools import cache
from hashlib import sha256

from agents.critic_agent import CriticAgent
from features.lessons.lesson import Lesson
from features.lessons.page import one_line
from features.lessons.past import Fault, PastRun
from features.lessons.praise import is_praise
from utils.text.words import terms

LEAST_OVERLAP = 0.5  # of the terms of two faults, the share that both must have
GROUPS_PER_TERM = 50  # looking at no more keeps the time linear
RUNS_TO_RECUR = 2  # a rejection needs only one
MOST_PER_ROLE = 100
RUNS_KEPT = 5
TOPICS_KEPT = 30

_NAME = re.compile(r"[\w-]{1,80}")
_PARTICULAR = re.compile(r'["“:\d\[]')


class _Group:
    def __init__(self, id: str, fault: str) -> None:
        self.id, self.fault = id, fault
        self.role, _, self.name = id.partition("/")
        self.terms = frozenset(terms(fault))
        self.runs: list[PastRun] = []
        self.wordings: Counter[str] = Counter()
        self.has_a_rejection = False

    def add(self, fault: Fault, run: PastRun) -> None:
        if not self.runs or self.runs[-1] is not run:
            self.runs.append(run)
        self.wordings[fault.text] += 1
        self.has_a_rejection |= fault.is_rejection


class _Groups:
    def __init__(self, known: Iterable[Lesson]) -> None:
        """Starting from the known lessons keeps their ids, even after their first run is gone."""
        self.by_id: dict[str, _Group] = {}
        self._by_term: defaultdict[tuple[str, str], deque[_Group]] = defaultdict(
            lambda: deque(maxlen=GROUPS_PER_TERM)
        )
        for lesson in known:
            if lesson.fault:
                self._open(lesson.id, lesson.fault)

    def of(self, fault: Fault) -> _Group:
        if fault.rule in _descriptions_of_rules():
            id = f"{fault.role}/{fault.rule}"
            return self.by_id.get(id) or self._open(id, "")
        text = one_line(fault.text)
        id = f"{fault.role}/{sha256(text.lower().encode()).hexdigest()[:8]}"
        return self.by_id.get(id) or self._most_like(fault.role, set(terms(text))) or self._open(id, text)

    def _most_like(self, role: str, wanted: set[str]) -> _Group | None:
        shared = Counter(group for term in sorted(wanted) for group in self._by_term.get((role, term), ()))
        overlap = {group: n / (len(wanted) + len(group.terms) - n) for group, n in shared.items()}
        best = max(overlap, key=overlap.__getitem__, default=None)
        return best if best and overlap[best] >= LEAST_OVERLAP else None

    def _open(self, id: str, fault: str) -> _Group:
        group = self.by_id[id] = _Group(id, fault)
        for term in group.terms:
            self._by_term[group.role, term].append(group)
        return group


def lessons_from(runs: Iterable[PastRun], known: Iterable[Lesson]) -> list[Lesson]:
    """Those seen most often first."""
    groups = _Groups(known)
    for run in runs:
        for fault in run.faults:
            if _NAME.fullmatch(fault.role) and one_line(fault.text) and not _is_no_fault(fault):
                groups.of(fault).add(fault, run)
    recurring = [g for g in groups.by_id.values() if g.has_a_rejection or len(g.runs) >= RUNS_TO_RECUR]
    by_role: defaultdict[str, list[_Group]] = defaultdict(list)
    for group in sorted(recurring, key=lambda group: (len(group.runs), group.runs[-1].label), reverse=True):
        by_role[group.role].append(group)
    return [_lesson(group) for role in sorted(by_role) for group in by_role[role][:MOST_PER_ROLE]]


def _is_no_fault(fault: Fault) -> bool:
    return fault.rule not in _descriptions_of_rules() and is_praise(fault.text)


def _lesson(group: _Group) -> Lesson:
    advice = group.fault or one_line(advice_on_a_rule(group.name, group.wordings))
    where = tuple(run.label for run in reversed(group.runs[-RUNS_KEPT:]))
    topics = Counter(topic for run in reversed(group.runs) for topic in run.topics).most_common(TOPICS_KEPT)
    commonest = tuple(topic for topic, _ in topics)
    return Lesson(group.id, group.role, advice, len(group.runs), where, commonest, group.fault, advice)


def advice_on_a_rule(rule: str, messages: Counter[str]) -> str:
    """A message is a fault and then a remedy, and either may be particular to one text."""
    message, count = messages.most_common(1)[0]
    if count > messages.total() / 2 and not _PARTICULAR.search(message):
        return message
    description = _descriptions_of_rules().get(rule, message)
    _, stop, remedy = message.rpartition(". ")
    return f"{description} {remedy}" if stop and not _PARTICULAR.search(remedy) else description


@cache
def _descriptions_of_rules() -> dict[str, str]:
    rubric = CriticAgent().rubric
    rules = [*rubric.shared_rules, *(rule for dimension in rubric.dimensions for rule in dimension.rules)]
    return {rule.name: rule.description for rule in rules}
