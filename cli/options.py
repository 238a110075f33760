"""The settings that commands share. One table serves flags, the environment and self-improve.toml."""

import argparse
import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

OUT = ("--out", "--output", "-o")
LARGEST_WHOLE_NUMBER = 10**15


def whole_number(text: str) -> int:
    try:
        value = int(text)
    except ValueError:
        raise ValueError("a whole number") from None
    if abs(value) >= LARGEST_WHOLE_NUMBER:
        raise ValueError("a whole number of up to 15 digits")
    return value


def number(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise ValueError("a number, such as 7.5")
    return value


def on_or_off(text: str) -> bool:
    word = text.strip().lower()
    if word not in ("true", "yes", "on", "1", "false", "no", "off", "0"):
        raise ValueError("true or false")
    return word in ("true", "yes", "on", "1")


def one_of(*choices: str) -> Callable[[str], str]:
    def choose(text: str) -> str:
        if text.strip().lower() not in choices:
            raise ValueError(" or ".join(choices))
        return text.strip().lower()

    return choose


def named_numbers(text: str) -> tuple[tuple[str, float], ...]:
    pairs = (
        entry.replace(":", "=").partition("=") for entry in text.replace(";", ",").split(",") if entry.strip()
    )
    try:
        return tuple((name.strip().lower(), number(value)) for name, _, value in pairs)
    except ValueError:
        raise ValueError("a list such as clarity=0.5,tone=0.2") from None


def flag_type(parse: Callable[[str], object]) -> Callable[[str], object]:
    """For a flag that is no setting, so that argparse says what was expected."""

    def read(text: str) -> object:
        try:
            return parse(text)
        except ValueError as expected:
            raise argparse.ArgumentTypeError(f"must be {expected}, not {text!r}") from None

    return read


class Option(NamedTuple):
    """`parse` raises a ValueError that says what it expected."""

    name: str  # as in core.settings.Settings
    placeholder: str
    help: str
    parse: Callable[[str], object] = str
    repeats: bool = False
    needs_trust: bool = False

    @property
    def flag(self) -> str:
        return "--" + self.name.replace("_", "-")

    def reaches_out(self, value: object) -> bool:
        """Whether this value names a program to run or a server to talk to."""
        return self.needs_trust or str(value).strip().lower().startswith("command:")


class Group(NamedTuple):
    title: str
    options: tuple[Option, ...]


LOOP = Group(
    "the loop",
    (
        Option(
            "mode", "rule|api", "rule: offline (default); api: with a language model", one_of("rule", "api")
        ),
        Option("iterations", "N", "most rounds of improvement (default 3; 0 only scores)", whole_number),
        Option("threshold", "SCORE", "stop at this score out of 10 (default 8.0)", number),
        Option("min_iterations", "N", "run this many rounds even above the threshold", whole_number),
        Option("similarity", "S", "stop when a revision is this like the last, 0 to 1", number),
        Option("sources", "PATH", "notes to use ('builtin': ours)", repeats=True),
        Option("companion", "NAME|PATH", "generic, marketing, bug-triage, strategy, or a folder"),
        Option("output_dir", "DIR", "where histories go (default output)"),
        Option("prompt_checks", "", "read checks such as a word limit from the prompt (default)", on_or_off),
        Option("lessons", "", "give the generator the lessons of past runs", on_or_off),
        Option("max_lessons", "N", "the most lessons that it gets (default 10)", whole_number),
    ),
)
CRITIC = Group(
    "the critic",
    (
        Option("max_words", "N", "the text may have at most N words", whole_number),
        Option("require", "TEXT", "the text must contain this", repeats=True),
        Option("forbid", "TEXT", "the text must not contain this", repeats=True),
        Option("check", "COMMAND", "gets the text on stdin and must exit 0", repeats=True, needs_trust=True),
        Option("check_timeout", "SECONDS", "time limit for each --check (default 30)", number),
        Option("schema", "FILE", "the text must be JSON that fits this JSON Schema"),
        Option("weights", "NAME=W,...", "such as clarity=0.5,tone=0", named_numbers),
        Option("rubric", "FILE", "weights, rules and word lists from a TOML file"),
    ),
)
MODEL = Group(
    "the model, in API mode",
    (
        Option("provider", "NAME", "anthropic, openai or command", one_of("anthropic", "openai", "command")),
        Option("model", "NAME", "a model, such as claude-haiku-5-5 or openai:llama3"),
        Option("base_url", "URL", "a local server, such as http://localhost:11434/v1", needs_trust=True),
        Option("command", "COMMAND", "a program that answers the prompt on its stdin", needs_trust=True),
        Option("temperature", "T", "sent only if set, and if the model takes it", number),
        Option("max_tokens", "N", "the longest reply", whole_number),
        Option("prompts", "DIR", "a folder of prompt files that override ours"),
    ),
)
AGENTS = Group(
    "the agents",
    (
        Option("generator", "MODEL|rule", "a choice for the generator alone"),
        Option("critic", "MODEL|rule", "a choice for the critic alone"),
        Option("improver", "MODEL|rule", "a choice for the improver alone"),
        Option("candidates", "N", "a model tries N revisions a round, and the best is kept", whole_number),
        Option("embedding_model", "NAME", "measure --similarity with this embedding model"),
    ),
)
BUDGET = Group(
    "the budget",
    (
        Option("max_calls", "N", "stop after this many model calls", whole_number),
        Option("max_cost", "DOLLARS", "stop at this cost", number),
        Option("timeout", "SECONDS", "stop after this long", number),
    ),
)
SEARCH = Group(
    "web search, which sends words of the prompt away",
    (
        Option(
            "search",
            "NAME",
            "wikipedia (no key) or tavily (TAVILY_API_KEY)",
            one_of("wikipedia", "tavily"),
            needs_trust=True,
        ),
        Option("search_url", "URL", "another address for it, such as a wiki's api.php", needs_trust=True),
    ),
)
RESEARCH = Group(
    "the agents",
    (
        Option("planner", "MODEL|rule", "a choice for the planner, which also writes the answer"),
        Option("worker", "MODEL|rule", "a choice for the worker, which answers each step"),
    ),
)
EVERY_GROUP = (LOOP, SEARCH, CRITIC, MODEL, AGENTS, BUDGET)
OPTIONS = {option.name: option for group in (*EVERY_GROUP, RESEARCH) for option in group.options}


def add_options(parser: argparse.ArgumentParser, groups: Iterable[Group]) -> None:
    """Values stay text here: `cli.configuration` reads them, wherever they came from."""
    for group in groups:
        section = parser.add_argument_group(group.title)
        for option in group.options:
            if option.parse is on_or_off:
                switch: Any = (
                    "store_true" if option.name.startswith("no_") else argparse.BooleanOptionalAction
                )
                section.add_argument(option.flag, help=option.help, action=switch, default=None)
                continue
            action = "append" if option.repeats else "store"
            repeatable = "; may be repeated" if option.repeats else ""
            section.add_argument(
                option.flag, metavar=option.placeholder, help=option.help + repeatable, action=action
            )
    parser.add_argument(
        "--trust", action="store_true", help="confirm this folder's self-improve.toml and .env"
    )
