"""A text, read once into blocks, protected spans and sentences. Every offset is into the text as given."""

import re
from bisect import bisect_right
from functools import cached_property, lru_cache
from typing import NamedTuple

from utils.text.blocks import PROSE_KINDS, Block, split_blocks
from utils.text.markup import syntax_of
from utils.text.markup_languages import HTML, MARKDOWN
from utils.text.passages import free_standing, passage_starts
from utils.text.sentences import sentence_bounds
from utils.text.spans import Span, licences, masked, mentions, quotations, verbatim_spans
from utils.text.words import content_terms, words

_LINKED_NAME = re.compile(r"#([\w-]+)|\[\[?#?([^\[\]]+)\](?!\()")


class Sentence(NamedTuple):
    start: int
    end: int
    text: str
    words: list[str]  # in lower case, without code, links and citation marks
    terms: list[str]  # the stems of the words that carry meaning
    block: Block


class Document:
    def __init__(self, text: str) -> None:
        self.text = text
        self.syntax = syntax_of(text)
        self.blocks = split_blocks(text, self.syntax)

    @cached_property
    def verbatim(self) -> list[Span]:
        """What is not prose: code, tables, maths, front matter, links and citation marks."""
        markup = (self.text[block.start : block.end] for block in self.blocks if block.kind == "markup")
        labels = {" ".join(text.partition("]:")[0].lower().split()) + "]" for text in markup}
        spans: list[Span] = []
        for block in self.blocks:
            if block.kind in PROSE_KINDS:
                spans += verbatim_spans(self.text, block.body, block.end, labels, self.syntax.inline)
            else:
                spans.append(Span(block.kind, block.start, block.end))
        return spans

    @cached_property
    def prose(self) -> str:
        """The text with all that is not prose masked: search this to judge it."""
        return masked(self.text, self.verbatim)

    @cached_property
    def quoted(self) -> list[Span]:
        spans: list[Span] = []
        for block in self.blocks:
            if block.kind == "quote" or (block.kind == "item" and self.text.startswith("> ", block.body)):
                spans.append(Span("quotation", block.start, block.end))
            elif block.kind in PROSE_KINDS:
                spans += quotations(self.prose, block.body, block.end)
        return spans

    @cached_property
    def editable(self) -> str:
        """Search this to change the prose. Quotations, mentions, licences and linked headings are masked."""
        kept = [*self.quoted, *mentions(self.prose), *licences(self.text), *self._linked_headings()]
        return masked(self.prose, sorted(kept, key=lambda span: span.start))

    def _linked_headings(self) -> list[Span]:
        """Outside Markdown, and where it is underlined, other files may link to any heading by its words."""
        headings = [block for block in self.blocks if block.kind == "heading"]
        linked = {_letters("".join(name)) for name in _LINKED_NAME.findall(self.text)} if headings else ()
        return [
            Span("link", block.body, block.end)
            for block in headings
            if self.syntax is not MARKDOWN
            or self.text[block.end : block.end + 8].lstrip().startswith(("===", "---"))
            or _letters(self.text[block.body : block.end]) in linked
        ]

    def passage_at(self, position: int) -> int:
        """The number of the passage here. What one passage says twice, it says about the same thing."""
        return bisect_right(self._passage_starts, position)

    @cached_property
    def _passage_starts(self) -> list[int]:
        return list(passage_starts(self.text, self.blocks))

    def can_split(self, block: Block) -> bool:
        """Whether a blank line within this block would only make two paragraphs of it."""
        return block in self._free_standing

    @cached_property
    def _free_standing(self) -> set[Block]:
        return set() if self.syntax is HTML else set(free_standing(self.text, self.blocks))

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Those of paragraphs, list items and block quotes. A heading is not a sentence."""
        found = []
        unwrapped = self.prose if self.syntax is MARKDOWN else self.prose.replace("\n", " ")
        for block in self.blocks:
            if block.kind in PROSE_KINDS and block.kind != "heading":
                for start, end in sentence_bounds(self.text, unwrapped, block.body, block.end):
                    if lower := words(self.prose[start:end]):
                        found.append(
                            Sentence(start, end, self.text[start:end], lower, content_terms(lower), block)
                        )
        return found

    @cached_property
    def newline(self) -> str:
        """The line end that this text uses, for edits that add lines."""
        return "\r\n" if "\r\n" in self.text else "\n"


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


@lru_cache(maxsize=4)
def read_document(text: str) -> Document:
    """The critic, the checks and the improver look at the same draft in turn, and share one reading."""
    return Document(text)
