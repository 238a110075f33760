"""`--draft essay.docx --save better.docx`, with pandoc and python-docx as independent readers."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support import needs
from tests.support.cli import ROOT, cli
from tests.support.editing_model import cli_with_revision
from tests.support.files import saved
from tests.support.word import (
    AUTHOR,
    EQUATION,
    FOOTNOTE,
    ITALIC,
    PICTURE,
    anatomy,
    deleted_by_ann,
    document,
    inserted_by_ann,
    paragraph,
    parts_of,
    run,
    settled,
    table,
)
from utils.word.reader import from_docx


def essay(because="due to the fact that", receive="recieve"):
    return document(
        paragraph("Sleep", style="berschrift1"),
        paragraph("Pupils need ", run("more", ITALIC), f" sleep {because} they grow.", FOOTNOTE),
        paragraph(
            "We ", deleted_by_ann("never"), inserted_by_ann(f"often {receive} light"), " as ", EQUATION, "."
        ),
        paragraph(PICTURE),
        table(["Start", "Pupils", "Late"], ["8:00", "120", "14"]),
        paragraph("Studies show that nine is a better time for Year 10."),
    )


REVISION = from_docx(essay("because", "receive"), "It")


def pandoc(*arguments):
    return subprocess.run(
        [needs.program("pandoc"), *arguments], capture_output=True, check=True
    ).stdout.decode()


def read_by_pandoc(path, changes, to="markdown"):
    return pandoc(path, f"--track-changes={changes}", "--to", to, "--wrap=none")


@pytest.fixture(params=["rule", "api"])
def improved(request):
    """The bytes of better.docx. In API mode the model is a stand-in."""
    arguments = ["--draft", saved("essay.docx", essay()), "--save", "better.docx", "--threshold", "10"]
    if request.param == "rule":
        assert cli(*arguments).code == 0
    else:
        assert cli_with_revision(REVISION, *arguments).code == 0
    return Path("better.docx").read_bytes()


def test_only_the_edits_differ_and_each_is_tracked(improved):
    assert anatomy(settled(improved, accept=False)) == anatomy(essay())
    assert anatomy(settled(improved, accept=True)) != anatomy(essay())
    for part in ("word/styles.xml", "word/footnotes.xml"):
        assert parts_of(improved)[part] == parts_of(essay())[part]
    assert read_by_pandoc("better.docx", "reject") == read_by_pandoc("essay.docx", "reject")
    final = saved("final.docx", essay("because", "receive"))
    assert read_by_pandoc("better.docx", "accept") == read_by_pandoc(final, "accept")


def test_advice_is_a_comment_at_its_place():
    cli("--draft", saved("essay.docx", essay()), "--save", "better.docx")
    comments = list(needs.package("docx").Document("better.docx").comments)
    assert {comment.author for comment in comments} == {AUTHOR}
    [advice] = [comment for comment in comments if "names no source" in comment.text]
    page = read_by_pandoc("better.docx", "all", to="html")
    commented = page.split(f'class="comment-start" id="{advice.comment_id}"')[1].split("</span>")[1]
    assert commented.startswith('Studies show<span class="comment-end"')

    cli("--draft", "better.docx", "--save", "better.docx")
    assert len(list(needs.package("docx").Document("better.docx").comments)) == len(comments)


@pytest.mark.parametrize("sample", ["essay.md", "email.md"])
def test_a_document_that_another_program_wrote(sample):
    pandoc(ROOT / "samples" / sample, "-o", "draft.docx")
    final = json.loads(cli("--draft", "draft.docx", "--save", "better.docx", "--json").out)["final_response"]
    original = read_by_pandoc("draft.docx", "accept", to="plain")
    assert read_by_pandoc("better.docx", "reject", to="plain") == original
    expected = pandoc(saved("final.md", final), "--to", "plain", "--wrap=none")
    assert read_by_pandoc("better.docx", "accept", to="plain") == expected != original
    assert needs.package("docx").Document("better.docx").paragraphs


def test_saving_as_text_keeps_footnotes_and_equations_and_names_what_it_leaves_out():
    ran = cli("--draft", saved("essay.docx", essay()), "--save", "better.md")
    assert "leaves out the draft's formatting, pictures" in ran.screen and "tracked changes" in ran.screen
    text = Path("better.md").read_text("utf-8")
    assert all(
        kept in text for kept in ("grow.[^1]", "[^1]: Lee, Sleep, page 4.", "$E=mc²$", "| 8:00 | 120 |")
    )


def test_a_resumed_run_is_saved_as_word_unless_the_document_has_changed():
    cli_with_revision(REVISION, "--draft", saved("essay.docx", essay()))
    assert cli_with_revision(REVISION, "--resume", "--save", "better.docx").code == 0
    assert b"because" in parts_of(Path("better.docx").read_bytes())["word/document.xml"]
    saved("essay.docx", essay(because="while"))
    assert "essay.docx has changed" in cli_with_revision(REVISION, "--resume", "--save", "again.docx").err


def test_a_doubt_outlives_the_mending_of_the_mistakes_around_it():
    letter = (
        "I have been ill since monday and i havent been able to go to the libary. My mother says that she "
        "will right you a note. I would of finished the essay on the Tudors, but the charger of my laptop "
        "broke on the way home. Two of its three parts are written, and I can send those today."
    )
    ran = cli("--draft", saved("letter.docx", document(paragraph(letter))), "--save", "better.docx")
    advice = '"right" looks like a slip for "write".'
    assert advice not in cli("score", "better.docx").out, "the mended text is trusted"
    assert ran.screen.split("Advice for the author")[1].count(advice) == 1
    assert advice in [comment.text for comment in needs.package("docx").Document("better.docx").comments]
