"""The one table of services, default models and prices."""

from __future__ import annotations

from typing import NamedTuple


class Price(NamedTuple):
    """Dollars per million tokens."""

    input: float
    output: float

    def of(self, input_tokens: int, output_tokens: int) -> float:
        return (self.input * input_tokens + self.output * output_tokens) / 1_000_000


class ModelService(NamedTuple):
    url: str
    key_variable: str
    url_variable: str
    default_model: str
    model_prefixes: tuple[str, ...]


# In order of preference. Each name is also that of the service's Python package.
SERVICES = {
    "anthropic": ModelService(
        "https://api.anthropic.com",
        "ANTHROPIC_API_KEY",
        "ANTHROPIC_BASE_URL",
        "claude-sonnet-5-6",
        ("claude-",),
    ),
    "openai": ModelService(
        "https://api.openai.com/v1",
        "OPENAI_API_KEY",
        "OPENAI_BASE_URL",
        "gpt-6.1-terra",
        ("gpt-", "text-embedding-"),
    ),
}

# Published list prices in December 2026, with no discount for cached input.
PRICES = {
    "claude-sonnet-5-6": Price(2, 10),
    "claude-haiku-5-5": Price(0.10, 0.50),
    "gpt-6.2-sol": Price(2, 10),
    "gpt-6.1-terra": Price(1, 5),
    "gpt-6-luna": Price(0.10, 0.50),
}
FREE = Price(0, 0)
CHARACTERS_PER_TOKEN = 4  # roughly, in English


def takes_temperature(model: str) -> bool:
    return not model.startswith(("claude-", "gpt-6"))
