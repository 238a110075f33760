"""Find the parts of a block of prose that no edit may touch."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from utils.text.citations import MARK

MASK = "\ufffc"

_TARGET = r"\((?:[^()]|\([^()]*\))*\)"
_ELISIONS = r"(?i:tis|twas|em|n|till?|cause|cos|bout|round)\b|\d\d(?!\d)"

# Each alternative stops at its own opener or at a bound, so a run of openers takes linear time.
# Only those whose sign is in a text are tried on it.
_VERBATIM = {
    "`": r"(?P<code>(?<![`\\])(?P<ticks>`{1,4})(?!`).+?(?<!`)(?P=ticks)(?!`))",
    "{": r"(?P<code_1>\{%-? *(?P<pair>raw|highlight)\b(?:(?!\{%-? *(?:end)?(?P=pair)).)*"
    r"|\{\{< *highlight\b(?:(?!\{\{<).)*|\{\{[^{}]*\}\}|\{[%#:][^{}]*\})",
    "$": r"(?P<math>(?<!\\)(?:\$\$[^$]+\$\$|\$\w\$|\$ (?=[^$]*[\\=^])[^$\n]* \$(?!\d)"
    r"|\$(?![\s$]|[\d.,]+[kmKM]?(?:/\w+)?,? [a-z]{2})[^$]*[^\s$]\$(?!\d)))",
    "\\": r"(?P<math_1>\\\((?:(?!\\[()]).)+\\\)|\\\[(?:(?!\\[\[\]]).)+\\\])",
    "](": rf"(?P<link>(?:(?:\[?!)?\[[^\[\]]*)?\]{_TARGET})",
    "][": r"(?P<link_1>!?\[[^\[\]]*\]\[(?!\d+\])[^\[\]]*\])",
    "[[": r"(?P<link_2>\[\[[^\[\]]+\]\])",
    "[": rf"(?P<citation>{MARK})|(?P<label>\[[^\[\]`$<]+\])",
    "://": r"(?P<address>(?:https?|ftp|file)://[^\s<>\"]*[^\s<>\".,;:!?)'”’*])",
    "www.": r"(?P<address_1>www\.[^\s<>\"]*[^\s<>\".,;:!?)'”’*])",
    "@": r"(?P<address_2>(?<![\w.+-])[\w.+-]+@\w[\w.-]*\w)",
    "<": r"(?P<code_2>(?i:<(?P<element>pre|code|kbd|samp|tt|var|script|style|textarea|q|blockquote|cite|a)\b"
    r"(?:(?!</?(?P=element)\b).)*</(?P=element)>)|<%(?:(?!<%|%>).)*%>)"
    r"|(?P<tag><!--(?:(?!<!--|-->).)*-->|(?<!<)</?[A-Za-z](?:=\"[^\"<]*\"|[^<>=]|=(?!\"))*>)",
}
_QUOTATION = re.compile(
    r"(?=[\"“„«'‘])(?:"
    r'(?<![\w"])"(?=\S)[^"]+"|“[^“”]+”|“[^“”"]+"|„[^„“”]+[“”]|«[^«»]+»'
    rf"|(?<!\w)['‘](?!{_ELISIONS})(?=\w)(?:[^'‘’]|(?<=\w)['’](?=\w))+['’](?!\w))"
)
# A speech of several paragraphs opens each with a mark, and closes only the last.
_OPENING_MARK = re.compile(r'(?<![\w"])["“](?=\w)')
_ARROW = r"(?:--?>|=>|→|-&gt;)"
_SIGN_OF_A_MENTION = re.compile(rf"{_ARROW}|[Tt]ypo|[Ss]pelling|[Mm]isspel")
_LINE_WITH_A_MENTION = re.compile(rf"(?m)^.*(?:{_SIGN_OF_A_MENTION.pattern}).*")
_MENTION = re.compile(
    rf"(?<![\w'’])[\w'’]+ ?{_ARROW} ?[\w'’]+"
    r"|\b(?i:typos?\b|misspel|spelling(?: errors?| mistakes?)?(?::| of\b| in\b| \())[^.\n]*"
)
_FORMULA = (
    r"this\s+(?:Licen[cs]e|Agreement)|the\s+(?:Licens(?:or|ee)|Software\b)|hereby\s+grant|\"AS\s+IS\"|WARRANT[YI]"
    r"|Redistributions?\s+(?:and\s+use|of\s+source|in\s+binary)|permitted\s+to\s+copy\s+and"
)
_LICENCE = re.compile(rf"(?:{_FORMULA})(?:(?s:.){{1,4000}}?(?:{_FORMULA})){{2,}}.*(?:\n[ \t]*\S.*)*")


class Span(NamedTuple):
    kind: str
    start: int
    end: int


def verbatim_spans(
    text: str, start: int, end: int, labels: Container[str] = (), markup: str = ""
) -> Iterator[Span]:
    """Code, maths, links, citation marks, addresses and tags. `[a label]` is a link if it is in `labels`.

    `markup` is a pattern for what the text's markup language adds to these.
    """
    part = text[start:end]
    signs = tuple(sign for sign in _VERBATIM if sign in part or markup)
    if signs:
        pattern, position = _verbatim_pattern(signs, markup), 0
        while match := pattern.search(part, position):
            kind, position = (match.lastgroup or "").partition("_")[0], match.end()
            if kind == "label" and " ".join(match[0].lower().split()) not in labels:
                position = match.start() + 1
            else:
                yield Span("link" if kind == "label" else kind, start + match.start(), start + match.end())


@lru_cache(maxsize=256)
def _verbatim_pattern(signs: tuple[str, ...], markup: str) -> re.Pattern[str]:
    own = [f"(?P<tag_1>{markup})"] if markup else []
    return re.compile("|".join(own + [_VERBATIM[sign] for sign in signs]), re.DOTALL)


def mentions(text: str) -> Iterator[Span]:
    """Words that a text speaks of and does not use, as in "occured -> occurred" or "Fix typo: teh"."""
    for line in _LINE_WITH_A_MENTION.finditer(text) if _SIGN_OF_A_MENTION.search(text) else ():
        for mention in _MENTION.finditer(text, *line.span()):
            yield Span("quotation", *mention.span())


def licences(text: str) -> Iterator[Span]:
    """Their wording binds, and most forbid changing it. Each runs from one of its formulas to the last."""
    for match in _LICENCE.finditer(text):
        start = max(text.rfind(gap, 0, match.start()) + 1 for gap in ("\n\n", "\n\r"))
        yield Span("quotation", start, match.end())


def quotations(text: str, start: int, end: int) -> Iterator[Span]:
    """Other people's words. An apostrophe or an inch mark opens none."""
    part, done = text[start:end], 0
    if any(mark in part for mark in ('"', "“", "„", "«", "‘", " '", "('", "\n'")) or part.startswith("'"):
        for match in _QUOTATION.finditer(part):
            done = match.end()
            yield Span("quotation", start + match.start(), start + done)
        goes_on = text[end : end + 8].lstrip().startswith(('"', "“"))
        if goes_on and (opener := _OPENING_MARK.search(part, done)):
            yield Span("quotation", start + opener.start(), end)


def masked(text: str, spans: list[Span]) -> str:
    """The text at its own length, with the given spans blanked out. They must be in order."""
    pieces, done = [], 0
    for _, start, end in spans:
        start = max(start, done)
        if end > start:
            pieces += [text[done:start], MASK * (end - start)]
            done = end
    return "".join([*pieces, text[done:]])
