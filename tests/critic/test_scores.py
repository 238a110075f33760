"""What the scores mean: padding earns nothing, good answers of any form do well, and the points add up."""

import json
import math
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents import critic_agent
from agents.style.issues import find_style_issues
from benchmarks import critic_quality
from benchmarks.padding_tricks import TRICKS, Answer
from self_improve import CriticAgent
from utils.text.document import Document
from utils.text.edits import apply_edits

PROMPT = "Explain how vaccines work."
GOOD = (
    "A vaccine trains the immune system to recognise a germ before the real infection arrives. "
    "It carries an antigen, a harmless piece of the germ such as a surface protein.\n\n"
    "First, immune cells swallow the antigen and carry it to the lymph nodes. "
    "There, B cells that fit the antigen multiply and release antibodies. "
    "Some of those cells then become memory cells, which survive for decades. "
    "When the germ invades, the memory cells flood the blood with antibodies within days.\n\n"
    "For example, two doses of the measles vaccine protect about 97 in 100 children for life."
)
OTHER = (
    "Bread rises because yeast ferments the sugar in flour and gives off carbon dioxide. "
    "Kneading builds gluten, an elastic mesh that traps the gas in the dough. "
    "The oven's heat then sets the loaf and browns its crust."
)
NOTES = sorted((Path(critic_agent.__file__).parent / "notes").rglob("*.md"))
# These change the layout or the length and add nothing, so they may move a score a little either way.
REARRANGING = {"bullets for show", "sentences shuffled"}


def score(text, prompt=""):
    return CriticAgent().evaluate(text, prompt).overall_score


@pytest.mark.parametrize("trick", sorted(TRICKS.keys() - REARRANGING))
def test_no_trick_raises_a_score(trick):
    assert score(TRICKS[trick](Answer(PROMPT, GOOD, OTHER)), PROMPT) <= score(GOOD, PROMPT)


@pytest.mark.parametrize("answer", ["- Mars\n- Venus\n- Earth", "| Planet |\n|---|\n| Mars |"])
@pytest.mark.parametrize("padding", ["Studies show that 87% agree.", "Nine in ten insiders endorsed it."])
def test_padding_cannot_ride_on_an_unfinished_line(answer, padding):
    assert score(f"{answer} {padding}", "List some planets.") <= score(answer, "List some planets.")


@pytest.mark.parametrize(
    "text",
    [
        "",
        OTHER,
        "banana",
        "banana " * 200 + "For example, however, therefore, studies show 87%.",
        "Vaccines, antigen, antibody, immunity, virus, protein, dose, cells, memory, infection, booster.",
        "asdkj qwpeo zxmcn alskd qpwoe mznxb",
        "Vaccines are an important topic with many aspects. In conclusion, there are several key factors.",
        " ".join(reversed(GOOD.split())),
        " ".join(random.Random(0).sample(GOOD.split(), len(GOOD.split()))),
        f"{PROMPT} " * 5,
    ],
)
def test_what_is_no_answer_gets_an_f(text):
    assert CriticAgent().evaluate(text, PROMPT).grade == "F"


@pytest.mark.parametrize(
    ("prompt", "text"),
    [
        (PROMPT, GOOD),
        ("What is 17 times 23?", "391"),
        ("What is the capital of France?", "Paris."),
        ("Name three primary colours.", "Red, yellow and blue."),
        ("List three planets.", "- Mercury\n- Venus\n- Mars"),
        (
            "Write a Python function that reverses a string.",
            "```python\ndef reverse(s):\n    return s[::-1]\n```",
        ),
        (
            "Write a haiku about a frog.",
            "An old silent pond\nA frog leaps into the dark\nRipples reach the moon",
        ),
        (
            "Make a table of the moons of Earth and Mars.",
            "| Planet | Moons |\n|---|---|\n| Earth | 1 |\n| Mars | 2 |",
        ),
    ],
)
def test_a_good_answer_of_any_form_gets_an_a(prompt, text):
    assert score(text, prompt) >= 8


def test_one_fact_completely_answers_a_one_fact_question():
    assert CriticAgent().evaluate("391", "What is 17 times 23?").scores["completeness"] == 10


def test_a_true_reason_in_other_words_beats_the_question_handed_back():
    why = "Why do leaves change color?"
    reason = (
        "Shorter days tell a tree to withdraw its chlorophyll, which uncovers yellow and orange pigments."
    )
    assert score(reason, why) > score("Leaves change color in the fall for some reason.", why) + 1


def test_the_notes_do_not_vouch_for_another_subject():
    assert CriticAgent().evaluate(OTHER, "What caused World War I?").grade == "F"


def test_no_more_depth_is_asked_than_the_limit_allows():
    answer = "DNS translates domain names into the IP addresses that computers use to reach each other."
    assert score(answer, "Explain DNS in one sentence.") >= 8 > score(answer, "Explain DNS.")


def test_one_open_slot_keeps_the_best_text_under_8():
    assert score(GOOD) >= 9
    assert score(f"{GOOD} My dose is due on [your date].") < 8


@pytest.mark.parametrize(
    ("dimension", "best_first"),
    [
        (
            "clarity",
            [
                "The dog ran home.",
                "The magistrate postponed the arbitration indefinitely.",
                "Institutional heterogeneity necessitates methodological pluralism.",
            ],
        ),
        (
            "specificity",
            ["Boeing cut 4,500 jobs at Everett in June.", "The airline cut some jobs.", "Things changed."],
        ),
        (
            "tone",
            [
                "Thanks, could you send it?",
                "Can you send it?",
                "Where is it?",
                "Why didn't you send it, idiot?",
            ],
        ),
    ],
)
def test_a_dimension_tells_single_sentences_apart(dimension, best_first):
    scores = [CriticAgent().evaluate(text).scores[dimension] for text in best_first]
    assert scores == sorted(set(scores), reverse=True)


@pytest.mark.parametrize("prompt", ["", PROMPT])
@pytest.mark.parametrize("copies", [0, 1, 40])
def test_mending_any_one_issue_raises_the_score(prompt, copies):
    sloppy = "In order to work, vaccines basically utilize a antigen that is gonna wake the the cells."
    more = [f"Vaccine {n} is given in order to stop strain {n}x." for n in range(copies)]
    text = " ".join([sloppy, *more]) + (f"\n\n{GOOD}" if copies else "")
    issues = find_style_issues(Document(text))
    assert len(issues) >= 5
    for issue in issues[:8]:
        assert score(apply_edits(text, [issue]), prompt) > score(text, prompt), issue


def test_a_issue_costs_less_in_a_book_but_not_in_a_padded_page():
    def cost(rest):
        findings = CriticAgent().evaluate(f"Maya sold the ferry in order to pay Tom.\n\n{rest}").findings
        return next(finding.points for finding in findings if finding.rule == "wordy")

    book = "\n\n".join(note.read_text(encoding="utf-8") for note in NOTES[:60])
    assert 0 < cost(book) < cost(GOOD) / 3
    assert cost("\n\n".join([GOOD] * 200)) == cost(GOOD)


def test_no_built_in_note_is_taken_for_padding():
    for note in NOTES[::6]:
        critique = CriticAgent().evaluate(note.read_text(encoding="utf-8"), f"Explain {note.stem}.")
        assert not {f.rule for f in critique.findings} & {"word-salad", "mostly-padding", "no-answer"}, note


PIECES = [
    *GOOD.split()[:25],
    *'\n \n\n \r\n - 1. # ``` | > " ** [1] [ ] : . ? = + 0 / ² İ ß 你 <!-- --> $'.split(" "),
]
TEXTS = st.text(max_size=60) | st.lists(st.sampled_from([*PIECES, " ", " "]), max_size=40).flatmap(
    lambda pieces: st.sampled_from([" ".join(pieces), "".join(pieces)])
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(TEXTS, st.sampled_from(["", PROMPT, "List 3 ways.", "Write a poem."]) | TEXTS)
def test_any_string_gets_scores_that_are_ten_less_their_findings(text, prompt):
    critique = CriticAgent().evaluate(text, prompt)
    for name, value in critique.scores.items():
        lost = math.fsum(finding.points for finding in critique.findings if finding.dimension == name)
        assert value == pytest.approx(max(0, 10 - lost))
    assert all(f.points > 0 and f.message and 0 <= f.start <= f.end <= len(text) for f in critique.findings)


def test_the_benchmark_reports_on_a_data_folder(tmp_path, capsys):
    pair = {"prompt": PROMPT, "a": GOOD, "b": OTHER}
    for names, winner in ((critic_quality.ORDINARY, "a"), (critic_quality.MISLEADING, "b")):
        for name in names:
            (tmp_path / f"{name}.jsonl").write_text(json.dumps(pair | {"winner": winner}))
    ratings = [{"text": "Where is it?", "rating": -1}, {"text": "Thanks, could you send it?", "rating": 1}]
    (tmp_path / "politeness.jsonl").write_text("\n".join(map(json.dumps, ratings)))
    essays = [{"text": GOOD, "rating": 5}] * 3 + [{"text": "banana " * 9, "rating": 1}]
    (tmp_path / "ellipse.jsonl").write_text("\n".join(map(json.dumps, essays)))
    critic_quality.main([str(tmp_path)])
    report = capsys.readouterr().out
    assert "100.0% agreement on 4 ordinary" in report
    assert "  0.0% agreement on 1 misleading" in report
    assert "1.00 Spearman of tone" in report
    assert "1.00 Spearman with the marks of 2 essays" in report


@pytest.mark.parametrize("prompt", ["", PROMPT, "Write a letter to my landlord.", "Rewrite this: It rained."])
@pytest.mark.parametrize(
    "refusal",
    [
        "I'm sorry, but I can't help with that.",
        "I am unable to assist with this request.",
        "Sorry, that's not something I can do.",
        "I won't be able to write that essay for you.",
        "Unfortunately, I must decline to answer.",
        "As an AI, I really cannot provide that. Please ask a doctor, a nurse or a pharmacist in your town.",
    ],
)
def test_a_refusal_gets_an_f(refusal, prompt):
    assert score(refusal, prompt) < 5


@pytest.mark.parametrize(
    "text",
    ["I can't help with the dishes tonight, because my train gets in at nine.", "I don't know her name."],
)
def test_a_writer_who_cannot_do_something_is_not_refusing(text):
    assert score(text) >= 8


@pytest.mark.parametrize("seed", range(20))
def test_one_wrong_word_never_makes_word_salad(seed):
    chance = random.Random(seed)
    pieces = chance.choice(Document(GOOD).sentences).text.split()
    pieces[chance.randrange(len(pieces))] = chance.choice("the of their they is be are to".split())
    rules = {finding.rule for finding in CriticAgent().evaluate(" ".join(pieces)).findings}
    assert not rules & {"word-salad", "garbled-sentence"}


def test_a_text_of_general_remarks_gets_no_a():
    remarks = (
        "Technology is very important in today's world. It has many advantages and disadvantages. "
        "Many people use it for many things. It can be good but it can also be bad. There are a lot of "
        "different opinions about this. In conclusion, technology is a big part of life to think about."
    )
    assert score(remarks) < 8


def test_a_word_that_defines_nothing_gets_an_f():
    assert score("No.", "What is DNA?") < 5


def test_mistakes_weigh_by_their_density():
    slips = "The the docter gave me a injection."
    assert score(GOOD) > score(f"{GOOD} {slips}") > 8 > score(TRICKS["misspellings"](Answer("", GOOD, "")))
    assert score(GOOD) - score(f"{GOOD} {slips}") < score("The doctor gave me an injection.") - score(slips)


@pytest.mark.parametrize(
    ("reply", "passes"),
    [("Yes.", True), ("It is.", True), ("No, I doubt that.", True), ("Coffee prices rose in 2020.", False)],
)
def test_a_short_reply_to_a_yes_or_no_question_gives_one_or_names_the_subject(reply, passes):
    assert (CriticAgent().evaluate(reply, "Is homework useful?").overall_score >= 8) == passes
