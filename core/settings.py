"""The settings of a loop as plain frozen values, which can be compared, stored or sent to a worker."""

from typing import Any, Literal, NamedTuple

from agents.mode import ModelChoice

Role = Literal["generator", "critic", "improver"]
ROLES: tuple[Role, ...] = ("generator", "critic", "improver")
RESEARCH_ROLES = ("planner", "worker", "critic")
NAMES_A_MODEL = ("provider", "model", "base_url", "command")


class Settings(NamedTuple):
    """Each field has the name of its flag. None leaves the choice to the companion or the default."""

    mode: str = "rule"
    iterations: int | None = None
    min_iterations: int | None = None
    threshold: float | None = None
    similarity: float | None = None
    sources: tuple[str, ...] = ()
    search: str | None = None
    search_url: str | None = None
    companion: str | None = None
    output_dir: str = "output"
    lessons: bool = False
    max_lessons: int = 10

    rubric: str | None = None
    weights: tuple[tuple[str, float], ...] = ()
    max_words: int | None = None
    require: tuple[str, ...] = ()
    forbid: tuple[str, ...] = ()
    check: tuple[str, ...] = ()
    check_timeout: float = 30.0

    provider: str | None = None
    model: ModelChoice = None
    base_url: str | None = None
    command: str | None = None
    temperature: float | None = None
    max_tokens: int | None = None
    generator: str | None = None  # "rule", or a model for this role alone
    critic: str | None = None
    improver: str | None = None
    planner: str | None = None  # of research, as is the worker
    worker: str | None = None
    candidates: int = 1
    prompts: str | None = None
    embedding_model: str | None = None

    max_calls: int | None = None
    max_cost: float | None = None
    timeout: float | None = None

    schema: str | dict[str, Any] | None = None  # a JSON Schema, or its file
    prompt_checks: bool = True

    def mode_of(self, role: str) -> str:
        choice = getattr(self, role)
        return self.mode if choice is None else "rule" if str(choice).lower() == "rule" else "api"

    @property
    def uses_a_model(self) -> bool:
        roles = (*ROLES, *(role for role in RESEARCH_ROLES if getattr(self, role)))
        return bool(self.embedding_model) or any(self.mode_of(role) != "rule" for role in roles)


def with_implied_mode(chosen: dict[str, Any]) -> dict[str, Any]:
    """To name a model is to ask for API mode, unless a role is named too."""
    names_a_model, names_a_role = (any(map(chosen.get, names)) for names in (NAMES_A_MODEL, ROLES))
    return {"mode": "api"} | chosen if names_a_model and not names_a_role else chosen
