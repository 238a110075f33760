import pytest

from tests.support.browser import chromium, serving


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def link():
    with serving() as server:
        yield server.link()
