"""Charge for what `agents.style` finds: mistakes, and wording that could be tighter."""

from __future__ import annotations

from collections.abc import Iterator

from agents.critic.analysis.reading import Reading
from agents.critic.rule import A_PARAGRAPH, Flaw, Rule, rule
from agents.style.issue import Issue

_TOLERATED_DENSITY = 0.003  # mistakes a word
_HALFWAY_DENSITY = 0.045  # this far beyond it, they cost half of the most that they can
_EXTRA_WORDS = 15  # added to every text, so that one slip does not sink a short one


def issue_rule(
    name: str, description: str, points: float = 0.4, limit: float = 2, per_words: int = A_PARAGRAPH
) -> Rule:
    def find(reading: Reading) -> Iterator[Flaw]:
        for issue in reading.style_issues:
            if issue.rule == name:
                yield Flaw(
                    issue.reason or description,
                    points,
                    issue.start,
                    issue.end,
                    issue.suggestions,
                    issue.is_sure,
                )

    return Rule(name, description, find, limit, per_words=per_words)


# These count against clarity,
WORD_MISTAKES = (
    issue_rule("spelling", "A word is misspelled.", limit=3),
    issue_rule("doubled-word", "A word is typed twice."),
    issue_rule("article", '"A" stands where "an" belongs, or the reverse.'),
    issue_rule("confused-word", 'A word stands for one that sounds like it, as "their" for "there".'),
    issue_rule("no-capital", "A sentence or a name starts in lower case."),
    issue_rule("punctuation", "A comma or a closing mark is missing, or a space is misplaced.", points=0.2),
)
# and these against logic. Both kinds add up to `many_mistakes`.
SENTENCE_MISTAKES = (
    issue_rule("agreement", "A verb and its subject, or a noun and its determiner, differ in number."),
    issue_rule("verb-form", 'A verb has the wrong form, as in "has went".'),
    issue_rule("plural", 'A noun has the wrong number, as in "many reason".'),
    issue_rule("comparative", 'An adjective is compared wrongly, as in "more cheaper".'),
    issue_rule("missing-word", 'A small word is missing, as in "want go".'),
    issue_rule("preposition", 'A phrase has the wrong preposition, as in "depend of".'),
    issue_rule("run-on", "Two sentences are run together with nothing between them."),
    issue_rule("comma-splice", "A comma alone joins two sentences."),
    issue_rule("fragment", "A sentence has no main clause."),
)
_MISTAKES = frozenset(each.name for each in (*WORD_MISTAKES, *SENTENCE_MISTAKES))


def count_mistakes(reading: Reading) -> int:
    """A space before a comma or a full stop is in nobody's way, and costs only its own points."""
    return sum(
        issue.rule in _MISTAKES and not _is_a_stray_space(issue, reading.text)
        for issue in reading.style_issues
    )


def _is_a_stray_space(issue: Issue, text: str) -> bool:
    without_spaces = text[issue.start : issue.end].replace(" ", "")
    return issue.rule == "punctuation" and issue.suggestions[:1] == (without_spaces,)


@rule()
def many_mistakes(reading: Reading) -> Iterator[Flaw]:
    """Mistakes in spelling, grammar and punctuation come so thick that they get in the reader's way."""
    count = count_mistakes(reading)
    if count > 1:
        excess = max(0, count / (reading.counted_length + _EXTRA_WORDS) - _TOLERATED_DENSITY)
        message = f"There are {count} mistakes in {reading.length} words. Correct those that are marked."
        yield Flaw(message, 2.7 * excess / (excess + _HALFWAY_DENSITY))
