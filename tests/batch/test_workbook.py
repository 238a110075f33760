"""`batch` reads an Excel workbook as it reads a CSV file."""

import random

import pytest

from features.batch.rows import Sheet
from tests.support.cli import cli
from tests.support.files import docx, saved, xlsx
from tests.support.jobs import read_csv
from utils.errors import InputError


def row(*texts):
    return "<row>" + "".join(f'<c t="inlineStr"><is><t>{text}</t></is></c>' for text in texts) + "</row>"


def test_every_kind_of_cell_reads_as_it_is_shown():
    strings = "<si><r><t>We met</t></r><r><t>._x000D_\nTwice.</t></r><rPh><t>guide</t></rPh></si>"
    styles = (
        '<numFmts><numFmt numFmtId="164" formatCode="m/d/yyyy h:mm"/>'
        '<numFmt numFmtId="165" formatCode="[Red]0 &quot;days&quot;"/></numFmts>'
        '<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="165"/></cellXfs>'
    )
    cells = (
        '<c r="A9" s="1"><v>46085.375</v></c><c r="B9" s="2"><v>12</v></c><c r="D9" t="s"><v>0</v></c>'
        '<c r="E9"><f>0.1+0.2</f><v>0.30000000000000004</v></c><c r="F9" t="b"><v>1</v></c><c r="XFD9"/>'
    )
    rows = row("Term 1") + row("when", "late", "gap", "Draft", "sum") + f'<row r="9">{cells}</row>'
    [read] = Sheet(saved("a.xlsx", xlsx(rows, strings=strings, styles=styles)))
    assert (read.line, read.draft) == (9, "We met.\nTwice.")
    assert list(read.cells.values()) == ["2026-03-04 09:00:00", "12", "", read.draft, "0.3", "TRUE"]


def test_the_first_visible_sheet_with_the_column_is_marked():
    old, notes, answers = row("Essay") + row("Old."), row("Read me"), row("id", "Essay") + row(7, "We met.")
    ran = cli("batch", saved("a.xlsx", xlsx(old, notes, answers, hidden=[0])), "--draft-column", "essay")
    [marked] = read_csv("output/a-results.csv")
    assert ran.code == 0 and (marked["id"], marked["final_response"]) == ("7", "We met.")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"id,draft\n", "not a readable Excel workbook"),
        (docx("<p/>"), "not a readable Excel workbook"),
        (b"\xd0\xcf\x11\xe0", "locked with a password"),
        (xlsx(row("draft") + '<row><c t="s"><v>5</v></c></row>'), "not a readable Excel workbook"),
        (xlsx(row("Name", "Essay")), "It starts with 'Name', 'Essay'"),
        (xlsx(row("draft") + '<row><c r="XFD2"><v>1</v></c></row>' * 400), "over the limit"),
    ],
    ids=["csv", "word", "locked", "no-string", "no-column", "vast"],
)
def test_a_workbook_that_cannot_be_used_is_refused_with_its_cause(content, cause):
    ran = cli("batch", saved("a.xlsx", content))
    assert ran.code == 2 and cause in ran.screen


def test_a_damaged_workbook_is_read_or_refused():
    whole, chance, refused = xlsx(row("draft") + row("We met.")), random.Random(0), 0
    for _ in range(200):
        damaged = bytearray(whole)
        damaged[chance.randrange(len(whole))] = chance.randrange(256)
        try:
            assert [each.draft for each in Sheet(saved("a.xlsx", bytes(damaged)))] == ["We met."]
        except InputError:
            refused += 1
    assert refused > 50
