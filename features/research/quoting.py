"""Choose the sentences of a chain that carry its evidence."""

from __future__ import annotations

from agents.generator.retrieval.excerpts import Excerpt, excerpts_of
from features.research.chains import Wanted
from features.research.profiles import keys_in, profile
from features.research.state import Chain
from utils.search.note import Passage

# What each adds to a sentence's worth. Holding every word of the question adds 1.
HOLDS_THE_LINK = 0.3
KIND_OF_ANSWER = 0.15
OPENS_THE_PASSAGE = 0.15
FOUND_ELSEWHERE = 0.4  # what a word counts for when the title or the rest of the chain has it too


def ranked_sentences(passage: Passage, chain: Chain, wanted: Wanted) -> list[tuple[float, Excerpt]]:
    """With the worth of each, best first."""
    others = tuple(other for other in chain if other != passage)
    subjects = profile(passage).subjects
    elsewhere = wanted.held_by(others) | wanted.held(frozenset().union(*subjects))
    links = [name for _, name in (wanted.link(passage, other) for other in others) if name]

    def worth(excerpt: Excerpt) -> float:
        held = wanted.held(keys_in(excerpt.text)) & wanted.held_by_sentence(excerpt)
        return (
            wanted.share(held - elsewhere)
            + FOUND_ELSEWHERE * wanted.share(held & elsewhere)
            + HOLDS_THE_LINK * any(name <= set(excerpt.keys) and name not in subjects for name in links)
            + KIND_OF_ANSWER * wanted.could_be_in(excerpt)
            + OPENS_THE_PASSAGE * (excerpt.number == 0)
        )

    return sorted(((worth(excerpt), excerpt) for excerpt in excerpts_of(passage)), key=lambda pair: -pair[0])


def quotes(chain: Chain, wanted: Wanted, most_words: int) -> list[list[Excerpt]]:
    """For each passage its best sentence, and as many more that count for something as will fit."""
    chain = tuple(filter(excerpts_of, chain))
    ranked = [ranked_sentences(passage, chain, wanted) for passage in chain]
    chosen = [sentences[0][1] for sentences in ranked]
    if len(chosen) == 1 and wanted.is_one_fact and wanted.is_settled_by(chosen[0]) and not chosen[0].leans:
        return [chosen]
    for worth, excerpt in sorted(
        (pair for sentences in ranked for pair in sentences[1:]), key=lambda p: -p[0]
    ):
        if worth > 0 and sum(len(e.text.split()) for e in (*chosen, excerpt)) <= most_words:
            chosen.append(excerpt)
    return [[excerpt for excerpt in excerpts_of(passage) if excerpt in chosen] for passage in chain]
