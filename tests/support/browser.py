"""Drive the system's Chromium, and serve the live page to it on loopback."""

import shutil
import threading
from contextlib import contextmanager

from cli.web.classroom import Classroom
from cli.web.server import Server
from core.settings import Settings
from tests.support import needs

PROJECTOR = {"width": 1280, "height": 720}
PHONE = {"width": 360, "height": 740}
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
]


@contextmanager
def chromium():
    api = needs.package("playwright.sync_api")
    path = shutil.which("chromium-browser") or shutil.which("google-chrome") or needs.program("chromium")
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def visit(browser, address, viewport=PROJECTOR, **options):
    """A new visitor's page. A script error, a blocked script or a request to elsewhere fails the test.

    The visitor asks for reduced motion, so that a replay waits for its buttons.
    """
    context = browser.new_context(viewport=viewport, **{"reduced_motion": "reduce", **options})
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    page.on("request", lambda sent: sent.url.startswith((address, "data:")) or faults.append(sent.url))
    try:
        page.goto(address)
        yield page
    finally:
        context.close()
    assert not faults


@contextmanager
def serving(shared=False, **settings):
    with Server(Classroom(Settings(**settings), shared=shared), 0, shared=shared) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()
