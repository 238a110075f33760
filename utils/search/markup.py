"""Strip a source's own markup, so that its sentences can stand in another text and still say the same."""

from __future__ import annotations

import html.entities
import re

from utils.text.lexicon import is_word, zipf
from utils.text.notation import subscript, superscript

RARE_WORD = 2.0  # on the Zipf scale

_CODE = r"(?P<code>(?P<ticks>`{1,3})[^`].{0,2000}?(?P=ticks))"


def _outside_code(pattern: str) -> re.Pattern[str]:
    return re.compile(f"{_CODE}|{pattern}", re.DOTALL)


_LINK = _outside_code(
    r"(?P<image>!?)\[(?P<label>[^\[\]]*)\]\((?:[^()\n]|\([^()\n]*\))*\)"
    r"|\[\[(?:[^\[\]|]*\|)?(?P<page>[^\[\]|]*)\]\]"
)
_BRACKETS = _outside_code(
    r"(?P<before>(?<![\w.])[\w.]{1,80} ?|= ?| ?)"
    r"(?P<marks>(?:\[(?:\^[\w-]{1,30}\]:?|(?:\d{1,3}(?:[,–-] ?\d{1,3}){0,20}"
    r"|(?:note|nb|n) \d{1,3}|[a-z]+ needed|edit)\])(?::\d{1,4}(?:[–-]\d{1,4})?)?){1,20})"
)
_BEFORE_A_VALUE = frozenset("= is are be to gives returns prints list array interval range vector".split())
_NAME_IN_CODE = re.compile(r"[a-z]|\w*[a-z\d](?:_|\.[a-z_])[\w.]*\w")
_TAG = _outside_code(
    r"<(?P<tag>sup|sub|del|s|strike|ins|b|i|u|em|strong|mark|kbd|code|span|a)(?: [^<>]*)?>"
    r"(?P<inner>[^<]*)</(?P=tag)>|~~(?=\S)[^~]+~~ ?|<!--[^<>]*-->|(?P<gap><br ?/?>)|(?P<entity>&#?\w{2,8};)"
)
_SHOWN_AS = {"sup": superscript, "sub": subscript, "code": "`{}`".format}
_STRUCK_OUT = ("del", "s", "strike")
_EMPHASIS = _outside_code(
    r"(?P<name>\b__(?:[a-z\d]+|[A-Z\d]+)__\b)|\\(?P<escaped>[*_])"
    r"|(?<![\w*/)])(?P<stress>\*{1,3}|_{1,3})(?=[^\s*_./])(?P<inner>(?:[^*_]|(?<=\w)_(?=[^\W_]))*[^\s*_\\])"
    r"(?P=stress)(?![\w*])"
)
_UNPRINTABLE = re.compile(
    r"\x1b\[[0-9;?]*[A-Za-z]|\xad\n?"
    r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069]"
)
_BROKEN_WORD = re.compile(r"\b(\w+)[-‐]\n(\w+)")
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})


def plain_prose(text: str) -> str:
    """On one line, without links, images, emphasis, struck-out words, control codes and footnote marks."""
    if "<" in text or "~~" in text or "&" in text:
        text = _TAG.sub(_untagged, text)
    if "[" in text:
        text = _LINK.sub(lambda m: m["code"] or ("" if m["image"] else m["label"] or m["page"] or ""), text)
        text = _BRACKETS.sub(_without_footnotes, text)
    if "*" in text or "_" in text:
        text = _EMPHASIS.sub(lambda m: m["code"] or m["name"] or m["escaped"] or m["inner"], text)
    text = printable(text if text.isascii() else text.translate(_LIGATURES))
    if "-\n" in text or "‐\n" in text:
        text = _BROKEN_WORD.sub(_mended, text)
    return " ".join(text.split())


def printable(text: str) -> str:
    return text if text.replace("\n", "").isprintable() else _UNPRINTABLE.sub("", text)


def _untagged(found: re.Match[str]) -> str:
    if found["tag"] and found["tag"] not in _STRUCK_OUT:
        return str(_SHOWN_AS.get(found["tag"], str)(found["inner"]))
    entity = found["entity"] or ""
    is_known = entity.startswith("&#") or entity[1:] in html.entities.html5
    return found["code"] or (" " if found["gap"] else html.unescape(entity) if is_known else entity)


def _without_footnotes(found: re.Match[str]) -> str:
    """The [3] of "Paris[3]." would pass for a citation. An index or a list of numbers is kept, as code."""
    if found["code"]:
        return found["code"]
    before, marks = found["before"], found["marks"]
    is_attached = bool(before) and before[-1] != " "
    if is_attached and marks[1].isdigit() and (marks[1] == "0" or _is_a_name_in_code(before)):
        return f"`{before}{marks}`"
    if marks[1] == "0" or (marks[1].isdigit() and before.strip() in _BEFORE_A_VALUE):
        return f"{before}`{marks}`"
    return before.rstrip()


def _is_a_name_in_code(word: str) -> bool:
    is_short = len(word) <= 5 and word.isascii() and word.isalpha() and word.islower()
    return bool(_NAME_IN_CODE.fullmatch(word)) or (is_short and zipf(word) < RARE_WORD)


def _mended(broken: re.Match[str]) -> str:
    """The hyphen of "mainte-nance" only broke the line. "Well-known" and "pre- and post-" own theirs."""
    first, rest = broken.groups()
    whole = (first + rest).lower()
    is_compound = not is_word(whole) and is_word(first.lower()) and is_word(rest.lower())
    if rest in ("and", "or", "to") and not is_word(whole):
        return f"{first}- {rest}"
    is_one_word = whole.isalpha() and rest.islower() and first[1:].islower() and not is_compound
    return first + rest if is_one_word else f"{first}-{rest}"
