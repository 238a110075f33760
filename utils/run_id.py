"""The name under which a run is stored."""

import os
import time


def new_run_id() -> str:
    """They sort by time, and two runs in one second get different ones."""
    return f"{time.strftime('%Y%m%d-%H%M%S')}-{os.urandom(3).hex()}"
