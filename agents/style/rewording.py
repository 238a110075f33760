"""Put a replacement in a phrase's place, and keep the capitals, the line ends and the grammar right."""

from __future__ import annotations

import re

from agents.style.articles import article_for
from agents.style.context import TOKEN, PhraseContext
from utils.text.lexicon import is_mostly
from utils.text.words import FUNCTION_WORDS, capitalized, words

_SMALL_IN_TITLES = frozenset("a an the to of for as in on at by".split())
_LINE_BREAK = re.compile(r"[ \t]*(?:\r\n|\r|\n)[ \t]*")
_ARTICLE_BEFORE = re.compile(r"(?<![\w'’-])([Aa]n?) \Z")
_WHAT_AN_OPENER_LEAVES = re.compile(
    r",? +([A-Za-z][A-Za-z'’]*)(?![\w(-]|\.\w)"
)  # not a name such as tidy-photos
_AFTER_A_JOINT = re.compile(r"(?:,? (?:and|or|but|nor|plus|as well as|rather than)|,)(?: also| not)? (\S+)")
_LINKS = frozenset("of to that into as with for".split())
_GOES_ON_AS_A_CLAUSE = frozenset(
    """i you he she it we they there which who so then when if because while although is are was were has have
    had can will may must should could would does do did""".split()
)


def is_a_name(context: PhraseContext, in_title: bool) -> bool:
    """As in "we hired Utilize", "Utilize Labs" and "In Order to Live"."""
    first, *others = TOKEN.findall(context.found)
    if in_title or context.found.islower():
        return False
    if context.found.isupper() and len(first) > 1:
        neighbours = [*TOKEN.findall(context.left)[-1:], *TOKEN.findall(context.right)[:1]]
        return not others and not any(len(word) > 1 and word.isupper() for word in neighbours)
    if any(not word.islower() and not _is_i(word) for word in others) or first[1:] != first[1:].lower():
        return True
    if first.islower() or _is_i(first):
        return False
    runs_on = context.right[:1] == " " and context.right[1:3].istitle() and context.right[1:3].isalpha()
    is_subject = context.following in ("is", "was", "has", "said")
    return not context.opens_sentence or (not others and (runs_on or is_subject))


def _is_i(word: str) -> bool:
    return word == "I" or word.startswith(("I'", "I’"))


def reworded(context: PhraseContext, replacement: str, in_title: bool) -> tuple[int, int, str] | None:
    """How far the edit reaches to the left and to the right of the phrase, and its new text."""
    if replacement and _leaves_a_loose_end(context, replacement):
        return None
    line_breaks = _LINE_BREAK.findall(context.found)
    if not replacement:
        return None if line_breaks else _cut(context)
    new = _in_the_same_case(replacement, context.found, in_title)
    if line_breaks:
        return _around_a_line_break(context, new, line_breaks)
    article = _ARTICLE_BEFORE.search(context.left[-5:])
    wanted = article_for(replacement.split()[0])
    if article and wanted and wanted != article[1].lower():
        return len(article[0]), 0, f"{article[1][0]}{wanted[1:]} {new}"
    return 0, 0, new


def _leaves_a_loose_end(context: PhraseContext, replacement: str) -> bool:
    """Whether the rest of the sentence hangs on a word that the replacement drops."""
    old, new = words(context.found), words(replacement)
    if len(old) < 2 or old[-1] not in _LINKS or old[-1] == new[-1]:
        return False
    joined = [word.lower() for word in _AFTER_A_JOINT.findall(f" {context.rest_of_sentence}")]
    if old[-1] in joined:  # prior to lunch and to dinner
        return True
    if old[0] in new or len(old) < 3 or not is_mostly(old[0], "verb"):
        return False
    if old[-1] == "of":  # makes use of printers convenient
        return _has_a_complement(context.after)
    shares_the_verb = not all(word in _GOES_ON_AS_A_CLAUSE or is_mostly(word, "verb") for word in joined)
    return shares_the_verb and old[-1] != "that"  # has the ability to hover and a spare battery


def _has_a_complement(clause: list[str]) -> bool:
    """An adjective that follows its noun and has none after it."""
    for before, word, after in zip(clause, clause[1:], [*clause[2:], ""], strict=False):
        if word in _GOES_ON_AS_A_CLAUSE or word in ("to", "that"):
            break
        is_adjective = word not in FUNCTION_WORDS and is_mostly(word, "adjective")
        if is_adjective and before not in FUNCTION_WORDS and (not after or after in FUNCTION_WORDS - {"to"}):
            return True
    return False


def _in_the_same_case(replacement: str, found: str, in_title: bool) -> str:
    if found.isupper() and len(found) > 1:
        return replacement.upper()
    if not found[0].isupper() and not (in_title and not found.islower()):
        return replacement
    if not in_title:
        return capitalized(replacement)
    keeps_small_words = not found.istitle()
    new = " ".join(
        word if keeps_small_words and word in _SMALL_IN_TITLES else capitalized(word)
        for word in replacement.split()
    )
    return capitalized(new) if found[0].isupper() else new


def _cut(context: PhraseContext) -> tuple[int, int, str] | None:
    """An opener hands its capital to the next word. A closing aside takes its space with it."""
    if not context.opens_sentence:
        return (1, 0, "") if context.left.endswith(" ") else None
    rest = _WHAT_AN_OPENER_LEAVES.match(context.right)
    if not rest or (context.found.isupper() and " " in context.found):
        return None
    word = rest[1]
    if word.islower():
        return 0, rest.start(1) + 1, word[0].upper()
    return 0, rest.start(1), ""


def _around_a_line_break(
    context: PhraseContext, new: str, line_breaks: list[str]
) -> tuple[int, int, str] | None:
    if len(line_breaks) > 1 or line_breaks[0].startswith("  "):
        return None
    if context.left[-1:] == " " and context.left[-2:].strip():
        return 1, 0, line_breaks[0] + new
    return (0, 1, new + line_breaks[0]) if context.right[:1] == " " else None
