"""How to start and end: "begin with the word Once", "finish with this exact phrase: Any questions?"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agents.checks.answer import bare, ending, phrase_pattern, put_first
from agents.checks.check import Check
from agents.checks.instructions import QUOTED, Demand, Instructions
from utils.text.document import Document
from utils.text.edits import Edit
from utils.text.words import words

_ASKED = re.compile(
    r"\b(?:(?P<start>(?:start|begin|open)(?:s|n?ing)?|first (?:words?|sentence|line))"
    r"|(?:end|finish|conclud|clos)(?:e|s|es|ing)?|sign off|(?:last|final) (?:words?|sentence|line))\b"
    r"(?P<middle>(?: [\w']+){0,7}? (?:with|be|read|saying|is)\b(?: (?:the|this|these|following|exact|exactly|"
    r"words?|phrase|sentence|question|line|text|of|like)\b)*)(?P<colon> ?:)?[\s,]{0,9}"
)
_PHRASE = re.compile(QUOTED)
_ONE_PART = re.compile(
    r"\b(?:each|every|paragraphs?|sections?|bullets?|lines|sentences|postscript|note|title|"
    r"words? that|stanzas?|items?)\b"
)
_NEXT_ORDER = re.compile(
    r"(?<=[.!?]) +(?=No |Nothing|Do not|Don't|Make sure|Your |The (?:response|answer)|There should|Also)"
)
_WRAPPING = " \t\r\n\"'“”‘’*_#<>"
_LONGEST_PHRASE = 200


def read_edges(prompt: Instructions) -> Iterator[Demand]:
    for match in prompt.wanted(_ASKED):
        start, end = _phrase_span(prompt, match)
        phrase = prompt.as_written(start, end) if start < end else ""
        is_part = _ONE_PART.search(prompt.clause_before(match.start())[-50:] + match["middle"])
        is_choice = prompt.after(end).startswith((" or ", ", or "))
        if words(phrase) and len(phrase) <= _LONGEST_PHRASE and not is_part and not is_choice:
            yield Demand(
                _starts(phrase.rstrip(".… ")) if match["start"] else _ends(phrase), match.start(), end
            )


def _phrase_span(prompt: Instructions, match: re.Match[str]) -> tuple[int, int]:
    """A quotation, a single word after "the word", or the rest of the line after a colon."""
    start = match.start("middle") + len(match["middle"]) + len(match["colon"] or "")
    rest = prompt.unquoted[start : start + 2 * _LONGEST_PHRASE]
    start += len(rest) - len(rest.lstrip(" ,\r\n"))
    if quoted := _PHRASE.match(prompt.unquoted, start):
        return quoted.span()
    line = rest.lstrip(" ,\r\n").partition("\n")[0].rstrip()
    if match["middle"].endswith("the word") and line:
        return start, start + len(line.split()[0].rstrip(".,;"))
    is_literal = match["colon"] and (line[:1].isupper() or "exact" in match["middle"])
    return start, start + (len(_NEXT_ORDER.split(line)[0]) if is_literal else 0)


def _plain(text: str) -> str:
    return " ".join(text.strip(_WRAPPING).lower().replace("’", "'").split())


def _starts(phrase: str) -> Check:
    demand = f'Start with "{phrase}".'
    pattern = phrase_pattern(_plain(phrase))

    def repair(document: Document) -> list[Edit]:
        """A greeting or a whole sentence can stand before any text. The first half of a sentence cannot."""
        stands_alone = phrase.endswith(("!", "?", ":")) or words(phrase)[0] in ("dear", "hi", "hello")
        is_new = not pattern.search(document.text)
        return (
            put_first(document, phrase, "start-with", "Added the opening that was asked for.")
            if stands_alone and is_new
            else []
        )

    return Check(
        "start-with",
        demand,
        lambda text: None if pattern.match(_plain(bare(text))) else demand,
        repair,
        needs=(phrase,),
    )


def _ends(phrase: str) -> Check:
    demand = f'End with "{phrase}" and nothing after it.'
    wanted = _plain(phrase)

    def fault(document: Document) -> str | None:
        text = _plain(bare(document))
        return (
            None
            if text.endswith(wanted) or (wanted[-1].isalnum() and _plain(text.rstrip(".!")).endswith(wanted))
            else demand
        )

    def repair(document: Document) -> list[Edit]:
        """A phrase that is a sentence of its own moves to the end, or is added there."""
        end, reason = ending(document), "Ended with the phrase that was asked for."
        old = [s for s in document.sentences if words(s.text) == words(phrase)][-1:]
        if old and old[0].end == end:
            return [Edit(old[0].start, end, phrase, "end-with", reason)]
        if not (phrase[0].isupper() or phrase.endswith((".", "!", "?"))):
            return []
        moved = [
            Edit(len(document.text[: s.start].rstrip()), s.end, "", "end-with", reason)
            for s in old
            if s.block.kind == "paragraph"
        ]
        return [*moved, Edit(end, end, document.newline * 2 + phrase, "end-with", reason)]

    return Check("end-with", demand, fault, repair, needs=(phrase,))
