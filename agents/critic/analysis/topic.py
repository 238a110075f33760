"""Follow the subject through a text, from the prompt outwards, by the details that its parts share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from agents.critic.analysis.padding import SentenceLabel
from agents.critic.analysis.statements import Statement
from agents.request.request import Request
from utils.text.blocks import Block
from utils.text.numbers import NUMBER_WORDS
from utils.text.phrases import Phrases
from utils.text.vocabulary import empty_terms
from utils.text.words import POINTING_BACK, stem

_LEAST_TIE_OF_A_PASSAGE = 0.17
_LEAST_TIE_OF_A_SENTENCE = 0.15
_LEAST_DETAILS_TO_STRAY = 8
_LEAST_NEWS_OF_AN_AFTERTHOUGHT = 5  # a last paragraph that shares only the subject with the rest
_LONGEST_ENTRY = 8
_NUMBERS = frozenset(map(stem, NUMBER_WORDS))
_NEXT_STEP = frozenset("first second then next finally".split())
_POINTING_BACK = _NEXT_STEP | POINTING_BACK
_LINKS = frozenset("also however too another instead".split())
_CORRESPONDENTS = frozenset("i my we our".split())
_ILLUSTRATING = Phrases("for example/instance, imagine, suppose")

Passage = list[Statement]


def follow_subject(
    candidates: list[Statement], request: Request, first_items: set[Block]
) -> dict[int, SentenceLabel]:
    """The statements that do not count after all, by their starts."""
    if request.form == "none" or not candidates:
        return {}
    passages = [
        part for whole in _passages(candidates, first_items) for part in _with_tail_apart(whole, request)
    ]
    example = _example(passages) if request.form == "explanation" else []
    labels: dict[int, SentenceLabel] = {}
    for passage in _untied_passages([passage for passage in passages if passage is not example], request):
        is_linked = passage[0].words[0] in _POINTING_BACK or _LINKS.intersection(passage[0].words)
        is_long = len(_details(passage)) >= _LEAST_DETAILS_TO_STRAY * (2 if is_linked else 1)
        label: SentenceLabel = "stray" if is_long else "aside"
        labels |= {statement.start: label for statement in passage}
    rest = [statement for statement in candidates if statement.start not in labels]
    known = _details(example[:1]) | request.subject
    if loose := dict(_loose_statements(rest, request, known)):
        # A second reading knows all that counted in the first, so the order of the sentences hardly matters.
        loose = dict(_loose_statements(rest, request, known))
    kept = [statement for statement in rest if statement.start not in loose]
    return labels | loose | {s.start: "aside" for s in _loose_ending(kept, request) if s not in example}


def _loose_ending(statements: Passage, request: Request) -> Passage:
    """Padding gathers at the end, so what follows the last firmly tied statement earns nothing."""
    earlier_uses = Counter(term for statement in statements for term in _details([statement]))
    for place, statement in reversed(list(enumerate(statements))):
        details = _details([statement])
        earlier_uses.subtract(details)
        old = {term for term in details if earlier_uses[term]}
        tie = len(old) + 2 * len(details & request.subject)
        is_an_afterthought = (
            place and statements[place - 1].block != statement.block and old <= request.subject
        )
        least_news = _LEAST_NEWS_OF_AN_AFTERTHOUGHT if is_an_afterthought else 2
        is_firm = tie >= 2 and len(details - old - request.subject) >= least_news
        is_an_entry = not statement.is_prose or (details and _opens_an_item(statement))
        is_in_a_letter = _is_personal(statement, request) and statement.block != statements[-1].block
        if is_firm or is_an_entry or is_in_a_letter or request.form == "verse":
            return statements[max(2, place + 1) :]
    return []


def _opens_an_item(statement: Statement) -> bool:
    return statement.block.kind == "item" and statement.start == statement.block.body


def _is_personal(statement: Statement, request: Request) -> bool:
    """In a letter, the writer is the subject too."""
    return request.form == "letter" and not _CORRESPONDENTS.isdisjoint(statement.words)


def _example(passages: list[Passage]) -> Passage:
    """An example brings words of its own, so for one short example a single word in common is tie enough."""
    for passage in passages[1:]:
        if _ILLUSTRATING.open(passage[0].words) and len(passage) <= 3:
            others = _roots(statement for other in passages if other is not passage for statement in other)
            return passage if others & _roots(passage) or not passage[-1].is_prose else []
    return []


def _roots(statements: Iterable[Statement]) -> set[str]:
    return {term[:5] for statement in statements for term in set(statement.terms) - empty_terms()}


def _passages(statements: list[Statement], first_items: set[Block]) -> Iterator[Passage]:
    """A paragraph with the list, code or table that it leads into."""
    passage = [statements[0]]
    for statement in statements[1:]:
        last = passage[-1]
        same_list = statement.block.kind == last.block.kind == "item" and statement.block not in first_items
        if not (statement.block == last.block or same_list or last.text.endswith(":")):
            yield passage
            passage = []
        passage.append(statement)
    yield passage


def _with_tail_apart(passage: Passage, request: Request) -> list[Passage]:
    """A long run of sentences after the last mention of the subject has to stand on its own."""
    cut = len(passage)
    while (
        cut > 1
        and passage[cut - 2].block == passage[-1].block
        and not passage[cut - 1].details & request.subject
    ):
        cut -= 1
    is_long = len(_details(passage[cut:])) >= 3 * _LEAST_DETAILS_TO_STRAY
    goes_on = any(statement.words[0] in _NEXT_STEP for statement in passage[cut : cut + 1])
    is_one_thought = goes_on or _ILLUSTRATING.open(passage[0].words)
    return [passage[:cut], passage[cut:]] if is_long and not is_one_thought else [passage]


def _details(passage: Passage) -> set[str]:
    return {term for statement in passage for term in statement.details if len(term) > 1} - _NUMBERS


def _untied_passages(passages: list[Passage], request: Request) -> Iterator[Passage]:
    """Starting from the first that is close to the prompt, each must be tied to those kept so far."""
    details = [_details(passage) for passage in passages]
    closeness = [len(terms & request.subject) for terms in details]
    enough = max(closeness) / 2
    anchor = next((n for n, close in enumerate(closeness) if close >= enough and len(details[n]) > 2), 0)
    known, foreign = set(details[anchor]), set[str]()
    for place in [*range(anchor + 1, len(passages)), *reversed(range(anchor))]:
        terms = details[place]
        tie = len(terms & known) + 2 * closeness[place]
        is_free_form = not foreign and _is_in_the_form(passages[place], request)
        least = max(_LEAST_TIE_OF_A_PASSAGE * min(len(terms), 50), len(terms & foreign))
        if tie >= least or is_free_form or _names_the_subject(passages[place], request):
            known |= terms
        else:
            foreign |= terms - known
            yield passages[place]


def _names_the_subject(passage: Passage, request: Request) -> bool:
    """All of it somewhere, or some of a short one in the first sentence."""
    opens_with_it = len(request.subject) <= 3 and not request.subject.isdisjoint(passage[0].details)
    return opens_with_it or (bool(request.subject) and request.subject <= _details(passage))


def _is_in_the_form(passage: Passage, request: Request) -> bool:
    """Code, a stanza or a paragraph of a letter, where one was asked for."""
    if request.form not in ("code", "verse"):
        return _is_personal(passage[0], request)
    lines = sum(len(statement.words) <= 12 and not statement.text.endswith(".") for statement in passage)
    return not passage[-1].is_prose or lines >= max(2, len(passage) / 2)


def _loose_statements(
    statements: Passage, request: Request, known: set[str]
) -> Iterator[tuple[int, SentenceLabel]]:
    """Those too little tied to the prompt and to what counts. Tied to each other, they stray."""
    foreign: set[str] = set()
    opening = max(statements, key=lambda statement: bool(statement.details), default=None)
    follows_on = False
    for previous, statement in pairwise([*statements[:1], *statements]):
        details = _details([statement])
        tie = len(details & known) + len(details & request.subject)
        least = max(1, _LEAST_TIE_OF_A_SENTENCE * len(details), len(details & foreign))
        points_back = follows_on and statement.words[0] in _POINTING_BACK and len(details) >= 4
        is_free = (
            _is_personal(statement, request)
            or statement is opening
            or points_back
            or _is_an_entry(statement, previous, request)
        )
        if tie >= least or is_free:
            known |= details
        else:
            yield statement.start, "stray" if not follows_on and len(details & foreign) >= 2 else "aside"
            foreign |= details - known
        follows_on = tie >= least or is_free


def _is_an_entry(statement: Statement, previous: Statement, request: Request) -> bool:
    """The entries of a list and the lines of a poem need no words in common, only a common shape."""
    is_a_sentence = statement.text[-1] in ".!?"
    if not statement.is_prose or (not is_a_sentence and len(statement.words) <= _LONGEST_ENTRY):
        return True
    if request.form == "verse":
        return len(statement.words) <= 12
    is_like_the_last = previous.block.kind != "item" or is_a_sentence == (previous.text[-1] in ".!?")
    is_short_enough = request.form == "list" or len(statement.words) <= 12
    return _opens_an_item(statement) and is_like_the_last and is_short_enough
