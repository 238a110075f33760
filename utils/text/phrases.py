"""Lists of words and phrases that are looked up by word, which is far quicker than a regular expression."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

from utils.text.words import WORD


class Phrases:
    """Commas part the phrases, and slashes the choices for one word: "studies show/suggest, they say"."""

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def _by_first_word(self) -> dict[str, dict[int, set[tuple[str, ...]]]]:
        index: dict[str, dict[int, set[tuple[str, ...]]]] = {}
        for pattern in filter(str.strip, self._source.split(",")):
            for phrase in product(*(choices.split("/") for choices in pattern.split())):
                index.setdefault(phrase[0], {}).setdefault(len(phrase), set()).add(phrase)
        return index

    @cached_property
    def _last_words(self) -> frozenset[str]:
        patterns = filter(str.strip, self._source.split(","))
        return frozenset(word for pattern in patterns for word in pattern.split()[-1].split("/"))

    def places(self, words: Sequence[str]) -> Iterator[tuple[int, int]]:
        """Where each phrase starts and ends among the lower-case words, without overlaps."""
        index, done = self._by_first_word, 0
        for first, word in enumerate(words):
            if word in index and first >= done:
                lengths = [n for n, known in index[word].items() if tuple(words[first : first + n]) in known]
                if lengths:
                    done = first + max(lengths)
                    yield first, done

    def occur_in(self, words: Sequence[str]) -> bool:
        if self._last_words.isdisjoint(words) or self._by_first_word.keys().isdisjoint(words):
            return False
        return any(self.places(words))

    def open(self, words: Sequence[str]) -> bool:
        """Whether the words begin with one of the phrases."""
        if not words or words[0] not in self._by_first_word:
            return False
        return any(tuple(words[:length]) in known for length, known in self._by_first_word[words[0]].items())

    def spans(self, text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
        found = list(WORD.finditer(text, start, end))
        for first, last in self.places([match[0].lower().replace("’", "'") for match in found]):
            yield found[first].start(), found[last - 1].end()
