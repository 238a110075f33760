"""What the critic says about one draft."""

from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

GRADES = ((9.0, "A+"), (8.0, "A"), (7.0, "B"), (6.0, "C"), (5.0, "D"))

# A major fault, such as a false claim, blocks the threshold. A note names nothing to mend.
Severity = Literal["major", "minor", "note"]


class Finding(NamedTuple):
    """One reason for lost points. A finding about the text as a whole has an empty span."""

    rule: str
    dimension: str
    message: str  # what is wrong, then what to do about it
    start: int = 0
    end: int = 0
    points: float = 0.0  # taken from the dimension's 10
    suggestions: tuple[str, ...] = ()  # what could replace the span, the likeliest first
    is_sure: bool = False  # the first suggestion may be applied without asking
    severity: Severity = "minor"


class CheckResult(NamedTuple):
    name: str
    passed: bool
    reason: str
    credit: float = 0.0  # how much of a failed check is met, from 0 to 1

    @property
    def shortfall(self) -> float:
        return 0.0 if self.passed else 1 - self.credit


class KeyPoint(NamedTuple):
    text: str  # as the notes have it
    is_covered: bool


class CheckedFact(NamedTuple):
    """A name, a date or a number in the text."""

    status: Literal["backed", "not backed", "contradicted"]
    written: str
    start: int
    end: int
    note: str = ""  # the sentence of the notes that contradicts it


class NotesCheck(NamedTuple):
    """How a text stands against the sources that the user named."""

    points: tuple[KeyPoint, ...] = ()
    facts: tuple[CheckedFact, ...] = ()

    @property
    def covered(self) -> list[str]:
        return [point.text for point in self.points if point.is_covered]

    @property
    def missed(self) -> list[str]:
        return [point.text for point in self.points if not point.is_covered]

    @property
    def summary(self) -> str:
        """Such as "3 of 5 key points, 1 contradicted, 2 not backed"."""
        points = f"{len(self.covered)} of {len(self.points)} key points" if self.points else "no key points"
        doubts = (f"{len(self.facts_that_are(status))} {status}" for status in ("contradicted", "not backed"))
        return ", ".join([points, *doubts])

    def facts_that_are(self, status: str) -> list[CheckedFact]:
        return [fact for fact in self.facts if fact.status == status]


class Critique(NamedTuple):
    scores: dict[str, float]  # from 0 to 10, by dimension
    weights: dict[str, float]  # by dimension, adding up to 1
    findings: tuple[Finding, ...] = ()
    checks: tuple[CheckResult, ...] = ()
    allowed: frozenset[str] = frozenset()  # wording that the user lets pass, so no fix may change it
    notes: NotesCheck | None = None  # None if no fact was checked

    @property
    def overall_score(self) -> float:
        return round(sum(score * self.weights[name] for name, score in self.scores.items()), 9)

    @property
    def grade(self) -> str:
        return grade_of(self.overall_score)

    @property
    def fact_checking(self) -> str:
        """What to say beside the grade."""
        return f"against the notes: {self.notes.summary}" if self.notes else "no fact was checked"

    @property
    def failed_checks(self) -> list[CheckResult]:
        return [check for check in self.checks if not check.passed]

    @property
    def major_findings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "major"]

    @property
    def weaknesses(self) -> list[str]:
        """The failed checks, then each rule's costliest finding, costliest rule first."""
        by_rule: dict[str, list[Finding]] = {}
        for finding in self.findings:
            by_rule.setdefault(finding.rule, []).append(finding)
        ranked = sorted(by_rule.values(), key=lambda found: -sum(map(self.cost_of, found)))
        messages = [max(found, key=self.cost_of).message for found in ranked]
        return list(dict.fromkeys([check.reason for check in self.failed_checks] + messages))

    def cost_of(self, finding: Finding) -> float:
        """What a finding takes from the overall score."""
        return finding.points * self.weights.get(finding.dimension, 0)


def explaining(
    scores: Mapping[str, float], findings: Iterable[Finding], otherwise: str
) -> tuple[Finding, ...]:
    """Each dimension's lost points, shared among its findings. One with none gets `otherwise` as a note."""
    findings, explained = list(findings), list[Finding]()
    for dimension, score in scores.items():
        found = [finding for finding in findings if finding.dimension == dimension]
        if score < 10 and not found:
            message = otherwise.format(dimension=dimension)
            found = [Finding(f"model-{dimension}", dimension, message, severity="note")]
        explained += (finding._replace(points=(10 - score) / len(found)) for finding in found)
    return tuple(explained)


def grade_of(score: float) -> str:
    return next((grade for lowest, grade in GRADES if score >= lowest), "F")


def score_after(findings: Iterable[Finding], dimension: str) -> float:
    """What the findings leave of the dimension's ten points."""
    return max(0.0, 10 - sum(finding.points for finding in findings if finding.dimension == dimension))
