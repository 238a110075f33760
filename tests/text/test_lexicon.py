"""The lexicon gives the facts that any dictionary would."""

import pytest

from utils.text import lexicon


@pytest.mark.parametrize("word", ["a", "zygote", "colour", "color", "organise", "don't", "café", "teacher's"])
def test_a_word_is_known(word):
    assert lexicon.is_word(word)


@pytest.mark.parametrize("word", ["", "becuse", "countrys", "zzzz", "'s", "the\t76", "\n", "学校", "paris"])
def test_anything_else_is_not_a_word(word):
    assert not lexicon.is_word(word)


def test_a_name_is_told_from_a_word_that_can_be_one():
    assert [lexicon.is_name(word) for word in ("friday", "english", "march", "becuse")] == [
        True,
        True,
        False,
        False,
    ]
    assert lexicon.lookup("nasa").name == "NASA"


def test_spellings_have_their_dialect():
    assert [lexicon.lookup(word).dialect for word in ("color", "colour", "cat")] == [
        "American",
        "British",
        "",
    ]


def test_commoner_words_and_pairs_have_a_higher_zipf():
    assert lexicon.zipf("the") > lexicon.zipf("school") > lexicon.zipf("osmosis") > lexicon.zipf("skool") == 0
    assert (
        lexicon.pair_zipf("of", "the")
        > lexicon.pair_zipf("an", "apple")
        > lexicon.pair_zipf("a", "apple")
        == 0
    )


@pytest.mark.parametrize(
    ("word", "likeliest"),
    [("book", "noun"), ("saw", "verb"), ("happy", "adjective"), ("of", "preposition"), ("can", "modal")],
)
def test_the_likeliest_part_of_speech_comes_first(word, likeliest):
    assert lexicon.parts_of_speech(word)[0] == likeliest


@pytest.mark.parametrize(
    ("word", "tag", "form"),
    [
        ("went", "VBN", "gone"),
        ("child", "NNS", "children"),
        ("cities", "NN", "city"),
        ("good", "JJR", "better"),
        ("were", "VBN", "been"),
        ("stop", "VBG", "stopping"),
        ("beautiful", "JJR", None),
        ("quickly", "VBD", None),
    ],
)
def test_inflections(word, tag, form):
    assert lexicon.inflect(word, tag) == form


def test_a_lemma_depends_on_the_part_of_speech():
    assert (lexicon.lemma("saw"), lexicon.lemma("saw", "noun"), lexicon.lemma("blorp")) == (
        "see",
        "saw",
        "blorp",
    )


def test_synonyms_come_from_common_senses():
    assert "purchase" in lexicon.synonyms("bought")
    assert "bribe" not in lexicon.synonyms("bought")


def test_every_word_that_may_be_suggested_can_be_looked_up():
    sample = " ".join(lexicon.words_by_sound().values()).split()[::50]
    assert len(sample) > 500
    assert all(map(lexicon.zipf, sample))
