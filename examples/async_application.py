"""The loop inside an asyncio application, with your own model and check. It passes `mypy --strict`.

Run it from the project's folder: python -m examples.async_application
"""

import asyncio
from collections.abc import Callable

from self_improve import (
    CriticAgent,
    Critique,
    Event,
    GeneratorAgent,
    LoopController,
    ModelRequest,
    Researcher,
    Result,
    Scored,
    Stopped,
)


class CannedModel:
    """Put the call to your own service here."""

    async def complete(self, request: ModelRequest, on_text: Callable[[str], None]) -> str:
        return "It is important to note that we utilize the Moon's position in order to predict tides."


async def names_the_moon(text: str) -> bool | str:
    return "Moon" in text or "Say what the Moon does."


def summary(critique: Critique) -> str:
    return f"{critique.overall_score:.1f} ({critique.grade})"


def show(event: Event) -> None:
    match event:
        case Scored(attempt):
            print(f"Round {attempt.iteration}: {summary(attempt.critique)}")
        case Stopped(result):
            print(result.final_response)


async def main() -> None:
    loop = LoopController(
        quality_threshold=9.5,
        generator=GeneratorAgent("api", model=CannedModel()),
        critic=CriticAgent(checks=[names_the_moon]),
    )
    async for event in loop.astream("How do we predict tides?"):
        show(event)

    found: Result = await asyncio.wait_for(Researcher().arun("What is gravity?"), timeout=60)
    print([source.title for source in found.sources])


if __name__ == "__main__":
    asyncio.run(main())
