"""Choose the command, run it, and turn any failure into a short message and an exit code."""

from __future__ import annotations

import atexit
import gc
import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from cli.parser import COMMANDS, PROGRAM
from cli.start_up import INTERRUPTED, OUT_OF_MEMORY
from utils.errors import InputError, SelfImproveError, StorageError
from utils.logger import Console, discard_output
from utils.wording import closest


def main(arguments: Sequence[str] | None = None) -> int:
    _collect_garbage_rarely()
    _redirect_as_utf_8()
    try:
        name, rest = _choose_command(list(sys.argv[1:] if arguments is None else arguments))
        return _load(name)(rest)
    except SelfImproveError as error:
        return _report(error)
    except KeyboardInterrupt:
        from utils.commands import stop_commands

        stop_commands()
        Console(sys.stderr).write("\nInterrupted.\n")
        return INTERRUPTED
    except MemoryError as error:
        error.__traceback__ = None  # lets go of what filled the memory
        return _report(SelfImproveError(*OUT_OF_MEMORY))
    except BrokenPipeError:
        discard_output(sys.stdout)
        return 0
    except OSError as error:
        discard_output(sys.stdout)
        return _report(
            StorageError(f"Cannot read or write {error.filename or 'the output'}: {error.strerror}.")
        )


def _collect_garbage_rarely() -> None:
    """A text becomes many small records and few cycles, so sweeping them often, or at exit, is wasted."""
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)


def _redirect_as_utf_8() -> None:
    """Windows would write to a pipe or a file in its code page, which lacks most letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors=stream.errors)


def _choose_command(arguments: list[str]) -> tuple[str, list[str]]:
    first = arguments[0] if arguments else ""
    if first in COMMANDS:
        return first, arguments[1:]
    if first == "help":
        return _choose_command([*arguments[1:], "--help"]) if len(arguments) <= 2 else ("run", arguments)
    if first in ("--json", "--quiet", "--verbose") and arguments[2:] and arguments[1] in COMMANDS:
        return arguments[1], [*arguments[2:], first]
    words = [word for word in arguments[:3] if not word.startswith("-") and not os.path.isfile(word)]
    if first.isalpha() and len(words) <= 2 and (meant := closest(first, COMMANDS, cutoff=0.8)):
        raise InputError(
            f"There is no command '{first}'. Did you mean '{meant}'?",
            f"To use it as a prompt: {PROGRAM} run -- {' '.join(words)}",
        )
    return "run", arguments


def _load(name: str) -> Callable[[list[str]], int]:
    """Each command is imported only when it runs, so that the demo starts fast."""
    match name:
        case "score":
            from cli.commands.score import main
        case "report":
            from cli.commands.report import main
        case "serve":
            from cli.commands.serve import main
        case "batch":
            from cli.commands.batch import main
        case "compare":
            from cli.commands.compare import main
        case "research":
            from cli.commands.research import main
        case "lessons":
            from cli.commands.lessons import main
        case "workflow":
            from cli.commands.workflow import main
        case "code":
            from cli.commands.code import main
        case _:
            from cli.commands.run import main
    return main


def _report(error: SelfImproveError) -> int:
    with suppress(OSError):
        Console(sys.stderr).write(f"error: {error.cause}\n{error.remedy}".rstrip() + "\n")
    return error.exit_code
