"""Strip a source's own markup, so that its sentences can stand in another text."""

from __future__ import annotations

import re

# An index such as items[0] is no footnote, but the marks in "Paris[3]." and "Paris.[3]" are.
_CODE_OR_FOOTNOTE = re.compile(
    r"(`[^`]+`|(?<=[a-z_])\[0\]|(?<=\b[a-z])\[\d\])"
    r"| ?\[(?:\^[\w-]{1,30}\]:?|(?:\d{1,3}(?:[,–-] ?\d{1,3}){0,20}"
    r"|(?:note|nb|n) \d{1,3}|[a-z]+ needed|edit)\])"
    r"(?::\d{1,4}(?:[–-]\d{1,4})?)?"
)
_LINK = re.compile(r"(!?)\[([^\[\]]*)\]\((?:[^()\n]|\([^()\n]*\))*\)|\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]")
_CODE_OR_EMPHASIS = re.compile(r"(`[^`]+`)|(?<![\w*])(\*{1,3}|_{1,3})(?=[^\s*_])([^*_\n]*[^\s*_])\2(?![\w*])")
_UNPRINTABLE = re.compile(
    r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ufeff\u202a-\u202e\u2066-\u2069]"
)


def plain_prose(text: str) -> str:
    """Without links, images, emphasis, control codes and footnote marks, which would pass for citations."""
    if "[" in text:
        text = _LINK.sub(lambda link: "" if link[1] else link[2] or link[3] or "", text)
        text = _CODE_OR_FOOTNOTE.sub(lambda found: found[1] or "", text)
    if "*" in text or "_" in text:
        text = _CODE_OR_EMPHASIS.sub(lambda found: found[1] or found[3], text)
    return without_control_codes(text).strip()


def without_control_codes(text: str) -> str:
    return text if text.replace("\n", "").isprintable() else _UNPRINTABLE.sub("", text)
