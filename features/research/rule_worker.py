"""Answer a step without a model: search, or search again from the names that earlier steps found."""

from __future__ import annotations

from collections.abc import Iterable

from agents.generator.retrieval.excerpts import excerpts_of
from features.research.chains import Wanted
from features.research.plan import REFERENCE, Step
from features.research.profiles import Name
from features.research.quoting import ranked_sentences
from features.research.state import Chain, ResearchState, StepAnswer
from utils.search.keys import keys
from utils.text.names import names_in
from utils.text.words import words

PASSAGES_READ = 20  # of each search
CHAINS_FOLLOWED = 3
CHAINS_KEPT = 20
MOST_NAMES = 20  # in one query
MOST_NAMES_SEARCHED = 3

_PRONOUNS = (("who", {"he", "him", "his", "she", "her"}), ("which", {"it", "its"}))


class RuleWorker:
    def answer(self, step: Step, state: ResearchState) -> StepAnswer:
        wanted = wanted_by(step, state)
        earlier = [chain for need in step.needs for chain in state.answers[need].chains]
        if not wanted.words or (step.is_hop and not earlier):
            return StepAnswer()
        starts = _best(earlier, wanted)[:CHAINS_FOLLOWED]
        queries = [(start, _query(start, wanted)) for start in starts] or [
            ((), query) for query in _opening_queries(wanted.question)
        ]
        searches = [(start, state.searcher.search(query, PASSAGES_READ)) for start, query in queries]
        seen = [passage for chain in earlier for passage in chain]
        longer = [
            (*start, passage)
            for start, found in searches
            for passage in dict.fromkeys((*found.passages, *seen))
            if passage not in start
            and excerpts_of(passage)
            and (not start or wanted.leads_on(start, passage))
        ]
        chains = _best([*earlier, *longer], wanted)[:CHAINS_KEPT]
        is_new = bool(chains) and chains[0] not in earlier and wanted.is_met_by(chains[0])
        text = _newest_sentence(chains[0], starts, wanted) if is_new else ""
        errors = tuple(error for _, found in searches for error in found.errors)
        return StepAnswer(text, tuple(chains), tuple(query for _, query in queries), errors)


def wanted_by(step: Step, state: ResearchState) -> Wanted:
    return Wanted(REFERENCE.sub("", step.question), state.searcher, _referents(step, state))


def _referents(step: Step, state: ResearchState) -> Name:
    """After "who", a "he" is a name that the answer brought in, and so is an "it" after "which"."""
    while step.is_hop:
        step = state.steps[step.needs[0] - 1]
    if len(step.needs) != 1:
        return frozenset()
    asked = state.steps[step.needs[0] - 1].question
    if not any(asks in words(asked) and them.intersection(words(step.question)) for asks, them in _PRONOUNS):
        return frozenset()
    answers = (state.answers.get(earlier.number) for earlier in state.steps if earlier.question == asked)
    names = (set(keys(name)) for answer in answers if answer for name in names_in(answer.text))
    return frozenset(key for name in names if name.isdisjoint(keys(asked)) for key in name)


def _best(chains: Iterable[Chain], wanted: Wanted) -> list[Chain]:
    """Best first, and each set of passages once."""
    orders: dict[frozenset[object], Chain] = {}
    for chain in sorted(chains, key=wanted.score, reverse=True):
        orders.setdefault(frozenset(chain), chain)
    return list(orders.values())


def _newest_sentence(chain: Chain, starts: list[Chain], wanted: Wanted) -> str:
    """A chain may reach the same passages in another order, and what it adds is then not at its end."""
    added = [passage for passage in chain if not starts or passage not in starts[0]] or chain
    return ranked_sentences(added[-1], chain, wanted)[0][1].text


def _opening_queries(question: str) -> list[str]:
    """A name gets a search of its own, where the rest of the question cannot drown it."""
    return list(dict.fromkeys([question, *names_in(question)[:MOST_NAMES_SEARCHED]]))


def _query(chain: Chain, wanted: Wanted) -> str:
    """The names found so far, those of the best sentences first, and the words that are still uncovered."""
    last = chain[-1]
    sentences = [excerpt.text for _, excerpt in ranked_sentences(last, chain, wanted)]
    names = [name for name in names_in("; ".join(sentences)) if not wanted.gives(name)][:MOST_NAMES]
    uncovered = " ".join(wanted.missing_from(wanted.held_by(chain)))
    return ", ".join(filter(None, dict.fromkeys([*names, last.title, uncovered])))
