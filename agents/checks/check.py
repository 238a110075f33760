"""A check is a demand that code can verify."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from agents.critique import CheckResult
from utils.text.document import Document, read_document
from utils.text.edits import Edit


class Shortfall(NamedTuple):
    """A fault that earns partial credit, such as one failing test of four."""

    message: str
    credit: float  # from 0 to 1


class Check(NamedTuple):
    name: str
    demand: str  # as told to a model or a person: "Use at most 50 words."
    fault: Callable[[Document], str | Shortfall | None]  # what is wrong, or None if the text passes
    repair: Callable[[Document], list[Edit]] | None = None  # only where no new content is needed
    shortens: bool = False  # meeting it may cost much of the text
    trim: Callable[[Document, Sequence[str]], list[Edit]] | None = None  # a repair that spares these phrases
    needs: tuple[str, ...] = ()  # the phrases that trimming must spare for this check, once for each use
    bans: bool = False  # one sentence can fail it, whatever the rest of the text says
    wants_code: bool = False  # it reads code or data, so the draft has no fence and no prose around it
    may_want_code: bool = False  # a function or a command: it reads whatever the draft is

    def run(self, text: str) -> CheckResult:
        fault = self.fault(read_document(text))
        if isinstance(fault, Shortfall):
            return CheckResult(self.name, False, *fault)
        return CheckResult(self.name, fault is None, fault or self.demand)


def with_unique_names(checks: Iterable[Check]) -> tuple[Check, ...]:
    """The second check of a name gets "-2" after it, and so on."""
    named: dict[str, Check] = {}
    for check in checks:
        name, number = check.name, 1
        while name in named:
            number += 1
            name = f"{check.name}-{number}"
        named[name] = check._replace(name=name)
    return tuple(named.values())
