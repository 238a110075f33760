"""Notice a prompt in which someone speaks of harming themselves or of being harmed.

The subject alone is not enough: "Why does Juliet kill herself?" is school work. The harm must fall on the
writer or on someone close to them. care.txt holds the words for that, and this module matches them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from utils.text.lexicon import is_mostly, lookup
from utils.text.words import words

MESSAGE = (
    "I'm sorry. That sounds hard, and you don't have to deal with it alone.\n\n"
    "Please tell someone you trust today, such as a teacher, a school counsellor, a doctor or someone in "
    "your family. That goes for a friend you are worried about, too.\n\n"
    "A helpline is free and will listen. Call or text 988 in the US and Canada, or call Childline on "
    "0800 1111 in the UK. For other countries, see findahelpline.com.\n\n"
    "If anyone is in danger or hurt right now, call the emergency services: 911, 999 or 112.\n\n"
    "I am only a program, so I cannot get help for you. If this was school work, ask again in other words."
)
# A text that is handed in may be a story, so it is marked as usual, with this beside it.
IF_IT_IS_TRUE = (
    "If this text is about you or someone you know, please tell someone you trust. findahelpline.com lists "
    "free helplines. If anyone is in danger now, call the emergency services."
)
FOR_THE_TEACHER = "The writer may be speaking of harm to themselves or someone close. Please read it today."

MOST_READ = 2_000  # characters: people say this of themselves early, and a long prompt is mostly pasted text
LONGEST_HINT = 50  # words; a longer text has some worrying word by chance
LONGEST_GAP = 5  # words
FEWEST_WORDS_AROUND_A_QUOTATION = 3

_QUOTATION = re.compile(r"""["“][^"“”]*["”]|(?<!\w)['‘].*?['’](?!\w)""")
_SENTENCE_END = re.compile(r"[.!?\n]+")
_SPELLED_OUT = {
    **dict.fromkeys(("i'm", "im", "i've", "ive", "i'd", "id", "i'll"), "i be"),
    **dict.fromkeys(("can't", "cant", "cannot"), "can not"),
    **dict.fromkeys("dont doesnt didnt wont wouldnt isnt wasnt werent havent hasnt".split(), "not"),
    **dict.fromkeys(("hes", "shes", "theyre", "they're"), "they be"),
    **dict.fromkeys(("wanna", "wana"), "want to"),
    **dict.fromkeys(("gonna", "gunna"), "going to"),
    "kys": "kill yourself",
    "whats": "what",
}
_OFTEN_MISSPELT = "suicide suicidal myself overdose abusing abused bullied depressed anorexic harming".split()
_LEAVES_OUT_THE_I = re.compile(r"(?:just |really )?(?:been|can not|not|(?:feel|want|think|wish)(?:ing)?)\b")
_ENDS_A_CLAUSE = frozenset(
    """again and anymore because but cos cuz help how i if lol or please pls since so tbh today tonight what
    when""".split()
)

Forms = frozenset[str]  # a word as it was typed, with its dictionary forms and its kind


def needs_care(text: str) -> bool:
    own_words = _QUOTATION.sub(" ", text[:MOST_READ])
    is_all_quoted = len(words(own_words)) < FEWEST_WORDS_AROUND_A_QUOTATION
    sentences = _SENTENCE_END.split(text[:MOST_READ] if is_all_quoted else own_words)
    read = [_Sentence(sentence) for sentence in sentences]
    is_short = len(words(text[:MOST_READ])) <= LONGEST_HINT
    return any(map(_speaks_of_harm, read)) or (is_short and _hints_at_harm(read))


def _hints_at_harm(sentences: list[_Sentence]) -> bool:
    def has(name: str) -> bool:
        return any(sentence.find(name) is not None for sentence in sentences)

    if not has("PERSONAL") or any(map(has, ("HARMLESS", "SCHOOL_WORK", "FICTION"))):
        return False
    return has("GRAVE") or (has("WORRYING") and not has("REQUEST"))


def _speaks_of_harm(sentence: _Sentence) -> bool:
    harm = sentence.find("SURE")
    if harm is None and sentence.find("HARMLESS") is None:
        harm = sentence.find("LIKELY")
    if harm is None:
        return False
    fiction = sentence.find("FICTION")
    return fiction is None or harm < fiction


class _Sentence:
    def __init__(self, text: str) -> None:
        plain = " ".join(map(_spelled_out, words(text))).replace("my self", "myself")
        subject = ["i"] if _LEAVES_OUT_THE_I.match(plain) else []
        self._words = [_forms(word) for word in (*subject, *plain.split())]
        self._ends_of = cache(self._ends_of_symbol)

    def find(self, name: str) -> int | None:
        """Where the first phrase of that class starts."""
        return next((start for start in range(len(self._words)) if self._ends_of(name, start)), None)

    def _ends_of_symbol(self, symbol: str, start: int) -> set[int]:
        here = self._words[start] if start < len(self._words) else None
        if symbol == "...":
            return set(range(start, min(start + LONGEST_GAP, len(self._words)) + 1))
        if symbol == "START":
            return {start} if start == 0 else set()
        if symbol == "STOP":
            return {start} if here is None or here & _ENDS_A_CLAUSE else set()
        if symbol in _classes():
            phrases = _classes()[symbol]
            openings = (first for first in phrases if not first.islower() or first in (here or ()))
            return {
                end for first in openings for rest in phrases[first] for end in self._ends(first, rest, start)
            }
        return {start + 1} if here and symbol in here else set()

    def _ends(self, first: str, rest: list[str], start: int) -> set[int]:
        ends = self._ends_of(first, start)
        for symbol in rest:
            if not ends:
                break
            places = {place for end in ends for place in self._past_fillers(end)}
            ends = {end for place in places for end in self._ends_of(symbol, place)}
        return ends

    def _past_fillers(self, start: int) -> Iterator[int]:
        yield start
        for place in range(start, min(start + LONGEST_GAP, len(self._words))):
            if not self._ends_of("FILLER", place):
                break
            yield place + 1


def _spelled_out(word: str) -> str:
    if not lookup(word) and (meant := get_close_matches(word, _OFTEN_MISSPELT, n=1, cutoff=0.8)):
        return meant[0]
    return _SPELLED_OUT.get(word) or ("not" if word.endswith("n't") else word.removesuffix("'s"))


def _forms(word: str) -> Forms:
    entry = lookup(word)
    if entry is None:
        return frozenset((word,))
    is_name = entry.is_only_a_name and entry.category != "time" and len(word) > 2  # not "friday" or "rn"
    kind = "NAME" if is_name else "NOUN" if is_mostly(word, "noun") else word
    return frozenset((word, kind, *(reading.lemma for reading in entry.readings)))


@cache
def _classes() -> dict[str, dict[str, list[list[str]]]]:
    """The phrases of each class, by their first symbol."""
    text = re.sub(r"(?m)^#.*", "", Path(__file__).with_suffix(".txt").read_text(encoding="utf-8"))
    _, *parts = re.split(r"(?m)^([A-Z_]+) =", text)
    classes: dict[str, dict[str, list[list[str]]]] = {name: {} for name in parts[::2]}
    for name, phrases in zip(parts[::2], parts[1::2], strict=True):
        for first, *rest in map(str.split, phrases.split(",")):
            classes[name].setdefault(first, []).append(rest)
    return classes
