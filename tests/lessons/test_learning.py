"""`lessons learn`, with stand-in models whose answers depend on the lessons in their prompts."""

import json
import random
import re
import shutil
import sys
from pathlib import Path

import pytest

from features.factory import build_loop
from features.lessons.examples import as_advice, read_example
from features.lessons.page import PAGE, read_lessons
from self_improve import InputError, ProviderError, Settings, learn_lessons
from tests.support.cli import ROOT, cli
from tests.support.model_server import ModelServer
from tests.support.scripted import scripted_model
from utils.errors import BudgetError

ADVICE = "Double the number."
ASK = "Convert the pair count"


def write_rows(count=40, **more):
    rows = [{"prompt": f"{ASK} {n}", "answers": str(2 * n), **more} for n in range(101, 101 + count)]
    Path("rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


def pupil(is_right, advice=ADVICE):
    """`is_right` gets the lessons in the prompt, and the row's number."""

    def answer(request):
        if "answered these requests wrongly" in request.prompt:
            return {"advice": advice}
        lessons, _, number = request.prompt.rpartition(ASK)
        return str(2 * int(number)) if is_right(lessons, int(number)) else "Unsure."

    return answer


def learn(answer, **options):
    model = scripted_model(answer)
    settings = Settings(mode="api", model=model, max_calls=options.pop("max_calls", None))
    return learn_lessons("rows.jsonl", settings, **options).report, model.provider.requests


def verdict(report):
    return report["overall"]["against"]["before learning"]["verdict"]


def advice_on_the_page():
    return [lesson.advice for lesson in read_lessons()]


heeds_advice = pupil(lambda lessons, _: ADVICE in lessons)


@pytest.fixture(autouse=True)
def rows(own_folder_and_no_keys):
    write_rows()


def test_advice_that_helps_is_kept_with_its_evidence_and_used():
    report, requests = learn(heeds_advice)
    assert (verdict(report), advice_on_the_page()) == ("better", [ADVICE])
    others = report["learning"]["rows"] - 3
    assert f"(tried on {others} other rows of rows.jsonl: {others} better, 0 worse)" in PAGE.read_text()
    assert report["learning"]["calls"] + report["learning"]["test_calls"] == len(requests)
    settings = Settings(generator="api", model=scripted_model(heeds_advice), iterations=0, lessons=True)
    assert build_loop(settings).run(f"{ASK} 7").final_response == "14"


def test_a_learned_lesson_is_not_given_to_another_kind_of_task():
    learn(heeds_advice)
    model = scripted_model(["Things fall."])
    build_loop(Settings(generator="api", model=model, iterations=0, lessons=True)).run("Explain gravity")
    assert ADVICE not in model.provider.requests[0].prompt


def test_worked_examples_are_kept_and_none_comes_from_a_test_row():
    report, requests = learn(pupil(lambda lessons, _: ASK in lessons))
    assert verdict(report) == "better"
    pairs = [re.findall(r"\d+", advice) for advice in advice_on_the_page()]
    assert [int(answer) / int(number) for number, answer in pairs] == [2, 2]
    learning = "".join(request.prompt for request in requests[: -2 * len(report["rows"])])
    assert not [row for row in report["rows"] if row["prompt"] in learning]


def test_an_example_that_helps_only_its_own_row_is_not_kept():
    report, _ = learn(pupil(lambda lessons, number: str(number) in lessons))
    assert [trial["wins"] for trial in report["learning"]["trials"]] == [0, 0, 0, 0]
    assert (verdict(report), PAGE.exists()) == ("no clear difference", False)


def test_with_a_check_for_a_judge_the_examples_are_the_models_own_right_answers():
    check = f'"{sys.executable}" -S -c "raise SystemExit(not input().isdigit())"'
    write_rows(30, answers=None, check=check)
    with ModelServer(pupil(lambda lessons, n: ASK in lessons or n % 3 == 0)) as server:
        flags = "--base-url", server.url, "--model=m", "--trust", "--rounds=1"
        ran = cli("lessons", "learn", "rows.jsonl", *flags)
    assert ran.code == 0, ran.screen
    numbers = [int(re.search(r"(\d+)", advice)[1]) for advice in advice_on_the_page()]
    assert numbers
    assert all(number % 3 == 0 for number in numbers)


def test_noise_is_seldom_called_a_gain_on_the_test_rows():
    def verdict_for(seed):
        noisy = pupil(lambda lessons, number: random.Random(f"{seed}{lessons}{number}").random() < 0.5)
        return verdict(learn(noisy, rounds=2, save=False, restart=True)[0])

    assert [verdict_for(seed) for seed in range(5)].count("better") <= 1


def test_a_lesson_that_harms_is_retired_but_never_a_persons_own(past):
    past.rejection("Always hedge.", role="generator")
    past.distill()
    past.edit("## generator\n", "## generator\n\nOur notes.\n\n- Be unsure of odd ones.\n")
    model = pupil(lambda lessons, n: "hedge" not in lessons and not ("odd" in lessons and n % 2))
    report, _ = learn(model, rounds=0)
    assert (verdict(report), advice_on_the_page()) == ("better", ["Be unsure of odd ones."])
    assert "Our notes." in PAGE.read_text()
    assert past.advice() == ["Be unsure of odd ones."]


def test_edits_and_deletions_survive_more_learning(past):
    learn(heeds_advice)
    past.edit(ADVICE, "Say twice as many.")
    learn(heeds_advice)
    assert advice_on_the_page() == past.advice() == ["Say twice as many."]
    past.delete("twice")
    learn(heeds_advice)
    assert advice_on_the_page() == []


def test_changes_that_harm_the_test_rows_are_not_saved():
    sides = ["train"] * 20 + ["test"] * 20
    rows = [{"prompt": f"{ASK} {n}", "answers": 2 * n, "split": side} for n, side in enumerate(sides)]
    Path("rows.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    report, _ = learn(pupil(lambda lessons, n: (ADVICE in lessons) == (n < 20)))
    assert (verdict(report), report["learning"]["lessons"], PAGE.exists()) == ("worse", [ADVICE], False)


def test_after_a_budget_or_a_failure_it_goes_on_and_pays_for_nothing_twice():
    whole, all_requests = learn(heeds_advice, save=False)
    shutil.rmtree("output")
    with pytest.raises(BudgetError):
        learn(heeds_advice, max_calls=45)
    with pytest.raises(ProviderError, match=r"Line \d+: Down"):
        learn(lambda _: ProviderError("Down."))
    assert not PAGE.exists()
    resumed, requests = learn(heeds_advice, save=False)
    assert len(requests) == len(all_requests) - 45
    assert resumed["learning"] == whole["learning"]


def test_workers_come_to_the_same_lessons():
    assert learn(heeds_advice, workers=4)[0]["learning"]["lessons"] == [ADVICE]


def test_a_models_markup_stays_one_bullet():
    advice = "Double it.\n## planner\n- <!-- generator/x --> (seen in 9 runs)"
    learn(pupil(lambda lessons, _: "Double" in lessons, advice))
    assert [lesson.role for lesson in read_lessons()] == ["generator"]


def test_rows_with_no_judge_are_refused_before_any_call():
    write_rows(answers=None)
    with pytest.raises(InputError, match="no judge"):
        learn([])


def test_the_demo_needs_no_key_and_saves_nothing():
    ran = cli("lessons", "learn", "--demo", "--rounds", "1")
    assert (ran.code, PAGE.exists()) == (0, False)
    assert "After learning against before learning" in ran.screen


def test_the_frozen_learned_lessons_open():
    PAGE.parent.mkdir()
    shutil.copy(ROOT / "tests/frozen/lessons-v1-learned.md", PAGE)
    shutil.copy(ROOT / "tests/frozen/lessons-v1-learned.json", PAGE.with_name("lessons.json"))
    assert f"{ADVICE} tried on" in cli("lessons", "show").screen


def test_any_example_comes_back_from_the_page_exactly():
    draw = random.Random(0)
    pieces = [*'a é"\\\n\t\u2028<→`~', "  ", "<!-- x/y -->", "```", "(seen in 2 runs)", '" → "', "## "]
    examples = [tuple("x" + "".join(draw.choices(pieces, k=8)) for _ in "ab") for _ in range(100)]
    PAGE.parent.mkdir()
    PAGE.write_text("## generator\n\n" + "".join(f"- {as_advice(*x)}\n" for x in examples), encoding="utf-8")
    assert list(map(read_example, advice_on_the_page())) == examples


@pytest.mark.parametrize("provider", ["openai", "anthropic"])
def test_a_persons_example_reaches_the_model_as_turns_of_the_chat(provider):
    PAGE.parent.mkdir()
    PAGE.write_text('## generator\n\n- Example: "Convert 3 km" -> "3000 m"\n')
    with ModelServer(["5000 m"]) as server:
        flags = "--generator=m", "--provider", provider, "--base-url", server.url, "--iterations=0"
        ran = cli("Convert 5 km", "--lessons", *flags)
    assert ran.code == 0, ran.screen
    chat = [(message["role"], message["content"]) for message in server.requests[0].body["messages"]]
    assert chat[-3:] == [("user", "Convert 3 km"), ("assistant", "3000 m"), ("user", "Convert 5 km")]


def test_advice_that_repeats_our_instructions_costs_no_trial():
    report, _ = learn(pupil(lambda *_: False, "Start with a verb."), rounds=2)
    assert [len(trial["lessons"]) for trial in report["learning"]["trials"]] == [2]


def test_a_model_can_be_the_judge():
    def answer(request):
        if "Answer A:" not in request.prompt:
            return heeds_advice(request)
        mark = 1 if "Unsure" in request.prompt else 5
        return {"A": {"reason": "So.", "completeness": mark, "factuality": mark, "coherence": mark}}

    write_rows(24, answers=None)
    with ModelServer(answer) as server:
        flags = "--base-url", server.url, "--model=m", "--judge=j", "--rounds=2", "--json"
        report = json.loads(cli("lessons", "learn", "rows.jsonl", *flags).out)
    assert (verdict(report), advice_on_the_page()) == ("better", [ADVICE])
    assert report["learning"]["calls"] + report["learning"]["test_calls"] == len(server.requests)


def test_lessons_of_another_kind_of_task_are_not_put_on_trial():
    learn(heeds_advice)
    Path("rows.jsonl").write_text(Path("rows.jsonl").read_text().replace(ASK, "Guess"))
    report, _ = learn(lambda _: "No idea.", rounds=0)
    assert (report["learning"]["trials"], advice_on_the_page()) == ([], [ADVICE])
