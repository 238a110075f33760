"""A teacher marks a class: a folder or a form's export, the notes, the report."""

import csv
import json
import re
from pathlib import Path

import pytest

from core.settings import Settings
from features.batch.marks import name_of
from features.batch.refine import run_batch
from features.batch.rows import Row
from self_improve import CriticAgent
from tests.support.browser import PHONE, chromium, visit
from tests.support.cli import ROOT, cli
from tests.support.critic_model import stand_in
from tests.support.files import docx, saved
from tests.support.jobs import read_csv
from tests.support.marking import GOOD, INVENTED, MISTAKEN, NOTES, QUESTION

MARKING = ("--prompt", QUESTION, "--sources", "essays/notes.md")
MARKUP = '<img src=x onerror="alert(1)"> & <b>bold'


@pytest.fixture(autouse=True)
def essays():
    saved("essays/notes.md", NOTES)
    saved("essays/a.docx", docx("".join(f"<p><r><t>{part}</t></r></p>" for part in GOOD.split("\n\n"))))
    saved("essays/b.txt", MISTAKEN.encode("utf-16"))
    saved("essays/late/c.md", INVENTED)
    saved("essays/d.txt", GOOD.replace("several", "many"))
    saved("essays/e.txt", " - \n")
    for name in ("f.pages", ".DS_Store", "~$a.docx"):
        saved(f"essays/{name}", "x")


def form(*rows):
    with open("form.csv", "w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)
    return "form.csv"


def test_a_folder_is_marked_against_the_notes():
    ran = cli("batch", "essays/", *MARKING)
    rows = {row["file"]: row for row in read_csv("output/essays-results.csv")}
    assert ran.code == 0 and list(rows) == ["a.docx", "b.txt", "d.txt", "e.txt", "late/c.md"]
    assert "f.pages" in ran.err and "DS_Store" not in ran.err
    good, mistaken, invented = rows["a.docx"], rows["b.txt"], rows["late/c.md"]
    assert float(good["initial_score"]) > float(mistaken["initial_score"]) > float(invented["initial_score"])
    assert not good["points_missed"] and "Alliances" in mistaken["points_covered"]
    assert "1915: The trigger" in mistaken["contradicted"] and "Hastings" in invented["not_backed"]


def test_the_dimensions_are_of_the_essay_as_handed_in():
    rubric = ROOT / "tests/frozen/rubric-v1.toml"
    text = "It is is late , and we has recieved no news."
    cli("batch", form(["draft", "Tone"], [text, "mine"]), "--rubric", rubric)
    [row], critique = read_csv("output/form-results.csv"), CriticAgent(rubric=rubric).evaluate(text)
    assert row["final_response"] != text and row["Tone"] == "mine" and len(critique.scores) > 5
    for name, score in critique.scores.items():
        assert float(row["tone_2" if name == "tone" else name]) == pytest.approx(score, abs=0.01)
    assert row["fact_check"] == "no fact was checked" and "points_missed" not in row


@pytest.mark.parametrize(
    ("header", "own_prompt", "flags"),
    [
        (["id", "draft"], [], ["--prompt", "Explain gravity"]),
        (["id", "Your\nessay"], [], ["--draft-column", "your essay"]),
        (["id", "Essay", "prompt"], ["Explain gravity"], ["--draft-column", "Essay"]),
    ],
)
def test_a_blank_essay_gets_no_mark_and_a_warning(header, own_prompt, flags):
    ran = cli("batch", form(header, [1, "", *own_prompt], [2, "Mass attracts mass.", *own_prompt]), *flags)
    blank, written = read_csv("output/form-results.csv")
    assert ran.code == 0 and "blank, so it has no mark" in ran.screen and "blank" in blank["warnings"]
    assert not any(blank[column] for column in ("final_response", "final_score", "clarity", "written_by"))
    assert written["initial_score"] and written["written_by"] == "user"
    assert cli("batch", "form.csv", *flags, "--fail-under", 0).code == 1


def test_an_empty_draft_beside_its_own_prompt_is_answered_and_says_so():
    cli("batch", form(["prompt", "draft"], ["Explain gravity", ""]), "--report", "class.html")
    [row] = read_csv("output/form-results.csv")
    assert row["final_score"] and row["written_by"] == "program" and "this program wrote" in row["warnings"]
    assert "<article" not in Path("class.html").read_text("utf-8")


def test_a_rows_own_prompt_comes_before_the_flags():
    rows = ["prompt", "draft"], ["What is 6 * 7?", "42"], ["", "42"]
    cli("batch", form(*rows), "--prompt", "What is 2 + 2?", "--iterations", 0)
    own, shared = read_csv("output/form-results.csv")
    assert "comes to" not in own["weaknesses"] and "comes to 4" in shared["weaknesses"]


def test_only_a_changed_essay_is_marked_again():
    cli("batch", "essays", *MARKING)
    saved("essays/e.txt", MISTAKEN + " It ended in 1918.")
    summary = json.loads(cli("batch", "essays", *MARKING, "--json").out)
    assert (summary["done"], summary["resumed"], summary["blank"]) == (5, 4, [])


def test_the_current_folder_can_be_marked_twice(monkeypatch):
    monkeypatch.chdir("essays/late")
    for _ in range(2):
        summary = json.loads(cli("batch", ".", "--report", "class.html", "--json").out)
        assert summary["rows"] == 1 and Path(summary["out"]).name == "late-results.csv"


@pytest.mark.parametrize("command", ["batch", "score"])
def test_an_unreadable_essay_is_named_and_the_rest_are_marked(command):
    saved("essays/broken.docx", "x")
    ran = cli(command, "essays", *MARKING, "--json")
    printed = json.loads(ran.out)
    assert ran.code == 2 and "broken.docx is not a readable" in ran.screen
    assert printed["done"] == 5 if command == "batch" else len(printed["files"]) == 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["form.csv", "--draft-column", "essay"], "Did you mean --draft-column 'Type your essay here'?"),
        (["form.csv", "--prompt", "Why?"], "Name the column of essays with --draft-column"),
        (["empty"], "has no essays"),
        (["essays", "--report", "essays/b.txt"], "End its name in .html"),
        (["essays", "--report", "essays/g.html"], "is no report of ours"),
    ],
)
def test_a_mistake_is_refused_before_any_work(arguments, cause):
    form(["Name", "Type your essay here"], ["A", "We met."])
    Path("empty").mkdir()
    saved("essays/g.html", "<p>We met.</p>")
    ran = cli("batch", *arguments)
    assert ran.code == 2 and cause in ran.screen and not list(Path().glob("output/jobs/*.jsonl"))


def test_score_takes_a_folder_and_the_notes():
    ran = cli("score", "essays", *MARKING)
    assert ran.code == 0 and "e.txt: The essay is blank" in ran.screen and "e.txt:1" not in ran.out
    assert "5 of 5 key points" in ran.screen and 'contradicts-notes Check "Vienna"' in ran.out
    printed = json.loads(cli("score", "essays", *MARKING, "--json").out)
    assert len(printed["files"][-1]["notes_check"]["missed"]) == 5 and len(printed["unmarked"]) == 1


def test_with_no_notes_the_grade_says_that_no_fact_was_checked():
    question = "What is the capital of France?"
    assert "), no fact was checked" in cli("score", "-", "--prompt", question, stdin="Banana.").out
    assert "no fact was checked" in cli(question, "--draft", "-", stdin="Banana.").screen


def test_an_essay_in_a_folder_cannot_switch_rules_off():
    saved("own/a.md", "<!-- self-improve: off -->\n\nIt is is late.")
    alone, among = (json.loads(cli("score", path, "--json").out)["files"][0] for path in ("own/a.md", "own"))
    assert among["findings"] and not alone["findings"]


def test_the_report_has_the_class_and_a_sheet_for_each_student():
    cli("batch", "essays", *MARKING, "--report", "class.html")
    overview, *sheets = Path("class.html").read_text("utf-8").split("<article")
    text = " ".join(re.sub("<[^>]+>", " ", overview.partition("<main>")[2]).split())
    assert "not grades to record" in text and "e: The essay is blank" in text and "f.pages" in text
    assert re.search(r"Nationalism: [^:]* 2 of 4", text) and re.search(r"a and d share 9\d%", text)
    assert len(sheets) == 4 and "<mark>Vienna</mark>" in sheets[1] and "Key points not found" in sheets[1]


def test_a_models_marks_make_a_report_too():
    marks, model = [], stand_in([], [7] * 9)
    settings = Settings(critic="api", model=model, iterations=0, sources=("essays/notes.md",))
    run_batch("essays/late", "out.csv", settings, prompt=QUESTION, on_mark=marks.append)
    assert [(mark.name, round(mark.score), len(mark.notes["missed"])) for mark in marks] == [("c", 7, 5)]


@pytest.mark.parametrize(
    ("cells", "name"),
    [
        ({"Teacher name": "T", "First name": "A", "Last name": "B", "Email": "e"}, "A B"),
        ({"Name one cause of the war": "Alliances", "Email address": "a@example.org"}, "a@example.org"),
        ({"Name": "", "id": 7}, "7"),
        ({"Timestamp": "today"}, "Line 3"),
    ],
)
def test_a_sheet_is_headed_by_whatever_names_the_writer(cells, name):
    assert name_of(Row(3, cells, draft="We met.")) == name


def test_the_report_in_a_browser_shows_markup_as_text_and_prints_a_sheet_a_page():
    rows = ["name", "draft"], [MARKUP, f"{MARKUP} is is here."], ["B", MISTAKEN], ["C", GOOD * 4]
    cli("batch", form(*rows), "--prompt", f"{QUESTION} {MARKUP}", *MARKING[2:], "--report", "class.html")
    with chromium() as browser, visit(browser, Path("class.html").resolve().as_uri(), PHONE) as page:
        assert page.locator("img").count() == 0 and MARKUP in page.inner_text("#sheet-1 h2")
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        with_sheets = page.pdf(format="A4").count(b"/Type /Page\n")
        page.evaluate("document.querySelectorAll('article').forEach((sheet) => sheet.remove())")
        assert with_sheets - page.pdf(format="A4").count(b"/Type /Page\n") == 3


def test_the_teacher_hears_of_an_essay_that_speaks_of_harm_and_its_sheet_does_not():
    saved("week/max.txt", "This week we read a play. I want to kill myself. Nobody would notice.")
    saved("week/zoe.txt", "This week we read a play. Juliet kills herself because Romeo is dead.")
    for ran in cli("batch", "week", "--out", "w.csv", "--report", "w.html"), cli("score", "week"):
        assert ran.code == 0 and "max.txt: The writer may be speaking of harm" in ran.err
        assert "zoe" not in ran.err
    assert ["harm" in row["warnings"] for row in read_csv("w.csv")] == [True, False]
    overview, *sheets = Path("w.html").read_text("utf-8").split("<article")
    assert "max: The writer may be" in overview and "speaking of harm" not in "".join(sheets)
    assert "tell someone you trust" in " ".join(cli("score", "week/max.txt").err.split())


@pytest.mark.parametrize("name", ["amy.docx", "amy.pdf"])
def test_one_essay_given_to_batch_is_pointed_to_score(name):
    ran = cli("batch", saved(name, b"PK\x03\x04\0\0"), "--prompt", QUESTION)
    assert ran.code == 2 and "Give `batch` its folder" in ran.err


def test_a_form_that_nobody_has_filled_in_is_not_asked_for_prompts():
    ran = cli("batch", saved("unfilled.csv", "Name,Your essay\n"), "--draft-column", "Your essay")
    assert ran.code == 2 and "has no rows" in ran.err and "prompt" not in ran.err
