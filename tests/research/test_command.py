import io
import json
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from cli.terminal.plan import PlanTree
from features.research.researcher import Researcher
from tests.support import needs
from tests.support.cli import MAIN, ROOT, cli
from tests.support.model_server import Hang, ModelServer
from tests.support.tavily import TavilyServer
from tests.support.village import ANSWER, PAGES, THREE_HOPS, TWO_HOPS, look_up, role_of, team, write_notes
from utils.logger import Console


def history():
    return json.loads(Path("output/history.json").read_text("utf-8"))


def test_the_plan_is_a_tree_and_the_answer_lists_its_sources():
    ran = cli("research", THREE_HOPS, "--sources", write_notes(), "--save", "answer.md")
    assert re.search(r"└─ ✓ #1 Which river(.*\n)+ {5}└─ ✓ #2 Follow the names in #1", ran.out)
    assert ran.out.count("#2 Follow") == ran.out.count("#3 Follow") == 1 and "[1] Marrow Mill" in ran.out
    assert Path("answer.md").read_text("utf-8") == history()["final_response"] + "\n"


def test_on_a_terminal_the_tree_fills_in_and_erases_exactly_what_it_drew(monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    monkeypatch.setenv("LINES", "40")
    console = Console(io.StringIO())
    console.colour = True
    pages = PAGES | {
        "Marrow Mill": "Marrow Mill 水車水車水車水車水車水車水車水車水車水車 belongs to the Tessel Guild."
    }
    tree = PlanTree(console, verbose=False)
    list(Researcher(sources=write_notes(pages), max_iterations=0).stream(TWO_HOPS, on_plan=tree.update))
    *frames, last = re.split(r"\r\x1b\[4A\x1b\[J", console.stream.getvalue())
    assert [frame.count("\n") for frame in frames] == [4] * 4
    assert ["running" in frame for frame in frames] == [False, True, False, True] and "waiting" not in last


def test_an_iteration_with_nothing_to_do_is_not_announced():
    ran = cli("research", "Who painted Quill Bridge?", "--sources", write_notes())
    assert 'Not found: anything on "painted"' in ran.screen and "ITERATION" not in ran.screen
    assert "ITERATION 1" in cli("research", THREE_HOPS, "--sources", "notes").screen


def test_json_and_a_piped_question():
    ran = cli("research", "--sources", write_notes(), "--json", stdin=TWO_HOPS)
    record = json.loads(ran.out)["details"]["research"]
    assert [record["evidence"][n]["title"] for n in record["plan"][1]["evidence"]] == [
        "Marrow Mill",
        "Tessel Guild",
    ]
    assert cli("research").code == 2


def test_the_report_holds_the_plan_the_evidence_and_the_cost():
    needs.package("openai")
    pages = PAGES | {"Marrow Mill": PAGES["Marrow Mill"] + " <script>alert(1)</script>"}
    with ModelServer(team()) as server:
        flags = "--sources", Path(write_notes(pages)).resolve(), "--base-url", server.url, "--model", "m"
        ran = cli("research", TWO_HOPS, *flags, "--report")
    page = Path("output/report.html").read_text("utf-8")
    assert "Model calls: 5" in ran.screen and "At most 27 model calls" in ran.screen
    for text in ("Step 2: Where are the headquarters", "society of bakers", "5 model calls"):
        assert text in page
    assert "<script>alert" not in page and str(Path.cwd()) not in page


def test_the_frozen_history_opens_and_a_damaged_plan_is_reported():
    frozen = ROOT / "tests/frozen/research-v1.json"
    assert cli("report", frozen, "--output", "a.md").code == 0
    assert "Follow the names in" in Path("a.md").read_text("utf-8")
    damaged = json.loads(frozen.read_text("utf-8"))
    damaged["details"]["research"]["evidence"] = 3
    Path("damaged.json").write_text(json.dumps(damaged))
    assert cli("report", "damaged.json", "--output", "b.md").code == 0 and "damaged" in Path(
        "b.md"
    ).read_text("utf-8")


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGINT")
def test_an_interrupted_run_resumes_without_repeating_a_call():
    needs.package("openai")
    hanging = threading.Event()

    def worker(request):
        if "Question: Where" in request.prompt and not hanging.is_set():
            hanging.set()
            return Hang()
        return look_up(request)

    asked = []
    script = team(worker=worker)
    with ModelServer(lambda request: asked.append(role_of(request)) or script(request)) as server:
        command = [
            *MAIN,
            "research",
            TWO_HOPS,
            "--sources",
            write_notes(),
            "--base-url",
            server.url,
            "--model",
            "m",
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            assert hanging.wait(60)
            process.send_signal(signal.SIGINT)
            out, _ = process.communicate(timeout=20)
        assert process.returncode == 130 and b"--resume" in out
        assert history()["details"]["research"]["plan"][0]["answer"] == "Tessel Guild"
        assert "research --resume" in cli("--resume").err
        ran = cli("research", "--resume", "--base-url", server.url, "--quiet")
    assert ran.out.strip() == ANSWER and asked == [
        "planner",
        "worker",
        "worker",
        "worker",
        "writer",
        "critic",
    ]


def test_rule_mode_resumes_from_its_cached_searches():
    with TavilyServer(PAGES) as server:
        search = "--search", "tavily", "--search-url", server.url
        first = cli("research", TWO_HOPS, *search, "--quiet")
    assert "--search" in cli("research", "--resume").err
    assert cli("research", "--resume", *search, "--quiet") == first


def test_only_research_resumes_as_research():
    cli("--demo")
    ran = cli("research", "--resume")
    assert ran.code == 2 and "not one of `research`" in ran.err


def test_compare_sets_research_against_one_search():
    rows = [{"prompt": THREE_HOPS, "answers": ["Brindle"], "category": "hops"}]
    Path("rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    needs.package("openai")
    ran = cli("compare", "--research", "rows.jsonl", "--sources", write_notes(), "--json")
    assert json.loads(ran.out)["rows"][0]["arms"]["research"]["score"] == 1
    with ModelServer(team()) as server:
        model = "--base-url", server.url, "--model", "m"
        ran = cli("compare", "--research", "rows.jsonl", "--sources", "notes", *model, "--json")
    arms = json.loads(ran.out)["rows"][0]["arms"]
    assert (arms["one search"]["calls"], arms["research"]["calls"]) == (1, 5)


def test_the_one_search_arm_is_given_the_whole_question():
    row = {"prompt": "Which river flows through Oxwater each spring?", "answers": ["Brindle"]}
    Path("rows.jsonl").write_text(json.dumps(row))
    ran = cli("compare", "--research", "rows.jsonl", "--sources", write_notes(), "--json")
    assert json.loads(ran.out)["rows"][0]["arms"]["one search"]["score"] == 1
