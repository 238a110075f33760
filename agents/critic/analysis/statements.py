"""Cut a text into statements: its sentences, and its blocks of code, tables and maths."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from utils.text.blocks import PROSE_KINDS, Block
from utils.text.citations import without_citations
from utils.text.document import Document, Sentence
from utils.text.edits import Edit, apply_edits
from utils.text.numbers import NUMBER_WORDS
from utils.text.vocabulary import details_among, earns_nothing, is_a_detail
from utils.text.words import FUNCTION_WORDS, content_terms, stem, words

SLOT = re.compile(r"\[(?<![\w\]].)(?!sic\])[A-Za-z]{2}[^\[\]\n=%]{1,160}\](?![(\[:])|T(?<!\w.)(?:ODO|BD)\b")
_FENCE_LINE = re.compile(r"(?m)^[ \t]*(?:```|~~~).*")
_QUOTE_MARK = re.compile(r'["“”]|(?m:^>)')
_FRESH_START = re.compile(r' ([A-Z](?<=[^\s,:;"“(*–—-] .)[a-z]+),? [a-z]')
_OPENERS = FUNCTION_WORDS.union(
    NUMBER_WORDS, "furthermore moreover overall according experts researchers studies".split()
) - {"may", "will"}
_SIGNS_OF_CODE = "{}=_<>\\|#;"


class Statement(NamedTuple):
    start: int
    end: int
    text: str  # without citation marks and bold marks
    mended: str  # with code masked and the sure corrections made, so that each mistake is charged only once
    words: list[str]  # of the mended text
    terms: list[str]
    details: frozenset[str]  # the terms that earn: not general words, non-words or rare words for show
    block: Block

    @property
    def is_prose(self) -> bool:
        return self.block.kind not in ("code", "table", "math")

    @property
    def has_a_slot(self) -> bool:
        """Such as [your reason], in a template."""
        return "[" in self.text and bool(SLOT.search(self.text))


def unwrapped(document: Document) -> Document:
    """Prose cannot hide from the rules in a code fence, nor a whole text in quotation marks."""
    blanks = [
        Edit(fence.start(), fence.end(), " " * len(fence[0]), "fence")
        for block in document.blocks
        if block.kind == "code"
        and _is_prose(document.text[block.start : block.end], len(document.blocks) == 1)
        for fence in _FENCE_LINE.finditer(document.text, block.start, block.end)
    ]
    text = apply_edits(document.text, blanks)
    opens_a_quote = text.lstrip().startswith(('"', "“", ">"))
    if opens_a_quote and sum(span.end - span.start for span in document.quoted) > 0.8 * len(text):
        text = _QUOTE_MARK.sub(" ", text)
    return document if text == document.text else Document(text)


def _is_prose(fenced: str, is_whole_text: bool) -> bool:
    if fenced[3:4].isalpha() or sum(map(fenced.count, _SIGNS_OF_CODE)) > len(fenced) / 80:
        return False
    found = words(fenced)
    grammar = sum(word in FUNCTION_WORDS for word in found)
    return len(found) >= 12 and (is_whole_text or grammar > 0.25 * len(found))


def read_statements(document: Document, issues: Sequence[Edit], subject: frozenset[str]) -> list[Statement]:
    statements = []
    for mended, (start, end, text, found, terms, block) in [
        *_sentences(document, issues),
        *_set_pieces(document),
    ]:
        if "`" in text and block.kind in PROSE_KINDS:
            terms = terms + content_terms(words(" ".join(text.split("`")[1::2])))
        idle = {stem(word) for word in found if earns_nothing(word) and word in mended}
        details = details_among([term for term in terms if term not in idle or term in subject], subject)
        statements.append(Statement(start, end, text, mended, found, terms, details, block))
    return sorted(statements)


def _set_pieces(document: Document) -> Iterator[tuple[str, Sentence]]:
    for block in document.blocks:
        if block.kind in ("code", "table", "math"):
            text = document.text[block.start : block.end]
            found = words(text.rpartition("|")[0] if text[0] == "|" else _FENCE_LINE.sub("", text)) or [text]
            yield "", Sentence(block.start, block.end, text, found, content_terms(found), block)


def _sentences(document: Document, issues: Sequence[Edit]) -> Iterator[tuple[str, Sentence]]:
    """Each after its mended prose."""
    waiting = sorted(issues, reverse=True)
    for sentence in document.sentences:
        for start, end in pairwise([sentence.start, *_missing_stops(document, sentence), sentence.end]):
            own = []
            while waiting and waiting[-1].start < end:
                issue = waiting.pop()
                if issue.start >= start:
                    own.append(issue._replace(start=issue.start - start, end=issue.end - start))
            found, terms = sentence.words, sentence.terms
            mended = apply_edits(document.prose[start:end], own)
            if own or end - start < len(sentence.text):
                found = words(mended) or found
                terms = content_terms(found)
            yield mended, Sentence(start, end, _bare(document.text[start:end]), found, terms, sentence.block)


def _missing_stops(document: Document, sentence: Sentence) -> Iterator[int]:
    """Where a sentence is run on to an unfinished one, whose credit it would share: "Pizza This is vital"."""
    if sentence.text[0].islower():
        return
    for match in _FRESH_START.finditer(document.editable, sentence.start + 1, sentence.end):
        word = match[1].lower()
        before = document.text[max(sentence.start, match.start() - 30) : match.start()].split()[-1]
        may_be_in_a_name = before.istitle() or before in FUNCTION_WORDS or before[-1] in ".!?"
        if word in _OPENERS or before[-1] == "]" or not (may_be_in_a_name or is_a_detail(stem(word))):
            yield match.start(1)


def _bare(sentence: str) -> str:
    return without_citations(sentence).replace("**", "").strip() or sentence
