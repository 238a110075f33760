"""Make the changes between a document's text and its revision, each as a tracked change."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile
from operator import eq, itemgetter
from xml.etree.ElementTree import Element, SubElement

from utils.text.words import words
from utils.word.changes import Change, Revision, Token, revisions
from utils.word.editor import PackageEditor, new_run, properties_of, set_value
from utils.word.package import child
from utils.word.reader import Piece, joined
from utils.word.styles import Styles

SHORTEST_MOVE = 16  # characters; text this long that is cut and put back elsewhere keeps its formatting

_AFTER_MARK_PROPERTIES = ("w:sectPr", "w:pPrChange")
_NOT_INHERITED = ("w:rPrChange", "w:vertAlign", "w:ins", "w:del", "w:moveFrom", "w:moveTo")
_OBJECT_SIGN = re.compile(r"[\[$|`]")


class Tracker:
    def __init__(self, editor: PackageEditor) -> None:
        self._editor = editor
        self._styles = Styles(editor.package.part("styles"))
        self._objects = {p.text for p in editor.pieces if p.kind == "object" and _OBJECT_SIGN.match(p.text)}
        self._with_text = {piece.element for piece in editor.pieces if piece.kind == "break"}
        self._cut_text, self._cut_from = "", list[Piece]()  # the second has the piece of each character

    def revise(self, text: str) -> list[Revision]:
        """Returns the revisions that were not made, since they would change or move an object."""
        editor = self._editor
        roles = {piece.text for piece in editor.pieces if piece.kind == "role"}
        wanted = list(revisions(editor.text, text, roles))
        unmade = self._with_other_halves({n for n, r in enumerate(wanted) if self._is_barred(r)}, wanted)
        made = [change for n, revision in enumerate(wanted) if n not in unmade for change in revision.changes]
        editor.cut((change.start, change.end) for change in made)
        cut = [p for change in made for p in editor.between(change.start, change.end) if p.kind == "text"]
        self._cut_text, self._cut_from = joined(cut), [piece for piece in cut for _ in piece.text]
        for change in reversed(made):
            self._insert(change)
            for piece in editor.between(change.start, change.end):
                self._delete(piece, change)
        editor.read()
        return [wanted[number] for number in sorted(unmade)]

    def _is_barred(self, revision: Revision) -> bool:
        return any(self._touches_an_object(c) or self._joins_in_vain(c) for c in revision.changes)

    def _joins_in_vain(self, change: Change) -> bool:
        """A paragraph cannot run on into a table, another cell or another section."""
        ends = [p.element for p in self._editor.between(change.start, change.end) if p.kind == "break"]
        is_a_join = self._starts_mid_paragraph(change) and all(t.role is None for t in change.inserted)
        return is_a_join and not all(
            self._can_run_on(last) for end in ends for last in self._with_blanks(end)
        )

    def _starts_mid_paragraph(self, change: Change) -> bool:
        before, _ = self._editor.around(change.start)
        return before is not None and before.kind in ("text", "object")

    def _with_blanks(self, paragraph: Element) -> list[Element]:
        """A paragraph, and those without text that follow it."""
        blanks = takewhile(lambda e: e.tag == "w:p" and e not in self._with_text, self._following(paragraph))
        return [paragraph, *blanks]

    def _following(self, paragraph: Element) -> Iterator[Element]:
        siblings = list(self._editor.parents[paragraph])
        return (e for e in siblings[siblings.index(paragraph) + 1 :] if "bookmark" not in e.tag)

    def _with_other_halves(self, unmade: set[int], wanted: list[Revision]) -> set[int]:
        """A move is a cut and an insertion. To make only one would lose the text, or say it twice."""
        text = self._editor.text
        cut = [_phrases(text[change.start : change.end] for change in r.changes) for r in wanted]
        added = [_phrases(change.text for change in r.changes) for r in wanted]
        waiting = list(unmade)
        while waiting:
            one = waiting.pop()
            halves = {n for n in range(len(wanted)) if cut[one] & added[n] or added[one] & cut[n]} - unmade
            unmade |= halves
            waiting += halves
        return unmade

    def _touches_an_object(self, change: Change) -> bool:
        inserted = change.text
        if _OBJECT_SIGN.search(inserted) and any(text in inserted for text in self._objects):
            return True
        (before, _), (_, after) = map(self._editor.around, (change.start, change.end))
        ends_whole = not change.inserted or (before is not None and change.inserted[-1].role is not None)
        if _is_a_block(before) or (_is_a_block(after) and not ends_whole):
            return True
        return any(piece.kind == "object" for piece in self._editor.between(change.start, change.end))

    def _delete(self, piece: Piece, change: Change) -> None:
        editor = self._editor
        if piece.kind == "text":
            run, deletion = editor.parents[piece.element], editor.signed("w:del")
            editor.put_before(run, deletion)
            editor.parents[run].remove(run)
            editor.put(deletion, 0, run)
            for text in run.iter("w:t"):
                text.tag = "w:delText"
        elif piece.kind == "break":
            ends = self._with_blanks(piece.element) if self._starts_mid_paragraph(change) else [piece.element]
            for paragraph in filter(self._can_run_on, ends):
                self._track_end(paragraph, "w:del")

    def _can_run_on(self, paragraph: Element) -> bool:
        """The last paragraph of a cell, a section or the document has to stay, if only as an empty one."""
        following = next((element.tag for element in self._following(paragraph)), "")
        return following == "w:p" and child(paragraph, "w:pPr", "w:sectPr") is None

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
                first = editor.around(change.end + len(after.text))[1] if after.kind == "role" else after
                editor.put_before(self._block_of((first or after).element), paragraph)
        if lines and before and previous is not None and not self._can_run_on(previous):
            self._hand_over_end(before.element, previous)

    def _hand_over_end(self, old: Element, new: Element) -> None:
        """Word never removes a last paragraph's end, so the new end is that of the paragraph before."""
        if old.tag != "w:p" or not self._can_run_on(old) or child(old, "w:pPr", "w:rPr", "w:ins") is not None:
            return
        properties, record = properties_of(new), self._editor.signed("w:pPrChange")
        earlier = (e for e in properties_of(old) if e.tag not in ("w:rPr", *_AFTER_MARK_PROPERTIES))
        SubElement(record, "w:pPr").extend(map(copy.deepcopy, earlier))
        for end in properties.iter("w:rPr"):
            end[:] = [element for element in end if element.tag != "w:ins"]
        properties.append(record)
        self._track_end(old, "w:ins")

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
        for piece, characters in groupby(zip(text, self._origins(text), strict=True), key=itemgetter(1)):
            look = self._properties_at(piece) if piece else _inherited(properties)
            insertion.append(new_run("".join(map(itemgetter(0), characters)), look))
        return insertion

    def _origins(self, text: str) -> list[Piece | None]:
        """For each character, the piece that it was moved from, if any."""
        origins: list[Piece | None] = []
        while (place := len(origins)) < len(text):
            opening = text[place : place + SHORTEST_MOVE]
            start = self._cut_text.find(opening) if len(opening) == SHORTEST_MOVE else -1
            if start < 0:
                origins += [None] * (len(opening.partition(" ")[0]) + (" " in opening))
            else:
                length = sum(takewhile(bool, map(eq, text[place:], self._cut_text[start:])))
                origins += self._cut_from[start : start + length]
        return origins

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
        self._with_text.add(paragraph)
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


def _is_a_block(piece: Piece | None) -> bool:
    """A table or a block of code, which no words can stand beside."""
    return piece is not None and piece.kind == "object" and piece.element.tag in ("w:tbl", "w:p")


def _phrases(texts: Iterable[str]) -> set[tuple[str, ...]]:
    """Every run of four words, or of two or three where there are no more."""
    lines = [words(line) for text in texts for line in re.split("[\n\0]", text)]
    return {tuple(line[n : n + 4]) for line in lines if line[1:] for n in range(max(1, len(line) - 3))}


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
