"""A note is one source file: its names, and its prose cut into passages."""

import os
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from utils.search.markup import plain_prose, without_control_codes
from utils.text.blocks import Block, split_blocks
from utils.text.document import Document

PASSAGE_CHARACTERS = 2500
_OPENING_CHARACTERS = 2000


class Passage(NamedTuple):
    title: str
    location: str  # a path or a URL
    heading: str  # empty above the first heading
    text: str  # a paragraph, or a list with one item a line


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
        self._keeps_code = settings.get("code") == "quoted"

    @property
    def subject(self) -> str:
        """The name of the folder that holds it."""
        return os.path.basename(os.path.dirname(os.path.abspath(self.location)))

    @cached_property
    def passages(self) -> list[Passage]:
        return [
            Passage(self.title, self.location, "" if heading == self.title else heading, piece)
            for heading, text in _paragraphs(self._text, self._keeps_code)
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
    return name[:1].upper() + name[1:]


def _paragraphs(text: str, keeps_code: bool) -> Iterator[tuple[str, str]]:
    """Each paragraph with its heading. A list, or kept code, stays with the line that leads in to it."""
    heading, lines = "", list[str]()
    blocks = split_blocks(text)
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if block.kind == "heading":
            heading = plain_prose(text[block.body : block.end]).strip("#: ")
        elif block.kind == "table":
            lines += _rows(text[block.start : block.end])
        elif block.kind in ("paragraph", "item", "quote") and (line := _prose(text, block)):
            lines.append(line)
            in_list = block.kind == "item" or line.endswith(":")
            if in_list and following and following.kind == "item":
                continue
            if keeps_code and following and following.kind == "code":
                lines += ["", without_control_codes(text[following.start : following.end])]
        if lines:
            yield heading, "\n".join(lines)
            lines = []


def _prose(text: str, block: Block) -> str:
    lines = text[block.body : block.end].splitlines()
    prose = plain_prose("\n".join(line.lstrip("> \t") for line in lines))
    return f"- {prose}" if prose and block.kind == "item" else prose


def _rows(table: str) -> Iterator[str]:
    """Each as a list item whose cells carry the names of their columns, so that it can be quoted alone."""
    rows = (line.strip().removeprefix("|").split("|") for line in table.splitlines() if line.strip("|:- \t"))
    columns = [plain_prose(cell) for cell in next(rows, [])]
    for row in rows:
        cells = zip(columns, map(plain_prose, row), strict=False)
        if text := ", ".join(f"{column}: {cell}" if column else cell for column, cell in cells if cell):
            yield f"- {text}"


def _pieces(text: str) -> Iterator[str]:
    """A paragraph that goes on and on is cut between sentences."""
    start = 0
    if len(text) > PASSAGE_CHARACTERS:
        for sentence in Document(text).sentences:
            if sentence.end - start > PASSAGE_CHARACTERS and sentence.start > start:
                yield text[start : sentence.start].rstrip("- \n")
                start = sentence.start
    yield text[start:]
