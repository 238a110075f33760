"""Small phrases that messages share."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some_of(names: Sequence[str], most: int = 8) -> str:
    rest = len(names) - most
    return ", ".join(names[:most]) + (f" and {rest:,} more" if rest > 0 else "")


def closest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    return next(iter(get_close_matches(word.lower(), list(known), n=1, cutoff=cutoff)), None)


def suggestion(word: str, known: Collection[str], otherwise: str = "") -> str:
    """The remedy for a name that is not known."""
    if meant := closest(word, known):
        return f"Did you mean '{meant}'?"
    return otherwise or f"Use one of: {', '.join(known)}."


def shortened(text: str, longest: int) -> str:
    """Cut between two words."""
    return text if len(text) <= longest else text[:longest].rsplit(" ", 1)[0] + " …"
