"""Ctrl-C and a lack of memory can come while modules load, before `cli.app` is there to report them."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

INTERRUPTED = 130
OUT_OF_MEMORY = "The computer ran out of memory.", "Close other programs, or give a smaller file or folder."


@contextmanager
def loading(*, is_command: bool = True) -> Iterator[None]:
    """A program that imports this one as a library gets the exceptions themselves."""
    try:
        yield
    except (KeyboardInterrupt, MemoryError) as failure:
        if not is_command:
            raise
        is_memory = isinstance(failure, MemoryError)
        sys.stderr.write("error: {}\n{}\n".format(*OUT_OF_MEMORY) if is_memory else "\nInterrupted.\n")
        sys.exit(3 if is_memory else INTERRUPTED)
