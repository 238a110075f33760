"""Files as people save them give the same rows as clean ones."""

import codecs
import csv
import io
import json
import random
from pathlib import Path

import pytest

from features.batch.rows import Sheet
from utils.errors import InputError

TABLE = [
    ["id", "prompt", "draft", "student"],
    ["1", "Explain gravity, briefly; please", "", "Zoë"],
    ["2", "", 'One line.\n\nA "second", too.', "Ann"],
]
EXPECTED = [("1", TABLE[1][1], None, "Zoë"), ("2", "", TABLE[2][2], "Ann")]


def table(rows=TABLE, **dialect):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n", **dialect).writerows(rows)
    return text.getvalue()


def sheet(content, name="rows.csv"):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return Sheet(name)


def read(rows):
    return [(row.text("id"), row.prompt, row.draft, row.text("student")) for row in rows]


SAVED_AS = {
    "clean": table(),
    "semicolons": table(delimiter=";"),
    "tabs": table(delimiter="\t"),
    "all quoted": table(quoting=csv.QUOTE_ALL),
    "crlf": table().replace("\n", "\r\n"),
    "cr": table().replace("\n", "\r"),
    "bom": table().encode("utf-8-sig"),
    "utf-16": table(delimiter="\t").encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + table().encode("utf-16-be"),
    "utf-16 without a mark": table().encode("utf-16-le"),
    "windows-1252": table().encode("cp1252"),
    "title": 'Class 9B, "autumn\n,,,\n' + table(),
    "title that is a column's name": "Draft,,,\n" + table(),
    "sep line": "sep=;\n" + table(delimiter=";"),
    "letter case": table([[" ID", "Prompt ", "DRAFT", "Student"], *TABLE[1:]]),
    "empty rows": table([TABLE[0], [], TABLE[1], [""] * 4, [" "], TABLE[2], []]),
    "empty columns": table([["", *row, "", ""] for row in TABLE]),
    "header twice": table([*TABLE[:2], TABLE[0], TABLE[2]]),
    "no last line end": table().rstrip("\n"),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved(form):
    rows = sheet(SAVED_AS[form])
    assert read(rows) == EXPECTED
    assert [column.lower() for column in rows.columns] == TABLE[0]


@pytest.mark.parametrize("form", ["utf-16", "clean"])
def test_a_table_saved_as_txt_is_still_a_table(form):
    assert read(sheet(SAVED_AS[form], "rows.txt")) == EXPECTED


def test_random_tables_come_back_as_written():
    chance = random.Random(1)
    for _ in range(100):
        cells = [
            ["x" + "".join(chance.choices('a,;\t"\n é😀|', k=chance.randrange(9))) for _ in range(2)]
            for _ in range(4)
        ]
        text = table([["draft", "note"], *cells], delimiter=chance.choice(",;\t"))
        rows = sheet(text.encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"])))
        assert [[row.draft, row.cells["note"]] for row in rows] == cells


def test_a_cell_may_pass_the_csv_modules_default_limit():
    csv.field_size_limit(131072)
    essay = "A long essay.\n" * 20_000
    assert [row.draft for row in sheet(table([["draft"], [essay]]))] == [essay]


@pytest.mark.parametrize("codec", ["cp1252", "utf-8", "utf-16"])
def test_the_encoding_is_right_for_all_of_a_long_file(codec):
    last = "Café" if codec == "cp1252" else "😀”" * 30_000
    for padding in range(4):
        rows = sheet(
            f"draft\n{'x' * (60_000 + padding)}\n{'y' * 9000 * (codec == 'cp1252')}{last}\n".encode(codec)
        )
        assert list(rows)[-1].draft.endswith(last)


def test_a_stray_quotation_mark_spoils_one_row_and_names_its_line():
    rows = list(sheet('id,prompt\n1,"Two\nlines"\n2,"Never closed\n3,Fine\n4,"Also, fine"\n5,a,b\n'))
    assert [(row.line, row.prompt) for row in rows if not row.problem] == [
        (2, "Two\nlines"),
        (5, "Fine"),
        (6, "Also, fine"),
    ]
    assert [(row.line, row.problem.split()[1]) for row in rows if row.problem] == [
        (4, "quotation"),
        (7, "row"),
    ]


def test_commas_and_quotation_marks_that_can_only_be_text_are_text():
    prompts = ["Why, oh why?", '"Hamlet" is by whom, then?']
    assert [row.prompt for row in sheet("\n".join(["prompt", *prompts]))] == prompts
    assert [row.prompt for row in sheet(f"id\tprompt\n1\t{prompts[1]}", "a.tsv")] == prompts[1:]


def test_plain_text_is_one_prompt_a_line():
    rows = sheet("Plan, draft, revise\n\n  Why?  \nFix this: It are wrong.\nDraft", "a.txt")
    assert [(row.line, row.prompt, row.draft) for row in rows] == [
        (1, "Plan, draft, revise", None),
        (3, "Why?", None),
        (4, "Fix this", "It are wrong."),
        (5, "Draft", None),
    ]


def test_each_bad_json_line_is_a_problem_of_its_own():
    lines = ['{"Prompt": "Why?"}', "{oops", "[1]", '{"prompt": 3}', '{"id": 1}', "[" * 100_000]
    rows = sheet("\n".join([*lines, json.dumps({"prompt": "x" * 100_001})]), "a.jsonl")
    assert [bool(row.problem) for row in rows] == [False, *[True] * 6]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "", "no rows"),
        ("a.csv", "id,prompt\n", "no rows"),
        ("a.csv", "id,question\n1,Why?\n", "no column named prompt"),
        ("a.csv", "prompt,Prompt\na,b\n", "Two columns"),
        ("a.jsonl", '{"question": "Why?"}', "It starts with 'question'"),
        ("a.json", '[{"prompt": "Why?"}]', "JSON list"),
        ("a.ods", b"PK\x03\x04prompt", "not plain text"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(name, content, cause):
    with pytest.raises(InputError, match=cause):
        sheet(content, name)
