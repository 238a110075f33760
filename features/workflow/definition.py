"""A workflow is a state machine: each stage has a role, writes one artifact and names what follows."""

from __future__ import annotations

from typing import NamedTuple

DONE = "done"


class Role(NamedTuple):
    name: str
    prompt: str
    lessons: bool = False


class Stage(NamedTuple):
    """The fields after `name` are the keys of a [stages.NAME] table."""

    name: str
    role: str
    writes: str
    reads: tuple[str, ...] = ()
    prompt: str = ""
    next: str = ""
    approve: str = ""
    reject: str = ""
    max_rounds: int | None = None
    min_score: float | None = None
    check: str = ""
    check_timeout: float = 600.0
    changes_code: bool = False

    @property
    def is_review(self) -> bool:
        return bool(self.approve)

    @property
    def is_gated(self) -> bool:
        return bool(self.check) or self.min_score is not None

    @property
    def onward(self) -> str:
        return self.approve or self.next

    @property
    def back(self) -> str:
        """Where a rejection leads. A stage that fails its gate and names no other is done again."""
        return self.reject or (self.name if self.is_gated else "")


class Workflow(NamedTuple):
    name: str
    description: str
    roles: dict[str, Role]
    stages: dict[str, Stage]  # a run starts at the first
    max_lessons: int

    @property
    def start(self) -> str:
        return next(iter(self.stages))

    @property
    def artifacts(self) -> list[str]:
        """Those that stages write. Any other that a stage reads is the user's to supply."""
        return list(dict.fromkeys(stage.writes for stage in self.stages.values()))
