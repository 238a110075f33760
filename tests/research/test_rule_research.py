import json
import random
import re
from pathlib import Path

import pytest

from features.research.arms import QUESTIONS
from features.research.researcher import Researcher
from tests.support.village import PAGES, THREE_HOPS, TWO_HOPS, write_notes
from utils.errors import InputError
from utils.search.library import Library

BUILT_IN = Researcher()


def research(question, **options):
    return Researcher(sources=[write_notes()], **options).run(question)


def plan_of(result):
    return [(step["question"], step["needs"]) for step in result.to_dict()["details"]["research"]["plan"]]


def evidence_of(result):
    return result.final_response.partition("Other leads:")[0]


def test_a_hop_reaches_a_note_that_the_question_does_not_name():
    result = research(TWO_HOPS)
    assert [source.title for source in result.sources[:2]] == ["Marrow Mill", "Tessel Guild"]
    assert "Oxwater" in evidence_of(result) and "Fenby" not in evidence_of(result)
    assert "Tessel Guild" in result.task.details["research"]["plan"][1]["queries"][0]


def test_a_gap_becomes_another_hop_and_raises_the_score():
    first, *_ = (result := research(THREE_HOPS)).attempts
    assert "river" in first.critique.weaknesses[0] and "Brindle" not in first.draft.text.split("\n\n")[0]
    assert "Brindle" in evidence_of(result) and result.final_score > first.critique.overall_score
    assert plan_of(result)[2] == ("Follow the names in #2", [2])
    assert len(plan_of(research(THREE_HOPS, max_iterations=0))) == 2


@pytest.mark.parametrize(
    ("question", "steps"),
    [
        ("Python vs Java", ["Python", "Java"]),
        ("Compare mitosis and meiosis", ["mitosis", "meiosis"]),
        ("What is the difference between TCP, UDP and HTTP?", ["TCP", "UDP", "HTTP"]),
        ("Is Mars bigger than the Moon?", ["Mars (bigger)", "Moon (bigger)"]),
        ("Which is older, Git or Java, and in what year?", ["Git (older year)", "Java (older year)"]),
        ("Compare the causes of inflation and tides", ["the causes of inflation", "the causes of tides"]),
    ],
)
def test_each_side_of_a_comparison_is_an_independent_step(question, steps):
    assert plan_of(Researcher(max_iterations=0, sources=BUILT_IN.searcher.library).run(question)) == [
        (step, []) for step in steps
    ]


def test_a_side_that_is_only_described_gets_a_hop():
    result = research("Compare the owner of Marrow Mill and the Harrow Guild")
    assert "society of bakers" in evidence_of(result) and "society of weavers" in evidence_of(result)


def test_a_part_that_points_back_waits_and_says_what_it_lacks():
    result = BUILT_IN.run("Who discovered penicillin and when did he die?")
    assert ("When did he die?", [2]) in plan_of(result)
    assert "Fleming" in result.final_response and "When did he die?" in result.final_response.splitlines()[-1]
    assert result.final_score < 9


def test_a_side_with_no_source_is_named_and_costs_points():
    result = research("Which is older, Quill Bridge or Zanzibar?")
    assert "1642" in result.final_response and re.search("Not found: .*Zanzibar", result.final_response)
    assert result.final_score < 7 and result.stop_reason != "threshold"


@pytest.mark.parametrize(
    "question",
    ["What is the age difference between the CEOs of Apple and Microsoft?", "Who rules Narnia?", "of the"],
)
def test_a_question_that_the_notes_lack_is_declined(question):
    result = BUILT_IN.run(question)
    assert (result.stop_reason, result.sources, result.final_score) == ("no_source", [], 0)


def test_any_question_gets_only_words_of_the_sources_that_it_cites():
    researcher, generator = Researcher(sources=write_notes()), random.Random(0)
    pieces = [
        *" ".join(PAGES.values()).split(),
        *'and or vs , ? which than #1 ( " compare between [2]'.split() * 4,
    ]
    quoted = 0
    for _ in range(150):
        result = researcher.run("Which " + " ".join(generator.choices(pieces, k=generator.randint(1, 12))))
        lines = re.findall(r"(?m)^- (.*) \[(\d+)\]$", result.final_response)
        assert list(dict.fromkeys(int(n) for _, n in lines)) == list(range(1, len(result.sources) + 1))
        for text, number in lines:
            title = result.sources[int(number) - 1].title
            assert all(s in PAGES[title] for s in text.removeprefix(f"{title}: ").split(". "))
        quoted += len(lines)
    assert quoted > 100


@pytest.mark.parametrize(
    ("question", "cause"),
    [(" ? ", "empty"), (None, "empty"), ("a " * 1001, "limit"), ("Fix this: teh", "edit")],
)
def test_a_bad_question_is_refused(question, cause):
    with pytest.raises(InputError, match=cause):
        BUILT_IN.run(question)


def test_a_researcher_is_reusable_and_writes_no_file_unless_asked():
    researcher = Researcher(sources=write_notes())
    assert len({researcher.run(TWO_HOPS).final_response for _ in range(3)}) == 1
    assert not Path("output").exists()
    research(TWO_HOPS, output_dir="output")
    assert "Marrow" in json.loads(Path("output/history.json").read_text("utf-8"))["final_response"]


def test_the_shipped_questions_rest_on_the_built_in_notes():
    rows = [json.loads(line) for line in QUESTIONS.read_text("utf-8").splitlines()]
    notes = {Path(note.location).stem: " ".join(p.text for p in note.passages) for note in Library().notes}
    assert len({row["prompt"] for row in rows}) == 50
    for row in rows:
        assert len(row["evidence"]) >= 2 and all(e["quote"] in notes[e["note"]] for e in row["evidence"]), row
        assert not any(answer.lower() in row["prompt"].lower() for answer in row["answers"]), row
        if row["category"] != "arithmetic":
            assert any(answer in e["quote"] for answer in row["answers"] for e in row["evidence"]), row
