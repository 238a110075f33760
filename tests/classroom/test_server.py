import json
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from cli.web.classroom import Classroom
from cli.web.form import Form
from core.loop_controller import LoopController
from core.settings import Settings
from features.batch.pools import own_pool
from self_improve import CriticAgent
from tests.support.browser import serving
from tests.support.cli import MAIN, cli
from tests.support.scripted import scripted_model
from utils.errors import InputError

GRAVITY = {"prompt": "Explain gravity"}


def ask(address, form=None, **headers):
    parts = urlsplit(address)
    body = json.dumps(form) if isinstance(form, dict) else form
    headers = {"Content-Type": "application/json"} | {k.replace("_", "-"): v for k, v in headers.items()}
    with closing(HTTPConnection("127.0.0.1", parts.port, timeout=60)) as connection:
        connection.request("GET" if form is None else "POST", parts.path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode()


def run(link, **form):
    status, lines = ask(f"{link}run", form)
    assert status == 200, lines
    return json.loads(lines.splitlines()[-1])["run"]


@pytest.mark.parametrize(
    ("prompt", "draft"),
    [
        ("Explain gravity", None),
        ("Explain gravity", "Gravity is basically a a force."),
        ("Fix this: Gravity is basically a a force.", None),
        ("tell me a joke", None),
    ],
)
def test_the_page_runs_the_same_loop_as_the_library(link, prompt, draft):
    served = run(link, prompt=prompt, draft=draft, iterations=2, threshold=9.5)
    result = LoopController("rule", 2, 9.5).run(prompt, draft)
    assert served["final_response"] == result.final_response
    assert served["session_metadata"]["stop_reason"] == result.stop_reason


def test_scores_follow_the_weights(link):
    text = "This stupid thing is AMAZING!!!"
    _, reply = ask(f"{link}score", {"draft": text, "weights": {"tone": 90}})
    assert (
        json.loads(reply)["overall_score"] == CriticAgent(weights={"tone": 90}).evaluate(text).overall_score
    )


def test_workers_give_the_same_scores_and_errors_and_the_lesson_outlives_them():
    classroom = Classroom(Settings(model=scripted_model([]), mode="api"))
    form = Form("Why?", "We met in order to tlak.", weights={"tone": 2})
    alone = classroom.score(form)
    with own_pool(2, waits=False) as pool:
        classroom.score_with(pool, 1)
        assert classroom.score(form) == alone
        with pytest.raises(InputError, match="no dimension"):
            classroom.score(form._replace(weights={"charm": 1}))
        assert pool.submit(os._exit, 1).exception()
        assert classroom.score(form) == alone


def test_a_sure_fix_stands_alone_and_a_doubtful_word_gets_guesses(link):
    text = "🙂 My freind and I walked to the park. We saw a blick near the tregs."
    remarks = json.loads(ask(f"{link}score", {"draft": text})[1])["remarks"]
    fixes = {text[remark["start"] : remark["end"]]: remark["fixes"] for remark in remarks}
    assert [(fix["label"], fix["is_sure"]) for fix in fixes["freind"]] == [("Write “friend”", True)]
    assert len(fixes["blick"]) > 1 and not any(fix["is_sure"] for fix in fixes["blick"])


def test_a_class_at_once_gets_each_its_own_run_and_leaves_nothing_behind(link):
    prompts = [f"Explain {topic}" for topic in ("tides", "osmosis", "inflation", "recursion")] * 10
    with ThreadPoolExecutor(len(prompts)) as students:
        runs = list(students.map(lambda prompt: run(link, prompt=prompt), prompts))
    answers = {prompt: LoopController().run(prompt).final_response for prompt in set(prompts)}
    assert [served["final_response"] for served in runs] == [answers[prompt] for prompt in prompts]
    assert "osmosis" not in ask(link)[1]
    assert os.listdir() == []


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({}, "The prompt is empty"),
        (b"[", "not a JSON object"),
        (b'{"prompt": "Why?", "threshold": NaN}', "threshold must be"),
        ({"prompt": 5}, "wrong type"),
        ({"prompt": "x" * 4001}, "this page takes 4,000"),
        (GRAVITY | {"iterations": 11}, "from 0 to 10"),
        (GRAVITY | {"iterations": True}, "wrong type"),
        (GRAVITY | {"weights": {"tone": [1]}}, "weight of tone"),
        (GRAVITY | {"weights": {"charm": 1}}, "no dimension"),
        (GRAVITY | {"mode": "api"}, "API mode is off"),
        *(
            (GRAVITY | {name: "x"}, "no field")
            for name in ("sources", "check", "base_url", "api_key", "model")
        ),
    ],
)
def test_a_bad_form_gets_its_cause(link, form, cause):
    status, reply = ask(f"{link}run", form)
    assert (status, cause in reply) == (400, True)


def test_only_the_teacher_can_name_a_companion_by_its_path(link):
    folder = Path("poet").resolve()
    folder.mkdir()
    (folder / "companion.toml").write_text("threshold = 6.5\nmin_iterations = 2")
    assert "no such companion" in ask(f"{link}run", GRAVITY | {"companion": str(folder)})[1]
    with serving(companion=str(folder)) as server:
        served = run(server.link(), **GRAVITY, companion="poet", iterations=1)
        assert served["session_metadata"]["threshold"] == 6.5
        assert str(folder) not in ask(server.link())[1]


def test_other_hosts_origins_and_content_types_are_refused(link):
    origin = link.rstrip("/")
    assert ask(link, Host="localhost:9000")[0] == 200
    assert ask(f"{link}score", GRAVITY, Origin=origin)[0] == 200
    for host in ("other.invalid", "localhost.other.invalid", "192.0.2.1", "[", ""):
        assert ask(link, Host=host)[0] == 403
    for other in ("http://other.invalid", "null", "http://127.0.0.1:1"):
        assert ask(f"{link}score", GRAVITY, Origin=other)[0] == 403
    assert ask(f"{link}score", GRAVITY, Content_Type="text/plain")[0] == 415


def test_a_request_past_the_limit_is_refused_with_a_reason(link):
    status, reply = ask(f"{link}score", {"draft": "word " * 400_000})
    assert (status, "over the limit" in reply) == (413, True)
    assert ask(f"{link}score", b"", Content_Length="9" * 5000)[0] == 413
    assert ask(f"{link}score", b"", Content_Length="-1")[0] == 411


@pytest.mark.parametrize("path", ["main.py", "../main.py", "assets/live.js", "output/history.json", "run"])
def test_no_file_is_served(link, path):
    assert ask(link + path)[0] == 404


def test_only_a_shared_server_listens_beyond_loopback_and_it_needs_its_token():
    with serving() as private, serving(shared=True) as shared, serving(shared=True) as another:
        assert private.server_address[0] == "127.0.0.1"
        assert shared.access.root != another.access.root
        bare = shared.link().removesuffix(shared.access.root)
        assert ask(shared.link().rstrip("/"), Host="192.0.2.1:8000")[0] == 200
        assert ask(shared.link(), Host="other.invalid")[0] == 403
        assert ask(f"{shared.link()}score", GRAVITY)[0] == 200
        for root in ("/", another.access.root, shared.access.root[:-2] + "/"):
            assert ask(bare + root)[0] == ask(f"{bare}{root}score", GRAVITY)[0] == 403


@pytest.mark.parametrize(("shared", "calls"), [(True, 1), (False, 2)])
def test_a_class_shares_one_budget_and_rules_stay_free(shared, calls):
    model = scripted_model(lambda request: "Gravity pulls masses together.")
    with serving(shared, mode="api", critic="rule", model=model, max_calls=1) as server:
        for _ in range(2):
            assert run(server.link(), **GRAVITY, mode="api")["session_metadata"]["stop_reason"] == "budget"
        assert run(server.link(), **GRAVITY, mode="rule")["session_metadata"]["stop_reason"] == "threshold"
        assert ask(f"{server.link()}score", GRAVITY | {"mode": "api"})[0] == 200
        assert ask(f"{server.link()}lab", GRAVITY | {"mode": "api"})[0] == 200
    assert len(model.provider.requests) == calls


def test_hanging_up_stops_a_step_between_two_of_its_calls():
    called, has_hung_up = threading.Event(), threading.Event()

    def checklist(request):
        called.set()
        has_hung_up.wait(30)
        return {"questions": ["Is it about gravity?"]}

    model = scripted_model(checklist)
    with serving(mode="api", model=model) as server:
        server.daemon_threads = False  # so that leaving the block waits for the run to end
        with closing(HTTPConnection(*server.server_address)) as connection:
            form = json.dumps(GRAVITY | {"mode": "api", "draft": "Things fall."})
            connection.request("POST", "/run", form, {"Content-Type": "application/json"})
            with connection.getresponse() as updates:
                assert any(b'"working": "critic"' in line for line in updates)
                assert called.wait(30)
        has_hung_up.set()
    assert len(model.provider.requests) == 1


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--share --mode api", "needs a budget"),
        ("--share --critic some-model --timeout 60", "needs a budget"),
        ("--share --check true", "to a program"),
        ("--share --command cat --max-calls 5", "to a program"),
        ("--share --improver command:cat --max-calls 5", "to a program"),
        ("--share --embedding-model some-model --max-calls 5", "embeddings"),
        ("--port 70000", "--port must be"),
        ("--threshold 11", "threshold must be"),
        ("--sources nowhere", "does not exist"),
    ],
)
def test_unfit_settings_are_refused_before_listening(flags, cause):
    ran = cli("serve", *flags.split())
    assert (ran.code, cause in ran.err) == (2, True)


def test_a_busy_port_is_named(link):
    ran = cli("serve", "--port", urlsplit(link).port)
    assert (ran.code, "Choose another with --port" in ran.err) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process")
def test_the_command_prints_a_working_link_and_ends_quietly_on_ctrl_c():
    with subprocess.Popen(
        [*MAIN, "serve", "--share", "--port", "0"],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as server:
        try:
            own, for_the_class = (server.stdout.readline().split()[-1] for _ in range(2))
            assert urlsplit(own).path == urlsplit(for_the_class).path != "/"
            assert ask(own, Host=urlsplit(for_the_class).netloc)[0] == 200
        finally:
            server.send_signal(signal.SIGINT)
        assert (server.communicate(timeout=30)[1], server.returncode) == ("", 0)
