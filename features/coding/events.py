"""What a run reports as it goes. Steps that an earlier session finished are not reported again."""

from __future__ import annotations

from typing import NamedTuple

from features.coding.records import NodeStep
from utils.call_log import Call


class Began(NamedTuple):
    node: str
    kind: str
    child: str


class Ended(NamedTuple):
    step: NodeStep


class Asked(NamedTuple):
    node: str
    call: Call


Event = Began | Ended | Asked
