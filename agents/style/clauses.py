"""Find where clauses are run together, and sentences that lack a main clause."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from agents.style.issue import Issue
from agents.style.tokens import Token, capitalized, mend

_JOINS = frozenset(
    "CC SC WP WRB that so as than like once since until before after ; : ( ) — – - UNKNOWN".split()
)
_REPORTS = frozenset(
    """@think @say @know @believe @feel @hope @guess @mean @show @see @find @realize @realise @suppose @wish
    @agree @tell @hear @remember @notice @seem @suggest @claim @argue @assume @ensure @imagine @learn @decide
    @understand @bet @admit @promise @note @state @prove @discover @expect @insist @fear @doubt @explain
    sure glad sorry afraid happy way time moment reason day everything anything something all""".split()
)
_OPENS_A_CONDITION = frozenset("if when although though because while unless whenever since once".split())
_CANNOT_BE_FINITE = frozenset(("TO", "MD", "DO"))
_SUBJECT_WITH_VERB = frozenset("i'm i've i'll it's that's there's he's she's we're they're you're".split())
_BETWEEN = frozenset(("JJ", "NOUN"))
_MAY_BE_A_VERB = frozenset(("~VB", "~VBZ", "~VBD", "~MD", "UNKNOWN", "POS", ":", "NNP", *_SUBJECT_WITH_VERB))


def joints(tokens: list[Token]) -> Iterator[Issue]:
    """A new subject and verb after a finished clause, with no word to join them."""
    has_verb, is_joined = False, False
    is_introduced = False
    for place in range(1, len(tokens) - 1):
        token, before = tokens[place], tokens[place - 1]
        if has_verb and _opens_a_clause(tokens, place):
            if is_introduced:
                if not is_joined and before.word != "," and _ends_the_introduction(tokens, place):
                    yield mend([before], "punctuation", _AFTER_AN_INTRODUCTION, [f"{before.text},"], True)
                is_introduced = is_joined and before.word != ","
            elif not is_joined and (issue := _run_together(tokens, place)):
                yield issue
            has_verb = False
        if not _JOINS.isdisjoint(token.features) or not _REPORTS.isdisjoint(token.features):
            is_introduced |= not has_verb and token.tag in ("SC", "WRB", "WP", "IN")
            is_joined, has_verb = True, has_verb or _is_finite(tokens, place)
        elif _is_finite(tokens, place):
            has_verb, is_joined = True, False


_AFTER_AN_INTRODUCTION = "A comma belongs between an opening clause and the main one: write {new}."


def _is_finite(tokens: list[Token], place: int) -> bool:
    token = tokens[place]
    return token.word in _SUBJECT_WITH_VERB or ("FINITE" in token.features and tokens[place - 1].tag != "TO")


def _opens_a_clause(tokens: list[Token], place: int) -> bool:
    token = tokens[place]
    if token.word in _SUBJECT_WITH_VERB:
        return True
    if "SUBJECT" in token.features or token.word in ("there", "this"):
        verb = tokens[place + 1 + (tokens[place + 1].tag == "RB")]
        is_object = token.word in ("it", "you", "this", "there") and tokens[place - 1].tag[:2] in (
            "VB",
            "IN",
            "TO",
        )
        return "FINITE" in verb.features and not is_object
    if token.word != "the" and token.tag != "PRP$":
        return False
    rest = (each for each in tokens[place + 1 : place + 5] if _BETWEEN.isdisjoint(each.features))
    verb = next(rest, token)
    is_helper = not verb.features.isdisjoint(("SINGULAR", "PLURAL", "MD", "had"))
    return is_helper and verb is not tokens[place + 1] and tokens[place - 1].tag[:2] not in ("VB", "IN", "TO")


def _ends_the_introduction(tokens: list[Token], place: int) -> bool:
    """Not in "If you see the man I met, run", whose comma comes later."""
    if tokens[1].word not in _OPENS_A_CONDITION or len(tokens) > 60 or tokens[-2].word == "?":
        return False
    is_last = not any(_opens_a_clause(tokens, later) for later in range(place + 1, len(tokens) - 1))
    return is_last and tokens[place - 1].is_plain and all(token.word != "," for token in tokens)


def _run_together(tokens: list[Token], place: int) -> Issue | None:
    before, token = tokens[place - 1], tokens[place]
    if before.word == ",":
        following = tokens[place + 1 : place + 5]
        is_aside = any(not _REPORTS.isdisjoint(each.features) for each in following[:2]) and any(
            "STOP" in each.features for each in following
        )
        is_series = any(a.word == "," and b.tag == "CC" for a, b in pairwise(tokens[place : place + 25]))
        if (
            is_aside
            or is_series
            or any(each.word == "," for each in tokens[max(0, place - 8) : place - 1][2:])
        ):
            return None
        reason = "A comma alone joins two sentences here. Use a full stop or a semicolon."
        choices = (f". {capitalized(token.text)}", f"; {token.text}")
        return Issue(before.start, token.end, "comma-splice", reason, choices)
    may_describe_a_noun = before.tag[:2] == "NN" and token.word not in (
        "it",
        "it's",
        "there",
        "this",
        "that's",
    )
    is_unpunctuated = tokens[-2].is_plain or len(tokens) > 45
    if (
        not before.is_plain
        or before.tag[:2] in ("VB", "IN", "DT", "MD")
        or (may_describe_a_noun and not is_unpunctuated)
    ):
        return None
    reason = f'A new sentence seems to start at "{token.text}". End the one before it.'
    return Issue(before.start, token.end, "run-on", reason, (f"{before.text}. {capitalized(token.text)}",))


def fragments(tokens: list[Token]) -> Iterator[Issue]:
    if len(tokens) < 7 or tokens[-2].word != ".":
        return
    start, end = tokens[1].start, tokens[-2].end
    if all(_MAY_BE_A_VERB.isdisjoint(token.features) for token in tokens):
        yield Issue(
            start, end, "fragment", "This has no main verb. Add one, or join it to the sentence before."
        )
    elif tokens[1].word in ("because", "although", "whereas", "unless") and tokens[2].word != "of":
        verbs = [
            place for place in range(2, len(tokens)) if not _MAY_BE_A_VERB.isdisjoint(tokens[place].features)
        ]
        clauses = sum(
            _is_finite(tokens, place) and _CANNOT_BE_FINITE.isdisjoint(tokens[place - 1].features)
            for place in verbs
        )
        if clauses <= 1 and all(token.word != "," for token in tokens):
            reason = f'"{tokens[1].text}" opens a clause that cannot stand alone. Join it to its main clause.'
            yield Issue(start, end, "fragment", reason)
