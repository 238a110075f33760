import random
from itertools import pairwise

import pytest

from agents.style.issues import find_style_issues
from utils.text.document import Document
from utils.text.edits import Edit, apply_edits, compose, merged, without_overlaps
from utils.text.spans import MASK
from utils.text.words import count_words, terms, words

PIECES = [
    *"*_[]()\"'“”‘’`$<>.!?|#-:\\{}\t\r\x0b\x1c\x85\u2028\ufeff\u0301İß🍉",
    *[
        "\n",
        "\n\n",
        "\r\n",
        " ",
        " ",
        "    ",
        "```",
        "~~~",
        "---",
        "$$",
        "**",
        "<!--",
        "-->",
        "<pre>",
        "</pre>",
    ],
    *["1. ", "- ", "# ", "> ", "[1]", "](", "]: ", "http://a.b", "a@b.c", "\\begin{x}", "Dr.", "e.g.", "2.5"],
    *["a ", "An ", "the ", "apple", " in order to ", "utilize", "Basically, ", " lol", " i ", "Word", MASK],
]


def sentences(text):
    return [sentence.text for sentence in Document(text).sentences]


@pytest.mark.parametrize(
    "expected",
    [
        ["It hummed . . . and stopped.", "We left."],
        ["Buy 2 lbs. of flour, approx. ten eggs, etc.", "Then bake."],
        ["Limes hold vitamin C.", "Diets without it cause scurvy."],
        ["The U.S. Army left at 5 p.m. on Monday.", "No. 4 stayed."],
        ['"Stop!" she said.', "Why?", "Nobody knew."],
        ["Bees dance. [1]", "Wasps hunt. [2, 3]"],
        ["Run `a. B` now.", "See [Fig. One. Two](a.b)."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(expected):
    assert sentences(" ".join(expected)) == expected


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("---\na: b\n---\n# Title\nText\n- item\n\n> quote", "markup heading paragraph item quote"),
        ("Title\n=====\n\n| a | b |\n|---|---|\n\n$$\nx\n$$", "heading markup table math"),
        ("\tThe first point is plain.\n\n\tThe second point is too.", "paragraph paragraph"),
        ("Run it:\n\n    x = 1\n\n```\nnever closed\n\ntext", "paragraph code code"),
        ("$$$ saved here\n\n[Ann]: I like it a lot\n\n[a]: /b", "paragraph paragraph markup"),
    ],
)
def test_blocks_are_told_apart(text, kinds):
    assert [block.kind for block in Document(text).blocks] == kinds.split()


def test_words_keep_their_inner_marks_and_match_by_stem():
    assert words("C++ isn’t C#, at 2.75") == ["c++", "isn't", "c#", "at", "2.75"]
    assert count_words("one - two, 3") == 3
    assert len(set(terms("the learns learned learning"))) == 1


def test_any_text_is_read_into_ordered_parts_and_issues_touch_nothing_protected():
    pick = random.Random(0)
    for _ in range(4000):
        text = "".join(pick.choices(PIECES, k=pick.randint(0, 30)))
        document = Document(text)
        for parts in (document.blocks, document.sentences, document.verbatim, find_style_issues(document)):
            assert all(0 <= part.start < part.end <= len(text) for part in parts), text
            assert all(first.end <= second.start for first, second in pairwise(parts)), text
        assert all(seen in (real, MASK) for seen, real in zip(document.editable, text, strict=True))
        assert not any(
            MASK in document.editable[issue.start : issue.end] for issue in find_style_issues(document)
        ), text
        outside = apply_edits(text, [Edit(block.start, block.end, "", "") for block in document.blocks])
        assert not outside.replace("\ufeff", "").strip(), text


def random_edits(pick, text):
    starts = [pick.randint(0, len(text)) for _ in range(pick.randint(0, 4))]
    return [
        Edit(at, min(len(text), at + pick.randint(0, 3)), pick.choice(["", "X", "YZ"]), "r") for at in starts
    ]


def test_composed_edits_do_what_the_two_rounds_did():
    pick = random.Random(0)
    for _ in range(20_000):
        text = "abcdefgh"[: pick.randint(0, 8)]
        first = random_edits(pick, text)
        middle = apply_edits(text, first)
        second = random_edits(pick, middle)
        assert apply_edits(text, compose(text, first, second)) == apply_edits(middle, second), (first, second)


def test_merging_never_loses_an_edit_that_was_made():
    pick = random.Random(0)
    for _ in range(5000):
        made = without_overlaps(random_edits(pick, "abcdefgh"))
        assert set(made) <= set(merged(made, random_edits(pick, "abcdefgh")))
