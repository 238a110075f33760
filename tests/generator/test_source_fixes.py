import re
from pathlib import Path

import pytest

from agents.checks.own import own_checks
from agents.critique import Critique
from agents.draft import Attempt, Draft
from agents.generator.rule_generator import RuleGenerator
from agents.improver.fix import Workbench
from agents.improver.fixes.from_sources import FIXES
from agents.task import Task
from self_improve import LoopController
from tests.support.class_notes import class_notes
from utils.call_log import CallLog
from utils.search.library import Library
from utils.text.document import Document
from utils.text.edits import apply_edits
from utils.text.words import count_words

THREE_PARTS = "Explain {} to a beginner, covering what it is, how it works, and why it matters."
HEADING = re.compile("(?m)^## (?!Example).*")  # an example may join the paragraph before it
READ_AS_REQUESTS = ("How ", "Paragraph ", "Summary ")  # such titles ask for a part or a shape
ESSAY = (
    "Osmosis is how water moves across a membrane from a dilute solution into a concentrated one.\n\n"
    "In conclusion, I enjoyed the lesson."
)


def rounds(prompt, library, own_text=None, checks=()):
    """The first draft, then the draft after each round of all the fixes, until they have nothing to add."""
    task = Task(prompt, checks, library, CallLog())
    drafts = [Draft(own_text, "user") if own_text else RuleGenerator().draft(task)]
    for _ in range(8):
        bench = Workbench(Attempt(0, drafts[-1], Critique({}, {})), task)
        edits = next(filter(None, (tuple(fix.propose(bench)) for fix in FIXES)), None)
        if not edits:
            return drafts
        text = apply_edits(bench.draft.text, edits)
        drafts.append(bench.draft._replace(text=text, sources=tuple(bench.sources), changes=edits))
    raise AssertionError("The fixes never ran out.")


def test_parts_come_first_then_particulars_then_depth():
    texts = [draft.text for draft in rounds(THREE_PARTS.format("a sundial"), class_notes())]
    signs = [
        "is a device",
        "works by",
        "matter because",
        "is like",
        "First,",
        "For example",
        "common mistake",
    ]
    assert [sum(sign not in text for text in texts) for sign in signs] == [0, 1, 1, 2, 1, 2, 3]
    assert sorted(signs, key=texts[-1].index) == [signs[place] for place in (0, 3, 1, 4, 5, 2, 6)]
    assert all(paragraph.count("[1]") == 1 for paragraph in texts[-1].split("\n\n") if paragraph[0] != "#")


def test_each_edit_gives_a_reason():
    [_, covered, *_] = rounds(THREE_PARTS.format("a sundial"), class_notes())
    assert [edit.reason for edit in covered.changes] == [
        'Explains how it comes about, from "Sundial".',
        'Says why it matters, from "Sundial".',
    ]


@pytest.mark.parametrize("prompt", ["Explain {}", THREE_PARTS])
def test_a_full_answer_is_its_note_with_nothing_added_or_repeated(prompt):
    library = Library()
    topics = [note for note in library.notes if not note.location.endswith("glossary.md")]
    for note in [note for note in topics if not note.title.startswith(READ_AS_REQUESTS)][::5]:
        text = rounds(prompt.format(note.title), library)[-1].text
        source = Path(note.location).read_text(encoding="utf-8")
        said = [sentence.text.removesuffix(" [1]") for sentence in Document(text).sentences]
        assert len(set(said)) == len(said) > 6
        assert [sentence for sentence in said if sentence not in source] == []
        assert HEADING.findall(text) == HEADING.findall(source)
        assert Document(source.partition("## Example\n")[2]).sentences[0].text in said


def test_a_comparison_goes_aspect_by_aspect():
    opening, *aspects = rounds("Python vs Java", Library())[-1].text.split("\n\n## ")
    assert re.fullmatch(r"Python is [^\n]+ \[1\] Java is [^\n]+ \[2\]", opening)
    headings = [aspect.partition("\n")[0] for aspect in aspects]
    assert headings == ["In simple terms", "How they work", "Examples", "Why they matter"]
    for aspect in aspects:
        assert re.fullmatch(r".+\n\n- .*Python.* \[1\]\n- .*Java.* \[2\]", aspect)


def test_a_child_gets_two_paragraphs_without_figures():
    for note in Library().notes[::7]:
        text = rounds(f"explain {note.title} like I'm 5", Library())[-1].text
        assert "##" not in text
    text = rounds("explain gravity like I'm 5", Library())[-1].text
    assert text.startswith("Gravity is like") and text.count("\n\n") == 1
    assert "newton" not in text.lower() and not re.search(r"\d", text.replace("[1]", ""))


def test_no_definition_comes_after_the_causes():
    text = rounds("what causes inflation", Library())[-1].text
    assert text.startswith("Inflation usually happens") and "matters because" in text
    assert "is a general rise" not in text


def test_a_sentence_is_not_taken_as_said_because_two_others_hold_its_words():
    text = rounds("Explain photosynthesis", Library())[-1].text
    assert text.index("Chlorophyll is") < text.index("## In simple terms") < text.index("## How it works")


def test_a_run_of_steps_is_added_whole():
    covered = rounds(THREE_PARTS.format("machine learning"), Library())[1].text
    assert "First," in covered and "Finally," in covered and "## Why it matters" in covered


def test_a_lone_sentence_joins_the_paragraph_before_it():
    text = rounds("explain evolution", Library(), checks=own_checks(max_words=50))[-1].text
    assert "works through" in text and "\n" not in text and text.count("[1]") == 1


@pytest.mark.parametrize(
    "prompt", ["who created python", "what is 2+2", "tell me a joke", "plan a Tokyo trip"]
)
def test_only_an_explanation_is_deepened(prompt):
    assert len(rounds(prompt, Library())) == 1


def test_a_term_is_not_deepened_into_the_rest_of_its_note():
    assert "preposition" not in rounds("what is a noun", Library())[-1].text


@pytest.mark.parametrize("limit", range(40, 140, 10))
def test_a_word_limit_is_used_but_not_passed(limit):
    text = rounds("Explain the sundial", class_notes(), checks=own_checks(max_words=limit))[-1].text
    assert limit - 35 < count_words(text.replace("[1]", "")) <= limit
    assert ("common mistake" in text) == ("can differ" in text)


def test_untidy_notes_give_only_what_is_on_the_topic():
    text = rounds("explain osmosis", class_notes())[-1].text
    assert all(part in text for part in ("raisin", "roots", "misconception"))
    assert not any(part in text for part in ("Diffusion", "Friday", "[2]"))


@pytest.mark.parametrize("prompt", ["", "Explain osmosis", "Improve my essay"])
def test_an_own_draft_gains_what_it_lacks_before_its_conclusion(prompt):
    final = rounds(prompt, class_notes(), ESSAY)[-1]
    opening, conclusion = ESSAY.split("\n\n")
    assert final.text.startswith(opening) and final.text.endswith(conclusion)
    assert final.text.count("dilute solution") == 1
    assert "raisin" in final.text and "moves salt. It moves only the water. [1]" in final.text
    assert [source.title for source in final.sources] == ["Week3"]


def test_an_own_draft_is_left_alone_without_sources():
    assert len(rounds("Explain osmosis", None, ESSAY)) == 1


def test_an_own_draft_gains_nothing_from_a_note_that_shares_its_name():
    assert len(rounds("", Library(), "Java is a crowded island. Farmers on Java grow rice and coffee.")) == 1


@pytest.mark.parametrize(
    ("topic", "word"), [("gravity", "force"), ("inflation", "prices"), ("photosynthesis", "oxygen")]
)
def test_an_answer_grows_without_a_forbidden_word(topic, word):
    result = LoopController(quality_threshold=10).run(f'Explain {topic} without using the word "{word}".')
    assert word not in result.final_response.lower() and count_words(result.final_response) > 50


def test_a_mistake_is_left_out_if_its_correction_has_a_forbidden_word():
    Path("tides.md").write_text(
        "# Tides\n\nTides are the daily rise and fall of the sea along a coast.\n\n## Common mistake\n\n"
        "A common mistake is to think that tides come from wind. In fact, lunar gravity raises them.\n"
    )
    loop = LoopController(quality_threshold=10, sources=["tides.md"])
    assert "wind" in loop.run("Explain tides.").final_response
    assert "wind" not in loop.run('Explain tides without using the word "lunar".').final_response
