"""Ways to look at an answer that many checks share."""

from __future__ import annotations

import re
from unicodedata import normalize

from utils.text.citations import without_citations
from utils.text.document import Document
from utils.text.edits import Edit
from utils.text.spans import Span, masked, verbatim_spans


def bare(document: Document) -> str:
    return without_citations(document.text).lstrip("\ufeff").strip()


def written(document: Document) -> str:
    """The text with code, maths and links masked. Demands on spelling reach quotations and tables too."""
    spans: list[Span] = []
    for span in document.verbatim:
        spans += verbatim_spans(document.text, span.start, span.end) if span.kind == "table" else [span]
    return masked(document.text, spans)


def opening(document: Document) -> int:
    """Where new text may go first: after a byte order mark and front matter."""
    blocks = document.blocks
    if (
        len(blocks) > 1
        and blocks[0].kind == "markup"
        and "\n" in document.text[blocks[0].start : blocks[0].end]
    ):
        return blocks[1].start
    return blocks[0].start if blocks else len(document.text)


def ending(document: Document) -> int:
    return len(document.text.rstrip())


def put_first(document: Document, line: str, rule: str, reason: str) -> list[Edit]:
    start, newline = opening(document), document.newline
    return [Edit(start, start, newline.join(line.splitlines()) + newline * 2, rule, reason)]


def phrase_pattern(phrase: str, whole: bool = True) -> re.Pattern[str]:
    """Matches in any case, and across a line end. Unless `whole`, "grow" also matches "growing"."""
    phrase = phrase if phrase.isascii() else _forms(phrase)[0]
    body = r"\s+".join(_spelling(word).replace("'", "['’]") for word in phrase.replace("’", "'").split())
    before = r"(?<![^\W_])" if _is_spaced_script(phrase[0]) else ""
    after = r"(?![^\W_]|[\u0300-\u036f])" if whole and _is_spaced_script(phrase[-1]) else ""
    return re.compile(before + body + after, re.IGNORECASE)


def _spelling(word: str) -> str:
    if word.isascii():
        return re.escape(word)
    return "".join(f"(?:{'|'.join(map(re.escape, _forms(letter)))})" for letter in word)


def _forms(text: str) -> list[str]:
    """An accent may be part of its letter or, as macOS and PDFs often have it, a character of its own."""
    return list(dict.fromkeys((normalize("NFC", text), normalize("NFD", text))))


def _is_spaced_script(character: str) -> bool:
    return character.isalnum() and character < "\u0900"


def slug(phrase: str) -> str:
    return (
        "-".join("".join(c if c.isalnum() else " " for c in phrase.lower()).split())[:40].strip("-") or "sign"
    )
