"""Find where clauses are run together, and sentences that lack a main clause."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from agents.style.issue import Issue
from agents.style.subjects import end_of_phrase
from agents.style.tokens import Token, mend
from utils.text.word_classes import POSSESSIVES, SUBJECTS_WITH_BE
from utils.text.words import capitalized

_OPENS_A_CONDITION = frozenset("if when although though because while unless whenever since once".split())
_JOINS_CLAUSES = _OPENS_A_CONDITION.union(
    "CC SC WP WRB UNKNOWN that so yet as than until before after whose matter ; : ( ) — – -".split()
)
# After one of these a clause may follow with no more ado, as in "I think we won" and "the day we met".
_INVITES_A_CLAUSE = _JOINS_CLAUSES.union(
    """REPORTS like @see @realise @wish @agree @tell @hear @remember @notice @suggest @claim @argue @assume
    @ensure @imagine @learn @decide @understand @admit @promise @note @state @prove @discover @expect @insist
    @fear @doubt @explain @turn sure glad sorry afraid happy way time moment reason day everything anything
    something nothing all""".split()
)
_SUBJECT_WITH_VERB = SUBJECTS_WITH_BE | {"i've", "i'll"}
_OPENS_A_SUBJECT = POSSESSIVES | {"the"}
_HELPERS = frozenset(("SINGULAR", "PLURAL", "MD", "had"))
_MAY_BE_A_VERB = _SUBJECT_WITH_VERB.union("~VB ~VBZ ~VBD ~MD UNKNOWN POS NNP :".split())
_TAKES_AN_OBJECT = frozenset(("VERB", "PREPOSITION"))
_OPENS_AN_OBJECT = frozenset(("ARTICLE", "PRP$", "OBJECT", "JJ", "so", "very"))
_INTRODUCES = _OPENS_A_CONDITION | {"IN", "SC", "TO", "~VBN"}
_CANNOT_STAND_ALONE = frozenset("because although whereas unless which when".split())
_LONGEST_CLAUSE = 25  # that is looked through, so that an endless sentence takes linear time


def joints(tokens: list[Token], is_careful: bool) -> Iterator[Issue]:
    """A new subject and verb after a finished clause, with no word to join them."""
    has_verb = is_invited = is_joined = awaits_main_clause = False
    for place in range(1, len(tokens) - 1):
        token, before = tokens[place], tokens[place - 1]
        if token.word == "," and _INVITES_A_CLAUSE.isdisjoint(before.features):
            is_invited = is_joined  # "I like dogs," has had its object
        if has_verb and _opens_a_clause(tokens, place):
            if awaits_main_clause:
                if not is_invited and not is_careful and _ends_the_condition(tokens, place):
                    yield from _comma_after(before, "between an opening clause and the main one")
                awaits_main_clause = is_invited and before.word != ","
            elif not is_invited and (comma := _comma_before(tokens, place)):
                yield from _splice(tokens, comma + 1)
            elif not is_invited:
                yield from _run_on(tokens, place)
            has_verb = False
        if not _INVITES_A_CLAUSE.isdisjoint(token.features):
            subordinates = token.tag in ("SC", "WRB", "WP", "IN") or token.word in _OPENS_A_CONDITION
            leads = not has_verb or not before.is_plain or before.tag in ("CC", "SC")
            awaits_main_clause |= subordinates and leads
            is_joined |= not _JOINS_CLAUSES.isdisjoint(token.features)
            is_invited, has_verb = True, has_verb or _is_finite(tokens, place)
        elif _is_finite(tokens, place):
            has_verb, is_invited, is_joined = True, False, False


def _comma_before(tokens: list[Token], place: int) -> int:
    """Its place, or 0. An adverb such as "however" joins nothing, and is looked past."""
    back = place - 1 - (tokens[place - 1].word == ",")
    if tokens[back].tag == "RB" and tokens[back - 1].word == "," and tokens[back].word not in ("so", "then"):
        return back - 1
    return place - 1 if tokens[place - 1].word == "," else 0


def _comma_after(token: Token, where: str) -> Iterator[Issue]:
    """Unless an earlier rule has put one there."""
    if not token.text.endswith(","):
        reason = f"A comma belongs {where}: write {{new}}."
        yield mend([token], "punctuation", reason, [f"{token.text},"], True)


def _is_finite(tokens: list[Token], place: int) -> bool:
    token = tokens[place]
    return token.word in _SUBJECT_WITH_VERB or ("FINITE" in token.features and tokens[place - 1].tag != "TO")


def _opens_a_clause(tokens: list[Token], place: int) -> bool:
    token, before = tokens[place], tokens[place - 1]
    if token.word in _SUBJECT_WITH_VERB:
        return token.word != "that's" or before.word == ","
    if "SUBJECT" in token.features or token.word in ("there", "this"):
        may_be_an_object = token.word in ("it", "you", "this", "there")
        is_an_object = may_be_an_object and not _TAKES_AN_OBJECT.isdisjoint(before.features)
        return "FINITE" in _verb_of(tokens, place).features and not is_an_object
    follows_a_comma = before.word == "," and token.word not in _JOINS_CLAUSES
    if not follows_a_comma and (token.word not in _OPENS_A_SUBJECT or _TAKES_AN_OBJECT & before.features):
        return False
    if not (end := end_of_phrase(tokens, place)):
        return False
    verb = tokens[end]
    has_its_object = follows_a_comma and "FINITE" in verb.features and "OBJECT" in tokens[end + 1].features
    return has_its_object or not _HELPERS.isdisjoint(verb.features)


def _verb_of(tokens: list[Token], subject: int) -> Token:
    return tokens[subject + 1 + (tokens[subject + 1].tag == "RB")]


def _has_a_comma(tokens: list[Token]) -> bool:
    return any(token.word == "," for token in tokens)


def _ends_the_condition(tokens: list[Token], place: int) -> bool:
    """Not in "If you see the man I met, run", whose comma comes later."""
    if (
        tokens[1].word not in _OPENS_A_CONDITION
        or len(tokens) > 2 * _LONGEST_CLAUSE
        or tokens[-2].word == "?"
    ):
        return False
    is_last = not any(_opens_a_clause(tokens, later) for later in range(place + 1, len(tokens) - 1))
    before = tokens[place - 1]
    return is_last and before.is_plain and before.word != "then" and not _has_a_comma(tokens)


def _splice(tokens: list[Token], place: int) -> Iterator[Issue]:
    """Not an aside such as ", I think,", nor a series, nor "it is not a shoe, it is a boot"."""
    comma, token = tokens[place - 1], tokens[place]
    earlier, later = tokens[max(0, place - 8) : place - 1], tokens[place : place + _LONGEST_CLAUSE]
    is_aside = any("STOP" in each.features for each in later[:4]) and any(
        not _INVITES_A_CLAUSE.isdisjoint(each.features) for each in later[1:3]
    )
    is_series = any(first.word == "," and second.tag == "CC" for first, second in pairwise(later))
    is_contrast = any(each.word in ("not", "isn't", "aren't") for each in earlier)
    is_a_name = token.text != token.word != "i"
    if not (is_aside or is_series or is_contrast or is_a_name or _is_an_introduction(tokens, place - 1)):
        reason = "A comma alone joins two sentences here. Use a full stop or a semicolon."
        choices = (f". {capitalized(token.text)}", f"; {token.text}")
        yield Issue(comma.start, token.end, "comma-splice", reason, choices)


def _is_an_introduction(tokens: list[Token], comma: int) -> bool:
    """Before the comma stands a short aside, or an opening such as "From the day I came"."""
    within_reach = range(max(1, comma - _LONGEST_CLAUSE), comma)
    start = max((place for place in within_reach if tokens[place].word in (",", ":")), default=0)
    first = tokens[start + 1 + (tokens[start + 1].tag == "CC")]
    return (start > 0 and comma - start < 6) or not _INTRODUCES.isdisjoint(first.features)


def _run_on(tokens: list[Token], place: int) -> Iterator[Issue]:
    """Not "the boat we hired", whose verb lacks an object, nor "the more we read the more we know"."""
    before, token = tokens[place - 1], tokens[place]
    if not before.is_plain or before.tag[:2] in ("VB", "IN", "DT", "MD") or token.text != token.word != "i":
        return
    if any("~JJR" in each.features for each in tokens[max(0, place - 2) : place]):
        return
    is_whole = any(not _OPENS_AN_OBJECT.isdisjoint(each.features) for each in tokens[place + 2 : place + 3])
    if before.tag[:2] != "NN" or (is_whole and token.tag == "PRP") or tokens[-2].is_plain:
        reason = f'A new sentence seems to start at "{token.text}". End the one before it.'
        yield Issue(before.start, token.end, "run-on", reason, (f"{before.text}. {capitalized(token.text)}",))


def missing_commas(tokens: list[Token]) -> Iterator[Issue]:
    """After a long opening phrase, and before the word that joins two long clauses."""
    last_comma, has_verb = 0, False
    for place in range(1, len(tokens) - 2):
        token = tokens[place]
        may_join = token.word in ("but", "so", "and") and has_verb and place - last_comma > 5
        if token.word == ",":
            last_comma = place
        elif not has_verb and not last_comma and _ends_an_opening_phrase(tokens, place):
            yield from _comma_after(tokens[place - 1], "after a long opening phrase")
            last_comma = place
        elif may_join and _joins_clauses(tokens, place):
            yield from _comma_after(tokens[place - 1], f'before "{token.word}" when it joins two sentences')
            last_comma = place
        has_verb = has_verb or _is_finite(tokens, place)


def _ends_an_opening_phrase(tokens: list[Token], place: int) -> bool:
    first = 1 + (tokens[1].tag == "CC")
    if not first + 3 <= place <= 12 or "~IN" not in tokens[first].features:
        return False
    is_simple = all(token.tag not in ("WP", "WRB", "SC") for token in tokens[first + 1 : place])
    ends_in_a_noun = tokens[place - 1].tag[:2] == "NN" and tokens[place - 1].is_plain
    is_open = not _has_a_comma(tokens[place : place + 8])
    return is_simple and ends_in_a_noun and is_open and _opens_a_clause(tokens, place)


def _joins_clauses(tokens: list[Token], place: int) -> bool:
    """Not in "she said that it rained and we left", where both clauses hang on one "that"."""
    before, joint = tokens[place - 1], tokens[place].word
    if not before.is_plain or before.tag in ("CC", "SC") or len(tokens) - place <= 5:
        return False
    is_dependent = any(token.tag in ("SC", "WRB", "WP") for token in tokens[max(0, place - 12) : place])
    is_purpose = joint == "so" and tokens[place + 2].word in ("can", "could", "don't", "won't")
    following = tokens[place + 1]
    if joint == "but" and following.tag in ("IN", "SC", "RB", "WP") and following.word != "also":
        return not any(token.word in ("not", "nothing") for token in tokens[max(0, place - 6) : place])
    return (joint == "but" or not is_dependent) and not is_purpose and _opens_a_clause(tokens, place + 1)


def fragments(tokens: list[Token], is_careful: bool) -> Iterator[Issue]:
    """A careful writer may leave out a verb for effect."""
    if len(tokens) < 7 or tokens[-2].word != ".":
        return
    start, end, opener = tokens[1].start, tokens[-2].end, tokens[1]
    if not is_careful and all(_MAY_BE_A_VERB.isdisjoint(token.features) for token in tokens):
        yield Issue(
            start, end, "fragment", "This has no main verb. Add one, or join it to the sentence before."
        )
    elif opener.word in _CANNOT_STAND_ALONE and tokens[2].word != "of":
        verbs = sum(
            _is_finite(tokens, place) and tokens[place - 1].tag != "MD" for place in range(2, len(tokens))
        )
        if verbs <= 1 and not _has_a_comma(tokens):
            reason = f'"{opener.text}" opens a clause that cannot stand alone. Join it to its main clause.'
            yield Issue(start, end, "fragment", reason)
