"""The live page as a whole: its settings, the other tabs, API mode, the keyboard and the layout."""

import threading
from pathlib import Path

import pytest

from features.profile import load_profile
from self_improve import CriticAgent
from tests.support.browser import PHONE, PROJECTOR, serving, visit
from tests.support.scripted import scripted_model
from tests.support.student import ask, improve, is_in_view, press, run, run_lab, scored, wait_for_text
from utils.errors import ProviderError

MARKUP = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"


def test_a_companion_sets_the_sliders_and_the_checks(browser, link):
    with visit(browser, link) as page:
        page.select_option("#companion", "bug-triage")
        profile = load_profile("bug-triage")
        weights = CriticAgent(weights=dict(profile.weights)).rubric.weights
        assert page.input_value("#weights [name=specificity]") == f"{weights['specificity'] * 100:.0f}"
        ask(page, "The app crashes when I save a file")
        press(page, "Next")
        assert next(item.question for item in profile.checklist if item.words) in page.text_content("#watch")


def test_markup_stays_text_in_every_tab(browser, link):
    with visit(browser, link) as page:
        improve(page, f"🙂 We met in order to plan the the trip.\n\n{MARKUP}", question=MARKUP)
        press(page, "Next")
        assert "in order to" in page.locator("#watch mark").all_inner_texts()
        press(page, "Result")
        assert MARKUP in page.inner_text("#watch .answer")
        run_lab(page)
        page.click("#tab-templates")
        wait_for_text(page, "#filled-prompts", MARKUP)
        assert (page.locator("img").count(), page.evaluate("window.ran")) == (0, None)


def test_the_lab_plots_two_critics_and_says_what_the_real_one_saw(browser, link):
    with visit(browser, link, PHONE) as page:
        page.fill("#prompt", "Explain tides")
        run_lab(page)
        assert is_in_view(page, "#lab .chart")
        page.reload()
        naive, real = (
            [float(score) for score in page.locator(f"#lab .{shape} .value").all_text_contents()]
            for shape in ("square", "circle")
        )
        assert naive[0] < real[0] and real[-1] < real[0] < naive[-1]
        seen = CriticAgent().evaluate(page.inner_text(".seen .text"), "Explain tides")
        assert max(seen.findings, key=lambda f: f.points).message in page.text_content(".seen .note-list")
        page.fill("#lab textarea", "Therefore, however, furthermore, in conclusion: tides.")
        assert scored(page, "#lab")[1] == "2.5"


def test_steps_appear_as_they_happen_and_stop_ends_the_spending(browser):
    may_answer, answering = threading.Event(), threading.Event()

    def answer(request):
        if len(model.provider.requests) > 1:
            answering.set()
            may_answer.wait(30)
        return f"Version {len(model.provider.requests)} of it. {MARKUP}"

    model = scripted_model(answer)
    with serving(mode="api", critic="rule", model=model) as server, visit(browser, server.link()) as page:
        server.daemon_threads = False  # so that leaving the block waits for the run to end
        page.select_option("#mode", "api")
        page.click("#run")
        assert answering.wait(30)
        page.wait_for_selector("#earlier-runs li")
        press(page, "Result")
        wait_for_text(page, ".narration", "The improver is revising")
        assert "still going" in page.inner_text(".pace")
        with page.expect_event("requestfailed"):
            page.click("#stop")
        wait_for_text(page, ".narration", "interrupted")
        assert page.evaluate("document.activeElement.id") == "run"
        page.reload()
        assert MARKUP in page.inner_text("#watch .answer")
        assert "1 model call" in page.text_content("#watch")
        may_answer.set()
    assert len(model.provider.requests) == 2


def test_errors_are_shown_and_the_page_goes_on(browser):
    model = scripted_model([ProviderError("The model is away.")])
    with serving(mode="api", model=model) as server, visit(browser, server.link()) as page:
        page.fill("#prompt", " ")
        page.click("#run")
        wait_for_text(page, "#error", "The prompt is empty")
        page.fill("#prompt", "Explain tides")
        page.select_option("#mode", "api")
        run(page)
        assert "The model is away." in page.inner_text("#error")
        page.select_option("#mode", "rule")
        run(page)
        assert page.is_hidden("#error")


def test_the_templates_start_with_the_three_agents_prompts_for_this_run(browser):
    Path("mine").mkdir()
    Path("mine/generator_system.txt").write_text("Answer like a pirate.")
    with serving(prompts="mine") as server, visit(browser, server.link()) as page:
        assert page.locator("#mode [value=api]").get_attribute("disabled") is not None
        ask(page, "Explain tides")
        first_draft = page.inner_text("#watch .text")
        page.click("#tab-templates")
        page.reload()
        wait_for_text(page, "#filled-prompts", "Improver")
        generator, critic, improver = page.locator("#filled-prompts .card").all_text_contents()[1:]
    assert "Answer like a pirate." in generator and "Explain tides" in generator
    assert first_draft in critic and first_draft in improver
    assert CriticAgent().evaluate(first_draft, "Explain tides").findings[0].message in improver


def test_the_keyboard_alone_runs_the_loop_steps_through_it_and_reaches_the_editor(browser, link):
    def tab_to(selector):
        for _ in range(40):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    with visit(browser, link) as page:
        tab_to("#run")
        page.keyboard.press("Enter")
        page.wait_for_selector("#improve .big-score", state="attached")
        tab_to(".player .toggle")
        page.keyboard.press("ArrowRight")
        assert page.inner_text(".agents [aria-current] b") == "Critic"
        tab_to("#tab-watch")
        page.keyboard.press("ArrowRight")
        tab_to("#improve textarea")
        assert page.get_by_role("textbox", name="Your revision").is_visible()


@pytest.mark.parametrize("viewport", [PHONE, PROJECTOR])
def test_no_activity_sticks_out_sideways(browser, link, viewport):
    with visit(browser, link, viewport) as page:
        run(page)
        run_lab(page)
        for tab in page.get_by_role("tab").all():
            tab.click()
            assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
