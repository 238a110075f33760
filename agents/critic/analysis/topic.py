"""Follow the subject through a text, by what its parts are about, the words they share and their links.

A statement has the benefit of the doubt. It is set aside only if nothing ties it in, and it strays only
with a whole run of others that is no closer to the rest than two unrelated texts are by chance.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Set
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from agents.critic.analysis.padding import SentenceLabel
from agents.critic.analysis.signs import SIGNS, gives, opens_as
from agents.critic.analysis.statements import Statement
from agents.request.request import Request
from utils.text.blocks import Block
from utils.text.numbers import NUMBER_WORDS
from utils.text.phrases import Phrases
from utils.text.word_classes import POINTING_BACK
from utils.text.word_topics import TopicVector, has_a_neighbour
from utils.text.words import stem

_LINKING = Phrases(
    """first, second, third, then, next, finally, later, meanwhile, also, too, another, however, but, yet,
    instead, so, therefore, as a result"""
)
_A_POINT = Phrases(
    """cause, reason, factor, effect, result, consequence, benefit, advantage, drawback, disadvantage,
    problem, difference, mattered, a part/role"""
)
_DEMONSTRATIVES = frozenset("this these".split())
_CORRESPONDENTS = frozenset("i my we our".split())
_NUMBERS = frozenset(map(stem, NUMBER_WORDS))
_FEWEST_DETAILS, _MOST_STATEMENTS = 5, 80  # of a run
_FEWEST_TO_JUDGE_BY = 10  # details outside a run
_LONGEST_ENTRY = 8
_CHANCE = 0.095  # fitted: nine in ten unrelated passages have fewer ties than this allows
_WORTH_OF_A_LINK, _WORTH_OF_A_PARAGRAPH, _WORTH_OF_A_LIST = 2.2, 1.2, 4  # in ties
# Degrees of closeness. Padding gathers at the start and the end, so there a passage must be closer to earn.
_RELATED, _RELATED_AT_AN_EDGE = 0.08, 0.24  # of a run
_CLOSE, _CLOSE_AT_AN_EDGE, _WORTH_OF_A_TIE = 0.2, 0.31, 0.09  # of a single statement
_LONGEST_ENDING = 8  # details; once they are set aside, the paragraph before is no longer the end


class Run(NamedTuple):
    shortfall: float  # how much closeness it lacks
    places: range
    label: SentenceLabel


def _beyond_chance(closeness: float, ties: float, own: int, others: int) -> float:
    """Each tie adds a little. Long passages have more of both by chance, so sizes in details count too."""
    others = min(max(others, 10), 150)
    ties_by_chance = _CHANCE * math.pow(own, 0.7) * math.pow(others, 0.4)
    closeness_by_chance = min(0.2, max(0, 0.1 * math.log(own * others / 250)))
    return closeness - closeness_by_chance + 0.06 * ties / ties_by_chance


def follow_subject(
    statements: list[Statement], request: Request, first_items: set[Block]
) -> dict[int, SentenceLabel]:
    """The statements that do not count after all, by their starts."""
    if request.form == "none" or not statements:
        return {}
    labels: dict[int, SentenceLabel] = {}
    for run in sorted(_untied_runs(statements, request, first_items), key=lambda run: -run.shortfall):
        starts = [statements[place].start for place in run.places]
        if labels.keys().isdisjoint(starts):
            labels |= dict.fromkeys(starts, run.label)
    rest = [statement for statement in statements if statement.start not in labels]
    labels |= {statement.start: "aside" for statement in _loose_statements(rest, request)}
    slots = [statement for statement in statements if statement.has_a_slot]
    for statement in [*slots, *_answers_in_other_words(statements, set(labels), request)]:
        labels.pop(statement.start, None)
    return labels


def _untied_runs(statements: list[Statement], request: Request, first_items: set[Block]) -> Iterator[Run]:
    """Each run of paragraphs, or of sentences within one, with too few ties to the prompt and the rest."""
    details = list(map(_details, statements))
    first = {term: place for place in reversed(range(len(details))) for term in details[place]}
    last = {term: place for place in range(len(details)) for term in details[place]}
    anchor = max(range(len(details)), key=lambda n: (len(details[n] & request.subject), len(details[n]) > 2))
    joints = [0, *(_joint(before, after, first_items) for before, after in pairwise(statements)), 0]
    worth = 2 if len(request.subject) <= 12 else 1  # of a tie to the prompt
    topic_up_to = _running_topics(statements, request)
    for start, opening in enumerate(statements):
        seen: set[str] = set()
        onward: set[str] = set()  # what only the text after the run shares with it
        backward = joints[start] + _WORTH_OF_A_LINK * (start > 0 and _is_linked(opening, request))
        for end in range(start, min(start + _MOST_STATEMENTS, len(statements))):
            new = details[end] - seen
            seen |= new
            backward += sum(worth if term in request.subject else first[term] < start for term in new)
            onward = {term for term in onward | new if first[term] >= start and last[term] > end}
            if end == anchor or backward > 5 + len(seen) / 4:
                break
            is_whole = not joints[start] and not joints[end + 1]
            is_a_long_part = statements[end].block == opening.block and len(seen) >= 12
            if (is_whole and len(seen) >= _FEWEST_DETAILS) or is_a_long_part:
                ties = backward + len(onward - request.subject) + joints[end + 1]
                others = len(first) - len(seen) + len(request.subject)
                topic = topic_up_to[end + 1] - topic_up_to[start]
                closeness = _beyond_chance(topic.closeness(topic_up_to[-1] - topic), ties, len(seen), others)
                is_at_an_edge = start == 0 or end + 1 == len(statements)
                own_subject = 1 - len(seen) / sum(map(len, details[start : end + 1]))
                closeness -= 0.4 * min(own_subject, 0.4) * is_at_an_edge
                least = _RELATED_AT_AN_EDGE if is_at_an_edge and others >= _FEWEST_TO_JUDGE_BY else _RELATED
                if closeness < least:
                    label: SentenceLabel = "stray" if closeness < 0.35 * least and len(seen) >= 8 else "aside"
                    yield Run((least - closeness) * len(seen), range(start, end + 1), label)


def _running_topics(statements: list[Statement], request: Request) -> list[TopicVector]:
    """Of the prompt and all that comes before each statement, and last of the whole text."""
    topics = (TopicVector.of(statement.details) for statement in statements)
    return list(accumulate(topics, initial=TopicVector.of([*request.subject] * 2)))


def _joint(before: Statement, after: Statement, first_items: set[Block]) -> float:
    """What it is worth, in ties, that one statement follows the other."""
    is_one_list = before.block.kind == after.block.kind == "item" and after.block not in first_items
    is_one_list = is_one_list and before.block != after.block
    if is_one_list or before.text.endswith(":"):
        return _WORTH_OF_A_LIST
    return _WORTH_OF_A_PARAGRAPH if before.block == after.block else 0


def _is_linked(statement: Statement, request: Request) -> bool:
    """It takes up what came before, offers itself as part of the answer, or has the form asked for."""
    is_in_the_form = {"code": not statement.is_prose, "verse": _is_a_line(statement)}.get(request.form)
    looks_back = _points_back(statement, request) or not _DEMONSTRATIVES.isdisjoint(statement.words[:6])
    return bool(is_in_the_form) or looks_back or _opens_a_point(statement, request)


def _points_back(statement: Statement, request: Request) -> bool:
    """In a letter, the writer is the subject too."""
    is_personal = request.form == "letter" and not _CORRESPONDENTS.isdisjoint(statement.words)
    return is_personal or statement.words[0] in POINTING_BACK


def _loose_statements(statements: list[Statement], request: Request) -> Iterator[Statement]:
    """Those with no tie at all. Padding gathers at the end, so there a statement must bring news as well."""
    uses = Counter(term for statement in statements for term in _details(statement))
    topic_up_to = _running_topics(statements, request)
    linked_on = set(_openings_of_linked_paragraphs(statements, request))
    is_at_the_end, ending = True, 0
    for place, statement in reversed(list(enumerate(statements))):
        details, before = _details(statement), statements[place - 1]
        old = {term for term in details if uses[term] > 1} | (details & request.subject)
        names_the_subject = any(has_a_neighbour(term, details) for term in sorted(request.subject)[:12])
        ties = len(old) + max(len(details & request.subject), names_the_subject)
        others = topic_up_to[place] if is_at_the_end else topic_up_to[-1] - TopicVector.of(statement.details)
        closeness = TopicVector.of(details - old).closeness(others)
        if statement.start in linked_on or _is_an_entry(statement, before, request):
            is_tied = True
        elif place == 0:
            opens_the_text = is_at_the_end or statement.block == statements[1].block
            is_tied = opens_the_text or ties > 0 or closeness >= _CLOSE_AT_AN_EDGE
        elif is_at_the_end:
            ties += request.form == "story" or _points_back(statement, request)
            is_an_afterthought = before.block != statement.block and old <= request.subject
            is_news = len(details - old) >= (4 if is_an_afterthought else 2)
            is_close = closeness >= max(_RELATED, _CLOSE_AT_AN_EDGE - _WORTH_OF_A_TIE * ties)
            is_tied = (is_news and is_close) or (place == 1 and ties > 0)
        else:
            is_tied = ties > 0 or closeness >= _CLOSE or _is_linked(statement, request)
        ending += len(details)
        leaves_the_ending = before.block != statement.block and ending >= _LONGEST_ENDING
        is_at_the_end = is_at_the_end and not is_tied and not leaves_the_ending
        if not is_tied:
            uses.subtract(details)
            yield statement


def _openings_of_linked_paragraphs(statements: list[Statement], request: Request) -> Iterator[int]:
    """Where a sentence such as "Debt was one cause" is made good by the next, or is one of a series."""
    is_in_a_series = False
    for block, group in groupby(statements[1:], key=lambda statement: statement.block):
        opening = list(group)[:2]
        opens_a_paragraph = block.kind == "paragraph" and opening[0].start == block.body
        is_linked = opens_a_paragraph and _is_linked(opening[0], request)
        if is_linked and (is_in_a_series or len(opening) > 1) and len(_details(opening[-1])) >= 3:
            yield from (statement.start for statement in opening)
        is_in_a_series = is_linked


def _opens_a_point(statement: Statement, request: Request) -> bool:
    is_a_point = request.form in ("explanation", "open", "brief") and _A_POINT.occur_in(statement.words[:12])
    is_short = len(statement.words) <= _LONGEST_ENTRY
    return is_a_point or _LINKING.occur_in(statement.words if is_short else statement.words[:4])


def _is_an_entry(statement: Statement, before: Statement, request: Request) -> bool:
    """The entries of a list and the lines of a poem need no words in common, only a common shape."""
    if not statement.is_prose or (request.form == "verse" and _is_a_line(statement)):
        return True
    opens_an_item = statement.block.kind == "item" and statement.start == statement.block.body
    is_unstopped = statement.text[-1] not in ".!?"
    is_like_the_last = before.block.kind != "item" or is_unstopped == (before.text[-1] not in ".!?")
    is_an_entry = (opens_an_item and is_like_the_last) or (is_unstopped and _is_a_line(statement))
    return is_an_entry and bool(statement.details)


def _is_a_line(statement: Statement) -> bool:
    return len(statement.words) <= 12


def _answers_in_other_words(
    statements: list[Statement], loose: Set[int], request: Request
) -> Iterator[Statement]:
    """An example or a reason brings words of its own, so one of each kind that is wanted needs no tie."""
    kinds: set[str] = {part.kind for part in request.parts}
    if request.form == "explanation" or "definition" in kinds:
        kinds |= {"example", "analogy"}
    for kind in kinds & SIGNS.keys():
        giving = [statement for statement in statements[1:] if gives(kind, statement, request)]
        if all(statement.start in loose for statement in giving):
            yield from [s for s in giving if opens_as(kind, s) or s.words[0] in POINTING_BACK][:1]


def _details(statement: Statement) -> set[str]:
    return {term for term in statement.details if len(term) > 1} - _NUMBERS
