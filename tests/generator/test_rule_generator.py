import random

import pytest

from agents.draft import NOT_AN_ANSWER
from agents.generator.rule_generator import RuleGenerator
from agents.task import Task
from tests.support.class_notes import class_notes
from utils.call_log import CallLog
from utils.search.library import Library

BUILT_IN = Library()
OSMOSIS = "Osmosis is the movement of water across a membrane from a dilute solution to a concentrated one."


def draft(prompt, library=BUILT_IN):
    return RuleGenerator().draft(Task(prompt, (), library, CallLog()))


def titles(answer):
    return [source.title for source in answer.sources]


def test_every_name_of_every_built_in_note_finds_it():
    lost = [
        name
        for note in BUILT_IN.notes
        for name in note.names
        if titles(draft(f"Explain {name}")) != [note.title]
    ]
    assert not lost


@pytest.mark.parametrize(
    ("prompt", "expected"),
    [
        ("photosynthsis", ["Photosynthesis"]),
        ("explian recursion", ["Recursion"]),
        ("wat is a black hole", ["Black hole"]),
        ("what is C", ["C"]),
        ("what is c++", ["C++"]),
        ("explain binary search", ["Binary search"]),
        ("why did rome fall", ["Roman Empire"]),
        ("i have a test tomorrow on the cold war, help", ["Cold War"]),
        ("write a paragraph explaining photosynthesis", ["Photosynthesis"]),
        ("Explain inflation in under 60 words. Do not use any commas.", ["Inflation"]),
        ("what is the role of dna", ["DNA"]),
        ("three facts about mars", ["Mars"]),
        ("Python vs Java", ["Python", "Java"]),
        ("how do i study for exams", ["Studying for exams"]),
        ("how does chatgpt work", ["AI chatbot"]),
        ("what are newtons 3 laws", ["Newton's laws of motion"]),
        ("list the causes of ww1", ["World War I"]),
        ("effects of climate change", ["Climate change"]),
        ("why is exercise good for you", ["Exercise"]),
        ("what is a cell in biology", ["Cell"]),
        ("what is a.i.", ["Artificial intelligence"]),
        ("what causes inflation and how can central banks stop it", ["Inflation", "Central bank"]),
        ("diffrence between mitosis and meiosis", ["Mitosis", "Meiosis"]),
        ("what is DNA? what is gravity?", ["DNA", "Gravity"]),
    ],
)
def test_the_right_notes_are_cited(prompt, expected):
    answer = draft(prompt)
    assert titles(answer) == expected
    assert answer.text.endswith(f"[{len(expected)}]")


@pytest.mark.parametrize(
    ("prompt", "fact"),
    [
        ("when did ww1 end", "November 11, 1918"),
        ("who invented the printing press", "Gutenberg"),
        ("who created python", "Guido van Rossum"),
        ("how far is the moon", "384,400"),
        ("how many people died in the black death", "killed"),
        ("how hot is the sun", "degrees"),
        ("how many amendments are there", "27 amendments"),
        ("how many planets are there", "eight planets"),
        ("what is the speed of light", "299,792,458"),
        ("what is chlorophyll", "Chlorophyll is the green pigment"),
        ("what is an electron", "An electron is"),
        ("what is a CPU", "The CPU, or central processing unit, is"),
        ("explain git with an example", "Git is"),
        ("quick question what is a virus", "A virus is"),
        ("water cycle steps", "The water cycle is"),
        ("noun vs verb", "A noun names"),
        ("is light a wave", "Light travels as a wave"),
        ("why does ice float", "less dense"),
        ("explain ML", "Machine learning (ML) is"),
        ("explain gravity like I'm 5", "Gravity is like"),
    ],
)
def test_the_answer_comes_first(prompt, fact):
    assert fact in draft(prompt).text.split(". ")[0]


@pytest.mark.parametrize(
    "prompt",
    [
        "capital of Narnia",
        "who is the president",
        "who is the president of the united states",
        "python snake diet",
        "how do I draw a spiral in Python",
        "java coffee",
        "what is a prison cell",
        "what is a computer mouse",
        "what's the weather in London",
        "what is a faction",
        "what is C#",
        "vitamin q",
        "how many moons does the Sun have",
        "1 1 1",
        "how many countries are in the EU",
        "how do i poach an egg",
        "what is stress in physics",
        "what is a racing circuit",
        "is evolution just a theory",
        "who was robespierre",
        "Summarize this: Photosynthesis is how plants make food.",
        "I went to the beach. The sun was hot. The water was cold. Gravity.",
        "Our signups fell.\n\n"
        + "The team met and talked it over at length. " * 9
        + "\n\nWhat is slope\n\nDone.",
    ],
)
def test_a_shared_word_is_no_answer(prompt):
    assert draft(prompt).origin in NOT_AN_ANSWER


@pytest.mark.parametrize(
    ("prompt", "reason"),
    [
        ("hi", "Hello!"),
        ("tell me a joke", "make up a joke"),
        ("write a poem about gravity", "make up a poem"),
        ("write a python function to sort a list", "cannot write code"),
        ("solve 2x+3y=7", "only linear and quadratic equations"),
        ("asdfghjkl", "could not find a question"),
        ("¿Qué es la fotosíntesis y por qué es importante?", "English"),
        ("who painted the Night Watch", "do not answer this"),
    ],
)
def test_a_refusal_says_why_and_what_next(prompt, reason):
    answer = draft(prompt)
    assert answer.origin == "declined"
    assert answer.nearby_topics
    for part in (reason, "--sources", "--draft", "--mode api", *answer.nearby_topics):
        assert part in answer.text


@pytest.mark.parametrize(
    "prompt", ["python snake diet", "best fortnite skin", "what's the weather tomorrow", "what is my name"]
)
def test_a_name_in_another_sense_is_not_near(prompt):
    answer = draft(prompt)
    assert answer.origin == "declined" and "nearest" not in answer.text


def test_a_word_in_a_notes_example_does_not_make_it_near():
    assert "nearest" not in draft("where is Jaipur's airport or harbour", class_notes()).text
    assert "nearest" not in draft("what is a clownfish").text


@pytest.mark.parametrize(
    ("prompt", "nearest"),
    [("who was franz ferdinand", "World War I"), ("who was robespierre", "French Revolution")],
)
def test_a_note_that_deals_with_it_is_near(prompt, nearest):
    assert f'The nearest topic is "{nearest}".' in draft(prompt).text


def test_a_place_is_not_any_phrase_that_starts_with_in():
    assert "found in the nucleus" in draft("where is dna found").text
    assert draft("where is entropy").origin == "related"


def test_a_longer_name_hides_one_that_is_only_as_long_by_its_article():
    assert draft("was the moon landing fake").nearby_topics == ("Apollo 11 Moon landing",)


def test_a_subject_offers_its_own_topics():
    assert set() < set(draft("help me with biology").nearby_topics) <= set(BUILT_IN.topics()["biology"])


def test_with_nothing_near_the_topics_are_called_examples():
    text = draft("why do cats purr").text
    assert "Examples of" in text and "nearest" not in text and "--search wikipedia" in text


def test_an_alias_is_not_passed_off_as_an_abbreviation():
    assert "(CPU)" not in draft("cpu vs gpu").text
    assert "(mRNA)," in draft("what is mRNA").text and "RNA (mRNA) is" not in draft("what is mRNA").text


def test_a_forgiven_typo_is_owned_up_to():
    assert draft("photosynthsis").warnings == ('Read "photosynthsis" as "photosynthesis".',)


@pytest.mark.parametrize(
    ("prompt", "gap"),
    [("Python vs Haskell", "haskell"), ("what is DNA? what is a quasar?", "what is a quasar")],
)
def test_what_is_left_out_is_named(prompt, gap):
    answer = draft(prompt)
    assert len(answer.sources) == 1
    assert answer.text.split("\n\n")[-1].startswith("The notes")
    assert f'"{gap}"' in " ".join([answer.text, *answer.warnings])


def test_arithmetic_needs_no_source():
    assert draft("what is 17*23")[:3] == ("17 × 23 = 391.", "sources", ())


@pytest.mark.parametrize(
    "prompt", ["email my professor about my photosynthesis essay", "should schools ban phones"]
)
def test_a_writing_task_gets_a_template(prompt):
    assert draft(prompt).origin == "template"


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        ("when is the test", "The test is on Friday 12 March."),
        ("what is an enzyme", "Enzyme: a protein that speeds up a reaction."),
        ("what needs no energy", f"{OSMOSIS} It needs no energy from the cell."),
        ("does cold slow the spreading", "Cold slows the spreading."),
        ("should schools ban phones", "Schools should ban phones in lessons because they distract pupils."),
        (
            "what is magna carta",
            "Magna Carta:\n- signed in 1215 at Runnymede\n- limited the power of King John",
        ),
        (
            "what does sugar draw in",
            "A raisin left in water swells up overnight. This happens because its sugar draws water in.",
        ),
        ("explain osmosys", f"{OSMOSIS} It needs no energy from the cell."),
    ],
)
def test_answers_from_untidy_notes_stand_alone(prompt, text):
    assert draft(prompt, class_notes()).text == f"{text} [1]"


def test_a_pronoun_for_the_notes_subject_gives_way_to_its_name(tmp_path):
    (tmp_path / "a.md").write_text("# Tardigrade\n\nThe tardigrade is a tiny animal. It survives freezing.")
    assert (
        draft("what survives freezing", Library([tmp_path])).text == "The tardigrade survives freezing. [1]"
    )


def test_own_sources_replace_the_built_in_notes():
    assert draft("explain gravity", class_notes()).text.startswith("Your sources do not answer this")


def test_a_partial_match_comes_with_a_warning():
    [warning] = draft("which raisin left overnight won a prize", class_notes()).warnings
    assert "only part" in warning


def test_any_jumble_gets_a_draft_whose_marks_match_its_sources():
    chance, own = random.Random(0), class_notes()
    pieces = 'what who how many why is the vs and , ? it gravity osmosis sundial C++ 5 [7] é " - \n `'.split(
        " "
    )
    for _ in range(300):
        answer = draft(
            " ".join(chance.choices(pieces, k=chance.randint(0, 7))), chance.choice([BUILT_IN, own])
        )
        assert answer.text
        if answer.origin == "sources":
            marked = [number for number in range(1, 9) if f"[{number}]" in answer.text]
            assert marked == list(range(1, len(answer.sources) + 1))
