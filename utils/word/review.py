"""A Word document as an editor would hand it back: with tracked changes, and comments in the margin."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple

from utils.word.comments import Comment, add_comments
from utils.word.editor import PackageEditor
from utils.word.package import Package
from utils.word.reader import Reader
from utils.word.tracking import Tracker

_FOOTNOTE = re.compile(r"^\[\^\d+\]: .*\n*", re.MULTILINE)
_EMPHASIS = re.compile(r"(\*{1,3})(?=\w)([^*\n]+)(?<=\S)\1")
_NOT_MADE = "Not changed, since a table, footnote, equation, link or field would have to change too."
_BEYOND_TEXT = {
    "pictures and charts": ("w:drawing", "w:pict", "w:object"),
    "the layout of equations": ("m:oMath",),
    "comments": ("w:commentReference",),
    "tracked changes": ("w:ins", "w:del", "w:moveFrom"),
    "hidden or struck-out text": ("w:vanish", "w:strike", "w:dstrike"),
    "headers and footers": ("w:headerReference", "w:footerReference"),
}


class Review(NamedTuple):
    data: bytes
    comments: int
    unmade: int  # revisions that are only suggested, in a comment


def review(data: bytes, name: str, revised: str, comments: Iterable[Comment]) -> Review:
    """`revised` is the document's Markdown as it should read once every change is accepted."""
    package = Package(data, name)
    footnotes = {note.strip() for note in _FOOTNOTE.findall(Reader(package).markdown())}
    editor = PackageEditor(package)
    original, text = editor.text, _for_word(revised, editor.text)
    suggestions = [
        _suggestion(text[slice(*new)], start, original[start:end])
        for _, (start, end), new in Tracker(editor).revise(text)
    ]
    for note in _FOOTNOTE.findall(revised):
        if note.strip() not in footnotes and note.strip() not in original:
            mark, _, words = note.strip().partition(": ")
            suggestions.append(_suggestion(words, 0, mark))
    count = add_comments(editor, [*suggestions, *comments])
    return Review(package.to_bytes(), count, len(suggestions))


def _for_word(revised: str, original: str) -> str:
    """Without the footnotes, which stay as they are, and without the asterisks of a model's Markdown."""
    text = _FOOTNOTE.sub(lambda note: note[0] if note[0].strip() in original else "", revised)
    return _EMPHASIS.sub(lambda found: found[0] if found[0] in original else found[2], text).strip()


def _suggestion(text: str, start: int, quote: str) -> Comment:
    return Comment(f"{_NOT_MADE} Suggested:\n{text or 'cut this, or move it.'}", start, quote)


def beyond_text(data: bytes, name: str) -> list[str]:
    """What the document has that its Markdown lacks."""
    tags = {element.tag for element in Package(data, name).document.iter()}
    return ["formatting", *(what for what, signs in _BEYOND_TEXT.items() if not tags.isdisjoint(signs))]
