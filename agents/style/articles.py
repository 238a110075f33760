"""Choose "a" or "an" by the sound of the next word."""

from __future__ import annotations

import re

from agents.style.context import PhraseContext
from utils.text import lexicon
from utils.text.words import FUNCTION_WORDS

_SILENT_H = ("hour", "honest", "honor", "honour", "heir")
_SAID_BOTH_WAYS = tuple(
    "herb histor hotel habit hero hyp horr humb homage hered hyster hispan hallu hors unioni ouija oax "
    "euler url sql x yt".split()
)
_SOUNDS_LIKE_YOU_OR_WON = tuple(
    "eu ewe unit univ uniq unif unio unic unil unis unix unidir unimod unanim unary use usa usu usi usb uti "
    "ute uto ura ure uri uro ubiq uk ugan".split()
)
_SOUNDS_LIKE_UP = ("un", "um", "up", "ug", "ul", "ur", "ut", "ush", "ud")
_CONSONANTS_THEN_VOWEL = tuple(
    """bl br ch cl cr dr dw fl fr gh gl gn gr kn ph pl pr ps rh sc sh sk sl sm sn sp sq st sw th tr
    tw wh wr""".split()
)
_LABELS = frozenset(
    "option plan part type variable letter vitamin grade point side case figure table let answer choice item "
    "column row vector matrix value constant parameter section appendix".split()
)
_AFTER_AN_ARTICLE = frozenset("own only other even very few most much".split())
_BEGINS_WITH_ONE = re.compile(r"once$|one(?!rous|iric|ida)")
_NEXT_WORD = re.compile(r"(?:[ \t]*\r?\n[ \t]*|[ \t]+)\*{0,2}([A-Za-z0-9]+)(?![\w.]\w|[\u00c0-\u036f(])(-?)")


def article_for(word: str) -> str | None:
    """None where speakers differ, or where the spelling does not tell."""
    lower = word.lower()
    if len(word) < 2 or not word.isalpha() or not word.isascii() or lower.startswith(_SAID_BOTH_WAYS):
        return None
    if word.isupper():
        return _for_capitals(word)
    if not word[1:].islower():
        return None
    if lower.startswith(_SOUNDS_LIKE_YOU_OR_WON) or _BEGINS_WITH_ONE.match(lower):
        return "a"
    if lower[0] in "aeio" or lower.startswith(_SILENT_H):
        return "an"
    if lower[0] == "u":
        is_clear = not lower.startswith("uni") or lower.startswith(("unim", "unin", "unide"))
        return "an" if lower.startswith(_SOUNDS_LIKE_UP) and is_clear else None
    may_be_spelled_out = lower[0] in "fhlmnrs" and (len(word) < 3 or not _is_pronounceable(lower))
    return None if may_be_spelled_out or lower in ("led", "sos", "sat") else "a"


def _is_pronounceable(lower: str) -> bool:
    starts_well = lower[1] in "aeiouy" or lower.startswith(_CONSONANTS_THEN_VOWEL)
    return starts_well and bool(set(lower) & set("aeiouy"))


def _for_capitals(word: str) -> str | None:
    """Only where the letters give the same answer whether they are spelled out or read as a word."""
    if word[0] in "BCDGJKPQTVWYZ" or word in ("US", "UK", "UN", "USB", "UFO"):
        return "a"
    if word[0] in "AEIO":
        return None if word.startswith(("ONE", "ONCE", "EUR")) else "an"
    return "an" if word[0] != "U" and not _is_pronounceable(word.lower()) else None


def better_article(context: PhraseContext) -> tuple[str, str] | None:
    """The article that should stand here and the word that calls for it, if the one here is wrong."""
    following = _NEXT_WORD.match(context.right)
    if not following:
        return None
    word, hyphen = following.groups()
    starts_with_eight = hyphen and (word[0] == "8" or word in ("11", "18"))
    article = "an" if starts_with_eight else article_for(word)
    if article is None or article == context.found.lower() or _is_no_article(context, word, bool(hyphen)):
        return None
    may_be_and = article == "a" and word[0].lower() not in "eou" and not _leads_to_a_noun(context)
    return None if may_be_and else (article, word)


def _leads_to_a_noun(context: PhraseContext) -> bool:
    """Unlike "salt an pepper" and "the look an feel", where a letter is missing."""
    previous = context.previous
    if context.before[-2:-1] in (["the"], ["a"]):
        return previous in FUNCTION_WORDS
    is_verb = lexicon.is_mostly(previous, "verb") or previous.endswith(("ed", "ing"))
    return not previous or is_verb or previous in FUNCTION_WORDS


def _is_no_article(context: PhraseContext, word: str, is_compound: bool) -> bool:
    """As in "option a is", "let a equal 2", "vitamin A intake", "An Nguyen" and "cats an dogs"."""
    if context.found != context.found.lower() and (not context.opens_sentence or context.found == "AN"):
        return True
    if context.found == "An" and word.istitle() and not word.startswith(("Eu", "Uni")):
        return True
    is_verb_or_plural = word.endswith("s") and not word.endswith(("ss", "us", "is"))
    is_small_word = word.lower() in FUNCTION_WORDS - _AFTER_AN_ARTICLE or word in ("equal", "instead")
    is_label = context.previous in _LABELS or context.previous == "the"
    return is_label or (not is_compound and (is_verb_or_plural or is_small_word))
