"""Show what a round changed: sentence by sentence with the reasons, or as a word diff."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from utils.logger import Console, Piece
from utils.text.citations import CITATIONS_AT_THE_END
from utils.text.document import read_document
from utils.text.edits import Edit, apply_edits, without_overlaps

LONGEST_EXCERPT = 130  # words


class _Passage(NamedTuple):
    """The sentences that some neighbouring edits touch."""

    start: int
    end: int
    edits: list[Edit]


def show_changes(console: Console, before: str, edits: Sequence[Edit], most: int | None) -> None:
    passages = _passages(before, edits)
    for start, end, inside in passages[:most]:
        old = before[start:end]
        new = apply_edits(
            old, [edit._replace(start=edit.start - start, end=edit.end - start) for edit in inside]
        )
        if added := _added_after(old, new):
            old, new = "", added
        if old.split() and old.split() != new.split():
            console.line(("- " + _excerpt(old), "red"), indent=5, hang=2)
        if new.split():
            console.line(("+ " + _excerpt(new), "green"), indent=5, hang=2)
        elif "\n" in new and not old.split():
            opening = " ".join(before[end : end + 200].split()[:8])
            console.line((f"+ a new paragraph at: {opening} …", "green"), indent=5, hang=2)
        if reasons := " ".join(dict.fromkeys(edit.reason or edit.rule for edit in inside)).strip():
            console.line((f"why: {reasons}", "dim"), indent=7)
    if most is not None and len(passages) > most:
        console.line((f"… and {len(passages) - most} more; --verbose shows all.", "dim"), indent=5)


def show_word_diff(console: Console, before: str, edits: Sequence[Edit]) -> None:
    """The brackets keep the meaning where there is no colour."""
    pieces: list[Piece] = []
    done = 0
    for edit in without_overlaps(edits):
        pieces.append(before[done : edit.start])
        if edit.end > edit.start:
            pieces.append((f"[-{before[edit.start : edit.end]}-]", "red"))
        if edit.replacement:
            pieces.append((f"{{+{edit.replacement}+}}", "green"))
        done = edit.end
    console.line(*pieces, before[done:].rstrip(), indent=5)


def _passages(text: str, edits: Sequence[Edit]) -> list[_Passage]:
    sentences = read_document(text).sentences
    starts = [sentence.start for sentence in sentences]

    def sentence_around(position: int) -> tuple[int, int]:
        index = bisect_right(starts, position) - 1
        is_inside = index >= 0 and sentences[index].start < position < sentences[index].end
        return (sentences[index].start, sentences[index].end) if is_inside else (position, position)

    passages: list[_Passage] = []
    for edit in without_overlaps(edits):
        start, end = sentence_around(edit.start)[0], sentence_around(edit.end)[1]
        if passages and start < passages[-1].end:
            passages[-1].edits.append(edit)
            passages[-1] = passages[-1]._replace(end=max(end, passages[-1].end))
        else:
            passages.append(_Passage(start, end, [edit]))
    return passages


def _added_after(old: str, new: str) -> str:
    """What follows a sentence that stayed as it was. Its citation may have moved to the end."""
    kept = CITATIONS_AT_THE_END.sub("", old).strip()
    rest = new.strip().removeprefix(kept) if kept.endswith((".", "!", "?")) else ""
    return rest if rest[:1].isspace() and CITATIONS_AT_THE_END.sub("", rest).strip() else ""


def _excerpt(text: str) -> str:
    """Line breaks stay, so that a heading does not run into its paragraph."""
    lines, room = [], LONGEST_EXCERPT
    for words in filter(None, map(str.split, text.splitlines())):
        lines.append(" ".join(words[:room]))
        if (room := room - len(words)) < 0:
            return "\n".join(lines).rstrip() + " …"
    return "\n".join(lines)
