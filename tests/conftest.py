import gc
import os
import signal
from collections import Counter

import pytest


def pytest_configure():
    """A shell starts a background job with Ctrl-C ignored, which the programs under test would inherit."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """The thousands of collected tests are no garbage, and need not be swept again and again."""
    gc.freeze()
    gc.set_threshold(100_000)


def pytest_terminal_summary(terminalreporter):
    """One line for each thing that is missing."""
    skipped = terminalreporter.stats.get("skipped", ())
    for reason, count in Counter(report.longrepr[2] for report in skipped).most_common():
        terminalreporter.line(f"{count:5} skipped: {reason.removeprefix('Skipped: ')}")


@pytest.fixture(autouse=True)
def own_folder_and_no_keys(tmp_path, monkeypatch):
    """Each test works in an empty folder, with none of the user's keys or settings."""
    for name in list(os.environ):
        is_ours = name.startswith("SELF_IMPROVE_") and not name.startswith("SELF_IMPROVE_TEST_")
        if is_ours or name.startswith(("ANTHROPIC_", "OPENAI_", "TAVILY_")) or name.endswith("_COLOR"):
            monkeypatch.delenv(name)
    for name in ("XDG_CONFIG_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path.parent / f"{tmp_path.name}-{name.lower()}"))
    monkeypatch.chdir(tmp_path)
