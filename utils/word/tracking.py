"""Make the changes between a document's text and its revision, each as a tracked change."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from utils.word.changes import Change, Revision, Token, revisions
from utils.word.editor import Editor, new_run, properties_of, set_value
from utils.word.package import child
from utils.word.reader import Piece
from utils.word.styles import Styles

SHORTEST_MOVE = 30  # characters; text this long that the document already has keeps its formatting

_AFTER_MARK_PROPERTIES = ("w:sectPr", "w:pPrChange")
_NOT_INHERITED = ("w:rPrChange", "w:vertAlign", "w:ins", "w:del", "w:moveFrom", "w:moveTo")
_OBJECT_SIGN = re.compile(r"[\[$|`]")


class Tracker:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._styles = Styles(editor.package.part("styles"))
        self._objects = {p.text for p in editor.pieces if p.kind == "object" and _OBJECT_SIGN.match(p.text)}

    def revise(self, text: str) -> list[Revision]:
        """Returns the revisions that were not made, since they would change or move an object."""
        editor = self._editor
        roles = {piece.text for piece in editor.pieces if piece.kind == "role"}
        made: list[Change] = []
        unmade = []
        for revision in revisions(editor.text, text, roles):
            if any(map(self._touches_an_object, revision.changes)):
                unmade.append(revision)
            else:
                made += revision.changes
        editor.cut((change.start, change.end) for change in made)
        for change in reversed(made):
            self._insert(change)
            for piece in editor.between(change.start, change.end):
                self._delete(piece)
        editor.read()
        return unmade

    def _touches_an_object(self, change: Change) -> bool:
        inserted = "".join(token.text for token in change.inserted)
        if _OBJECT_SIGN.search(inserted) and any(text in inserted for text in self._objects):
            return True
        before, after = self._editor.around(change.start)
        is_at_a_table = (
            before and after and before.kind == "object" and before.element.tag in ("w:tbl", "w:p")
        )
        return bool(is_at_a_table) or any(
            p.kind == "object" for p in self._editor.between(change.start, change.end)
        )

    def _delete(self, piece: Piece) -> None:
        editor = self._editor
        if piece.kind == "text":
            run, deletion = editor.parents[piece.element], editor.signed("w:del")
            editor.put_before(run, deletion)
            editor.parents[run].remove(run)
            editor.put(deletion, 0, run)
            for text in run.iter("w:t"):
                text.tag = "w:delText"
        elif piece.kind == "break" and self._can_run_on(piece.element):
            self._track_end(piece.element, "w:del")

    def _can_run_on(self, paragraph: Element) -> bool:
        """The last paragraph of a cell, a section or the document has to stay, if only as an empty one."""
        siblings = list(self._editor.parents[paragraph])
        following = [e.tag for e in siblings[siblings.index(paragraph) + 1 :] if "bookmark" not in e.tag]
        return following[:1] == ["w:p"] and child(paragraph, "w:pPr", "w:sectPr") is None

    def _track_end(self, paragraph: Element, tag: str) -> None:
        properties = properties_of(paragraph)
        if (end := child(properties, "w:rPr")) is None:
            index = sum(element.tag not in _AFTER_MARK_PROPERTIES for element in properties)
            properties.insert(index, end := Element("w:rPr"))
        end.insert(int(child(end, "w:ins") is not None), self._editor.signed(tag))

    def _insert(self, change: Change) -> None:
        """After what it replaces. Whole paragraphs go between paragraphs, and the rest into one."""
        editor = self._editor
        before, after = editor.around(change.end)
        lines = list(_lines(change.inserted))
        if before is None or before.kind in ("break", "role"):
            self._insert_paragraphs([(text, role) for text, role in lines if role is not None], change)
            lines = [(text, role) for text, role in lines if role is None]
        if lines:
            place = self._placeholder(before, after)
            for text, role in lines:
                if text:
                    editor.put_before(place, self._insertion(text, self._run_properties(change)))
                if role is not None:
                    self._end_paragraph_before(place, self._new_paragraph(role, change))
            editor.parents[place].remove(place)

    def _insert_paragraphs(self, lines: list[tuple[str, str]], change: Change) -> None:
        editor = self._editor
        before, after = editor.around(change.end)
        previous = before.element if before and before.kind == "break" else None
        for text, role in lines:
            paragraph = self._new_paragraph(role, change)
            paragraph.append(self._insertion(text, self._usual_properties(role, change)))
            if previous is not None:
                editor.put_after(previous, paragraph)
                previous = paragraph
            elif after:
                editor.put_before(self._block_of(after.element), paragraph)

    def _placeholder(self, before: Piece | None, after: Piece | None) -> Element:
        """An empty element at the place, outside any link or field that ends or starts there."""
        editor, place = self._editor, Element("placeholder")
        if before and before.kind == "text":
            editor.put_after(editor.parents[before.element], place)
        elif after and after.kind == "text":
            run = editor.parents[after.element]
            editor.put_before(editor.parents[run] if editor.parents[run].tag == "w:del" else run, place)
        elif after and after.kind == "break":
            editor.put(after.element, len(after.element), place)
        elif before and before.kind == "object":
            editor.put_after(self._within_paragraph(before.element), place)
        elif after:
            paragraph = self._block_of(after.element)
            editor.put(paragraph, int(child(paragraph, "w:pPr") is not None), place)
        editor.lift(place)
        return place

    def _end_paragraph_before(self, place: Element, first_half: Element) -> None:
        editor = self._editor
        paragraph = self._block_of(place)
        start = int(child(paragraph, "w:pPr") is not None)
        end = list(paragraph).index(self._within_paragraph(place))
        first_half.extend(paragraph[start:end])
        del paragraph[start:end]
        editor.put_before(paragraph, first_half)

    def _block_of(self, element: Element) -> Element:
        return next(outer for outer in self._editor.ancestry(element) if outer.tag in ("w:p", "w:tbl"))

    def _within_paragraph(self, element: Element) -> Element:
        parents = self._editor.parents
        return next(outer for outer in self._editor.ancestry(element) if parents[outer].tag == "w:p")

    def _insertion(self, text: str, properties: Element | None) -> Element:
        insertion = self._editor.signed("w:ins")
        start = self._editor.text.find(text) if len(text) >= SHORTEST_MOVE else -1
        moved = self._editor.between(start, start + len(text)) if start >= 0 else []
        if moved and "".join(piece.text for piece in moved) == text:
            insertion.extend(new_run(piece.text, self._properties_at(piece)) for piece in moved)
        else:
            insertion.append(new_run(text, properties))
        return insertion

    def _run_properties(self, change: Change) -> Element | None:
        """Those of the words that are replaced, or else of the nearest ones."""
        nearby = [*self._editor.between(change.start, change.end), *self._editor.around(change.start)]
        return next((self._properties_at(p) for p in nearby if p and p.kind == "text"), None)

    def _properties_at(self, piece: Piece) -> Element | None:
        return _inherited(child(self._editor.parents[piece.element], "w:rPr"))

    def _usual_properties(self, role: str, change: Change) -> Element | None:
        """Those of the longest run in a paragraph like it. A heading with no model or style is bold."""
        if pieces := self._model(role, change):
            return self._properties_at(max(pieces[:-1], key=lambda piece: len(piece.text)))
        properties = Element("w:rPr")
        if role.startswith("#") and not self._heading_style(role):
            set_value(properties, "w:b", "1")
        return properties

    def _new_paragraph(self, role: str, change: Change) -> Element:
        paragraph = Element("w:p")
        if pieces := self._model(role, change):
            own = child(pieces[-1].element, "w:pPr")
            paragraph.extend([] if (properties := _inherited(own)) is None else [properties])
        elif style := self._heading_style(role):
            set_value(properties_of(paragraph), "w:pStyle", style)
        elif role.startswith("#"):
            set_value(properties_of(paragraph), "w:outlineLvl", str(role.count("#") - 1))
        self._track_end(paragraph, "w:ins")
        return paragraph

    def _heading_style(self, role: str) -> str | None:
        return self._styles.id_named(f"heading {role.count('#')}")

    def _model(self, role: str, change: Change) -> list[Piece]:
        """The text and the end of the nearest paragraph that has this role."""
        editor = self._editor
        for pieces in editor.paragraphs_near(change.end - 1):
            texts = [piece for piece in pieces if piece.kind == "text"]
            if texts and (pieces[0].text if pieces[0].kind == "role" else "") == role:
                return [*texts, pieces[-1]]
        return []


def _lines(tokens: list[Token]) -> Iterator[tuple[str, str | None]]:
    """The text up to each end of a paragraph with that paragraph's role, then any text that is left."""
    text = ""
    for token in tokens:
        if token.role is None:
            text += token.text
        else:
            yield text, token.role
            text = ""
    if text:
        yield text, None


def _inherited(properties: Element | None) -> Element | None:
    """A copy for new text, without the original's own tracked changes and section break."""
    if properties is None:
        return None
    twin = copy.deepcopy(properties)
    for outer in list(twin.iter()):
        outer[:] = [inner for inner in outer if inner.tag not in (*_NOT_INHERITED, *_AFTER_MARK_PROPERTIES)]
    return twin
