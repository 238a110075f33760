"""The record of a run's model calls, which can also answer them again for free."""

import threading
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from utils.budget import Budget
from utils.errors import BudgetError, InputError


class Call(NamedTuple):
    """One attempt to get a reply. A replayed call keeps the figures of the original."""

    role: str
    provider: str
    model: str
    system: str
    prompt: str
    reply: str
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0.0
    cost: float | None = None
    replayed: bool = False
    error: str = ""
    answered: bool = True  # False when the server failed, True even when its reply was unusable

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()

    @classmethod
    def from_dict(cls, data: object) -> "Call":
        """Raise ValueError unless `data` is what `to_dict` writes. Unknown fields are ignored."""
        if not isinstance(data, dict):
            raise ValueError("it is not an object")
        fields = cls._field_defaults | data
        for name in cls._fields:
            if not isinstance(fields.get(name), _FIELD_TYPES.get(name, (str,))):
                raise ValueError(f'its "{name}" is missing or of the wrong type')
        return cls(*(fields[name] for name in cls._fields))


_FIELD_TYPES: dict[str, tuple[type, ...]] = {
    "input_tokens": (int,),
    "output_tokens": (int,),
    "seconds": (int, float),
    "cost": (int, float, type(None)),
    "replayed": (bool,),
    "answered": (bool,),
}


class CallLog:
    """One run's calls. `remembered` calls answer identical requests; `offline` allows no others.

    The callbacks run on the thread that makes the call, `on_call` on one thread at a time.
    """

    def __init__(
        self,
        budget: Budget | None = None,
        *,
        on_text: Callable[[str, str], object] | None = None,
        on_call: Callable[[Call], object] | None = None,
        remembered: Iterable[Call] = (),
        offline: bool = False,
    ) -> None:
        self.budget = budget or Budget()
        self.calls: list[Call] = []
        self.on_text = on_text
        self.on_call = on_call
        self.offline = offline
        self._lock = threading.RLock()
        self._remembered: defaultdict[tuple[str, str, str], deque[Call]] = defaultdict(deque)
        answers = [call for call in remembered if call.answered]
        while answers and answers[-1].error and not offline:
            answers.pop()  # the failure that ended a run deserves a fresh try when it resumes
        for call in answers:
            self._remembered[call.role, call.system, call.prompt].append(call)

    def recall(self, role: str, system: str, prompt: str) -> Call | None:
        """Take the next remembered answer to this request, if there is one."""
        with self._lock:
            if answers := self._remembered.get((role, system, prompt)):
                return answers.popleft()._replace(replayed=True)
            used_up = bool(self._remembered) and not any(self._remembered.values())
        if self.offline and used_up:
            raise BudgetError("The recording ends here.", "Record a longer run to see more.")
        if self.offline:
            raise InputError(
                f"The recording has no answer to this {role} request.",
                "Replay with the prompt and settings that it was recorded with, or record again.",
            )
        return None

    def show(self, role: str, text: str) -> None:
        if self.on_text and text:
            self.on_text(role, text)

    def add(self, call: Call) -> None:
        if call.cost and not call.replayed:
            self.budget.spend(call.cost)
        with self._lock:
            self.calls.append(call)
            if self.on_call:
                self.on_call(call)
