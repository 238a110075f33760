"""A Word document is read as its reader sees it."""

import pytest

from tests.support.word import (
    EQUATION,
    RAISED,
    deleted_by_ann,
    document,
    field,
    inserted_by_ann,
    paragraph,
    run,
    table,
)
from utils.word.reader import from_docx

LOWERED = '<w:vertAlign w:val="subscript"/>'


@pytest.mark.parametrize(
    ("block", "text"),
    [
        (paragraph("10", run("6", RAISED), " cells in H", run("2", LOWERED), "O"), "10⁶ cells in H₂O"),
        (paragraph("the 4", run("th", RAISED), " is e", run("ix", RAISED)), "the 4th is e^(ix)"),
        (paragraph("It costs ", run("50", "<w:strike/>"), "75."), "It costs 75."),
        (paragraph("It costs ", run("50", '<w:strike w:val="false"/>'), "."), "It costs 50."),
        (paragraph("It costs ", deleted_by_ann("50"), inserted_by_ann("75"), "."), "It costs 75."),
        (paragraph("Name it. ", run("Answer: osmosis", "<w:vanish/>")), "Name it."),
        (paragraph("Take 5 ", '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', "g."), "Take 5 μg."),
        (paragraph("So ", EQUATION, " ", field("(Lee 2020)")), "So $E=mc²$ (Lee 2020)"),
        (paragraph("Bienen", style="berschrift1"), "# Bienen"),
        (paragraph("Abeilles", style="Titre2"), "## Abeilles"),
        (paragraph("Bijen", style="Lijst"), "- Bijen"),
        (paragraph("To bee", style="Zitat"), "> To bee"),
        (table(["A", "B", "C"], ["1", "2|3", "4"]), "| A | B | C |\n| --- | --- | --- |\n| 1 | 2\\|3 | 4 |"),
    ],
    ids=lambda value: "" if value.startswith("<") else value,
)
def test_what_is_read(block, text):
    assert from_docx(document(block), "It") == text
