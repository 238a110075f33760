"""Cut Markdown or plain text into the passages that can be quoted, each with its heading."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from textwrap import dedent
from typing import NamedTuple

from utils.search.layouts import (
    announces_answers,
    announces_claims,
    as_pair,
    asserted,
    is_entry,
    is_question,
    starts_anew,
)
from utils.search.markup import plain_prose, printable
from utils.search.web_page import from_html
from utils.text.blocks import split_blocks
from utils.text.markup_languages import MARKDOWN
from utils.text.notation import fenced

LONGEST_CODE = 1500  # characters
LONGEST_LABEL = 12  # words

_FENCED = re.compile(r"(`{3,}|~{3,}) *([\w+#-]*).*\n((?s:.*?))(?:\n?[ \t]*\1[`~]*)?\Z")
_POINTS_AHEAD = re.compile(
    r"(?:\b(?:following|below|as follows|like (?:this|so)|these \w+)\b[^.]*\.|[^.!])\Z"
)
_OPTION = re.compile(r"\(?[a-eA-E][.)] ")
_BETWEEN_CELLS = re.compile(r"(?<!\\)\|")


class Part(NamedTuple):
    kind: str  # "heading", "paragraph", "item", "row" or "code"
    text: str
    level: int = 0  # of a heading


def passages_in(text: str) -> Iterator[tuple[str, str]]:
    """A list is one passage, with the line that leads in to it. Code is kept with what introduces it."""
    heading, passage, before = "", "", Part("heading", "")
    for part in _asserted(_paired(_parts(text))):
        line = f"- {part.text}" if part.kind in ("item", "row") else part.text
        if passage and _follows_on(before, part):
            passage += ("\n\n" if part.kind == "code" else "\n") + line
        else:
            yield from [(heading, passage)] if passage else []
            passage = "" if part.kind in ("heading", "code") else line
            if part.kind == "heading":
                heading = part.text.strip("#: ")
            elif part.kind == "code" and before.kind == "heading" and heading:
                passage = f"{heading}:\n\n{line}"
        before = part
    yield from [(heading, passage)] if passage else []


def _follows_on(before: Part, part: Part) -> bool:
    if before.kind == "code" or part.kind not in ("item", "row", "code"):
        return False
    if part.kind == "row":
        return before.kind == "row" or before.text.endswith(":")
    return part.kind in ("code", before.kind) or bool(_POINTS_AHEAD.search(before.text[-200:]))


def _parts(text: str, *, is_converted: bool = False) -> Iterator[Part]:
    lead_in = ""
    for block in split_blocks(text, MARKDOWN):
        body = text[block.body : block.end]
        if block.kind == "heading":
            yield Part("heading", plain_prose(body), text.count("#", block.start, block.body) or 6)
        elif block.kind == "table":
            yield from (Part("row", row) for row in _rows(body))
        elif block.kind == "code" and body.lower().startswith(("<table", "<pre", "<blockquote")):
            yield from _parts(from_html(body), is_converted=True) if not is_converted else ()
        elif block.kind in ("code", "math") or (block.kind == "quote" and body[0] != ">" and lead_in == ":"):
            if not body.startswith("<"):
                yield Part("code", _code(text[text.rfind("\n", 0, block.start) + 1 : block.end]))
        elif block.kind != "markup":
            lines = [line.lstrip("> \t").rstrip() for line in body.splitlines()]
            for number, prose in enumerate(filter(None, map(plain_prose, _entries(lines)))):
                yield Part("item" if block.kind == "item" and not number else "paragraph", prose)
        lead_in = body[-1:]


def _entries(lines: list[str]) -> Iterator[str]:
    """The paragraph whole, unless its lines stand alone, as those of a glossary or a quiz do."""
    if len(lines) < 2:
        yield from lines
        return
    bare = [line.replace("**", "") for line in lines]
    if is_question(bare[0]) and not (_OPTION.match(bare[1]) or bare[1].endswith("?") or starts_anew(bare[1])):
        yield from (f"Q: {bare[0]}", "\n".join(lines[1:]))
        return
    entries = list(map(is_entry, bare, ["", *bare]))
    is_glossary = sum(entries) >= max(2, len(lines) / 3) and any(entries[:2])
    is_quiz = _is_label(bare[0]) and announces_claims(bare[0])
    start = 0
    for number, (above, line) in enumerate(pairwise(bare), 1):
        is_option = _OPTION.match(line) and (above.endswith("?") or _OPTION.match(above))
        if is_quiz or is_option or starts_anew(line) or (is_glossary and entries[number]):
            yield "\n".join(lines[start:number])
            start = number
    yield "\n".join(lines[start:])


def _is_label(line: str) -> bool:
    return (line.count(" ") < LONGEST_LABEL and not line.endswith(".")) or line.endswith(":")


def _code(block: str) -> str:
    found = _FENCED.search(block) if block.lstrip(" \t-*+.)0123456789").startswith(("```", "~~~")) else None
    code = printable(dedent(found[3] if found else block))
    if len(code) > LONGEST_CODE:
        code = code[: code.rfind("\n", 0, LONGEST_CODE) + 1] + "…"
    return fenced(code, found[2] if found else "")


def _rows(table: str) -> Iterator[str]:
    """Each cell carries the name of its column, so that a row can be quoted alone."""
    lines = (
        line.strip().removeprefix("|")
        for line in table.splitlines()
        if "-" not in line or line.strip("|:- \t")
    )
    rows = ([plain_prose(cell.replace(r"\|", "|")) for cell in _BETWEEN_CELLS.split(line)] for line in lines)
    columns = next(rows, [])
    meant = [bool(asserted(f"{column}: it is so", "")) for column in columns]
    for row in rows:
        cells = [
            (name, cell)
            for name, cell, is_meant in zip(columns, row, meant, strict=False)
            if cell and is_meant
        ]
        if cells:
            between = ": " if len(cells) == 2 and not any(columns) else ", "
            yield between.join(
                f"{name}: {cell}" if name else cell.removesuffix(":") for name, cell in dict.fromkeys(cells)
            )


def _paired(parts: Iterable[Part]) -> Iterator[Part]:
    """With each question and its answer as one paragraph. Only in an FAQ do they need no "Q:" or "A:"."""
    held: list[Part] = []
    is_faq = False
    for part in parts:
        is_faq = is_faq or (_is_label(part.text) and announces_answers(part.text))
        asked = held[0].text if held and part.kind == "paragraph" else ""
        if asked and (pair := as_pair(f"Q: {asked}" if is_faq and is_question(asked) else asked, part.text)):
            yield from [*(heading for heading in held if heading.kind == "heading"), Part("paragraph", pair)]
            held = []
        elif part.kind in ("paragraph", "item") and (pair := as_pair(part.text)):
            yield from [*held, Part("paragraph", pair)]
            held = []
        else:
            yield from held
            held = [part]
    yield from held


def _asserted(parts: Iterable[Part]) -> Iterator[Part]:
    """Without quiz items and listed misconceptions. A heading governs its section, and a lead-in its list."""
    section, lead_in, before = Part("heading", ""), "", Part("heading", "")
    has_items = False
    for part in parts:
        is_listed = part.kind in ("item", "row") or bool(_OPTION.match(part.text))
        if part.kind == "heading":
            lead_in = ""
            if not section.text or part.level <= section.level:
                section = part if announces_claims(part.text) else Part("heading", "")
            yield part
        elif _is_label(part.text) and part.kind == "paragraph" and announces_claims(part.text):
            lead_in, has_items = part.text, False
        else:
            if _OPTION.match(part.text) and before.text.endswith("?"):
                lead_in = "multiple choice"
            elif not is_listed and (has_items or _is_label(part.text)):
                lead_in = ""
            has_items = is_listed
            if text := asserted(part.text, lead_in or section.text):
                yield part._replace(text=text)
        before = part
