"""However the improver mends and moves a text, the pieces drawn add up to its result."""

import random

import pytest

from cli.web.revision import revision_pieces
from core.history_format import change_entry
from utils.text.edits import Edit, apply_edits, compose


def flattened(pieces):
    return [inner for piece in pieces for inner in (piece, *flattened(piece.get("pieces", [])))]


@pytest.mark.parametrize("seed", range(30))
def test_a_move_keeps_every_edit_apart_with_its_reason(seed):
    chance = random.Random(seed)
    text = "\n\n".join(f"Paragraph {n} is very plain." for n in range(chance.randint(2, 6)))
    places = [at for at in range(len(text)) if text.startswith("very", at) and chance.random() < 0.7]
    mends = [Edit(at, at + 4, "quite", "swap", f"Reason {at}.") for at in places]
    mended = apply_edits(text, mends)
    paragraphs = mended.split("\n\n")
    paragraphs.append(paragraphs.pop(chance.randrange(len(paragraphs) - 1)))
    move = Edit(0, len(mended), "\n\n".join(paragraphs), "order", "It belongs last.")

    changes = [change_entry(edit, text) for edit in compose(text, mends, [move])]
    pieces = flattened(revision_pieces(text, changes))

    def reasons(kind):
        return sorted(piece["reason"] for piece in pieces if piece["kind"] == kind)

    assert reasons("edit") == sorted(mend.reason for mend in mends)
    assert reasons("gap") == reasons("moved") == ["It belongs last."]
    drawn = "".join(piece.get("text", "") for piece in pieces)
    assert "".join(drawn.split()) == "".join(move.replacement.split())


def test_an_edit_is_drawn_in_whole_words():
    text = "Basically, most ice floats."
    edit, rest = revision_pieces(text, [change_entry(Edit(0, 12, "M", "filler-word"), text)])
    assert (edit["old"], edit["text"], rest["text"]) == ("Basically, most", "Most", " ice floats.")
