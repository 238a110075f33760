"""Remember what was worked out about a word, since a text uses the same words over and over."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from functools import _lru_cache_wrapper as Cached

Fact = TypeVar("Fact")

MOST_ENTRIES = 50_000  # in each cache: enough for the words of a book
MOST_KEPT_BETWEEN_TEXTS = 3_000

_caches: list[Cached[Any]] = []


def word_cache(function: Callable[..., Fact]) -> Cached[Fact]:
    cached = lru_cache(MOST_ENTRIES)(function)
    _caches.append(cached)
    return cached


def trim_word_caches() -> None:
    """Between texts. Each brings rare words of its own, and the common ones are soon worked out again."""
    for cached in _caches:
        if cached.cache_info().currsize > MOST_KEPT_BETWEEN_TEXTS:
            cached.cache_clear()
