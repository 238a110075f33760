"""Proofread a text: its spelling, grammar, punctuation and style."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from agents.style import clauses, manner, mechanics
from agents.style.caution import with_caution
from agents.style.confusions import find_confusions, rare_word_slips
from agents.style.context import PhraseContext
from agents.style.issue import Issue
from agents.style.misspellings import find_suspects, misspellings
from agents.style.patterns import grammar
from agents.style.subjects import mark_subjects
from agents.style.tagger import tag
from agents.style.tokens import Token, tokenize
from agents.style.wording import wording_issues
from utils.text.blocks import Block
from utils.text.document import Document, Sentence
from utils.text.edits import Edit

_CARELESS_DENSITY = 0.01  # plain mistakes a token
_ENOUGH_TO_TRUST = 50  # tokens


def find_issues(document: Document) -> list[Issue]:
    """In the order of the text. Those that are sure never overlap."""
    return list(_issues(document))


def find_style_issues(document: Document) -> list[Edit]:
    """The edits that are sure."""
    return [issue.edit for issue in _issues(document) if issue.is_sure]


@lru_cache(maxsize=4)
def _issues(document: Document) -> list[Issue]:
    text = document.editable
    blocks = [block for block in document.blocks if block.kind in ("paragraph", "item", "heading")]
    phrases = [issue for block in blocks for issue in wording_issues(text, block)]
    spaces = [issue for block in blocks for issue in mechanics.spacing(text, block.body, block.end)]
    return _tidied(document, phrases, [*spaces, *_word_by_word(document, blocks)])


def _word_by_word(document: Document, blocks: list[Block]) -> Iterator[Issue]:
    """The plain mistakes come first, since their number decides who gets the benefit of the doubt."""
    text = document.editable
    sentences = [each for each in document.sentences if _is_in_english(text, each)]
    tokenized = [tokenize(text, sentence.start, sentence.end) for sentence in sentences]
    headings = [tokenize(text, block.body, block.end) for block in blocks if block.kind == "heading"]
    inner_words = {token.text for tokens in tokenized for token in tokens[2:]}
    suspects = find_suspects([*tokenized, *headings], inner_words)
    confusions = [confusion for tokens in tokenized for confusion in find_confusions(tokens)]
    for tokens in tokenized:
        tag(tokens, inner_words)
        mark_subjects(tokens)
    matches = [match for tokens in tokenized for match in grammar().matches(tokens)]

    length = sum(map(len, tokenized))
    mistakes = sum(each.is_plain for each in confusions) + sum(match.is_plain for match in matches)
    mistakes += sum(map(mechanics.carelessness, tokenized))
    mistakes += len({suspect.typed for suspect in suspects if suspect.is_a_plain_slip})
    is_careless = mistakes >= max(1, _CARELESS_DENSITY * length)
    is_careful = not is_careless and length >= _ENOUGH_TO_TRUST

    yield from misspellings(suspects, is_careless, is_careful)
    yield from (each.issue() for each in confusions if each.is_plain or not is_careful)
    for match in matches:
        if (match.is_plain or not is_careful) and not match.rests_on_a_guess:
            yield match.issue()
    for sentence, tokens in zip(sentences, tokenized, strict=True):
        yield from (each.issue() for each in rare_word_slips(tokens)) if is_careless else ()
        yield from () if _is_verse(text, sentence) else clauses.joints(tokens, is_careful)
        yield from manner.tired_or_hostile(document.text, tokens)
    yield from mechanics.capitals_and_stops(document, sentences, tokenized)
    yield from _of_running_text(sentences, tokenized, is_careful)
    yield from manner.heavy_passive(tokenized)


def _is_in_english(text: str, sentence: Sentence) -> bool:
    if sentence.block.kind == "quote":
        return False
    has_small_words = 4 * len(sentence.terms) < 3 * len(sentence.words)
    return has_small_words or PhraseContext(text, sentence.start, sentence.end - 1).is_among_english


def _is_verse(text: str, sentence: Sentence) -> bool:
    return ",\n" in text[max(0, sentence.start - 2) : sentence.end + 1].replace("\r", "")


def _of_running_text(
    sentences: list[Sentence], tokenized: list[list[Token]], is_careful: bool
) -> Iterator[Issue]:
    """A fragment is at home in a list, as an opening and as the answer to a question."""
    for number, (sentence, tokens) in enumerate(zip(sentences, tokenized, strict=True)):
        if sentence.block.kind == "paragraph":
            yield from () if is_careful else clauses.missing_commas(tokens)
            if sentence.start > sentence.block.body and sentences[number - 1].text.endswith("."):
                yield from clauses.fragments(tokens, is_careful)


def _tidied(document: Document, phrases: list[Issue], others: list[Issue]) -> list[Issue]:
    """Two sure issues with one word become one, since the later has built on the earlier."""
    others = with_caution(document, others)
    by_span: dict[tuple[int, int], Issue] = {}
    for issue in (each for each in others if each.is_sure):
        if earlier := by_span.get((issue.start, issue.end)):
            issue = issue._replace(rule=earlier.rule, reason=f"{earlier.reason} {issue.reason}")
        by_span[issue.start, issue.end] = issue
    advice = {(each.start, each.end): each for each in others if not each.is_sure}
    advice |= {(each.start, each.end): each for each in phrases if not each.is_sure}
    kept, taken = [issue for span, issue in advice.items() if span not in by_span], set[int]()
    for issue in (*(each for each in phrases if each.is_sure), *by_span.values()):
        span = range(issue.start, issue.end)
        if taken.isdisjoint(span) and issue.suggestions[0] != document.text[issue.start : issue.end]:
            kept.append(issue)
            taken.update(span)
    return sorted(map(_with_curly_apostrophes, kept) if _is_curly(document) else kept)


def _is_curly(document: Document) -> bool:
    return "’" in document.text and "'" not in document.editable


def _with_curly_apostrophes(issue: Issue) -> Issue:
    return issue._replace(suggestions=tuple(each.replace("'", "’") for each in issue.suggestions))
