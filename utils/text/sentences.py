"""Find where the sentences of a block begin and end."""

from __future__ import annotations

import re
from collections.abc import Iterator

from utils.text.citations import CITATIONS
from utils.text.spans import MASK
from utils.text.word_classes import POINTING_BACK

# Looking ahead for the first character makes the search three times as fast.
_STOP_OR_LINE_END = re.compile(
    r"(?=[.!?…。！？\n])(?:(?<![.!?…])([.!?…]+)[\"'”’)\]*_]{0,4}(?=\s|\ufffc)|[。！？]|\n)"
)
_VISIBLE = re.compile(r"\S")

_NEVER_LAST = frozenset(
    """mr mrs ms dr prof st mt vs e.g i.e cf fig eq gen col lt sgt capt rev sen rep gov approx
    messrs hon pres supt figs p.s p.p.s""".split()
)
_BEFORE_A_NUMBER = frozenset(
    "no nos vol pp p c ca ch sec art al jan feb mar apr jun jul aug sep sept oct nov dec".split()
)
_MAYBE_LAST = frozenset(
    """etc al inc ltd co corp jr sr bros dept univ assn ave blvd rd lb lbs oz ft hr hrs tsp tbsp
    viz esp incl""".split()
)
_TAKES_A_LETTER = frozenset("war vitamin hepatitis plan type group option appendix part phase".split())
_OPENERS = frozenset(
    "the a an it its he she they we i you this that these those there in on at but however her his their "
    "our if when then so for as after".split()
)
_POINTS_BACK = POINTING_BACK.union("such both and so thus".split())
_SHORTEST_WRAPPED_LINE, _LONGEST_WRAPPED_LINE = 55, 120


def sentence_bounds(text: str, prose: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """`prose` is `text` with code and links masked, so that the dots inside them end nothing."""
    line_start = start
    for match in _STOP_OR_LINE_END.finditer(prose, start, end):
        stop = match.end()
        if match[0] == "\n":
            ends = _line_ends_sentence(prose, line_start, stop, end)
            line_start = stop
        else:
            if prose[stop : stop + 2].strip()[:1] == MASK and (cited := CITATIONS.match(text, stop, end)):
                stop = cited.end()
            ends = not match[1] or _mark_ends_sentence(prose, match[1], match.start(), stop, end)
        if ends and stop > start:
            yield from _trimmed(prose, start, stop)
            start = stop
    yield from _trimmed(prose, start, end)


def _trimmed(prose: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A tag or an image that stands before an opening word such as "The" is no part of the sentence."""
    part = prose[start:end]
    bare = part.strip()
    if bare.startswith(MASK):
        unmasked = bare.lstrip(f"{MASK} \r\n")
        first = unmasked[:12].partition(" ")[0]
        bare = unmasked if first.istitle() and first.lower() in _OPENERS else bare
    if bare:
        end = start + len(part.rstrip())
        yield end - len(bare), end


def _next_word(prose: str, position: int, end: int) -> str:
    visible = _VISIBLE.search(prose, position, end)
    return prose[visible.start() : min(visible.start() + 20, end)].split()[0] if visible else ""


def _mark_ends_sentence(prose: str, mark: str, position: int, stop: int, end: int) -> bool:
    following = _next_word(prose, stop, end)
    if not following:
        return True
    if not prose[stop].isspace() or not following.strip("."):
        return False
    if mark != "." or prose.endswith(". ", 0, position) or prose[position + 1] in "\"'”’)":
        return not following[0].islower()
    before = prose[max(0, position - 12) : position].split()
    word = before[-1].lstrip("(\"'“‘*") if before else ""
    low = word.lower()
    if low in _NEVER_LAST or (low in _BEFORE_A_NUMBER and following[0] in "0123456789(["):
        return False
    is_initial = len(word) == 1 and word.isupper() and "".join(before[-2:-1]).lower() not in _TAKES_A_LETTER
    is_dotted = len(low) >= 3 and low[-2] == "." and low[-1].isalpha()
    if is_initial or is_dotted or low in _MAYBE_LAST:
        return following[0].isupper() and following.lower().rstrip(",") in _OPENERS
    return True


def _line_ends_sentence(prose: str, line_start: int, stop: int, end: int) -> bool:
    """A line of verse or of an unmarked list stands alone. A hard-wrapped line does not."""
    line = prose[line_start:stop].strip()
    if len(line) < _SHORTEST_WRAPPED_LINE * 0.6 or line.endswith(":"):
        return True
    if _next_word(prose, stop, end)[:1].islower():
        return False
    return not _SHORTEST_WRAPPED_LINE <= len(line) <= _LONGEST_WRAPPED_LINE


def leans_on_the_one_before(lower_words: list[str]) -> bool:
    """Whether a sentence opens by pointing back, as "This is why" and "For example" do."""
    return lower_words[0].split("'")[0] in _POINTS_BACK or lower_words[1:2] in (["example"], ["instance"])
