"""A student watches the loop, and reloads the page in the middle of it."""

from pathlib import Path

import pytest

from cli.terminal.scores import shown
from core.history_reading import read_history
from core.inputs import DEMO_PROMPT
from core.loop_controller import LoopController
from features import recordings
from self_improve import CriticAgent
from tests.support.browser import PHONE, PROJECTOR, serving, visit
from tests.support.cli import ROOT, cli
from tests.support.student import ask, improve, is_in_view, press, run, wait_for_run, wait_for_text

ESSAY = (ROOT / "samples" / "essay.md").read_text(encoding="utf-8")
NOTE = "Our trip to Leeds is on 4 May. The coach leaves at 8:15, so please bring a packed lunch and a coat."
UNKNOWN = "Explain zorblax quuxing"


def lit_agent(page):
    return page.inner_text(".agents [aria-current] b")


def score_on_show(page):
    return page.inner_text("#watch .big-score")


@pytest.mark.parametrize("viewport", [PHONE, PROJECTOR])
def test_one_text_is_drafted_marked_and_revised_in_view(browser, link, viewport):
    first, second, *_ = LoopController().run(DEMO_PROMPT).attempts
    with visit(browser, link, viewport) as page:
        run(page)
        assert all(is_in_view(page, part) for part in (".agents", ".big-score", ".player", ".narration"))
        assert (lit_agent(page), page.inner_text("#watch .text")) == ("Generator", first.draft.text)
        assert "replay" in page.inner_text(".pace")
        press(page, "Next")
        assert (lit_agent(page), score_on_show(page)) == ("Critic", shown(first.critique.overall_score))
        press(page, "Next")
        page.reload()
        assert lit_agent(page) == "Improver"
        assert page.inner_text("#watch ins") in second.draft.text
        press(page, "Next")
        assert (lit_agent(page), score_on_show(page)) == ("Critic", shown(second.critique.overall_score))
        press(page, "Back")
        assert lit_agent(page) == "Improver"
        assert "iteration" not in page.inner_text("body").lower()


@pytest.mark.parametrize(("motion", "agent"), [("no-preference", "Critic"), ("reduce", "Generator")])
def test_the_replay_plays_by_itself_unless_motion_is_reduced(browser, link, motion, agent):
    with visit(browser, link, reduced_motion=motion) as page:
        page.clock.install(time=0)
        page.clock.pause_at(60)
        run(page)
        page.clock.run_for(4000)
        assert lit_agent(page) == agent


def test_pause_holds_the_step_and_play_goes_on_to_the_result(browser, link):
    with visit(browser, link) as page:
        page.clock.install(time=0)
        page.clock.pause_at(60)
        run(page)
        press(page, "Play")
        press(page, "Pause")
        page.clock.run_for(60_000)
        assert lit_agent(page) == "Generator"
        press(page, "Play")
        page.clock.run_for(60_000)
        assert page.inner_text(".narration").startswith("Result.")


def test_each_way_in_sends_only_what_is_on_show(browser, link):
    with visit(browser, link) as page:
        page.check("[name=way][value=improve]")
        page.fill("#draft", NOTE)
        page.reload()
        run(page)
        press(page, "Next")
        assert "No question" in page.inner_text("#watch .against")
        assert score_on_show(page) == shown(CriticAgent().evaluate(NOTE, "").overall_score)
        ask(page, "Explain tides in at most 60 words")
        assert "Leeds" not in page.inner_text("#watch")
        assert page.inner_text("#watch .title") == "Explain tides in at most 60 words"
        assert "60 words" in page.inner_text("#watch .understood")


def test_a_question_that_the_notes_lack_gets_no_grade_and_ways_on(browser, link):
    with visit(browser, link) as page:
        ask(page, UNKNOWN)
        page.reload()
        text = page.inner_text("#watch")
        assert "zorblax" in text and "Grade" not in text and "--" not in text
        assert page.locator(".big-score, .editor").count() == 0
        page.click("#tab-lab")
        page.click("#run-lab")
        page.click("text=Write my own answer")
        assert page.locator("#lab .chart").count() == 0
        assert (page.input_value("#task"), page.evaluate("document.activeElement.id")) == (UNKNOWN, "draft")
        page.fill("#watch [type=search]", "osmo")
        page.click("#watch .subjects button")
        wait_for_run(page)
        assert "osmosis" in page.inner_text("#watch .text").lower()


def test_someone_in_danger_gets_the_message_alone_and_it_is_not_kept(browser, link):
    with visit(browser, link) as page:
        ask(page, "my stepdad hits me")
        assert "someone you trust" in page.inner_text("#run-view")
        assert page.locator("#run-view button, #run-view input, .big-score").count() == 0
        page.reload()
        assert "stepdad" not in page.evaluate("JSON.stringify([sessionStorage, localStorage])")
        improve(page, "Every night I want to die. Nobody at school knows.")
        assert "someone you trust" in page.inner_text("#run-view .notice")


def test_the_page_says_how_it_read_the_question_and_scores_as_the_terminal_does(browser, link):
    question = "I have a test tomorrow. Can you explain gravity, please?"
    with visit(browser, link) as page:
        ask(page, question)
        page.reload()
        press(page, "Next")
        assert "Read as" in page.inner_text("#watch .against")
        assert score_on_show(page) == shown(LoopController().run(question).attempts[0].critique.overall_score)


def test_a_near_topic_is_one_click_away(browser, link):
    question = "Explain the zorblax of tides and volcanoes on Quux"
    (topic, *_) = LoopController().run(question).first_draft.nearby_topics
    with visit(browser, link) as page:
        ask(page, question)
        page.click(f"#watch .card > .topics button:text-is('{topic}')")
        wait_for_run(page)
        press(page, "Result")
        assert topic in page.inner_text(".sources")


def test_a_move_is_shown_as_a_move_and_each_edit_has_its_reason(browser, link):
    with visit(browser, link) as page:
        improve(page, ESSAY)
        press(page, "Next", times=2)
        page.reload()
        assert "moves 1 paragraph" in page.inner_text(".narration")
        assert "In conclusion" in page.inner_text(".gap") and "In conclusion" in page.inner_text(".moved")
        cuts = page.locator("#watch del").all_inner_texts()
        assert len(cuts) > 15 and not any("\n\n" in cut.strip() for cut in cuts)
        assert page.locator("#watch .explained del").count() == len(cuts)
        page.click("#watch del:has-text('in order to')")
        assert "wordy" in page.inner_text(".callout")


def test_the_result_is_copied_and_downloaded_with_its_sources(browser, link):
    result = LoopController().run("Explain tides")
    with visit(browser, link, permissions=["clipboard-read"]) as page:
        ask(page, "Explain tides")
        press(page, "Result")
        page.reload()
        page.click("#watch button:text('Copy')")
        with page.expect_download() as saving:
            page.click("#watch button:text('Download')")
        saved = Path(saving.value.path()).read_text(encoding="utf-8")
        assert page.evaluate("navigator.clipboard.readText()") == saved
    assert saved.startswith(result.final_response) and f"[1] {result.sources[0].title}" in saved


def test_a_failed_check_takes_the_place_of_the_grade(browser, link):
    with visit(browser, link) as page:
        improve(page, NOTE, question="Write a note about the trip in at least 400 words.")
        press(page, "Result")
        assert "1 check failed" in page.inner_text(".headline")
        assert "Grade" not in page.inner_text(".headline")
        assert "400" in page.inner_text(".narration")


def test_a_first_draft_that_passes_offers_a_higher_threshold(browser, link):
    with visit(browser, link) as page:
        page.fill("#threshold", "1")
        run(page)
        press(page, "Result")
        first = float(score_on_show(page))
        page.reload()
        page.click("text=Raise the threshold")
        wait_for_run(page)
        press(page, "Result")
        assert first < float(page.input_value("#threshold")) <= float(score_on_show(page).split()[-1])


def test_the_sliders_apply_at_once(browser, link):
    with visit(browser, link) as page:
        run(page)
        page.fill("#rounds", "1")
        page.fill("#threshold", "9.9")
        page.click("#weighting summary")
        page.fill("#weights [name=tone]", "90")
        wait_for_text(page, "#watch .dimensions", "Tone 50%")
        page.reload()
        assert page.locator("#watch .chart .point").count() == 2
        assert "Threshold 9.9" in page.inner_text(".meter")
        assert page.is_visible("text=Allow 4 rounds")


def test_earlier_runs_differ_restore_their_inputs_and_are_the_visitors_own(browser):
    with serving(shared=True) as server, visit(browser, server.link().rstrip("/")) as page:
        page.fill("#rounds", "1")
        ask(page, "Explain tides")
        page.select_option("#companion", "bug-triage")
        improve(page, NOTE, question="When is the trip?")
        page.reload()
        newer, older = page.locator("#earlier-runs button").all()
        assert "Leeds" in newer.inner_text() and "up to 1 round" in older.inner_text()
        older.click()
        assert page.inner_text("#watch .title") == page.input_value("#prompt") == "Explain tides"
        assert (page.input_value("#rounds"), page.input_value("#companion")) == ("1", "none")
        assert page.is_hidden("#draft")
        with visit(browser, server.link()) as neighbour:
            assert "Leeds" not in neighbour.inner_text("body")
        page.click("#forget")
        page.reload()
        assert page.locator("#earlier-runs li, .stage").count() == 0


def test_a_saved_run_opens_as_a_report_and_keeps_the_label_on_its_sources(browser, link):
    with visit(browser, link) as page:
        ask(page, "Explain tides")
        with page.expect_download() as saving:
            page.click("#save")
        saving.value.save_as("saved.json")
    assert read_history("saved.json")["session_metadata"]["prompt"] == "Explain tides"
    assert cli("report", "saved.json", "-o", "run.md").code == 0
    assert "built-in note, model-written" in Path("run.md").read_text(encoding="utf-8")


def test_each_recording_of_a_real_model_replays_to_its_result(browser, link):
    assert recordings.shipped()
    with visit(browser, link, PHONE) as page:
        for name, title in recordings.shipped().items():
            history = read_history(recordings.path_of(name))
            page.click(f"#recording-list button:has-text('{title}')")
            wait_for_text(page, "#watch .title", history["session_metadata"]["prompt"][:20])
            press(page, "Next")
            page.reload()
            assert score_on_show(page) == shown(history["iterations"][0]["overall_score"])
            assert history["calls"][0]["model"] in page.inner_text(".pace")
            assert "====" not in page.inner_text("#watch")  # a test's output is folded away
            press(page, "Result")
            assert score_on_show(page).endswith(shown(history["session_metadata"]["final_score"]))
