"""Wait for a server that is still reading its model from disk, which can take minutes."""

from __future__ import annotations

import re
import time
from collections.abc import Callable
from typing import TypeVar

from utils.errors import ProviderError
from utils.logger import notify

T = TypeVar("T")

LONGEST_LOADING = 300.0
SECONDS_BETWEEN_TRIES = 0.5


class StillLoadingError(ProviderError):
    def __init__(self, url: str) -> None:
        super().__init__(f"{url} is still loading its model.", "Try again when it is ready.")


def says_loading(status: int, body: object) -> bool:
    return status == 503 and bool(re.search(r"\bloading\b", str(body), re.IGNORECASE))


def once_loaded(ask: Callable[[], T], seconds: float = LONGEST_LOADING) -> T:
    deadline = time.monotonic() + seconds
    has_said_so = False
    while True:
        try:
            return ask()
        except StillLoadingError as error:
            if time.monotonic() >= deadline:
                raise
            if not has_said_so:
                notify(f"{error.cause} Waiting up to {seconds:.0f} s.")
                has_said_so = True
            time.sleep(SECONDS_BETWEEN_TRIES)
