"""What a passage holds, is about and names, in the keys by which it is matched and linked."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from utils.search.keys import keys
from utils.search.note import Passage
from utils.text.names import names_in

_SPAN_OF_YEARS = re.compile(
    r"\b(?:from|between) [^.]{0,30}\d{4},? (?:to|and|until) [^.]{0,20}\d{4}\b|\b\d{4}–\d{2,4}\b"
)

Name = frozenset[str]


class PassageProfile(NamedTuple):
    keys: frozenset[str]
    title: Name  # without a remark such as "(film)"
    subjects: tuple[Name, ...]  # the title, then the heading if that is a name, as in a list of staff
    names: frozenset[Name]

    def names_it(self, name: Name) -> bool:
        return name <= self.keys and any(name <= own for own in self.names)


@lru_cache(maxsize=2048)
def profile(passage: Passage) -> PassageProfile:
    title = passage.title.partition(" (")[0].partition(", ")[0]
    is_a_name = " " in passage.heading and names_in(passage.heading) == [passage.heading]
    heading = passage.heading if is_a_name else ""
    return PassageProfile(
        keys_in(f"{passage.title} {passage.heading} {passage.text}"),
        frozenset(keys(title)),
        tuple(frozenset(keys(subject)) for subject in ([title, heading] if heading else [title])),
        frozenset(frozenset(keys(name)) for name in names_in(f"{title}; {heading}; {passage.text}")),
    )


@lru_cache(maxsize=4096)
def keys_in(text: str) -> frozenset[str]:
    """A span such as "from 1914 to 1918" gives a start and an end without those words."""
    return frozenset(keys(f"{text} start end" if _SPAN_OF_YEARS.search(text) else text))
