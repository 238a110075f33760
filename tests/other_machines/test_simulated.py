"""What Windows, macOS and an old Python do, acted out here."""

import _thread
import ast
import os
import signal
import ssl
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from tests.support import needs
from tests.support.cli import MAIN, ROOT, cli
from tests.support.model_server import ModelServer
from utils.commands import run_command


def test_an_old_python_is_told_the_version_it_needs():
    ast.parse((ROOT / "main.py").read_text("utf-8"), feature_version=(3, 4))
    as_old = f"import runpy, sys; sys.version_info = (3, 9, 6); runpy.run_path({MAIN[1]!r})"
    done = subprocess.run([sys.executable, "-c", as_old], capture_output=True, text=True)
    assert done.returncode == 2 and "needs Python 3.10 or later, and this is 3.9" in done.stderr


@pytest.mark.parametrize("code_page", ["cp1252", "cp932", "ascii"])
def test_redirected_output_is_utf_8_whatever_the_code_page(code_page):
    text = "Erdős and Dvořák met in Łódź."
    Path("draft.txt").write_text(text, "utf-8")

    def run(*arguments):
        env = os.environ | {"PYTHONIOENCODING": code_page}
        return subprocess.run([*MAIN, *arguments], env=env, capture_output=True, encoding="utf-8")

    assert run("--draft", "draft.txt", "--iterations", "0", "--quiet").stdout.strip() == text
    assert "Erdős.txt" in run("--draft", "Erdős.txt").stderr


def test_ctrl_c_ends_a_command_even_if_a_wait_cannot_be_interrupted(monkeypatch):
    wait, keypress = subprocess.Popen.wait, threading.Timer(0.05, _thread.interrupt_main)

    def deaf_wait(process, timeout=None):
        heard = []
        usual = signal.signal(signal.SIGINT, lambda *_: heard.append(True))
        if keypress.ident is None:
            keypress.start()
        try:
            return wait(process, timeout)
        finally:
            signal.signal(signal.SIGINT, usual)
            if heard:
                raise KeyboardInterrupt

    monkeypatch.setattr(subprocess.Popen, "wait", deaf_wait)
    with pytest.raises(KeyboardInterrupt):
        run_command(f"\"{sys.executable}\" -c \"import time; time.sleep(20); open('done', 'w')\"", timeout=60)
    assert not Path("done").exists()


@pytest.fixture
def untrusted_server():
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -keyout key -out cert"
    subprocess.run([needs.program("openssl"), *request.split()], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("cert", "key")
    server = ModelServer()
    server.socket = context.wrap_socket(server.socket, server_side=True)
    with server:
        yield server.url.replace("http:", "https:")


@pytest.mark.parametrize(
    "flags", [["--search", "wikipedia", "--search-url"], ["--base-url"], ["--model", "tiny", "--base-url"]]
)
def test_missing_certificates_are_not_blamed_on_the_connection(untrusted_server, monkeypatch, flags):
    needs.package("openai")
    monkeypatch.setattr(
        "utils.certificates.sys", type("macOS", (), {"platform": "darwin", "version_info": (3, 13)})
    )
    ran = cli("What is a zorilla?", *flags, untrusted_server)
    said = " ".join(f"{ran.out} {ran.err}".split())
    assert "Python 3.13/Install Certificates.command" in said and "Check the" not in said


def test_hints_name_python3_where_there_is_no_python():
    done = subprocess.run([*MAIN, "scor"], env=os.environ | {"PATH": "."}, capture_output=True, text=True)
    assert f"{'py' if os.name == 'nt' else 'python3'} main.py run" in done.stderr


def test_an_exported_workflow_starts_the_python_that_wrote_it():
    cli("workflow", "init", "--template", "draft-review", "--task", "Write a notice")
    subprocess.run([*MAIN, "workflow", "export", "cursor"], check=True, capture_output=True)
    assert Path(sys.executable).as_posix() in Path(".cursor/rules/self-improve-workflow.mdc").read_text(
        "utf-8"
    )


def test_a_contact_in_the_env_file_is_sent_with_a_search():
    Path(".env").write_text("SELF_IMPROVE_CONTACT=me@school.example\n")
    with ModelServer() as server:
        search = "--search", "wikipedia", "--search-url", server.url
        subprocess.run([*MAIN, "What is a zorilla?", *search], capture_output=True)
    assert "me@school.example" in server.listings[0].headers["user-agent"]


def test_a_workspace_in_the_env_file_is_sent_with_its_key():
    needs.package("anthropic")
    with ModelServer() as server:
        settings = {"API_KEY": "sk-made-up-0123456789", "WORKSPACE_ID": "wrkspc_1", "BASE_URL": server.url}
        Path(".env").write_text("".join(f"ANTHROPIC_{name}={value}\n" for name, value in settings.items()))
        subprocess.run([*MAIN, "--check-connection", "--trust"], capture_output=True, check=True)
    assert server.requests[0].headers["anthropic-workspace-id"] == "wrkspc_1"
