"""Judge research without a model: does the evidence cover the question, and is each claim cited?"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from agents.critique import CheckResult, Critique, Finding, score_after
from features.research.gaps import gap_in
from features.research.plan import Step
from features.research.rule_worker import wanted_by
from features.research.rule_writer import NOT_FOUND, OTHER_LEADS
from features.research.state import ResearchState
from features.research.support import UNSUPPORTED, claims

WEIGHTS = {"completeness": 0.7, "support": 0.3}
ANY_GAP = 3.0  # points, since the one word that is missing may be the very thing that was asked


class RuleResearchCritic:
    def review(self, text: str, state: ResearchState) -> Critique:
        answer = text.partition(OTHER_LEADS)[0].partition(NOT_FOUND)[0]
        asked = {step.question: step for step in state.last_steps if state.was_planned(step)}
        gaps = {
            step: gap
            for step in asked.values()
            if (gap := gap_in(answer, state.answers[step.number].evidence, wanted_by(step, state)))
        }
        state.gaps[text] = [hop for step in gaps for hop in _next_hop(step, state)]
        findings = [
            Finding(
                f"gap-{step.number}",
                "completeness",
                f"Gap: the evidence lacks {gap.lacking}.",
                points=ANY_GAP / len(gaps) + (10 - ANY_GAP) * gap.share / len(asked),
            )
            for step, gap in gaps.items()
        ]
        return critique_of(text, state, findings)


def _next_hop(step: Step, state: ResearchState) -> list[Step]:
    """A hop that added nothing has no new names to follow."""
    answer = state.answers[step.number]
    has_a_lead = answer.text or (answer.chains and not step.is_hop)
    return [Step(0, step.question, (step.number,), is_hop=True)] if has_a_lead else []


def critique_of(text: str, state: ResearchState, gaps: Sequence[Finding]) -> Critique:
    """Whoever found the gaps, code checks the citations and does the sums."""
    draft = state.drafts[text]
    if draft.origin == "declined":
        findings = [Finding("no-answer", name, "There is no answer.", points=10.0) for name in WEIGHTS]
    else:
        findings = [*gaps, *(_lack_of_support(text) if draft.origin == "model" else ())]
    scores = {name: score_after(findings, name) for name in WEIGHTS}
    reason = f"It cites {len(draft.sources) or 'none'} of the retrieved sources."
    checks = (
        CheckResult("cites-sources", bool(draft.sources), reason),
        *(c.run(text) for c in state.task.checks),
    )
    return Critique(scores, dict(WEIGHTS), tuple(findings), checks)


def _lack_of_support(text: str) -> Iterator[Finding]:
    """One sentence may go uncited: the conclusion that is drawn from the others."""
    stated = list(claims(text.partition(NOT_FOUND)[0]))
    uncited = [claim for claim in stated if not claim.cites]
    unsupported = [claim for claim in stated if text.startswith(f" {UNSUPPORTED}", claim.end)]
    for rule, message, faulty in (
        ("unsupported", "Its source does not say this. Correct it or cut it.", unsupported),
        ("uncited", "This cites nothing. Cite it or cut it.", uncited[len(uncited) < len(stated) :]),
    ):
        yield from (Finding(rule, "support", message, c.start, c.end, 10 / len(stated)) for c in faulty)
