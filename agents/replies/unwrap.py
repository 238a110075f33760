"""Take off what a model puts around its text: talk, tags, quotation marks and a code fence.

Each layer stays if the request asks for it, or if the draft that is being revised had it.
"""

from __future__ import annotations

import re
from contextlib import suppress
from typing import NamedTuple

from agents.replies import phrases
from agents.replies.margins import without_margins
from agents.request import reply_form
from agents.task import Task
from utils.parsing import load_json
from utils.text.words import capitalized, words

MOST_LAYERS = 5
LONGEST_OFFER = 300  # characters
LEAST_SHARE_QUOTED = 0.7

_FENCE = re.compile(r"^ {0,3}(`{3,}|~{3,})([^`\n]*)$", re.MULTILINE)
_PARAGRAPH_START = re.compile(r"(?<=\n\n)(?=\S)|(?<=\n---\n)(?=\S)")
_TAG = phrases.WRAPPER_TAG
_STRAY_TAG = re.compile(rf"^{_TAG}(?:[ \t]*\n)?|{_TAG}\Z", re.IGNORECASE | re.MULTILINE)
_IN_ANY_TAG = re.compile(r"<([\w-]+)>([^<].*)</\1>", re.DOTALL)
_PROSE = re.compile(r"[A-Z][a-z']*,?(?: [\w'`]+,?){2}.*[.!:]\s*")  # one line, as a model writes a paragraph
_IN_DRAFT_TAGS = re.compile(
    r"^<draft>\n((?:(?!<draft>).)+?)\n</draft>\s*(?=<|Faults to|\Z)", re.DOTALL | re.MULTILINE
)
_LAST_SENTENCE = re.compile(r"(?<=[.!?] )[^.!?]+[.!?]\Z")
_DIVIDER = re.compile(r"\A[-*_]{3,}\n|\n\n[-*_]{3,}\Z")
_QUOTED = re.compile(r'"""(.+)"""|["“]([^"“”]+)["”]', re.DOTALL)


class Context(NamedTuple):
    request: str
    draft: str  # empty when the reply is a first draft

    def has(self, passage: str) -> bool:
        """Whether most of the passage's word pairs come from the request or the draft."""
        pairs = _word_pairs(passage)
        known = pairs & _word_pairs(f"{self.request}\n{self.draft}")
        return len(known) >= LEAST_SHARE_QUOTED * len(pairs)


class CodeBlock(NamedTuple):
    start: int
    end: int
    code: str


def unwrap(reply: str, task: Task, draft: str = "", code: bool = False) -> str:
    """The text alone. With `code`, that is the reply's code block, whatever is said around it."""
    context = Context(_request_of(task), draft.replace("\r\n", "\n").strip())
    text = _trimmed(reply.replace("\r\n", "\n"))
    for _ in range(MOST_LAYERS):
        if block := _main_block(text, context, code):
            return _trimmed(block.code if code else _without_container(block.code, context))
        before = text
        for peel in (
            _without_tags,
            _without_preamble,
            _without_notes,
            _without_offer,
            _without_stray_fence,
            _without_quotes,
        ):
            text = _trimmed(peel(text, context)) or text
        if text == before and not code:
            text = _without_container(text, context)
            text = _trimmed(without_margins(text, context.draft, context.request))
        if text == before:
            break
    return _without_prose(text, context) if code else text


def _without_prose(text: str, context: Context) -> str:
    """Code with no fence may still have sentences before it and after it."""
    paragraphs = _PARAGRAPH_START.split(text)
    kept = [
        i for i, part in enumerate(paragraphs) if not _PROSE.fullmatch(part) or part.strip() in context.draft
    ]
    return _trimmed("".join(paragraphs[kept[0] : kept[-1] + 1])) if kept else text


def _request_of(task: Task) -> str:
    """All that the user asked for, in the prompt or with a check."""
    return "\n".join([task.prompt, *(check.demand for check in task.checks)])


def _without_tags(text: str, context: Context) -> str:
    if reply_form.ASKS_FOR_TAGS.search(context.request):
        return text
    known = f"{context.request}\n{context.draft}"
    if "draft>" not in known and (drafts := _IN_DRAFT_TAGS.findall(text)):
        return str(drafts[-1])  # a small model copies the whole form of our request
    return _STRAY_TAG.sub(lambda tag: tag[0] if tag[0].strip().lstrip("</") in _tags_in(known) else "", text)


def _without_container(text: str, context: Context) -> str:
    """A revision may come in any tag, as a block quotation or in a JSON object, though its draft did not."""
    if (
        not context.draft
        or context.draft[0] == text[:1]
        or reply_form.ASKS_FOR_A_FORM.search(context.request)
    ):
        return text
    if tagged := _IN_ANY_TAG.fullmatch(text):
        return tagged[2]
    if all(line.startswith(">") for line in text.split("\n")):
        return re.sub(r"(?m)^> ?", "", text)
    with suppress(ValueError):
        fields = load_json(text).values() if text.startswith("{") else ()
        changed = [field for field in fields if isinstance(field, str) and field.strip() != context.draft]
        return max(changed, key=lambda field: (_overlap(field, context.draft), len(field)))
    return text


def _tags_in(text: str) -> list[str]:
    return re.findall(r"</?([\w -]+>)", text)


def _without_preamble(text: str, context: Context) -> str:
    """A bare "Of course!" may be the answer itself, or the first words of a message."""
    length = _preamble_length(text)
    if not length or reply_form.ASKS_FOR_AN_OPENING.search(context.request):
        return text
    preamble, rest = text[:length], text[length:].lstrip(" ").lstrip("\n")
    if preamble.endswith(", "):
        rest = capitalized(rest)
    may_be_meant = reply_form.ASKS_YES_OR_NO.search(context.request) or _is_a_message(context)
    if may_be_meant and phrases.ASSENT.fullmatch(preamble):
        return text
    is_the_drafts = _preamble_length(context.draft) and not _preamble_length(rest)
    is_the_drafts = is_the_drafts or words(preamble) == words(context.draft[:length])
    return text if is_the_drafts else _without_dividers(rest, context)


def _preamble_length(text: str) -> int:
    start = assent.end() if (assent := phrases.ASSENT.match(text)) else 0
    return announcement.end() if (announcement := phrases.ANNOUNCEMENT.match(text, start)) else start


def _without_notes(text: str, context: Context) -> str:
    """A revision's account of its own changes runs to the end of the reply."""
    if not context.draft or reply_form.ASKS_FOR_NOTES.search(context.request):
        return text
    notes = [start for start in _paragraph_starts(text) if phrases.CHANGE_NOTE.match(text, start)]
    own = sum(bool(phrases.CHANGE_NOTE.match(context.draft, at)) for at in _paragraph_starts(context.draft))
    if len(notes) <= own or _overlap(text[notes[own] :], context.draft) > _overlap(
        text[: notes[own]], context.draft
    ):
        return text
    start = notes[own]
    return text if context.has(text[start:].partition("\n")[0]) else _without_dividers(text[:start], context)


def _without_offer(text: str, context: Context) -> str:
    """A letter may end with an offer of its own, but not with one to edit the letter."""
    body, offer = _split_offer(text)
    if not offer or context.has(offer) or reply_form.ASKS_FOR_AN_ENDING.search(context.request):
        return text
    is_the_drafts = phrases.OFFER.search(_last_paragraph(context.draft)) and not phrases.OFFER.search(
        _last_paragraph(body)
    )
    if is_the_drafts or (_is_a_message(context) and not phrases.ABOUT_EDITING.search(offer)):
        return text
    return _without_dividers(body, context)


def _split_offer(text: str) -> tuple[str, str]:
    """The text before the offer that makes up its last line or sentence, and that offer, if there is one."""
    body, _, last = text.rpartition("\n")
    if (run_on := _LAST_SENTENCE.search(last[-LONGEST_OFFER:])) and not phrases.OFFER.match(last):
        body, last = text.removesuffix(run_on[0]), run_on[0]
    return (body, last) if len(last) <= LONGEST_OFFER and phrases.OFFER.match(last) else (text, "")


def _without_stray_fence(text: str, context: Context) -> str:
    is_unpaired = len(_FENCE.findall(text)) % 2 > len(_FENCE.findall(context.draft)) % 2
    return text.removesuffix("\n```") if is_unpaired else text


def _without_quotes(text: str, context: Context) -> str:
    quoted = _QUOTED.fullmatch(text)
    may_be_meant = (
        not context.draft
        or _QUOTED.search(context.draft)
        or reply_form.ASKS_FOR_QUOTES.search(context.request)
    )
    return text if not quoted or may_be_meant else quoted[1] or quoted[2]


def _without_dividers(text: str, context: Context) -> str:
    """The rule that set the talk off goes with it. One that opens the draft's front matter stays."""
    text = _trimmed(text)
    has_front_matter = re.match(r"---\n\w+:", text) or _DIVIDER.search(context.draft)
    return text if has_front_matter else _DIVIDER.sub("", text)


def _main_block(text: str, context: Context, code: bool) -> CodeBlock | None:
    """The fenced block that is the answer, as against one that is only a part of it."""
    blocks, own = _code_blocks(text), _code_blocks(context.draft)
    if not blocks or reply_form.ASKS_FOR_A_FENCE.search(context.request):
        return None
    if own:
        is_wrapped_again = _is_whole(blocks[0], text) and _code_blocks(blocks[0].code)
        return blocks[0] if is_wrapped_again and not _is_whole(own[0], context.draft) else None
    changed = [block for block in blocks if block.code.strip() != context.draft] or blocks
    block = max(changed, key=lambda block: (_overlap(block.code, context.draft), len(block.code)))
    is_the_answer = code or _is_whole(block, text) or _holds_the_draft(block, _outside(blocks, text), context)
    return block if is_the_answer and block.code.strip() else None


def _holds_the_draft(block: CodeBlock, talk: str, context: Context) -> bool:
    """Whether the draft went into this block, and none of its lines into the talk around it."""
    draft = _word_pairs(context.draft)
    has_a_line = any(pairs <= draft for line in talk.splitlines() if (pairs := _word_pairs(line)))
    return _overlap(block.code, context.draft) > _overlap(talk, context.draft) and not has_a_line


def _outside(blocks: list[CodeBlock], text: str) -> str:
    starts, ends = [0, *(block.end for block in blocks)], [*(block.start for block in blocks), len(text)]
    return "".join(text[start:end] for start, end in zip(starts, ends, strict=True))


def _code_blocks(text: str) -> list[CodeBlock]:
    """The outermost ones. Models nest fences of one length, so a fence with a language always opens."""
    blocks: list[CodeBlock] = []
    opened: list[re.Match[str]] = []
    fences = list(_FENCE.finditer(text))
    for fence in fences:
        wraps_all = len(opened) == 1 and opened[0].start() == 0 and opened[0][2].strip() in ("markdown", "md")
        if not opened or fence[2].strip() or (wraps_all and fence is not fences[-1]):
            opened.append(fence)
        elif fence[1].startswith(opened[-1][1]):
            opening = opened.pop()
            if not opened:
                blocks.append(
                    CodeBlock(opening.start(), fence.end(), text[opening.end() + 1 : fence.start()])
                )
    if opened:
        blocks.append(CodeBlock(opened[0].start(), len(text), text[opened[0].end() + 1 :]))
    return blocks


def _is_whole(block: CodeBlock, text: str) -> bool:
    return (block.start, block.end) == (0, len(text))


def _is_a_message(context: Context) -> bool:
    return not context.draft and bool(reply_form.ASKS_FOR_A_MESSAGE.search(context.request))


def _overlap(text: str, draft: str) -> int:
    return len(_word_pairs(text) & _word_pairs(draft))


def _word_pairs(text: str) -> set[tuple[str, str]]:
    found = words(text)
    return set(zip(found, found[1:] or found, strict=False))


def _paragraph_starts(text: str) -> list[int]:
    return [match.start() for match in _PARAGRAPH_START.finditer(text)]


def _last_paragraph(text: str) -> str:
    return text.strip().rpartition("\n\n")[2][-LONGEST_OFFER:]


def _trimmed(text: str) -> str:
    """The first line keeps its indentation, which matters in code."""
    return text.rstrip().lstrip("\n")
