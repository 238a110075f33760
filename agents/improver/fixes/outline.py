"""What a full answer would cover, which of that a draft already has, and where the rest belongs in it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from agents.generator.composing import Cite, paragraphs, sentences
from agents.generator.retrieval.answers import section_for
from agents.generator.retrieval.excerpts import ROLES, Excerpt, Role
from agents.generator.retrieval.reading import understand
from agents.generator.retrieval.topics import Topic, mentions, topic_around, topic_of
from agents.request.question import Audience, Kind
from agents.request.request import read_request
from utils.search.keys import keys
from utils.search.library import Library
from utils.text.blocks import Block
from utils.text.citations import CITATIONS_AT_THE_END
from utils.text.document import Document, read_document
from utils.text.words import FUNCTION_WORDS, words

# The share of an excerpt's words that one sentence of a draft must hold to count as saying it.
AS_QUOTED, IN_OTHER_WORDS = 0.85, 0.6
LONGEST_QUOTE = 2  # times the excerpt; a longer stretch only happens to hold its words

_HEADINGS: dict[Role, str] = {
    "simple": "In simple terms",
    "cause": "Causes",
    "mechanism": "How it works",
    "detail": "In more detail",
    "example": "Example",
    "importance": "Why it matters",
    "mistake": "Common mistake",
}
_CLOSING = re.compile(r"(?i)(?:in (?:conclusion|summary|short)|to (?:sum up|conclude)|overall|all in all)\b")

OPENING_WORDS = 400  # of a draft: enough to tell what it is about
SHARED_WORDS = 3  # besides the name, so that an essay on the island of Java gains nothing about programs

_EXPLANATION: tuple[Kind, ...] = ("definition", "cause", "mechanism")
_IMPLIED_KINDS: dict[Kind, tuple[Kind, ...]] = {
    "explanation": _EXPLANATION,
    "other": _EXPLANATION,
    "comparison": ("definition", "mechanism"),
}


class Insertion(NamedTuple):
    position: int
    text: str
    excerpts: list[Excerpt]


class Outline:
    def __init__(self, document: Document, topics: Sequence[Topic], likeness: float) -> None:
        self.document = document
        self.topics = topics
        self._topic_numbers = {e: number for number, topic in enumerate(topics) for e in topic.excerpts}
        self._ranks = {
            excerpt: (self._topic_numbers[excerpt], ROLES.index(excerpt.role), place)
            for place, excerpt in enumerate(self._topic_numbers)
        }
        self.homes = self._find_homes(likeness)

    def _find_homes(self, likeness: float) -> dict[Excerpt, Block]:
        """The paragraph that says each excerpt. The improver may have split a sentence in two."""
        said = [(sentence.block, set(keys(" ".join(sentence.words)))) for sentence in self.document.sentences]
        said += [(block, held | more) for (block, held), (same, more) in pairwise(said) if block == same]
        homes = {}
        for topic in self.topics:
            name = set(keys(topic.title))
            for excerpt in topic.excerpts:
                own = set(excerpt.keys) - name or set(excerpt.keys)
                block, held = max(said, key=lambda part: (len(own & part[1]), -len(part[1])))
                is_by_chance = likeness == AS_QUOTED and len(held) > LONGEST_QUOTE * len(excerpt.keys)
                if len(own & held) >= likeness * len(own) and not is_by_chance:
                    homes[excerpt] = block
        return homes

    def lacks(self, section: Sequence[Excerpt]) -> bool:
        return self.homes.keys().isdisjoint(section)

    def unsaid(self, excerpts: Sequence[Excerpt]) -> list[Excerpt]:
        """Less those that the draft has, and those that would have nothing to lean on."""
        kept: list[Excerpt] = []
        for excerpt in excerpts:
            before = excerpt.previous
            is_supported = (
                before is None or any(e.text == before.text for e in kept) or self._ends_paragraph(before)
            )
            is_new = excerpt not in self.homes and all(excerpt.text != other.text for other in kept)
            is_correction = bool(kept) and kept[-1] == before and kept[-1].role == excerpt.role == "mistake"
            if is_correction or (is_new and (is_supported or not excerpt.leans)):
                kept.append(excerpt)
        return kept

    def _ends_paragraph(self, excerpt: Excerpt) -> bool:
        return any(
            self._text(block).rpartition(" [")[0].endswith(excerpt.text) for block in self.document.blocks
        )

    def _text(self, block: Block) -> str:
        return self.document.text[block.start : block.end]

    def continuation(self, excerpts: Sequence[Excerpt], cite: Cite) -> Insertion | None:
        """At the end of the paragraph that they follow, and under its mark, if they are from its source."""
        block = self._block_before(excerpts[0])
        marks = {cite(excerpt.source) for excerpt in excerpts}
        mark = f" {marks.pop()}"
        is_prose = block.kind == "paragraph" and not any(e.is_item or e.code for e in excerpts)
        if marks or not is_prose or not self._text(block).endswith(mark):
            return None
        return Insertion(block.end - len(mark), f" {sentences(excerpts)}", list(excerpts))

    def insertions(self, excerpts: Sequence[Excerpt], cite: Cite, with_headings: bool) -> Iterator[Insertion]:
        """Into an answer that was built from these topics, in the order of an explanation."""
        ordered = sorted(excerpts, key=self._ranks.__getitem__)
        headed = {self.heading(excerpt) for excerpt in self.homes}
        for _, group in groupby(ordered, key=lambda excerpt: (excerpt.passage, excerpt.role)):
            run = list(group)
            if joined := self._joined(run):
                yield joined
                continue
            title = self.heading(run[0])
            heading = f"## {title}\n\n" if with_headings and title and title not in headed else ""
            headed.add(title)
            yield Insertion(self._block_before(run[0]).end, f"\n\n{heading}{paragraphs(run, cite)}", run)

    def _joined(self, run: list[Excerpt]) -> Insertion | None:
        """Sentences that carry on a paragraph go inside it, under its citation mark."""
        first = run[0]
        fellows = [e for e in self.homes if (e.passage, e.role) == (first.passage, first.role)]
        last = max(fellows, key=lambda excerpt: excerpt.number, default=None)
        mark = (
            last and last.number < first.number and CITATIONS_AT_THE_END.search(self._text(self.homes[last]))
        )
        if not (last and mark) or first.is_item or run[-1].code:
            return None
        return Insertion(self.homes[last].start + mark.start(), f" {sentences(run, after=last)}", run)

    def _block_before(self, excerpt: Excerpt) -> Block:
        """The opening paragraph stays first, whatever its role, since it is the direct answer."""
        earlier = [block for other, block in self.homes.items() if self._ranks[other] < self._ranks[excerpt]]
        block = max(earlier, key=lambda block: block.end, default=self.document.sentences[0].block)
        following = (other for other in self.document.blocks if other.start > block.start)
        for other in following:
            if other.kind not in ("item", "code"):
                break
            block = other
        return block

    def additions(self, excerpts: Sequence[Excerpt], cite: Cite) -> Iterator[Insertion]:
        """Into someone's own text: after its last paragraph on the topic, and before its conclusion."""
        for number, group in groupby(excerpts, key=self._topic_numbers.__getitem__):
            run = list(group)
            name = set(keys(self.topics[number].title))
            homes = {self.homes.get(excerpt) for excerpt in self.topics[number].excerpts}
            blocks = [block for block in self.document.blocks if block.kind == "paragraph"]
            body = [
                b
                for b in blocks
                if self._text(b).endswith(tuple('.!?]"”)')) and not _CLOSING.match(self._text(b))
            ]
            on_topic = [block for block in body if block in homes or name <= set(keys(self._text(block)))]
            block = (on_topic or body or self.document.blocks)[-1]
            yield Insertion(block.end, f"\n\n{paragraphs(run, cite)}", run)

    def heading(self, excerpt: Excerpt) -> str:
        """With several topics, each has one heading. With one, each side of it has."""
        if len(self.topics) > 1:
            return self.topics[self._topic_numbers[excerpt]].title
        return "" if excerpt.role == "lead" else excerpt.passage.heading or _HEADINGS[excerpt.role]

    def missing_headings(self) -> Iterator[tuple[Block, str]]:
        present = {self.document.text[b.body : b.end] for b in self.document.blocks if b.kind == "heading"}
        seen: set[Block] = set()
        for excerpt, block in sorted(self.homes.items(), key=lambda home: home[1].start):
            title = self.heading(excerpt)
            opens_answer = block.start == 0 and len(self.topics) == 1
            opens_block = block not in seen
            seen.add(block)
            if title and title not in present and opens_block and not opens_answer:
                present.add(title)
                yield block, title


class Scope(NamedTuple):
    outline: Outline
    asked: list[list[Excerpt]]  # the sections that answer the prompt's parts
    audience: Audience
    is_comparison: bool  # of topics that each have a note


@lru_cache(maxsize=4)
def scope_of(prompt: str, text: str, is_users: bool, library: Library) -> Scope | None:
    """None if there is no topic to go deeper into, as after a question about one fact."""
    document = read_document(text)
    queries = understand(read_request(prompt).question, library)[0]
    open_queries = [query for query in queries if query.is_about_topics or query.is_comparison]
    asked = [(topic, query.kind) for query in open_queries for topic in query.topics]
    if is_users and not asked and all(query.kind == "other" for query in queries):
        asked = [(topic, "explanation") for topic in _topics_of_draft(text, library)]
    if not asked or not document.sentences:
        return None
    topics = list({topic.title: topic for topic, _ in asked}.values())
    sections = [
        section_for(each, topic) for topic, kind in asked for each in _IMPLIED_KINDS.get(kind, (kind,))
    ]
    outline = Outline(document, topics, IN_OTHER_WORDS if is_users else AS_QUOTED)
    if not (is_users or outline.homes):  # it was worked out, or looked up in a table
        return None
    return Scope(
        outline,
        sections,
        read_request(prompt).audience,
        not is_users and len(topics) > 1 and any(query.is_comparison for query in queries),
    )


def _topics_of_draft(text: str, library: Library) -> list[Topic]:
    """The one that it names most often, provided that the two texts have more than the name in common."""
    opening = words(text)[:OPENING_WORDS]
    named = Counter(mention.note for mention in mentions(opening, library))
    candidates: list[Topic | None] = [topic_of(note) for note, _ in named.most_common(1)]
    if not named and not library.is_builtin:
        frequent = Counter(word for word in opening if word not in FUNCTION_WORDS).most_common(3)
        candidates = [topic_around([word], library) for word, _ in frequent]
    held = set(keys(" ".join(opening)))
    return [topic for topic in candidates if topic and _shared(topic, held) >= SHARED_WORDS][:1]


def _shared(topic: Topic, held: set[str]) -> int:
    return len({key for excerpt in topic.excerpts for key in excerpt.keys} & held - set(keys(topic.title)))
