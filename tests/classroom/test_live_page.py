import threading
from pathlib import Path

import pytest

from cli.terminal.scores import shown
from core.history_reading import read_history
from core.inputs import DEMO_PROMPT
from core.loop_controller import LoopController
from features.profile import load_profile
from self_improve import CriticAgent
from tests.support.browser import PHONE, PROJECTOR, serving, visit
from tests.support.scripted import scripted_model
from utils.errors import ProviderError

MARKUP = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"


@pytest.fixture(scope="module")
def link():
    with serving() as server:
        yield server.link()


def run(page):
    earlier = page.locator("#earlier-runs li").count()
    page.click("#run")
    page.locator("#earlier-runs li").nth(earlier).wait_for()


def wait_for_text(page, selector, text):
    page.locator(selector, has_text=text).first.wait_for()


def test_the_sliders_steer_the_run(browser, link):
    with visit(browser, link) as page:
        page.fill("#rounds", "1")
        page.fill("#threshold", "9.9")
        page.click("#weighting summary")
        page.fill("#weights [name=tone]", "90")
        run(page)
        assert page.locator("#watch .round").count() == 2
        assert "Similarity" in page.inner_text("#watch .round >> nth=1")
        text = page.inner_text("#watch")
    assert all(part in text for part in ("Threshold 9.9", "Tone 50%", "Stopped: max iterations"))


def test_a_companion_sets_the_sliders_and_the_checks(browser, link):
    with visit(browser, link) as page:
        page.select_option("#companion", "bug-triage")
        profile = load_profile("bug-triage")
        weights = CriticAgent(weights=dict(profile.weights)).rubric.weights
        assert page.input_value("#weights [name=specificity]") == f"{weights['specificity'] * 100:.0f}"
        page.fill("#prompt", "The app crashes when I save a file")
        run(page)
        assert next(item.question for item in profile.checklist if item.words) in page.inner_text("#watch")


def test_a_pasted_draft_is_refined_and_markup_stays_text(browser, link):
    with visit(browser, link) as page:
        page.fill("#prompt", MARKUP)
        page.click("#own-draft summary")
        page.fill("#draft", f"🙂 We met in order to plan the the trip.\n\n{MARKUP}")
        run(page)
        assert "in order to" in page.locator("#watch mark").all_inner_texts()
        assert MARKUP in page.inner_text("#watch .answer")
        page.click("#tab-lab")
        page.click("#run-lab")
        page.wait_for_selector("#lab .contest")
        assert (page.locator("img").count(), page.evaluate("window.ran")) == (0, None)


def test_the_students_score_follows_their_typing_beside_the_machines(browser, link):
    result = LoopController().run(DEMO_PROMPT)
    first, best = shown(result.attempts[0].critique.overall_score), shown(result.final_score)
    with visit(browser, link) as page:
        run(page)
        page.click("#tab-improve")
        wait_for_text(page, "#improve .contest", "The machine leads")
        assert page.locator("#improve .big-score").all_inner_texts() == [first, best]
        page.fill("#improve textarea", result.final_response)
        wait_for_text(page, "#improve .contest", "You are level")
        page.locator("#improve textarea").press_sequentially(" 🙂 It is stupid.")
        wait_for_text(page, "#improve .notes", "rude")
        assert "stupid" in page.locator("#improve mark").all_inner_texts()


def test_the_lab_plots_two_critics_and_invites_an_attempt(browser, link):
    with visit(browser, link) as page:
        page.fill("#prompt", "Explain tides")
        page.click("#tab-lab")
        page.click("#run-lab")
        page.wait_for_selector("#lab .contest")
        naive, real = (
            [float(score) for score in page.locator(f"#lab .{shape} .value").all_text_contents()]
            for shape in ("square", "circle")
        )
        assert naive[0] < real[0] and real[-1] < real[0] < naive[-1]
        page.fill("#lab textarea", "Therefore, however, furthermore, in conclusion: tides.")
        wait_for_text(page, "#lab .contest", "Naive critic 2.5")


def test_earlier_runs_are_the_visitors_own(browser):
    with serving(shared=True) as server, visit(browser, server.link().rstrip("/")) as page:
        for prompt in ("Explain tides", "Explain osmosis"):
            page.fill("#prompt", prompt)
            run(page)
        page.reload()
        page.click("#earlier-runs >> text=Explain tides")
        assert page.inner_text("#watch .title") == "Explain tides"
        with visit(browser, server.link()) as neighbour:
            assert "tides" not in neighbour.content()
        with page.expect_download() as saving:
            page.click("#save")
        assert read_history(saving.value.path())["session_metadata"]["prompt"] == "Explain tides"
        with page.expect_navigation():
            page.click("#forget")
        assert "tides" not in page.content()


def test_rounds_appear_as_they_happen_and_stop_ends_the_spending(browser):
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
        wait_for_text(page, "#status", "The improver is revising")
        assert answering.wait(30)
        assert page.locator("#watch .round").count() == 1
        with page.expect_event("requestfailed"):
            page.click("#stop")
        wait_for_text(page, ".ending", "interrupted")
        assert MARKUP in page.inner_text("#watch .answer")
        assert "1 model call" in page.inner_text("#watch")
        assert page.evaluate("document.activeElement.id") == "run"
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


def test_the_templates_are_those_that_would_be_sent(browser):
    Path("mine").mkdir()
    Path("mine/generator_system.txt").write_text("Answer like a pirate.")
    with serving(prompts="mine") as server, visit(browser, server.link()) as page:
        assert page.locator("#mode [value=api]").get_attribute("disabled") is not None
        page.click("#tab-templates")
        page.click("text=Generator system")
        assert "Answer like a pirate." in page.inner_text("#templates")


def test_the_keyboard_alone_runs_the_loop_and_reaches_the_editor(browser, link):
    def tab_to(selector):
        for _ in range(30):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    with visit(browser, link) as page:
        tab_to("#run")
        page.keyboard.press("Enter")
        page.wait_for_selector("#improve .contest", state="attached")
        tab_to("#tab-watch")
        page.keyboard.press("ArrowRight")
        tab_to("#improve textarea")
        assert page.get_by_role("textbox", name="Your revision").is_visible()


@pytest.mark.parametrize("viewport", [PHONE, PROJECTOR])
def test_no_activity_sticks_out_sideways(browser, link, viewport):
    with visit(browser, link, viewport) as page:
        run(page)
        page.click("#tab-lab")
        page.click("#run-lab")
        page.wait_for_selector("#lab .contest")
        for tab in page.get_by_role("tab").all():
            tab.click()
            assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
