"""Read a prompt: which parts it has, what kind of answer each asks for, and for whom."""

import re
from typing import Literal, NamedTuple

from agents.request.framing import without_framing
from utils.text.document import Document
from utils.text.words import stem, terms

Kind = Literal[
    "explanation", "definition", "mechanism", "cause", "importance", "example", "mistake", "comparison",
    "number", "time", "person", "place", "yes-no", "fact", "other",
]  # fmt: skip
Audience = Literal["child", "beginner", "general", "expert"]

# The first that matches a part gives its kind.
_KINDS: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    (
        "comparison",
        re.compile(
            r"\b(?:vs|versus|compare|comparison|contrast|differences?|differs?)\b"
            r"|\bdifferent(?: (?:from|to|than)\b|$)"
        ),
    ),
    (
        "importance",
        re.compile(
            r"\bwhy\b.{0,80}\b(?:matters?|important|useful|care|need|good for|i learn)\b"
            r"|\b(?:importance|significance)\b|^what\b.{0,80}\b(?:used|good) for$"
            r"|(?:^|^what\b.{0,80}\bthe )"
            r"(?:point|purpose|role|uses|benefits|advantages|effects|consequences|impact) of\b"
        ),
    ),
    ("mistake", re.compile(r"\b(?:misconceptions?|common mistakes?|myths?)\b")),
    ("example", re.compile(r"\bexamples?\b")),
    ("cause", re.compile(r"\bwhy\b|\bhow come\b|\bwhat (?:causes?|caused|led to|started)\b|\bcauses? of\b")),
    (
        "number",
        re.compile(r"\bhow (?:many|much|long|far|old|big|fast|tall|high|hot|large|deep)\b|\bwhat percent"),
    ),
    (
        "time",
        re.compile(r"^when\b(?!.{0,200}, wh)|\b(?:what|which) (?:year|date|century|decade|month|day|time)\b"),
    ),
    ("person", re.compile(r"^(?:(?:in|on|by|after|before|during) [^,]{1,40}, )?(?:who|whom|whose)\b")),
    ("place", re.compile(r"^where\b")),
    (
        "mechanism",
        re.compile(
            r"\bhow\b|^what happen(?:s|ed)\b|\b(?:steps|stages) (?:of|in)\b|^what do(?:es)? .{1,40} do$"
        ),
    ),
    (
        "explanation",
        re.compile(r"\b(?:explain(?:s|ed|ing)?|describe|tell me about|teach me|overview|eli5)\b"),
    ),
    (
        "definition",
        re.compile(
            r"^what(?: is| are| was| were|'?s)(?: \S+){1,4}$|^what(?: \S+){1,3} (?:is|are)$"
            r"|\bdefin|\bmean$|^meaning of"
        ),
    ),
    ("fact", re.compile(r"\b(?:what|which)\b")),
    ("yes-no", re.compile(r"^(?:is|are|was|were|does|do|did|has|have|can(?! (?:you|u|i|we)\b))\b(?! not\b)")),
)
_AUDIENCES: tuple[tuple[Audience, re.Pattern[str]], ...] = (
    (
        "child",
        re.compile(
            r"\b(?:eli5|(?:like|as if) i(?:'?m| am| was| were) (?:an? )?(?:\d\d?|five|six|ten|child|kid)\b"
            r"(?:[- ]years?[- ]old)?"
            r"|(?:to|for) (?:an? |my )?(?:child(?:ren)?|kids?|\w+[- ]years?[- ]olds?|\w+ graders?)\b)"
        ),
    ),
    (
        "beginner",
        re.compile(
            r"\b(?:(?:(?:to|for) (?:an? )?(?:\w+ )?)?(?:beginners?|novices?|layperson|dummies)|simply"
            r"|(?:in )?(?:layman'?s?(?: terms)?|simple (?:terms|words)|plain english))\b"
        ),
    ),
    ("expert", re.compile(r"\b(?:to|for) (?:an? )?(?:expert|specialist|graduate)s?")),
)
_NEXT_PART = re.compile(
    r"((?:, and|,|;| and) (?:also )?(?:covering |including )?"
    r"(?=(?:what|how|why|when|where|who|give|explain)\b)"
    r"|,? (?=with (?:an? |some )?examples?$))"
)
_SETS_THE_SCENE = re.compile(r"(?i)(?:when|where) (?!(?:is|are|was|were|do|does|did|will|can)\b)")
_ASKS_AGAIN = re.compile(r"\w+ (?:is|was|did|does|do|it|they|\w+ it)\b")
_ASKING_TERMS = frozenset(
    map(
        stem,
        """explain describe tell teach define definition concept idea overview give show please cover include
        simple simply term plain like eli5 work matter important importance example
        mean meaning compare comparison contrast difference differ different vs versus whats""".split(),
    )
)


class Part(NamedTuple):
    kind: Kind
    text: str
    core: str  # in lower case, less the words that only frame it
    terms: list[str]  # what it is about, less the words that only ask


def read_parts(prompt: str) -> list[Part]:
    sentences = [
        piece
        for sentence in Document(prompt).sentences
        for piece in sentence.text.split("? ")
        if piece.strip()
    ]
    return [_part(clause) for sentence in sentences for clause in _clauses(sentence)]


def audience_of(prompt: str) -> Audience:
    lower = prompt.lower().replace("’", "'")
    return next((audience for audience, pattern in _AUDIENCES if pattern.search(lower)), "general")


def without_audience(text: str) -> str:
    """In lower case, less words such as "like I'm 5", which say who is asking and not what about."""
    text = text.lower().replace("’", "'")
    for _, pattern in _AUDIENCES:
        text = pattern.sub(" ", text)
    return text


def _clauses(sentence: str) -> list[str]:
    """Not every comma starts a part: "In 1914, who ruled Russia, where famine spread?" has one."""
    first, *rest = _NEXT_PART.split(" ".join(sentence.split()).rstrip(".?! "))
    clauses = [[first]]
    has_asked = _kind(first) != "other" and not _SETS_THE_SCENE.match(first)
    for joint, clause in zip(rest[::2], rest[1::2], strict=True):
        is_relative = clause.startswith(("who", "where", "when")) and not _ASKS_AGAIN.match(clause)
        if joint == ", " and (is_relative or not has_asked):
            clauses[-1] += [joint, clause]
        else:
            clauses.append([clause])
        has_asked = True
    return ["".join(pieces) for pieces in clauses]


def _kind(clause: str) -> Kind:
    lower = clause.lower().replace("’", "'")
    return next((kind for kind, pattern in _KINDS if pattern.search(lower)), "other")


def _part(clause: str) -> Part:
    core = without_framing(without_audience(clause))
    return Part(_kind(clause), clause, core, [term for term in terms(core) if term not in _ASKING_TERMS])
