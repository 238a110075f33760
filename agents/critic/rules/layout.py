"""The rules of logic that look at layout: does it show the structure, or is it only for show?"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from agents.critic.analysis.reading import Reading
from agents.critic.rule import Flaw, rule
from utils.text.blocks import Block
from utils.text.phrases import Phrases

_WORDS_THAT_NEED_HEADINGS = 180
_BOLD_INSIDE_A_SENTENCE = re.compile(r"\*\*(?<=[\w,] \*\*)[^*\n]{1,60}\*\*")
_BOLD_IS_ASKED = Phrases("bold, highlight, highlighted, markdown")
_WRAPPING_IS_ASKED = Phrases("quotation, quotes, quote, markdown, code, ticks, backticks, extract")
_CONTINUING = Phrases("it, they, this, these, he, she, however, but, so, therefore, additionally, overall")


@rule()
def no_headings(reading: Reading) -> Iterator[Flaw]:
    """A long explanation in running text has no headings to show its parts."""
    request = reading.request
    running_text = sum(len(s.words) for s in reading.counted if s.block.kind == "paragraph")
    if request.form == "explanation" and request.is_broad and running_text >= _WORDS_THAT_NEED_HEADINGS:
        with_substance = {statement.block for statement in reading.counted}
        pairs = pairwise(reading.document.blocks)
        if sum(block.kind == "heading" and below in with_substance for block, below in pairs) < 2:
            yield Flaw("A long explanation runs on with no signposts. Give its parts headings.", 1.2)


@rule(limit=4)
def empty_heading(reading: Reading) -> Iterator[Flaw]:
    """A heading has nothing under it."""
    blocks = reading.document.blocks
    for block, below in zip(blocks, [*blocks[1:], None], strict=False):
        is_title = block is blocks[0] and _level(block) == 1 and below is not None
        if _level(block) and not is_title and (below is None or 0 < _level(below) <= _level(block)):
            yield Flaw.at(block, "Nothing stands under this heading. Fill it, or cut it.", 1.3)


def _level(block: Block) -> int:
    """Larger for a lower heading, and 0 for what is not marked with "#"."""
    return block.body - block.start if block.kind == "heading" else 0


@rule(limit=3)
def chopped_prose(reading: Reading) -> Iterator[Flaw]:
    """A bullet carries on from the one before, or a story is all bullets: the list is really a paragraph."""
    blocks, request = reading.document.blocks, reading.request
    wants_prose = request.form in ("story", "letter") or (request.form == "explanation" and request.is_broad)
    if (
        wants_prose
        and len(blocks) > 2
        and "bullet" not in request.terms
        and all(reading.text[block.start] in "-*•" and block.kind == "item" for block in blocks)
    ):
        yield Flaw("This is all bullets, where connected prose was asked for. Join them up.", 1.5)
    for before, sentence in pairwise(reading.sentences):
        block = sentence.block
        is_a_bullet = block.kind == before.block.kind == "item" and not reading.text[block.start].isdigit()
        continues = _CONTINUING.open(sentence.words) and sentence.words[0] != before.words[0]
        if is_a_bullet and block != before.block and continues and "bullet" not in reading.request.terms:
            yield Flaw.at(sentence, "This bullet continues the last one. Write them as a paragraph.", 0.6)


@rule(limit=2)
def heavy_emphasis(reading: Reading) -> Iterator[Flaw]:
    """So many words are in bold that none stands out. The first three are free."""
    if not reading.request.mentions(_BOLD_IS_ASKED):
        for bold in list(_BOLD_INSIDE_A_SENTENCE.finditer(reading.document.editable))[3:]:
            yield Flaw("Too much is in bold. Keep it for the key terms.", 0.2, *bold.span())


@rule()
def needless_wrapping(reading: Reading) -> Iterator[Flaw]:
    """A whole answer in prose stands in quotation marks or in a code fence, unasked."""
    text = reading.text.strip()
    is_wrapped = (text.startswith("```\n") and text.endswith("```")) or text[:1] == text[-1:] == '"'
    is_unasked = reading.request.form not in ("none", "code") and not reading.request.mentions(
        _WRAPPING_IS_ASKED
    )
    if is_wrapped and is_unasked and text.count(" ") >= 25 and "{" not in text:
        yield Flaw("The whole answer is wrapped up as if quoted. Take the marks off.", 3)
