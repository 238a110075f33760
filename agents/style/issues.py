"""Proofread a text: its spelling, grammar, punctuation and style."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from agents.style import clauses, manner, mechanics
from agents.style.caution import with_caution
from agents.style.context import PhraseContext
from agents.style.issue import Issue
from agents.style.misspellings import find_suspects, misspellings
from agents.style.patterns import grammar
from agents.style.tagger import tag
from agents.style.tokens import Token, tokenize
from agents.style.wording import wording_issues
from utils.text.blocks import Block
from utils.text.document import Document, Sentence
from utils.text.edits import Edit

_VARIABLE_I = re.compile(r"\b(?:[Ll]et|each|index|variable|row|of) i\b|\bi (?:is|be|[=<>+])|[\[(]i[\])]")
_ANCHOR = re.compile(r"#([\w-]+)")


def find_issues(document: Document) -> list[Issue]:
    """In the order of the text. Those that are sure never overlap."""
    return list(_issues(document))


def find_style_issues(document: Document) -> list[Edit]:
    """The edits that are sure."""
    return [issue.edit for issue in _issues(document) if issue.is_sure]


@lru_cache(maxsize=4)
def _issues(document: Document) -> list[Issue]:
    text, blocks = document.editable, _editable_blocks(document)
    issues = [issue for block in blocks for issue in wording_issues(text, block)]
    issues += [issue for block in blocks for issue in mechanics.spacing(text, block.body, block.end)]
    sentences = [
        each for each in document.sentences if each.block.kind != "quote" and _is_english(text, each)
    ]
    tokens = [tokenize(text, sentence.start, sentence.end) for sentence in sentences]
    headings = [tokenize(text, block.body, block.end) for block in blocks if block.kind == "heading"]
    suspects = find_suspects([*tokens, *headings])
    for each in tokens:
        tag(each)
    careless = sum(each[1].text in ("the", "and", "it", "i") for each in tokens)
    mistakes = [issue for each in tokens for issue in grammar().issues(each)]
    spelled = list(misspellings(suspects, len(mistakes) + careless, sum(map(len, tokens))))
    whole = [
        issue for n in range(len(sentences)) for issue in _of_a_sentence(document, sentences, n, tokens[n])
    ]
    if _VARIABLE_I.search(text):
        whole = [issue for issue in whole if text[issue.start : issue.end] != "i"]
    return _tidied(document, issues, [*mistakes, *spelled, *whole, *manner.heavy_passive(tokens)])


def _editable_blocks(document: Document) -> list[Block]:
    """A heading that a link points to must keep its words."""
    anchors = {"".join(filter(str.isalnum, name.lower())) for name in _ANCHOR.findall(document.text)}

    def is_link_target(block: Block) -> bool:
        return "".join(filter(str.isalnum, document.editable[block.body : block.end].lower())) in anchors

    return [
        block
        for block in document.blocks
        if block.kind in ("paragraph", "item") or (block.kind == "heading" and not is_link_target(block))
    ]


def _is_english(text: str, sentence: Sentence) -> bool:
    is_plainly = 4 * len(sentence.terms) < 3 * len(sentence.words)
    return is_plainly or PhraseContext(text, sentence.start, sentence.end - 1).is_among_english


def _of_a_sentence(
    document: Document, sentences: list[Sentence], number: int, tokens: list[Token]
) -> Iterator[Issue]:
    sentence = sentences[number]
    block, previous = sentence.block, sentences[number - 1].text if number else ""
    yield from mechanics.inner_capitals(tokens)
    yield from clauses.joints(tokens)
    yield from manner.tired_or_hostile(document.text, tokens)
    if block.kind != "paragraph" or len(tokens) < 5 or "=" in sentence.text:
        return
    is_first, is_last = sentence.start == block.body, sentence.end == block.end
    follows_a_stop = previous.endswith((".", "?", "!")) and not previous.endswith("..")
    follows_a_stop &= not is_first or number == 0 or sentences[number - 1].end + 4 >= sentence.start
    is_whole = len(tokens) > 7 or tokens[-2].word in (".", "?", "!")
    if is_whole and (follows_a_stop or (is_first and block == document.blocks[0])):
        yield from mechanics.opening_capital(tokens)
    if not is_first and previous.endswith("."):
        yield from clauses.fragments(tokens)
    is_one_line = (
        "\n" not in document.text[sentence.start - 1 if not is_first else sentence.start : sentence.end]
    )
    if is_last and is_one_line and (follows_a_stop if not is_first else len(document.blocks) == 1):
        yield from mechanics.closing_mark(tokens, is_sure=True)


def _tidied(document: Document, phrases: list[Issue], others: list[Issue]) -> list[Issue]:
    """Two sure issues with one word become one, since the later has built on the earlier."""
    others = with_caution(document, others)
    by_span: dict[tuple[int, int], Issue] = {}
    for issue in (each for each in others if each.is_sure):
        if earlier := by_span.get((issue.start, issue.end)):
            issue = issue._replace(rule=earlier.rule, reason=f"{earlier.reason} {issue.reason}")
        by_span[issue.start, issue.end] = issue
    kept, taken = [], set[int]()
    for issue in (*phrases, *by_span.values()):
        span = range(issue.start, issue.end)
        if taken.isdisjoint(span) and issue.suggestions[0] != document.text[issue.start : issue.end]:
            kept.append(issue)
            taken.update(span)
    kept += [
        issue
        for issue in others
        if not issue.is_sure and (issue.rule != "spelling" or issue.start not in taken)
    ]
    if "’" in document.text and "'" not in document.editable:
        kept = [
            each._replace(suggestions=tuple(s.replace("'", "’") for s in each.suggestions)) for each in kept
        ]
    return sorted(kept)
