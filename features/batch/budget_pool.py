"""One budget for a whole job. The parent reserves a share for each row before a worker gets it."""

from __future__ import annotations

from typing import NamedTuple

from utils.budget import Budget
from utils.errors import BudgetError

SMALLEST_DOLLARS = 1e-9  # less is rounding error


class Share(NamedTuple):
    """None is no limit."""

    calls: int | None
    dollars: float | None
    seconds: float | None


class BudgetPool:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget  # its counts are what has been spent
        self._reserved_calls = 0
        self._reserved_dollars = 0.0

    def reserve(self, takers: int) -> Share:
        """An equal part of what is neither spent nor reserved. Raises BudgetError if that is nothing."""
        budget = self.budget
        budget.check_time()
        calls, dollars = None, None
        if budget.max_calls is not None:
            calls = -((budget.calls + self._reserved_calls - budget.max_calls) // takers)  # rounded up
            if calls <= 0:
                raise BudgetError(
                    f"The limit on model calls ({budget.max_calls}) is reached.", "Run it again to go on."
                )
        if budget.max_cost is not None:
            dollars = (budget.max_cost - budget.cost - self._reserved_dollars) / takers
            if dollars < SMALLEST_DOLLARS:
                raise BudgetError(
                    f"The cost limit (${budget.max_cost:g}) is reached.", "Run it again to go on."
                )
        self._reserved_calls += calls or 0
        self._reserved_dollars += dollars or 0
        return Share(calls, dollars, budget.timeout and max(budget.seconds_left(), 0.001))

    def settle(self, share: Share, calls: int, dollars: float) -> None:
        """Take back a share, less what was spent from it."""
        self._reserved_calls -= share.calls or 0
        self._reserved_dollars -= share.dollars or 0
        self.budget.calls += calls
        self.budget.spend(dollars)
