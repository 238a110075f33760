"""How a run is set up. It is stored with the run, so that `resume` needs only the run's name."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from agents.prompt_files import Prompts
from core.settings import Settings
from features.factory import build_model
from features.lessons.page import required_lessons
from utils.budget import Budget
from utils.errors import InputError

if TYPE_CHECKING:
    from utils.providers.model import Model

MAX_TASK_CHARACTERS = 100_000
RANGES = {
    "max_depth": (0, 5),
    "max_width": (1, 16),
    "max_waves": (1, 50),
    "max_revisions": (0, 20),
    "max_steps": (1, 1000),
    "test_timeout": (0.1, 86_400),
    "worker_timeout": (0.1, 86_400),
    "timeout": (0.1, 2_592_000),
}


class Options(NamedTuple):
    """Each field has the name of its flag. A `max_depth` of 0 is the flat baseline."""

    test: str | None = None
    worker_command: str | None = None
    root_model: str | None = None
    child_model: str | None = None

    max_depth: int = 2
    max_width: int = 4
    max_waves: int = 4
    max_revisions: int = 2
    max_steps: int = 30
    test_timeout: float = 600.0
    worker_timeout: float = 1800.0
    max_calls: int = 300
    max_cost: float | None = None
    timeout: float = 3600.0

    provider: str | None = None
    model: str | None = None
    base_url: str | None = None
    command: str | None = None
    temperature: float | None = None
    max_tokens: int | None = None
    prompts: str | None = None
    lessons: bool = False

    @property
    def needs_a_model(self) -> bool:
        return self.max_depth > 0 or not self.worker_command


class Models(NamedTuple):
    root: Model
    child: Model


def check_options(options: Options) -> None:
    Budget(options.max_calls, options.max_cost, options.timeout)
    Prompts([options.prompts] if options.prompts else [])
    if options.lessons:
        required_lessons()
    for name, (least, most) in RANGES.items():
        if not least <= (value := getattr(options, name)) <= most:
            raise InputError(f"{_flag(name)} must be from {least} to {most:,}, not {value:g}.")
    for name in ("test", "worker_command"):
        if (command := getattr(options, name)) is not None and not command.strip():
            raise InputError(f"{_flag(name)} is empty.", "Give a command line, or leave the flag out.")


def checked_task(task: str) -> str:
    if not task.strip():
        raise InputError("The task is empty.", "Say in quotes what should change.")
    if len(task) > MAX_TASK_CHARACTERS:
        raise InputError(f"The task is over the limit of {MAX_TASK_CHARACTERS:,} characters.", "Split it up.")
    return task.strip().replace("\0", "").encode("utf-8", "replace").decode("utf-8")


def connect_models(options: Options) -> Models | None:
    """Children use the root's model unless --child-model or --model names another."""
    if not options.needs_a_model:
        return None
    settings = Settings(
        **{name: getattr(options, name) for name in Settings._fields if name in Options._fields}
    )
    root = build_model(settings, options.root_model)
    child = options.child_model or (options.model if options.root_model else None)
    models = Models(root, build_model(settings, child) if child and options.max_depth else root)
    for model in models:
        if options.max_cost is not None and model.price is None:
            raise InputError(
                f"The price of {model.label} is unknown, so a cost limit cannot be kept.",
                "Use --max-calls instead of --max-cost.",
            )
    return models


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")
