"""An argument parser whose errors are short and suggest what was meant."""

import argparse
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from typing import Any, NamedTuple, NoReturn

from utils.errors import InputError
from utils.logger import terminal_width
from utils.python_name import PYTHON
from utils.text.words import capitalized
from utils.wording import closest, suggestion

_IS_INSTALLED = os.path.basename(sys.argv[0]).startswith("self-improve")
PROGRAM = "self-improve" if _IS_INSTALLED else f"{PYTHON} main.py"
COMMANDS = {
    "run": "answer a prompt or refine a draft (the default)",
    "score": "critique files without rewriting them",
    "report": "turn a history into a web page or Markdown",
    "serve": "run the loop in a browser, alone or with a class",
    "batch": "run the loop on every row of a file",
    "compare": "test whether refinement helped, by an outside judge",
    "research": "answer a question that needs several searches",
    "lessons": "learn from past runs",
    "workflow": "take a task through stages of writing and review",
    "code": "run the loop over a git repository",
}
_DASHES = "-–—−"  # a word processor turns two hyphens into a dash


class Parser(argparse.ArgumentParser):
    def __init__(
        self, command: str, description: str, examples: Sequence[str], usage: str | None = None
    ) -> None:
        name = f"{PROGRAM} {command}".strip()
        super().__init__(
            prog=name,
            usage=usage and f"{name} {usage}",
            description=description,
            epilog="examples:\n" + "\n".join(f"  {PROGRAM} {example}" for example in examples),
            formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=terminal_width()),
            allow_abbrev=False,
        )
        self._command = command
        self._short_help = ""
        self._arguments: Sequence[str] = ()

    def read(self, arguments: Sequence[str]) -> argparse.Namespace:
        """Flags and other arguments may come in any order. All that follows `--` is no flag."""
        self._arguments = arguments
        for word in takewhile(lambda word: word != "--", arguments):
            self._require_known_flag(word.partition("=")[0])
        parse = self.parse_known_args if "--" in arguments else self.parse_known_intermixed_args
        values, unknown = parse(arguments)
        if unknown:
            self.error(f"unexpected argument '{unknown[0]}'")
        return values

    def _require_known_flag(self, word: str) -> None:
        """First, since a mistyped flag is often why something else seems to be missing."""
        if word.startswith("--") and " " not in word and word not in self._option_string_actions:
            meant = closest(word, self._option_string_actions)
            self.error(f"there is no flag {word}" + (f". Did you mean {meant}?" if meant else ""))
        meant = f"--{word.lstrip(_DASHES)}"
        if word.startswith(tuple(_DASHES)) and word != meant and meant in self._option_string_actions:
            self.error(f"there is no flag {word}. Did you mean {meant}, with two plain hyphens?")

    def keep_help_short(self, flags: Sequence[str], ending: str) -> None:
        """--help shows only these flags, on one screen, and --help-all shows everything."""
        self.add_argument("--help-all", action=_ShowAllHelp, nargs=0, help="show every flag and command")
        shown = (self._option_string_actions[flag] for flag in (*flags, "--help-all"))
        lines = (f"  {_with_placeholder(action):19}{action.help}" for action in shown)
        self._short_help = "\n\n".join([f"{self.format_usage()}{self.description}", "\n".join(lines), ending])

    def format_help(self) -> str:
        return f"{self._short_help}\n" if self._short_help else super().format_help()

    def accept_api_mode(self) -> None:
        """For a command with no rule mode, so that the flags that work elsewhere work here too."""
        self.add_argument("--mode", dest="only_mode", choices=("api",), help="the only mode here")

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            name, choices = "/".join(action.option_strings) or action.dest, [*map(str, action.choices)]
            self.error(f"{name} cannot be '{value}'. {suggestion(str(value), choices)}")

    def error(self, message: str) -> NoReturn:
        cause = capitalized(message) + ("" if message.endswith(("?", ".")) else ".")
        raise InputError(cause, quoting_hint(self._command, self._arguments) or f"See: {self.prog} --help")


class _ShowAllHelp(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        sys.stdout.write(argparse.ArgumentParser.format_help(parser))
        parser.exit()


def _with_placeholder(flag: argparse.Action) -> str:
    return f"{flag.option_strings[0]} {flag.metavar or ''}"


class Action(NamedTuple):
    """One thing that a command can do, such as the `init` of `workflow`."""

    perform: Callable[[Parser, list[str]], int]
    summary: str
    example: str = ""


class Actions(NamedTuple):
    """A command whose first word says what to do."""

    command: str
    description: str
    by_name: Mapping[str, Action]
    default: str = ""

    def perform(self, arguments: list[str]) -> int:
        words = [*arguments[1:], "--help"] if arguments[:1] == ["help"] else list(arguments)
        name = self._take_name(words)
        if not name:
            self._overview().print_help()
            return 0
        perform, summary, _ = self.by_name[name]
        sentence = f"{summary[0].upper()}{summary[1:]}."
        return perform(Parser(f"{self.command} {name}", sentence, [self._example(name)]), words)

    def _take_name(self, words: list[str]) -> str:
        """Flags may come before it. Empty if the user needs the overview."""
        if words and not words[0].startswith("-") and words[0] not in self.by_name:
            as_a_prompt = quoting_hint(self.command, words)
            remedy = (words[3:] and as_a_prompt) or suggestion(words[0], self.by_name, as_a_prompt)
            raise InputError(f"`{self.command}` has no action '{words[0]}'.", remedy)
        if name := next((word for word in words if word in self.by_name), ""):
            words.remove(name)
            return name
        if "-h" in words or "--help" in words:
            return ""
        if words and not self.default:
            raise InputError(f"`{self.command}` needs an action.", f"Use one of: {', '.join(self.by_name)}.")
        return self.default

    def _overview(self) -> Parser:
        listing = "\n".join(f"  {name:10}{action.summary}" for name, action in self.by_name.items())
        examples = [*map(self._example, self.by_name)][:4]
        return Parser(self.command, f"{self.description}\n\nactions:\n{listing}", examples, "ACTION [flags]")

    def _example(self, name: str) -> str:
        return f"{self.command} {name} {self.by_name[name].example}".strip()


def quoting_hint(command: str, arguments: Sequence[str]) -> str:
    """ "compare cats and dogs" is more likely a prompt than the `compare` command."""
    if command and len(arguments) >= 2 and all(word.rstrip(",.?!").isalnum() for word in arguments):
        return f'If this is a prompt, put it in quotes: {PROGRAM} "{command} {" ".join(arguments)}"'
    return ""
