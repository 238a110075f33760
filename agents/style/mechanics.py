"""Capitals, closing marks and the spaces around punctuation."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agents.style.issue import Issue
from agents.style.misspellings import MENTIONS_A_WORD
from agents.style.tokens import Token, mend
from utils.text import lexicon
from utils.text.document import Document, Sentence
from utils.text.word_classes import SUBJECT_PRONOUNS
from utils.text.words import capitalized

_SPACING = re.compile(
    r"(?=[ ,.])(?<=[A-Za-z]{2})(?: {1,3}([,.;?!])(?=\s|\Z)(?! ?[.)])|(?: (?=,))?([,.])([A-Za-z]+)(?=[ ,]))"
)
_LAST_WORD = re.compile(r"(?<![^\s(,])[A-Za-z'’]+\Z")
_ENDS_NOTHING = re.compile(r"(?:[. ]|\bNo|\b[ap]m)\.\s*\Z")
_VARIABLE_I = re.compile(
    r"i(?:(?<=[Ll]et i)|(?<=each i)|(?<=index i)|(?<=[\[(]i)|(?<!\wi) (?:is|be|[=<>+]))(?!\w)"
)
_NAMES_ARE_OF = ("location", "time", "person", "communication", "object")
_BEFORE_A_LETTER = frozenset("NOUN CD ARTICLE ( each where let".split())
_HELPERS = frozenset(("BE", "DO", "MD", "HAVE"))
_ASKED_ABOUT = SUBJECT_PRONOUNS - {"it"}
_OPENS_A_CONDITION = frozenset("had were should may".split())
_ENDS_NO_SENTENCE = frozenset(("DT", "PRP$", "CC", "SC", "TO", "IN", "MD", "BE"))
_STOPS = (".", "?", "!")


def carelessness(tokens: list[Token]) -> int:
    """A quick count of the capitals that are plainly missing."""
    opens_small = tokens[1].text.islower() and tokens[1].tag != "UNKNOWN" and tokens[-2].word in _STOPS
    return opens_small + any(token.text == "i" for token in tokens[2:])


def capitals_and_stops(
    document: Document, sentences: list[Sentence], tokenized: list[list[Token]]
) -> Iterator[Issue]:
    """A label, a list item and a line of verse need neither a capital nor a full stop."""
    text = document.editable
    has_a_variable = bool(_VARIABLE_I.search(text))
    is_one_line = "\n" not in text.strip()
    for sentence, tokens in zip(sentences, tokenized, strict=True):
        yield from _inner_capitals(tokens, has_a_variable)
        yield from _question_mark(tokens)
        if sentence.block.kind != "paragraph" or len(tokens) < 5 or "=" in sentence.text:
            continue
        gap = text[max(0, sentence.start - 8) : sentence.start]
        follows_a_stop = gap.rstrip().endswith(_STOPS) and not _ENDS_NOTHING.search(gap)
        is_running_text = len(tokens) > 7 and (is_one_line or (follows_a_stop and "\n" not in gap))
        if (follows_a_stop or not gap.strip()) and (tokens[-2].word in _STOPS or is_running_text):
            yield from _opening_capital(tokens, has_a_variable)
        if is_running_text and sentence.end == document.blocks[-1].end:
            yield from _closing_mark(tokens)


def _opening_capital(tokens: list[Token], has_a_variable: bool) -> Iterator[Issue]:
    """Not for a rare word or a lone letter, which may be a program or a variable."""
    first = tokens[1]
    word = first.text.partition(" ")[0].rstrip(",").replace("’", "'")
    is_letter = len(word) == 1 and word != "a" and (word != "i" or has_a_variable)
    is_ordinary = first.is_plain and lexicon.is_word(word) and lexicon.zipf(word) >= 3 and not is_letter
    if is_ordinary and tokens[2].word != ")":
        reason = "A sentence starts with a capital: write {new}."
        yield mend([first], "no-capital", reason, [capitalized(first.text)], True)


def _inner_capitals(tokens: list[Token], has_a_variable: bool) -> Iterator[Issue]:
    for place, token in enumerate(tokens):
        if token.text == "i":
            if not has_a_variable and _is_the_pronoun(tokens, place):
                yield mend([token], "spelling", 'The pronoun "I" is always a capital.', ["I"], True)
        elif token.tag == "NNP" and token.text.islower() and tokens[place - 1].word not in MENTIONS_A_WORD:
            entry = lexicon.lookup(token.text) if len(token.text) > 3 else None
            if entry and entry.name.istitle() and entry.category in _NAMES_ARE_OF and entry.zipf >= 4.2:
                yield mend([token], "no-capital", '"{old}" is a name: write {new}.', [entry.name], True)


def _is_the_pronoun(tokens: list[Token], place: int) -> bool:
    """Not the letter in "where i can be any index" or "row i was empty"."""
    before, after = tokens[place - 1], tokens[place + 1]
    if after.word in ("am", "think", "have", "had", "don't", "didn't", "want", "know", "like"):
        return True
    has_its_verb = after.tag in ("VB", "VBD", "MD", "RB") and after.word not in ("be", "are", "equal")
    return has_its_verb and (_BEFORE_A_LETTER.isdisjoint(before.features) or "MEASURE" in before.features)


def _closing_mark(tokens: list[Token]) -> Iterator[Issue]:
    last = tokens[-2]
    has_a_verb = any("FINITE" in token.features for token in tokens[2:])
    if last.is_plain and has_a_verb and _ENDS_NO_SENTENCE.isdisjoint(last.features):
        asks = not _HELPERS.isdisjoint(tokens[1 + (tokens[1].tag in ("WP", "WRB"))].features)
        reason = "This sentence has no closing mark: write {new}."
        yield mend([last], "punctuation", reason, [last.text + ("?" if asks else ".")], not asks)


def _question_mark(tokens: list[Token]) -> Iterator[Issue]:
    """Its verb comes before its subject, unlike those of "What we need is rain" and "Do it now"."""
    if len(tokens) < 6 or tokens[-2].word != ".":
        return
    opener = tokens[1].tag in ("WP", "WRB")
    verb, subject = tokens[1 + opener : 3 + opener]
    is_inverted = subject.word in _ASKED_ABOUT or tokens[1].word in ("why", "where", "how")
    if is_inverted and not _HELPERS.isdisjoint(verb.features) and verb.word not in _OPENS_A_CONDITION:
        yield mend([tokens[-2]], "punctuation", "A question ends with {new}.", ["?"], is_sure=False)


def spacing(text: str, start: int, end: int) -> Iterator[Issue]:
    """A space before a mark, as in "late , so", or none after it, as in "late,so"."""
    for match in _SPACING.finditer(text, start, end):
        mark, following = match[1] or match[2], match[3] or ""
        word = _LAST_WORD.search(text, max(start, match.start() - 30), match.start())
        is_an_opener = following.istitle() and lexicon.zipf(following.lower()) >= 5.7
        is_apart = is_an_opener if mark == "." else lexicon.zipf(following.lower()) >= 3
        if word and (not following or (is_apart and lexicon.is_word(word[0].lower()))):
            new = f"{mark} " if following else mark
            reason = f'A space goes after "{mark}", not before it: write "{word[0]}{new}{following}".'
            yield Issue(match.start(), match.end() - len(following), "punctuation", reason, (new,), True)
