"""Write the answer without a model: the chains of evidence, quoted and cited, and what was not found."""

from __future__ import annotations

from collections.abc import Sequence

from agents.draft import Draft, Source
from agents.generator.retrieval.excerpts import Excerpt
from features.research.chains import Wanted
from features.research.gaps import an_answer_to, anything_on, gap_in
from features.research.profiles import profile
from features.research.quoting import quotes, ranked_sentences
from features.research.rule_worker import wanted_by
from features.research.state import Chain, ResearchState
from utils.search.note import Passage

EVIDENCE_WORDS = 100
MOST_PASSAGES = 5  # runners-up are added only up to this many in all
FURTHEST_BEHIND = 0.5  # in score, for a lead that has a word which the best chain lacks
CLOSE_BEHIND = 0.25  # for any other lead
FIRM_LINK = 0.4
HALF_A_VOTE = 0.1  # for a chain that is this far behind the best

OTHER_LEADS = "Other leads:"
NOT_FOUND = "Not found:"


class RuleWriter:
    def write(self, state: ResearchState, faults: Sequence[str]) -> Draft:
        found = [(state.answers[step.number], wanted_by(step, state)) for step in state.last_steps]
        met = [(answer.chains, wanted) for answer, wanted in found if wanted.is_met_by(answer.evidence)]
        everything = tuple(passage for chains, _ in met for passage in chains[0])
        has_a_whole_part = any(not wanted.missing_from(wanted.held_by(best)) for (best, *_), wanted in met)
        if not (has_a_whole_part or Wanted(state.question, state.searcher).is_met_by(everything)):
            return declined(_what_no_step_found(state))
        evidence: dict[Passage, list[Excerpt]] = {}
        for (best, *_), wanted in met:
            for chosen in quotes(best, wanted, EVIDENCE_WORDS // len(met)):
                earlier = evidence.get(chosen[0].passage, [])
                evidence[chosen[0].passage] = sorted({*earlier, *chosen}, key=lambda excerpt: excerpt.number)
        leads = _runners_up(met, list(evidence))
        sources = list(dict.fromkeys(Source(p.title, p.location) for p in (*evidence, *leads)))
        text = "\n".join(_line(chosen, sources) for chosen in evidence.values())
        gaps = [gap_in(text, answer.evidence, wanted) for answer, wanted in found]
        blocks = [
            text,
            "\n".join([OTHER_LEADS, *(_line([lead], sources) for lead in leads.values())]) if leads else "",
            _not_found([gap.lacking for gap in gaps if gap]),
        ]
        return Draft("\n\n".join(filter(None, blocks)), "sources", tuple(sources))


def declined(admissions: Sequence[str]) -> Draft:
    text = "The searches found nothing that answers this, and research does not guess."
    return Draft("\n\n".join(filter(None, [text, _not_found(admissions)])), "declined")


def _what_no_step_found(state: ResearchState) -> list[str]:
    seen = tuple(passage for answer in state.answers.values() for chain in answer.chains for passage in chain)
    wanted = Wanted(state.question, state.searcher)
    missing = wanted.missing_from(wanted.held_by(seen))
    return [anything_on(missing) if missing else an_answer_to(state.question)]


def _not_found(admissions: Sequence[str]) -> str:
    return f"{NOT_FOUND} {'; '.join(dict.fromkeys(admissions))}." if admissions else ""


def _runners_up(
    met: Sequence[tuple[Sequence[Chain], Wanted]], shown: list[Passage]
) -> dict[Passage, Excerpt]:
    """Rules cannot tell which of two close chains is right. Passages that many of them share come first."""
    votes: dict[Passage, float] = {}
    sentences: dict[Passage, Excerpt] = {}
    for (best, *others), wanted in met:
        is_certain = len(best) == 1 and not wanted.missing_from(wanted.held_by(best))
        for chain in [] if is_certain else others:
            behind = wanted.score(best) - wanted.score(chain)
            for passage in chain if behind <= FURTHEST_BEHIND else ():
                sentence = ranked_sentences(passage, chain, wanted)[0][1]
                if _is_a_lead(sentence, behind, best, wanted):
                    votes[passage] = votes.get(passage, 0) + 0.5 ** (behind / HALF_A_VOTE)
                    sentences.setdefault(passage, sentence)
    leads: dict[Passage, Excerpt] = {}
    for passage in sorted(votes, key=lambda passage: -votes[passage]):
        cited = [other.location for other in (*shown, *leads)]
        if passage.location not in cited and len(cited) < MOST_PASSAGES:
            leads[passage] = sentences[passage]
    return leads


def _is_a_lead(sentence: Excerpt, behind: float, best: Chain, wanted: Wanted) -> bool:
    """A reader must be able to tell why it is there: it has a word of the question, or a firm link."""
    held = wanted.held_by_sentence(sentence)
    is_linked = any(wanted.link(passage, sentence.passage)[0] >= FIRM_LINK for passage in best)
    return bool(held - wanted.held_by(best)) or (behind <= CLOSE_BEHIND and (bool(held) or is_linked))


def _line(chosen: list[Excerpt], sources: list[Source]) -> str:
    """The title or the heading says what an "It" or a "She" stands for."""
    first, passage = chosen[0], chosen[0].passage
    subjects = zip((passage.title, passage.heading), profile(passage).subjects, strict=False)
    label = ", ".join(subject for subject, name in subjects if not name <= set(first.keys))
    text = "".join(excerpt.text + ("; " if excerpt.is_jotting else " ") for excerpt in chosen[:-1])
    return f"- {label and f'{label}: '}{text}{chosen[-1].text} [{sources.index(first.source) + 1}]"
