"""`batch` on the command line and from Python."""

import json
import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from cli.terminal.progress import progress_line
from core.loop_controller import LoopController
from core.settings import Settings
from features.batch.job import Tally
from features.batch.refine import run_batch
from tests.support import needs
from tests.support.cli import cli
from tests.support.jobs import read_csv, read_jsonl, sums, write_jsonl
from tests.support.model_server import ModelServer
from tests.support.scripted import scripted_model
from utils.errors import ProviderError
from utils.providers.base import Reply
from utils.providers.catalog import Price
from utils.search.library import Library
from utils.text.lexicon import lookup
from utils.text.word_cache import MOST_KEPT_BETWEEN_TEXTS
from utils.text.words import words


def batch(*arguments):
    ran = cli("batch", *arguments, "--json")
    return json.loads(ran.out)


def with_model(model, **more):
    """Two calls a row: the draft is too poor for the threshold, and there is one round."""
    return Settings(mode="api", model=model, critic="rule", iterations=1, threshold=10, **more)


def test_results_are_the_loops_and_stand_beside_the_users_columns():
    Path("a.csv").write_text("Name;Prompt;draft;error\nAnn;Explain gravity;;none\nBo;;It is is late.;\n")
    ran = cli("batch", "a.csv")
    rows = read_csv("output/a-results.csv")
    assert ran.code == 0 and "2 of 2 rows done" in ran.screen
    assert list(rows[0])[:5] == ["Name", "Prompt", "draft", "error", "final_response"]
    assert (rows[0]["Name"], rows[0]["error"], rows[0]["error_2"]) == ("Ann", "none", "")
    alone = LoopController().run("Explain gravity"), LoopController().run(draft="It is is late.")
    for row, result in zip(rows, alone, strict=True):
        assert (row["final_response"], row["stop_reason"]) == (result.final_response, result.stop_reason)
        assert float(row["final_score"]) == pytest.approx(result.final_score, abs=0.01)


def test_a_bad_row_is_reported_with_its_line_and_the_rest_go_on():
    Path("a.jsonl").write_text(
        '{"prompt": "What is 6 * 7?"}\n\n{oops\n{"prompt": "What is 2 + 2?", "n": [1]}\n'
    )
    ran = cli("batch", "a.jsonl", "--out", "b.jsonl")
    good, bad, last = read_jsonl("b.jsonl")
    assert ran.code == 2 and "Line 3: This is not valid JSON" in ran.err
    assert "42" in good["final_response"] and "JSON" in bad["error"] and last["n"] == [1]


@pytest.mark.parametrize("out", ["b.csv", "b.tsv"])
def test_no_cell_becomes_a_formula_and_numbers_stay_numbers(out):
    risky, safe = ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "\t=1", " =1", "- item"], ["-3", "+1.5", "-1e3", "a=b"]
    write_jsonl("a.jsonl", [{"draft": "=HYPERLINK(1)", "=note": note} for note in risky + safe])
    cli("batch", "a.jsonl", "--out", out, "--iterations", 0)
    rows = read_csv(out, "," if out == "b.csv" else "\t")
    assert [row["'=note"] for row in rows] == [f"'{note}" for note in risky] + safe
    assert rows[0]["final_response"] == "'=HYPERLINK(1)"


def test_only_a_changed_row_is_run_again_even_if_rows_move():
    rows = sums(4)
    batch(write_jsonl("a.jsonl", rows))
    changed = [{"prompt": "What is 9 * 9?"}, *reversed(rows[1:]), rows[1] | {"id": "twin"}]
    tally = batch(write_jsonl("a.jsonl", changed))
    assert (tally["done"], tally["resumed"]) == (5, 3)
    answers = [row["final_response"] for row in read_jsonl(tally["out"])]
    assert all(n in answer for n, answer in zip(["81", "28", "21", "14", "14"], answers, strict=True))


def test_a_changed_setting_or_source_runs_again_and_a_budget_does_not():
    Path("n.md").write_text("# Zorb\n\nA zorb is a blue fruit that grows on cliffs.")
    arguments = write_jsonl("a.jsonl", [{"prompt": "What is a zorb?"}]), "--sources", "n.md"
    flags = [(), ("--timeout", 60), ("--threshold", 9), (), ("--restart",)]
    assert [batch(*arguments, *more)["resumed"] for more in flags] == [0, 1, 0, 1, 0]
    Path("n.md").write_text("# Zorb\n\nA zorb is a pink fruit that grows on cliffs.")
    assert "pink" in read_jsonl(batch(*arguments)["out"])[0]["final_response"]


def test_calls_are_reused_for_the_same_model_and_only_for_it():
    model, path = scripted_model(lambda request: "Stuff."), write_jsonl("a.jsonl", sums(2))
    settings = with_model(model)._replace(iterations=0)
    runs = settings, settings._replace(iterations=1), settings._replace(temperature=1)
    assert [run_batch(path, "b.csv", each).calls for each in runs] == [2, 2, 2]


def test_rows_come_out_in_order_when_workers_finish_out_of_order():
    together, last_is_done = threading.Barrier(4, timeout=20), threading.Event()

    def answer(request):
        together.wait()
        assert "What is 1 " not in request.prompt or last_is_done.wait(20)
        return request.prompt

    def note(tally):
        if tally.done == 3:
            last_is_done.set()

    settings = with_model(scripted_model(answer))._replace(iterations=0)
    run_batch(write_jsonl("a.jsonl", sums(4)), "b.jsonl", settings, workers=4, on_progress=note)
    assert [row["final_response"] for row in read_jsonl("b.jsonl")] == [row["prompt"] for row in sums(4)]


@pytest.mark.parametrize("workers", [1, 3, 16])
@pytest.mark.parametrize("limit", [1, 7])
def test_one_budget_covers_the_job_and_no_call_is_paid_for_twice(workers, limit):
    model, path = scripted_model(lambda request: "Stuff."), write_jsonl("a.jsonl", sums(6))
    spent = []
    while len(spent) < 20:
        tally = run_batch(path, "b.jsonl", with_model(model, max_calls=limit), workers=workers)
        spent.append(tally.calls)
        unrun = [row for row in read_jsonl("b.jsonl") if row["error"] == "This row has not been run yet."]
        assert len(unrun) == tally.left and bool(tally.stopped_by) == bool(unrun)
        if not unrun:
            break
    assert spent == ([1] * 12 if limit == 1 else [7, 5]) and len(model.provider.requests) == 12


def test_the_cost_limit_is_passed_by_no_more_than_the_calls_in_flight():
    model = scripted_model(lambda request: Reply("Stuff.", 1_000_000, 0), price=Price(1, 1))
    tally = run_batch(write_jsonl("a.jsonl", sums(30)), "b.csv", with_model(model, max_cost=10), workers=3)
    assert 10 <= tally.cost == len(model.provider.requests) <= 13 and "cost limit" in str(tally.stopped_by)


def test_a_cut_off_revision_keeps_the_draft_and_is_not_paid_for_again():
    model = scripted_model(["Seven.", Reply("It is", problem="The reply was cut off.")])
    for threshold in (10, 9.9):
        run_batch(write_jsonl("a.jsonl", sums(1)), "b.jsonl", with_model(model)._replace(threshold=threshold))
        (row,) = read_jsonl("b.jsonl")
        assert (row["final_response"], row["stop_reason"], row["calls"]) == ("Seven.", "error", 2)


def test_a_failing_provider_stops_the_job_early_and_its_rows_are_tried_again():
    model = scripted_model(["Stuff.", "Stuff.", *[ProviderError("Bad key.")] * 5, *["Stuff."] * 16])
    path = write_jsonl("a.jsonl", sums(9))
    tally = run_batch(path, "b.csv", with_model(model))
    assert (tally.done, [line for line, _ in tally.problems], tally.left) == (1, [2, 3, 4, 5, 6], 3)
    assert read_csv("b.csv")[1]["error"] == "Bad key."
    assert run_batch(path, "b.csv", with_model(model)).done == 9


def test_worker_processes_give_the_same_file():
    path = write_jsonl("a.jsonl", [*sums(5), {"prompt": "Explain gravity"}])
    cli("batch", path, "--out", "one.csv")
    assert batch(path, "--out", "two.csv", "--workers", 2, "--restart")["resumed"] == 0
    assert Path("one.csv").read_bytes() == Path("two.csv").read_bytes()


@pytest.fixture(params=["processes", "dask"])
def executor(request):
    if request.param == "processes":
        with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
            yield pool
        return
    dask = needs.package("dask.distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with (
        needs.package("dask").config.set({"distributed.scheduler.http.routes": []}),
        dask.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        dask.Client(cluster) as client,
    ):
        yield client.get_executor(pure=False)


def test_any_executor_runs_a_job_within_its_budget(executor):
    needs.package("openai")
    path = write_jsonl("a.jsonl", [*sums(4), {"prompt": "Explain gravity"}])
    run_batch(path, "here.csv")
    run_batch(path, "there.csv", workers=2, executor=executor, restart=True)
    assert Path("here.csv").read_bytes() == Path("there.csv").read_bytes()
    with ModelServer(lambda request: "Stuff.") as server:
        settings = with_model("openai:stand-in", base_url=server.url, max_calls=7)
        runs = [run_batch(path, "b.csv", settings, workers=2, executor=executor) for _ in range(2)]
    assert [tally.calls for tally in runs] == [7, 3] and len(server.requests) == 10 and runs[1].done == 5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.jsonl", "--out", "a.jsonl"], "is the input file"),
        (["a.jsonl", "--out", "b.xlsx"], "End its name in .csv"),
        (["a.jsonl", "--workers", 0], "from 1 to 256"),
        (["a.jsonl", "--threshold", 11], "from 0 to 10"),
        (["missing.csv"], "does not exist"),
        (["."], "has no essays"),
        (["of", "cookies"], "put it in quotes"),
    ],
)
def test_bad_usage_exits_2_with_the_cause(arguments, message):
    write_jsonl("a.jsonl", sums(1))
    ran = cli("batch", *arguments)
    assert ran.code == 2 and message in ran.screen and read_jsonl("a.jsonl") == sums(1)


def test_the_time_left_comes_from_the_rows_that_this_run_did():
    tally = Tally(1000)
    tally.done, tally.resumed = 500, 400
    assert progress_line(tally, 20).endswith("500/1,000, 1 min 40 s left")


def test_the_words_of_earlier_rows_do_not_pile_up_in_memory():
    notes = "\n\n".join(note.passages[0].text for note in Library().notes)
    assert len(set(words(notes))) > MOST_KEPT_BETWEEN_TEXTS
    write_jsonl("a.jsonl", [{"draft": notes}, {"draft": "It is late."}])
    assert batch("a.jsonl", "--workers=1", "--iterations=0")["done"] == 2
    assert 0 < lookup.cache_info().currsize <= MOST_KEPT_BETWEEN_TEXTS
