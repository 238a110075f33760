"""An excerpt is one sentence of a source, with the role that it plays in an explanation."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from agents.draft import Source
from utils.search.keys import key_of
from utils.search.note import Passage
from utils.text.document import Document, Sentence
from utils.text.word_classes import POINTING_BACK
from utils.text.words import FUNCTION_WORDS, words

Role = Literal["lead", "simple", "cause", "mechanism", "detail", "example", "importance", "mistake"]

# The order in which an answer takes them.
ROLES: tuple[Role, ...] = (
    "lead",
    "simple",
    "cause",
    "mechanism",
    "detail",
    "example",
    "importance",
    "mistake",
)
LONGEST_SENTENCE = 150  # words; anything longer is a dump of data and not prose
LONGEST_PAIR = 5  # sentences of a question and its answer that are quoted as one

_HEADING_CUES: tuple[tuple[Role, tuple[str, ...]], ...] = (
    ("simple", ("simple terms", "plain english", "analogy")),
    ("example", ("example",)),
    ("mistake", ("mistake", "misconception", "myth", "pitfall")),
    ("importance", ("it matters", "they matter", "importan", "significance")),
    ("cause", ("what cause", "causes")),
    ("mechanism", ("how it", "how they", "what happen", "steps", "stages")),
)
_SENTENCE_CUES: tuple[tuple[Role, re.Pattern[str]], ...] = (
    ("example", re.compile(r"\bfor (?:example|instance)\b|\b(?:an|one|good) example\b|^example\b|^e\.?g\b")),
    (
        "simple",
        re.compile(r"\b(?:is|are) (?:a bit )?like\b|^(?:think of|imagine|put simply|in simple terms)\b"),
    ),
    ("mistake", re.compile(r"\b(?:misconception|common (?:mistake|error)|often (?:confused?|wrongly))\b")),
    ("importance", re.compile(r"\bmatters\b|\b(?:is|are) (?:important|essential|vital) (?:because|for)\b")),
)
_BACKWARD_OPENERS = POINTING_BACK.union("such here both another instead otherwise".split())
_BACKWARD_PHRASES = (
    "the latter",
    "the former",
    "the same",
    "in the same",
    "after this",
    "after that",
    "for this",
    "in this",
)
_LINKS_WITH_A_COMMA = frozenset(
    "However, Also, Meanwhile, Moreover, Furthermore, Additionally, In addition, Nevertheless, Similarly, "
    "Likewise, In contrast, By contrast, Indeed, Still, First, Second, Third, Next, Finally, Lastly, Later, "
    "In turn, As a result, Rather, Years later, Decades later, Centuries later, Afterward, Afterwards".split(
        ", "
    )
)
_LINKS = frozenset("But And Yet Then Thus Hence Therefore Consequently".split())
_INNER_LINKS = ("then", "also", "therefore")
_EARLY_THEN = re.compile(
    r"^(?!If |When )((?:[\w'’-]+ ){1,4})(?<![Tt]he )(?<![Bb]y )(?<!ince )(?<!ntil )"
    rf"(?:{'|'.join(_INNER_LINKS)}) "
)
_EMPTY_SUBJECT = re.compile(r"[Ii]t (?:takes|(?:is|was) (?:\w+ ){1,2}(?:that|to))\b")


class Excerpt(NamedTuple):
    passage: Passage
    number: int  # within its passage, from 0
    text: str
    keys: tuple[str, ...]
    role: Role
    leans: bool  # makes sense only after the sentence before it
    is_item: bool
    code: str = ""  # the fenced block that it introduces

    @property
    def source(self) -> Source:
        return Source(self.passage.title, self.passage.location)

    @property
    def is_jotting(self) -> bool:
        """A point or a table's row, as against a sentence."""
        return self.text.rstrip("\"'”’)")[-1:] not in ".!?:…。"

    @property
    def previous(self) -> "Excerpt | None":
        return excerpts_of(self.passage)[self.number - 1] if self.number else None


@lru_cache(maxsize=2048)
def excerpts_of(passage: Passage) -> list[Excerpt]:
    heading = passage.heading.lower()
    headed = next((role for role, cues in _HEADING_CUES if any(cue in heading for cue in cues)), None)
    excerpts: list[Excerpt] = []
    document = Document(passage.text)
    for sentence in _with_answers_joined(document.sentences):
        if len(sentence.words) > LONGEST_SENTENCE or sentence.text.endswith("?"):
            continue
        before = excerpts[-1].role if excerpts else None
        leans = _leans(sentence.text) or before == headed in ("example", "mistake")
        role = headed or _cued_role(sentence) or (before if leans and before else "detail")
        keys = tuple(key_of(word) for word in sentence.words if word not in FUNCTION_WORDS)
        text = " ".join(sentence.text.split())
        is_item = sentence.block.kind == "item" and sentence.start == sentence.block.body
        excerpts.append(Excerpt(passage, len(excerpts), text, keys, role, leans, is_item))
    if excerpts and (last := document.blocks[-1]).kind == "code":
        excerpts[-1] = excerpts[-1]._replace(code=passage.text[last.start : last.end])
    return excerpts


def _with_answers_joined(sentences: list[Sentence]) -> list[Sentence]:
    """An answer such as "A: Two years." means nothing without its "Q:", so the pair is one excerpt."""
    pair = [sentence for sentence in sentences if sentence.block == sentences[0].block][:LONGEST_PAIR]
    if not pair or not pair[0].text.startswith("Q: "):
        return sentences
    said = [word for sentence in pair for word in sentence.words if word != "q"]
    joined = pair[0]._replace(text=" ".join(sentence.text for sentence in pair), words=said)
    return [joined, *sentences[len(pair) :]]


def _cued_role(sentence: Sentence) -> Role | None:
    lower = sentence.text.lower()
    return next((role for role, cue in _SENTENCE_CUES if cue.search(lower)), None)


def unlinked(text: str) -> str:
    """Less the "However," or the "then" that tied a sentence to the one before it."""
    text = _without_opening_link(text)
    return _EARLY_THEN.sub(r"\1", text) if any(f" {link} " in text for link in _INNER_LINKS) else text


def _without_opening_link(text: str) -> str:
    link, _, rest = text.partition(", ")
    if link not in _LINKS_WITH_A_COMMA:
        link, _, rest = text.partition(" ")
        rest = rest if link.removesuffix(",") in _LINKS else ""
    return rest if rest[:1].isalnum() else text


def _leans(text: str) -> bool:
    text = _without_opening_link(text)
    first, *rest = words(text[:80]) or [""]
    if (first == "it" and _EMPTY_SUBJECT.match(text)) or (first == "both" and "and" in rest[:5]):
        return False
    if first == "to" and text.partition(",")[0].endswith((" it", " them", " this", " so")):
        return True
    return first.removesuffix("'s") in _BACKWARD_OPENERS or text.lower().startswith(_BACKWARD_PHRASES)


def each_once(excerpts: list[Excerpt]) -> list[Excerpt]:
    firsts: dict[str, Excerpt] = {}
    for excerpt in excerpts:
        firsts.setdefault(excerpt.text, excerpt)
    return list(firsts.values())
