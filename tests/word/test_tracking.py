"""Rejecting every change gives the document back, and accepting them all gives the revision."""

import random
import re

import pytest

from tests.support.word import (
    BOLD,
    EQUATION,
    FOOTNOTE,
    ITALIC,
    PICTURE,
    RAISED,
    anatomy,
    deleted_by_ann,
    document,
    field,
    inserted_by_ann,
    link,
    paragraph,
    parts_of,
    run,
    settled,
    table,
)
from utils.word.comments import Comment
from utils.word.reader import from_docx
from utils.word.review import review

ROUNDS = 200
WORDS = "bees hives keep warm when cold rain falls on fields of clover & lime café 蜂 don't a<b".split()


def text_of(data):
    return from_docx(data, "It")


def random_words(chance, most=9):
    return " ".join(chance.choices(WORDS, k=chance.randint(1, most)))


def random_block(chance, numbers, objects):
    if objects and chance.random() < 0.1:
        return table(["Hive", "Bees"], ["North", "900"])
    pieces = []
    for _ in range(chance.randint(0, 4)):
        words = random_words(chance) + chance.choice([". ", ", ", " ", ""])
        plain = [run(words), run(words, BOLD), run(words, ITALIC), inserted_by_ann(words, next(numbers))]
        unseen = [deleted_by_ann("old", next(numbers)), run("key", "<w:vanish/>"), PICTURE]
        pieces.append(chance.choice(plain * 3 + unseen + objects))
    return paragraph(*pieces, style=chance.choice([None, None, None, "Titre2", "Lijst"]))


def revised_at_random(chance, text):
    body, *notes = re.split(r"\n\n(?=\[\^\d+\]: )", text)
    blocks = body.split("\n\n")
    for _ in range(chance.randint(1, 4)):
        at, action = chance.randrange(len(blocks)), chance.choice("wwwwsjmcn")
        mark, words = re.match(r"(## |- |)(.*)", blocks[at], re.DOTALL).groups()
        words = words.split(" ")
        place = chance.randint(0, len(words))
        if action == "w":
            words[place : place + chance.randint(0, 2)] = random_words(chance, 3).split()[
                chance.randint(0, 1) :
            ]
            blocks[at] = mark + " ".join(words or ["bees"])
        elif action == "s" and 0 < place < len(words):
            blocks[at : at + 1] = [mark + " ".join(words[:place]), " ".join(words[place:])]
        elif action == "j" and at:
            blocks[at - 1 : at + 1] = [" ".join([blocks[at - 1], *words])]
        elif action == "m":
            blocks.insert(chance.randrange(len(blocks)), blocks.pop(at))
        elif action == "c" and blocks[1:]:
            del blocks[at]
        elif action == "n":
            blocks.insert(at + chance.randint(0, 1), chance.choice(["", "## "]) + random_words(chance))
    return "\n\n".join([*blocks, *notes])


@pytest.mark.parametrize("has_objects", [False, True])
def test_random_revisions_of_random_documents(has_objects):
    objects = [FOOTNOTE, EQUATION, link("this page"), field("(Lee 2020)"), run("6", RAISED)] * has_objects
    made = 0
    for seed in range(ROUNDS):
        chance, numbers = random.Random(seed), iter(range(100, 999))
        blocks = [random_block(chance, numbers, objects) for _ in range(chance.randint(0, 5))]
        blocks.insert(chance.randint(0, len(blocks)), paragraph("Bees keep warm."))
        original = document(*blocks)
        revised = revised_at_random(chance, text_of(original))
        advice = [Comment("Look.", chance.randrange(50), chance.choice(["", *WORDS]))]
        reviewed = review(original, "It", revised, advice)
        assert anatomy(settled(reviewed.data, accept=False)) == anatomy(original), seed
        ids = re.findall(rb'<w:(?:ins|del) w:id="(\d+)"', parts_of(reviewed.data)["word/document.xml"])
        assert len(ids) == len(set(ids)), seed
        assert has_objects or not reviewed.unmade, seed
        if not reviewed.unmade:
            made += 1
            assert text_of(settled(reviewed.data, accept=True)) == revised, seed
    assert made > ROUNDS / 2


def accepted(original, revised):
    return settled(review(original, "It", revised, []).data, accept=True)


def test_moved_text_keeps_its_formatting_even_if_it_is_edited_too():
    second = "Second, the queen of ", run("Apis mellifera", ITALIC), " lays {} eggs in the spring."
    first = paragraph("First, the workers clean every cell of the comb, and warm {} it for her.")
    original = document(paragraph(*second).format("all"), first.format("all"))
    swapped = document(first.format("some"), paragraph(*second).format("some"))
    assert anatomy(accepted(original, text_of(swapped))) == anatomy(swapped)


@pytest.mark.parametrize("fixture", [FOOTNOTE, EQUATION, link("here"), field("(Lee 2020)")])
def test_a_move_that_would_take_an_object_along_is_only_suggested(fixture):
    others = [paragraph(f"Hive {n} gave {n + 5} jars in week {n + 20} of year {n + 9}.") for n in range(3)]
    moving = paragraph("Bees dance to show the way ", fixture, " to flowers.")
    original = document(moving, *others)
    reviewed = review(original, "It", text_of(document(*others, moving)), [])
    assert reviewed.unmade and anatomy(settled(reviewed.data, accept=True)) == anatomy(original)
    assert b"Bees dance to show the way" in parts_of(reviewed.data)["word/comments.xml"]


def test_a_models_markdown_becomes_words_own_formatting():
    original = document(paragraph("Bees keep warm."))
    final = accepted(original, "## Winter\n\nBees keep **very** warm.\x01")
    assert anatomy(final) == anatomy(
        document(paragraph("Winter", style="Titre2"), paragraph("Bees keep very warm."))
    )


@pytest.mark.parametrize("times", [1, 30])
def test_a_cut_word_that_comes_again_later_takes_nothing_else_with_it(times):
    rest = "Moon ", run("pulls on the sea", BOLD), ", and that is why we have to wait."
    more = "".join(f" Tide {number} rose over the wall." for number in range(times))
    original = document(paragraph("It is important to note that the ", *rest, more))
    revised = document(paragraph("The ", *rest, more))
    tracked = review(original, "It", text_of(revised), []).data
    struck = re.findall(rb"<w:delText[^>]*>([^<]*)", parts_of(tracked)["word/document.xml"])
    assert struck == [b"It is important to note that the"]
    assert anatomy(settled(tracked, accept=True)) == anatomy(revised)


def test_a_paragraph_that_moves_past_edited_ones_is_all_that_is_struck_out():
    moving = paragraph("In conclusion, the school should move the first lesson to nine and see what happens.")
    points = [
        "Pupils utilize the early bus, and so they utilize torches on the dark road in winter.",
        "Teams utilize the field until dusk, but they could utilize the gym just as well.",
    ]
    original = document(paragraph("Start later."), moving, *map(paragraph, points))
    edited = [paragraph(point.replace("utilize", "use")) for point in points]
    tracked = review(original, "It", text_of(document(paragraph("Start later."), *edited, moving)), []).data
    struck = re.findall(rb"<w:delText[^>]*>([^<]*)", parts_of(tracked)["word/document.xml"])
    assert struck[0].startswith(b"In conclusion") and struck[1:] == [b"utilize"] * 4
