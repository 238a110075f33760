"""A student writes on the live page, and reloads it in the middle."""

import json
from pathlib import Path

import pytest

from cli.terminal.scores import shown
from core.inputs import DEMO_PROMPT
from core.loop_controller import LoopController
from self_improve import CriticAgent
from tests.support.browser import PHONE, serving, visit
from tests.support.cli import ROOT
from tests.support.student import ask, improve, is_in_view, press, run, run_lab, scored, wait_for_text

BOX = "#improve textarea"
MINE = "🙂 My own words, which took me a long time."
WORDY = "🙂 We met on Friday in order to plan the the trip to Leeds."


def start_revising(page, text):
    run(page)
    page.click("#tab-improve")
    page.fill(BOX, text)


def tap(page, words):
    box = page.locator("#improve mark", has_text=words).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_the_students_score_follows_their_typing_beside_the_machines(browser, link):
    result = LoopController().run(DEMO_PROMPT)
    first, best = shown(result.attempts[0].critique.overall_score), shown(result.final_score)
    with visit(browser, link) as page:
        run(page)
        page.click("#tab-improve")
        assert scored(page) == [first, best]
        assert "The machine leads" in page.inner_text("#improve .contest")
        page.fill(BOX, result.final_response)
        page.reload()
        wait_for_text(page, "#improve .contest", "You are level")
        page.locator(BOX).press_sequentially("🙂 It is stupid. ")
        scored(page)
        assert "stupid" in page.locator("#improve mark").all_inner_texts()


def forget_runs(page):
    page.click("#forget")


def run_the_same_again(page):
    ask(page, DEMO_PROMPT)


def run_another(page):
    ask(page, "Explain tides")


def get_no_answer(page):
    ask(page, "Explain zorblax quuxing")


@pytest.mark.parametrize("mishap", [forget_runs, run_the_same_again, run_another, get_no_answer, run_lab])
def test_a_revision_is_never_lost(browser, link, mishap):
    with visit(browser, link) as page:
        start_revising(page, MINE)
        page.reload()
        assert page.input_value(BOX) == MINE
        mishap(page)
        page.reload()
        page.click("#text-list button")
        assert (page.input_value(BOX), page.inner_text("#improve .title")) == (MINE, DEMO_PROMPT)


def test_a_text_pasted_as_a_question_is_kept_too(browser, link):
    with visit(browser, link) as page:
        ask(page, f"Fix this: {WORDY}")
        run_another(page)
        forget_runs(page)
        page.reload()
        page.click("#text-list button")
        assert page.input_value("#draft") == WORDY


def test_a_text_left_in_the_question_box_outlasts_a_click_on_a_topic(browser, link):
    text = " ".join([WORDY] * 6)
    with visit(browser, link) as page:
        page.fill("#prompt", text)
        page.fill("#run-view input[type=search]", "gravity")
        page.click("#run-view .topics button")
        page.reload()
        page.click("#text-list button")
        assert page.input_value("#draft") == text


def test_the_result_of_ones_own_text_says_what_is_left_to_do(browser, link):
    with visit(browser, link) as page:
        improve(page, "Experts agree that the town needs a new library. The old one shut in 2019.")
        page.reload()
        press(page, "Result")
        assert "“Experts agree" in page.inner_text("#watch .margin").partition("Left for you")[2]


def test_a_typed_text_is_held_against_the_teachers_notes_or_says_that_it_was_not(browser, link):
    Path("tower.md").write_text("# Clock tower\n\nThe clock tower was built in 1874 by the town council.\n")
    with serving(sources=("tower.md",)) as server:
        for address, expected in ((link, "No fact was checked"), (server.link(), "Held against the notes")):
            with visit(browser, address) as page:
                improve(page, "The clock tower was built in 1932.", "When was the clock tower built?")
                page.click("#tab-improve")
                page.reload()
                scored(page)
                assert expected in page.inner_text("#improve .scoreboard")
                assert ("1874" in page.inner_text("#improve .margin")) == (address != link)


def test_a_lab_attempt_outlasts_other_lab_runs(browser, link):
    with visit(browser, link) as page:
        run_lab(page)
        page.fill("#lab textarea", MINE)
        page.reload()
        page.fill("#prompt", "Explain tides")
        page.click("#run-lab")
        wait_for_text(page, "#lab-editor .title", "Explain tides")
        page.click("#text-list button")
        assert page.input_value("#lab textarea") == MINE


def test_drafts_outlast_the_browser_tab_and_only_the_student_deletes_them(browser, link):
    with visit(browser, link) as page:
        improve(page, WORDY, question="When did we meet?")
        page.fill("#draft", MINE)
        later = page.context.new_page()
        page.close()
        later.goto(link)
        assert later.locator("#text-list span").all_inner_texts() == [MINE, WORDY]
        later.click("#text-list button >> nth=1")
        assert (later.input_value("#draft"), later.input_value("#task")) == (WORDY, "When did we meet?")
        later.once("dialog", lambda dialog: dialog.dismiss())
        later.click("#delete-texts")
        assert later.locator("#text-list li").count() == 2
        later.once("dialog", lambda dialog: dialog.accept())
        with later.expect_navigation():
            later.click("#delete-texts")
        assert later.evaluate("localStorage.length") == 0
        assert later.input_value("#draft") == ""


def test_texts_stored_in_the_first_format_open(browser, link):
    stored = json.loads((ROOT / "tests" / "frozen" / "page-texts-v1.json").read_bytes())
    boxes = {"Draft": "#draft", "Revision": BOX, "Lab attempt": "#lab textarea"}
    with visit(browser, link) as page:
        page.evaluate("all => all.forEach(([k, v]) => localStorage.setItem(k, JSON.stringify(v)))", stored)
        page.reload()
        for (kind, box), (_, work) in zip(boxes.items(), stored, strict=True):
            page.click(f"#text-list button:has-text('{kind} ·')")
            assert page.input_value(box) == work["text"]


def test_a_browser_that_will_not_save_says_so(browser, link):
    with visit(browser, link) as page:
        page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
        start_revising(page, MINE)
        assert "not saving your text" in page.inner_text("#storage-error:visible")
        run_another(page)
        page.click("#text-list button")
        assert page.input_value(BOX) == MINE


def test_a_tap_shows_the_finding_and_a_sure_fix_is_one_click_that_undo_takes_back(browser, link):
    with visit(browser, link) as page:
        start_revising(page, WORDY)
        page.reload()
        scored(page)
        tap(page, "in order to")
        assert "wordy" in page.inner_text(".callout")
        page.click(".callout .fix")
        assert page.input_value(BOX) == WORDY.replace("in order to", "to")
        scored(page)
        assert "in order to" not in page.locator("#improve mark").all_inner_texts()
        page.keyboard.press("ControlOrMeta+z")
        assert page.input_value(BOX) == WORDY


def test_the_score_stays_in_view_on_a_phone(browser, link):
    with visit(browser, link, PHONE) as page:
        start_revising(page, (ROOT / "samples" / "essay.md").read_text(encoding="utf-8"))
        page.reload()
        scored(page)
        page.locator("#improve mark").last.scroll_into_view_if_needed()
        assert page.evaluate("scrollY") > 300
        assert is_in_view(page, "#improve .big-score")


def test_a_weight_changes_the_students_score_at_once(browser, link):
    text = "This stupid thing is AMAZING!!!"
    with visit(browser, link) as page:
        start_revising(page, text)
        before = scored(page)[0]
        page.click("#weighting summary")
        page.fill("#weights [name=logic]", "100")
        critic = CriticAgent(weights={**CriticAgent().rubric.weights, "logic": 1})
        assert before != scored(page)[0] == shown(critic.evaluate(text, DEMO_PROMPT).overall_score)


def test_a_score_that_is_out_of_date_says_so_with_the_cause(browser, link):
    with visit(browser, link) as page:
        start_revising(page, MINE)
        scored(page)
        page.fill(BOX, "word " * 4001)
        wait_for_text(page, "#improve .scoreboard", "out of date")
        assert "this page takes 20,000" in page.inner_text("#improve .scoreboard")
        page.route("**/score", lambda route: route.abort())
        page.fill(BOX, WORDY)
        wait_for_text(page, "#improve .scoreboard", "The server does not answer")
        page.unroute("**/score")
        assert scored(page)[0] == shown(CriticAgent().evaluate(WORDY, DEMO_PROMPT).overall_score)
        assert page.is_hidden("#improve .scoreboard .notice")
