"""From what a model wrote to what it meant: no reasoning, no end tokens, no terminal codes, no keys."""

from __future__ import annotations

import re
from collections.abc import Sequence

from utils.redaction import redact
from utils.text.terminal_codes import without_terminal_codes

REASONING_MARKS = {
    "<think>": "</think>",
    "<thinking>": "</thinking>",
    "<reasoning>": "</reasoning>",
    "<seed:think>": "</seed:think>",
    "◁think▷": "◁/think▷",
    "<|channel>thought": "<channel|>",
    "[THINK]": "[/THINK]",
    "<|channel|>analysis": "<|channel|>final<|message|>",
    "Thinking...\n": "...done thinking.",
}

_SPECIAL = r"<[|\uff5c][\w\u2581]{1,30}[|\uff5c]>|<(?:start|end)_of_turn>"
_END = rf"(?:{_SPECIAL}|</s>|<eos>|\[end of text\]|> EOF by user)"
_OPENING_TOKENS = re.compile(rf"\A(?:{_SPECIAL}|<s> )+(?:(?:assistant|model)(?:{_SPECIAL})*\n)?")
_FIRST_TOKEN = re.compile(_END)
_NOTHING_OR_ANOTHER_TURN = re.compile(rf"\s*(?:\Z|{_END})")


def answer_in(reply: str, prompt: str) -> str:
    """A mark stays if the prompt has it too, for then it is likely the subject."""
    text = reply if "\x1b" in prompt else without_terminal_codes(reply)
    return _without_tokens(_without_reasoning(text.strip().lstrip("\ufeff"), prompt), prompt).strip()


def _without_reasoning(text: str, prompt: str) -> str:
    """Reasoning opens a reply, though the server's template may have swallowed its first mark."""
    for opening, closing in REASONING_MARKS.items():
        reasoning, closed, answer = text.partition(closing)
        if text.startswith(opening):
            return answer.strip()
        if closed and opening not in reasoning and closing not in prompt and not _is_cited(reasoning, answer):
            return answer.strip() or reasoning
    return text


def _without_tokens(text: str, prompt: str) -> str:
    """The reply ends at its end token, even if the model ran on into a turn of its own making."""
    if _FIRST_TOKEN.search(prompt):
        return text
    text = _OPENING_TOKENS.sub("", text)
    token = _FIRST_TOKEN.search(text)
    if not token or not _NOTHING_OR_ANOTHER_TURN.match(text, token.end()):
        return text
    before, after = text[: token.start()], text[token.end() :]
    is_html = token[0] == "</s>" and "<s>" in before
    return text if is_html or (after and _is_cited(before, after)) else before


def _is_cited(before: str, after: str) -> bool:
    """Whether the mark between the two stands in code, in quotes, or as a word of a sentence."""
    is_in_code = before.count("`") % 2 == 1 and "`" in after
    is_in_quotes = before[-1:] == after[:1] and after[:1] in ("'", '"')
    is_a_word = re.fullmatch(r"[\w,] (?: [a-z]|[.,].?)", before[-2:] + after[:2], re.DOTALL)
    return is_in_code or is_in_quotes or bool(is_a_word)


class StreamFilter:
    """Passes a stream on without its reasoning or secrets, even those split between chunks."""

    def __init__(self, secrets: Sequence[str]) -> None:
        self._secrets = secrets
        self._held = ""
        self._end_of_reasoning = ""  # the mark that is waited for
        self._answering = False

    def feed(self, chunk: str) -> str:
        """Return the text that is now safe to show."""
        self._held += chunk
        if not self._answering and not self._skip_to_answer():
            return ""
        text = redact(self._held, self._secrets)
        safe = min((_start_of_partial(secret, text) for secret in self._secrets), default=len(text))
        self._held = text[safe:]
        return text[:safe]

    def flush(self) -> str:
        return "" if self._end_of_reasoning else self._held

    def _skip_to_answer(self) -> bool:
        if not self._end_of_reasoning:
            ends = (end for start, end in REASONING_MARKS.items() if self._held.lstrip().startswith(start))
            self._end_of_reasoning = next(ends, "")
        if end := self._end_of_reasoning:
            _, closed, answer = self._held.partition(end)
            self._held, self._end_of_reasoning = (answer, "") if closed else (self._held[-len(end) :], end)
        if not self._end_of_reasoning:
            self._held = self._held.lstrip()
            self._answering = not any(start.startswith(self._held) for start in REASONING_MARKS)
        return self._answering


def _start_of_partial(secret: str, text: str) -> int:
    """Where the end of `text` begins to spell `secret`, or the length of `text`."""
    starts = range(max(0, len(text) - len(secret)), len(text))
    return next((start for start in starts if secret.startswith(text[start:])), len(text))
