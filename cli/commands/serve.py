"""`serve`: the loop as a live page, for this computer or for a class."""

from __future__ import annotations

import os
import signal
from contextlib import suppress

from cli.configuration import read_settings
from cli.options import EVERY_GROUP, add_options, flag_type, whole_number
from cli.parser import Parser
from cli.web.access import network_names
from cli.web.classroom import Classroom
from cli.web.server import Server
from core.settings import Settings
from features.batch.pools import own_pool
from utils.errors import InputError
from utils.logger import Console

DEFAULT_PORT = 8000
HIGHEST_PORT = 65535
MOST_WORKERS = 4  # processes that score what the class types


def main(arguments: list[str]) -> int:
    flags = _parser().read(arguments)
    if not 0 <= flags.port <= HIGHEST_PORT:
        raise InputError(f"--port must be from 0 to {HIGHEST_PORT}, not {flags.port}.")
    settings = read_settings(flags)
    if flags.share:
        _require_fit_to_share(settings)
    classroom = Classroom(settings, shared=flags.share)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the workers are ended in order
    workers = min(os.cpu_count() or 1, MOST_WORKERS)
    with (
        _listen(classroom, flags.port, flags.share) as server,
        own_pool(workers, waits=False) as pool,
        suppress(KeyboardInterrupt),
    ):
        classroom.score_with(pool, workers)
        _announce(Console(), server, settings)
        server.serve_forever()
    Console().blank()
    return 0


def _parser() -> Parser:
    parser = Parser(
        "serve",
        "Watch the loop in a browser, compete with it and try to fool its critic.",
        ["serve", "serve --share", "serve --share --mode api --max-cost 2"],
        usage="[flags]",
    )
    parser.add_argument(
        "--port",
        type=flag_type(whole_number),
        default=DEFAULT_PORT,
        help=f"default {DEFAULT_PORT}; 0 takes any free port",
    )
    parser.add_argument("--share", action="store_true", help="let in anyone on this network who has the link")
    add_options(parser, EVERY_GROUP)
    return parser


def _require_fit_to_share(settings: Settings) -> None:
    if settings.uses_a_model and settings.max_calls is None and settings.max_cost is None:
        raise InputError(
            "Sharing API mode needs a budget.", "Add --max-cost or --max-calls, for the whole class together."
        )
    programs = [settings.provider, settings.model, settings.generator, settings.critic, settings.improver]
    names_a_program = settings.command or any(str(p).lower().partition(":")[0] == "command" for p in programs)
    if settings.check or (settings.uses_a_model and names_a_program):
        raise InputError(
            "--share would hand other people's text to a program on this computer.",
            "Leave out --check and --command, or --share.",
        )
    if settings.embedding_model:
        raise InputError("A budget does not cover embeddings.", "Leave out --embedding-model, or --share.")


def _listen(classroom: Classroom, port: int, shared: bool) -> Server:
    try:
        return Server(classroom, port, shared=shared)
    except OSError as error:
        raise InputError(
            f"Cannot listen on port {port}: {error.strerror}.", "Choose another with --port."
        ) from None


def _announce(console: Console, server: Server, settings: Settings) -> None:
    """Links are not wrapped, so that they can be clicked."""
    console.write(f"On this computer: {server.link()}\n")
    if server.access.shared:
        for name in network_names():
            console.write(f"For the class:    {server.link(name)}\n", "bold")
        console.warning("Anyone with the link can use the page and quote your sources. It is not encrypted.")
    if not settings.uses_a_model:
        console.info("Rule mode only. --mode api lets the page use a language model too.")
    else:
        payer = "the whole class together" if server.access.shared else "each run"
        console.info(f"The page may use a language model. The budget flags apply to {payer}.")
    console.info("Press Ctrl-C to stop.")
