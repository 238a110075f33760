"""A note is one source file: its names, and its prose cut into passages."""

import os
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from utils.search.markup import plain_prose
from utils.search.passages import passages_in
from utils.text.document import Document
from utils.text.words import capitalized

PASSAGE_CHARACTERS = 2500
_OPENING_CHARACTERS = 2000


class Passage(NamedTuple):
    title: str
    location: str  # a path or a URL
    heading: str  # empty above the first heading
    text: str  # a paragraph, or a list with one item a line, and any code that it introduces


class Note:
    """Only the opening is read at first, since most questions need the passages of just one note."""

    def __init__(self, location: str, text: str) -> None:
        self.location = location
        self._text = text
        settings, first_line = _opening(text[:_OPENING_CHARACTERS])
        heading = first_line.lstrip("# ") if first_line.startswith("# ") else ""
        self.title = plain_prose(heading or settings.get("title", "").strip("\"'")) or _file_title(location)
        aliases = (alias.strip(" \"'") for alias in settings.get("aliases", "").strip("[]").split(","))
        self.names = (self.title, *filter(None, aliases))

    @property
    def subject(self) -> str:
        """The name of the folder that holds it."""
        return os.path.basename(os.path.dirname(os.path.abspath(self.location)))

    @cached_property
    def passages(self) -> list[Passage]:
        return [
            Passage(self.title, self.location, "" if heading == self.title else heading, piece)
            for heading, text in passages_in(self._text)
            for piece in _pieces(text)
        ]


def _opening(text: str) -> tuple[dict[str, str], str]:
    """The settings in the front matter, and the first line after it."""
    settings: dict[str, str] = {}
    if text.startswith("---\n") and "\n---" in text:
        front, _, text = text[4:].partition("\n---")
        for line in front.replace("\n  -", "\n-").replace("\n-", ",").splitlines():
            name, _, value = line.partition(":")
            settings[name.strip().lower()] = value.strip()
    return settings, text.lstrip().partition("\n")[0].rstrip()


def _file_title(location: str) -> str:
    name = os.path.splitext(os.path.basename(location))[0].replace("_", " ").replace("-", " ")
    return capitalized(name)


def _pieces(text: str) -> Iterator[str]:
    """A paragraph that goes on and on is cut between sentences."""
    start = 0
    if len(text) > PASSAGE_CHARACTERS:
        for sentence in Document(text).sentences:
            if sentence.end - start > PASSAGE_CHARACTERS and sentence.start > start:
                yield text[start : sentence.start].rstrip("- \n")
                start = sentence.start
    yield text[start:]
