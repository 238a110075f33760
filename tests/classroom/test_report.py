import json
import re
from pathlib import Path

import pytest

from agents.critique import CheckResult, Critique, Finding
from agents.draft import Attempt, Draft, Source
from cli.web.page import page as whole_page
from cli.web.report import write_report
from core.inputs import DEMO_PROMPT
from core.loop_controller import LoopController
from tests.support.browser import PHONE, PROJECTOR, visit
from tests.support.cli import ROOT, cli
from tests.support.student import press
from utils.call_log import Call
from utils.text.edits import Edit, apply_edits

ORIGINAL = ROOT / "tests" / "frozen" / "history-original.json"
MARKUP = "</script><script>window.ran = 1</script><img src=x onerror='window.ran = 1'><!-- ``` $body"


def unscored(prompt="Why?"):
    return next(LoopController().stream(prompt)).result


def eventful(remark="A remark."):
    """Two dimensions, emoji ahead of every span, two candidates in one round, and a model call."""
    result, text = unscored(f"Why? {remark}"), f"🙂🙂 It is very bad. {remark}"
    source = Source(remark, f"/home/ada/private/{remark.replace('/', '')}")

    def attempt(iteration, score, edits=(), findings=(), rejection=""):
        checks = (CheckResult("short", score > 5, remark),)
        critique = Critique({"wit": score, "pace": score}, {"wit": 0.5, "pace": 0.5}, findings, checks)
        draft = Draft(apply_edits(text, edits), "model", (source,), edits)
        return Attempt(iteration, draft, critique, rejection, 0.5 if iteration else None)

    vague = tuple(Finding("vague", name, remark, 9, 17, 1) for name in ("wit", "pace"))
    result.attempts += [
        attempt(0, 4, findings=(*vague, Finding("harsh", "wit", "Harsh.", 14, 18, 2))),
        attempt(1, 3, (Edit(14, 17, "worse", "swap", "A gamble."),), rejection="It scores less."),
        attempt(1, 7.96, (Edit(9, 17, "awful", "tighten", "One word will do."),)),
    ]
    result.mode, result.stop_reason = "api", "max_iterations"
    result.task.call_log.add(Call("critic", "openai", "m", "Be fair.", remark, remark, 1200, 30, 1.0, 0.0125))
    result.task.details |= {"checklist": [remark], "open_questions": [{"question": "Who?", "done": False}]}
    return result.to_dict()


def report_of(history):
    write_report(history, "report.html")
    return Path("report.html").resolve().as_uri()


def test_the_command_reports_the_latest_run():
    assert cli("--demo").code == 0
    assert "report.html" in cli("report").out
    html = Path("output/report.html").read_text(encoding="utf-8")
    assert DEMO_PROMPT in html
    assert "model-written" in html
    assert str(ROOT) not in html


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "does not exist"), ('{"iterations": [', "not valid JSON"), ("[]", "not the history of a run")],
)
def test_an_unusable_history_gets_its_cause(content, cause):
    if content:
        Path("h.json").write_text(content)
    ran = cli("report", "h.json")
    assert (ran.code, cause in ran.err) == (2, True)
    assert not Path("output/report.html").exists()


def test_the_report_never_replaces_its_history():
    Path("h.json").write_bytes(ORIGINAL.read_bytes())
    assert cli("report", "h.json", "-o", "./h.json").code == 2
    assert Path("h.json").read_bytes() == ORIGINAL.read_bytes()


def test_the_transcript_tells_the_whole_run():
    Path("h.json").write_text(json.dumps(eventful()))
    assert cli("report", "h.json", "-o", "run.md").code == 0
    transcript = Path("run.md").read_text(encoding="utf-8")
    for expected in (
        "| Draft | Score | Wit | Pace | Outcome |",
        "| Round 1 | 7.9 | 7.9 | 7.9 | kept |",
        "It is [-very bad-]{+awful+}.",
        "One word will do.",
        "**Rejected.** It scores less.",
        "“very bad”: A remark. (Every dimension −1.0, vague)",
        "Check failed: A remark.",
        "All the rounds allowed were used.",
        "- Question: Who?\n  - Done: no",
        "$0.0125",
        "Be fair.",
    ):
        assert expected in transcript
    assert "/home/ada" not in transcript


def test_markup_stays_text_in_the_transcript():
    write_report(eventful(f"{MARKUP} ![x](http://x.invalid/x)\n```\n<b>\x1b[31m"), "run.md")
    transcript = Path("run.md").read_text(encoding="utf-8")
    outside_fences = re.sub(r"(?ms)^(`{3,})text\n.*?^\1`*$", "", transcript)
    assert "window.ran" in outside_fences
    assert not re.search(r"<|(?<!\\)[\[`]", outside_fences)
    assert "\x1b" not in transcript


def test_the_page_opens_on_the_result_and_is_short_on_a_phone(browser):
    result = LoopController().run(DEMO_PROMPT)
    with visit(browser, report_of(result.to_dict()), PHONE) as page:
        assert page.inner_text("h1") == DEMO_PROMPT
        assert page.locator(".chart .point").count() == len(result.attempts)
        assert page.locator(".chart .threshold").count() == 1
        assert page.locator(".dimensions tbody tr").count() == len(result.best.critique.scores)
        assert result.sources[0].title in page.inner_text(".sources")
        assert "reached the threshold" in page.inner_text(".narration")
        assert page.evaluate("document.documentElement.scrollHeight") < 3000


def test_spans_are_marked_by_code_point_even_where_they_overlap(browser):
    with visit(browser, report_of(eventful())) as page:
        press(page, "Back", times=5)
        assert page.locator("mark").all_inner_texts() == ["very ", "bad", "."]
        page.click("mark:text-is('bad')")
        assert all(message in page.inner_text(".callout") for message in ("Harsh.", "A remark."))
        press(page, "Next", times=3)
        assert (page.inner_text("del"), page.inner_text("ins")) == ("very bad", "awful")
        assert "One word will do." in page.inner_text(".margin")


def test_the_page_shows_rejections_checks_details_and_cost_in_words(browser):
    with visit(browser, report_of(eventful())) as page:
        assert "7.9" in page.inner_text(".big-score")
        press(page, "Back", times=3)
        for summary in ("Open questions", "Prompts and cost", "1. Critic"):
            page.click(f"summary:has-text('{summary}')")
        text = page.inner_text("main")
    for expected in (
        "Rejected It scores less.",
        "candidate 1",
        "Check failed",
        "Who?",
        "$0.0125",
        "Be fair.",
    ):
        assert expected in text


def test_a_revision_that_got_no_score_shows_none_and_a_critic_caught_out_is_named(browser):
    history = eventful()
    history["iterations"][0]["findings"][-1]["severity"] = "major"
    history["iterations"][1] |= {"reviewed": False, "contradiction": "It chose by the order."}
    write_report(history, "run.md")
    transcript = Path("run.md").read_text("utf-8")
    assert "3.0" not in transcript and "unreliable here.** It chose by the order." in transcript
    with visit(browser, report_of(history)) as page:
        assert page.locator(".chart .point").count() == 2
        press(page, "Back", times=3)
        assert page.inner_text(".big-score") == "4.0"
        assert "unreliable here. It chose by the order." in page.inner_text(".narration")
        press(page, "Back", times=2)
        assert "Major: Harsh." in page.inner_text(".margin")


def test_a_question_with_no_answer_has_no_grade(browser):
    history = LoopController().run("Explain zorblax quuxing").to_dict()
    write_report(history, "run.md")
    assert "Score" not in Path("run.md").read_text("utf-8")
    with visit(browser, report_of(history)) as page:
        assert "zorblax" in page.inner_text(".unanswered")
        assert page.locator(".big-score, .player").count() == 0


def test_markup_stays_text_in_the_page(browser):
    history = eventful(MARKUP)
    history["sources"].append({"title": "Link", "location": "javascript:window.ran = 1"})
    with visit(browser, report_of(history)) as page:
        assert MARKUP in page.inner_text("h1")
        assert MARKUP in page.inner_text(".sources")
        assert page.locator("img, a, main script").count() == 0
        assert page.evaluate("window.ran") is None


def test_a_run_with_no_score_has_a_page(browser):
    result = unscored()
    result.first_draft, result.stop_reason = Draft("Paid for.", "model"), "budget"
    with visit(browser, report_of(result.to_dict())) as page:
        text = page.inner_text("main")
    assert all(part in text for part in ("No draft has a score", "The budget ran out", "Paid for."))


def test_the_original_format_has_a_page(browser):
    assert cli("report", ORIGINAL, "-o", "old.html").code == 0
    with visit(browser, Path("old.html").resolve().as_uri()) as page:
        assert "4.6 → 7.4" in page.inner_text(".big-score")
        press(page, "Back", times=2)
        assert page.locator("ins").last.inner_text().endswith("That is how it works.")
        press(page, "Back", times=9)
        press(page, "Next")
        assert "There is no example." in page.inner_text("main")


def test_without_javascript_the_page_shows_the_transcript(browser):
    with visit(browser, report_of(eventful(MARKUP)), java_script_enabled=False) as page:
        assert "One word will do." in page.inner_text("pre")
        assert page.locator("img").count() == 0


@pytest.mark.parametrize("viewport", [PHONE, PROJECTOR])
def test_nothing_sticks_out_sideways(browser, viewport):
    with visit(browser, report_of(eventful("w" * 300)), viewport) as page:
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]


def luminance(colour):
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_ink_is_legible_on_every_ground(browser, scheme):
    Path("page.html").write_text(whole_page("Title", "<p>Body</p>"), encoding="utf-8")
    with visit(browser, Path("page.html").resolve().as_uri(), color_scheme=scheme) as page:

        def light_of(name):
            return luminance(page.evaluate(f"getComputedStyle(document.body).getPropertyValue('--{name}')"))

        assert (light_of("page") > 0.5) == (scheme == "light")
        for ink in ("ink", "soft-ink", "accent", "good", "bad", "note"):
            for ground in ("page", "card", "inset", "good-tint", "bad-tint", "note-tint"):
                darker, lighter = sorted([light_of(ink), light_of(ground)])
                assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (ink, ground)


def test_a_report_among_the_notes_is_not_a_source():
    write_report(eventful(), "notes/run.html")
    Path("notes/ice.md").write_text("# Ice\n\nIce floats on water.\n")
    assert "run.html: it is this program's own output" in cli("Does ice float?", "--sources", "notes").screen


def test_a_lesson_is_shown_as_its_advice_alone():
    history = eventful()
    history["details"]["lessons"] = [{"id": "a1b2c3", "advice": "Give an example.", "fixes": ["add-one"]}]
    write_report(history, "run.md")
    text = Path("run.md").read_text("utf-8")
    assert "Give an example" in text and "a1b2c3" not in text and "Fixes" not in text


def test_what_to_verify_stands_beside_the_best_response(browser):
    history = eventful()
    history["iterations"][-1]["warnings"] = ["The number 42 has no source."]
    with visit(browser, report_of(history)) as page:
        assert "The number 42 has no source." in page.inner_text(".card:has(.answer)")
