"""`code chat`, in two panes where curses can draw them and otherwise line by line."""

from __future__ import annotations

import sys
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path

from cli.coding.conversation import Chat
from cli.coding.flags import RECURSIVE, confirm_commands, models_for, new_options, resumed_run
from cli.coding.views import describe_workers, show_ending, show_tree, start_notes
from cli.inputs import is_terminal
from cli.options import add_options
from cli.parser import Parser
from features.coding.project import Project
from utils.logger import Console


def chat(parser: Parser, arguments: list[str]) -> int:
    parser.add_argument("run", nargs="?", metavar="RUN", help="a run to go on with (default: a new one)")
    parser.add_argument("--plain", action="store_true", help="line by line, without the two panes")
    parser.accept_api_mode()
    add_options(parser, RECURSIVE)
    flags = parser.read(arguments)
    with closing(Project(Path.cwd())) as project:
        earlier = resumed_run(project, project.store.run(flags.run), flags) if flags.run else None
        options = earlier.options if earlier else new_options(flags)
        models = models_for(options, flags)
        run = earlier or project.start("chat", options, None)
        confirm_commands(project, options, confirmed=True)
        notes = [f"Run {run.id}: {describe_workers(options, models)}.", *start_notes(project, run)]
        conversation = Chat(project, run, models, notes)
        try:
            if flags.plain or not _in_panes(conversation):
                _line_by_line(conversation, Console())
        finally:
            conversation.close()
            show_ending(Console(), overview := conversation.overview())
    is_unmet = overview.requests and not (overview.outcome and overview.outcome.is_success)
    return 1 if conversation.leaving == "/done" and is_unmet else 0


def _in_panes(conversation: Chat) -> bool:
    """False if this terminal cannot show them."""
    if not (is_terminal() and sys.stdout.isatty() and find_spec("_curses")):
        return False
    from cli.coding.panes import can_draw, show_in_panes

    if can_draw():
        show_in_panes(conversation)
    return conversation.is_over


def _line_by_line(conversation: Chat, console: Console) -> None:
    printed = 0
    while True:
        conversation.keep_going()
        was_busy = conversation.is_busy
        conversation.wait(0.1)
        start, printed = printed, len(conversation.lines)
        for line in conversation.shown(start, printed):
            console.line((line.text, line.style))
        if was_busy and not conversation.is_busy:
            show_tree(console, conversation.overview())
        elif conversation.is_over:
            return
        elif not was_busy:
            conversation.hear(_next_message(console))


def _next_message(console: Console) -> str:
    """The end of the input pauses the run."""
    if is_terminal():
        console.write("you: ", "cyan")
    line = sys.stdin.buffer.readline() if sys.stdin else b""
    return line.decode(sys.stdin.encoding, "replace") if line else "/quit"
