"""Limits on model calls, money and time, checked before each call."""

from __future__ import annotations

import threading
import time

from utils.async_bridge import stop_if_cancelled
from utils.errors import BudgetError, InputError


class Budget:
    """What may be spent. Runs and threads can share one; its clock starts when it is made.

    The cost of a call is known only afterwards, so the calls in flight can take it past `max_cost`.
    """

    def __init__(
        self, max_calls: int | None = None, max_cost: float | None = None, timeout: float | None = None
    ) -> None:
        _require_positive("max_calls", max_calls, (int,), "a whole number")
        _require_positive("max_cost", max_cost, (int, float), "a number of dollars")
        _require_positive("timeout", timeout, (int, float), "a number of seconds")
        self.max_calls = max_calls
        self.max_cost = max_cost
        self.timeout = timeout
        self.calls = 0
        self.cost = 0.0
        self._started = time.monotonic()
        self._lock = threading.Lock()

    def reserve(self) -> None:
        """Count one more call, or raise BudgetError if a limit forbids it."""
        self.check_time()
        with self._lock:
            if self.max_calls is not None and self.calls >= self.max_calls:
                raise BudgetError(
                    f"The limit on model calls ({self.max_calls}) is reached.", "Raise --max-calls to go on."
                )
            if self.max_cost is not None and self.cost >= self.max_cost:
                raise BudgetError(
                    f"The cost limit (${self.max_cost:g}) is reached.", "Raise --max-cost to go on."
                )
            self.calls += 1

    def spend(self, dollars: float) -> None:
        with self._lock:
            self.cost += dollars

    def seconds_left(self) -> float:
        if self.timeout is None:
            return float("inf")
        return max(0.0, self._started + self.timeout - time.monotonic())

    def check_time(self) -> None:
        """Raise BudgetError if the time is up. A run whose task was cancelled ends here too."""
        stop_if_cancelled()
        if self.seconds_left() == 0:
            raise BudgetError(f"The time limit ({self.timeout:g} s) is reached.", "Raise --timeout to go on.")


def _require_positive(name: str, value: float | None, types: tuple[type, ...], kind: str) -> None:
    if value is None:
        return
    if isinstance(value, bool) or not isinstance(value, types) or not 0 < value < float("inf"):
        raise InputError(f"{name} must be {kind} above 0, not {value!r}.", "Leave it out for no limit.")
