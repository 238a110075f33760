"""What the proofreader finds."""

from typing import NamedTuple

from utils.text.edits import Edit


class Issue(NamedTuple):
    start: int
    end: int
    rule: str
    reason: str
    suggestions: tuple[str, ...] = ()  # what could stand from start to end, the likeliest first
    is_sure: bool = False  # the first suggestion may be applied without asking

    @property
    def edit(self) -> Edit:
        """Of an issue that has a suggestion."""
        return Edit(self.start, self.end, self.suggestions[0], self.rule, self.reason)
