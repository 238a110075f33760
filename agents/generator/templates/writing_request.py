"""Read what a prompt wants written: "please write me a short email to Sam" wants an email, "to Sam"."""

from __future__ import annotations

import re
from typing import NamedTuple

from utils.text.document import Document
from utils.text.words import capitalized

_LONGEST_REQUEST = 300
_POLITE_OPENING = re.compile(
    r"(?:(?:please|pls|hi|hey|can you|could you|would you|help me(?: to| with)?|i(?: need| want| have|'d like"
    r"| would like) (?:to|you to|help(?: with| to)?)|how (?:do|can|should) i|how to|let's),? ){0,4}",
    re.IGNORECASE,
)
_PIECE = re.compile(
    r"(?P<verb>(?:write|writing|draft|drafting|compose|create|make|prepare|outline|send|file|build|do|give"
    r"|generate|design|i need|i want)(?: me| us| up| out)? )?(?P<article>(?:an?|my|our|the|some) )?"
    r"(?P<kind>(?:[\w'’-]+,? ){0,4}?)"
    r"(?P<noun>e-?mail|letter|message|note|apology|complaint|essay|argument|paper"
    r"|paragraph|article|blog post|speech|toast|presentation|plan|itinerary|schedule|timetable|routine"
    r"|roadmap|strategy|review|report|analysis|swot)(?: template| outline| draft)?"
    r"(?:[:,]? (?P<rest>(?:to|for|on|of|about|that|from|in|at|regarding|against|why|whether"
    r"|because|as|with|after|\w+ing)\b.*)|: ?(?P<subject>.+))?",
    re.IGNORECASE,
)
_NEVER_DESCRIBES_A_PIECE = frozenset(
    """poem haiku story joke song rap limerick function script program code about of to for on in
    with that and a an what who why when where which how is are was were does did explain define
    describe tell summarize""".split()
)
_KINDS_OF_PIECE = frozenset(
    """cover application apology complaint thank thanks resignation request recommendation
    reference persuasive argumentative opinion college trip travel vacation holiday study
    revision exam business lesson marketing workout meal project weekly daily fitness training
    book movie film product restaurant bug crash lab swot cause wedding graduation itinerary""".split()
)
_LINK = re.compile(r"(?:on|of|about|for|regarding|discussing|explaining|covering|describing) ", re.IGNORECASE)
# "Write a complaint to the airline, my bag is lost" is a request and then its story.
_RUN_ON = re.compile(
    r"((?:\w+ ){0,3}(?:write|draft|e-?mail) (?:(?!because |that |saying )[^,:])+), "
    r"((?:I|we|they|he|she|(?:my|our|the)(?: \w+){1,2} (?:is|was|are|were|has|have))\b.+)",
    re.IGNORECASE,
)
_LONE_I = re.compile(r"(?<![\w(.-])i(?=['’ ])")


class WritingRequest(NamedTuple):
    text: str  # the first sentence, without "please" or its final mark
    story: str  # further sentences in the writer's own voice: "I was ill all week."
    noun: str = ""  # "email", if the request names a piece of writing
    kind: str = ""  # the words that describe it: "thank you"
    rest: str = ""  # what follows the noun: "to Sam for the book"

    @property
    def topic(self) -> str:
        link = _LINK.match(self.rest)
        return self.rest[link.end() :] if link else self.rest

    def is_called(self, names: str) -> bool:
        return not set(names.split()).isdisjoint(re.split(r"[ ,-]", f"{self.kind} {self.noun}".lower()))


class TemplateChoice(NamedTuple):
    template: str  # the name of a file in texts/
    details: dict[str, str]


def read_writing_request(prompt: str) -> WritingRequest:
    sentences = [_LONE_I.sub("I", " ".join(s.text.split())) for s in Document(prompt).sentences[:6]]
    first, *others = sentences or [""]
    told = [other for other in others if other.lower().startswith(("i ", "i'", "my ", "we ", "our "))]
    if run_on := _RUN_ON.fullmatch(first):
        first, told = run_on[1], [run_on[2], *told]
    story = " ".join(map(as_sentence, told))
    text = first.rstrip(".?! ").removesuffix(" please").rstrip(",") if len(first) <= _LONGEST_REQUEST else ""
    text = _POLITE_OPENING.sub("", text, count=1)
    piece = _PIECE.fullmatch(text)
    if not piece or not _is_asked_for(piece):
        return WritingRequest(text, story)
    noun, rest = piece["noun"].lower().replace("e-", "e"), piece["rest"] or piece["subject"] or ""
    return WritingRequest(text, story, noun, piece["kind"].strip(), rest)


def _is_asked_for(piece: re.Match[str]) -> bool:
    """ "A plan" and "study plan" are asked for. "The Marshall Plan" and "free speech" are asked about."""
    kind = re.split("[ -]", piece["kind"].lower())
    if not _NEVER_DESCRIBES_A_PIECE.isdisjoint(kind):
        return False
    if piece["verb"] or (piece["article"] or "").lower() in ("a ", "an ", "my "):
        return True
    is_bare = not piece["kind"] and not piece["article"] and bool(piece["rest"] or piece["subject"])
    return is_bare or not _KINDS_OF_PIECE.isdisjoint([*kind, piece["noun"].lower()])


def capitalized_if_lower(text: str) -> str:
    """A name such as iPhone keeps its spelling."""
    return capitalized(text) if text.partition(" ")[0].islower() else text


def as_sentence(text: str) -> str:
    return capitalized_if_lower(text) + ("" if not text or text.endswith((".", "!", "?")) else ".")


def in_the_second_person(text: str) -> str:
    """For advice, which speaks to the writer: "my exam" is "your exam"."""
    return " ".join("your" if word.lower() in ("my", "our") else word for word in text.split())
