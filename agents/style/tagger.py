"""Give each token its part of speech, from the lexicon's odds and its two neighbours, and its features."""

from __future__ import annotations

from collections.abc import Set

from agents.style.tokens import Token
from utils.text import lexicon
from utils.text.word_cache import word_cache
from utils.text.words import is_blank

# The small classes of words that the lexicon's tags do not tell apart.
_CLASSES = {
    "BE": "am is are was were be been being isn't aren't wasn't weren't i'm you're we're they're",
    "HAVE": "have has had having haven't hasn't hadn't i've you've we've they've",
    "DO": "do does did don't doesn't didn't",
    "ARTICLE": "a an the every",
    "SUBJECT": "i you he she it we they",
    "OBJECT": "me him us them it you her",
    "ANYONE": "everyone everybody someone somebody anyone anybody nobody everything something nothing",
    "SEVERAL": """many several few these those various numerous both
        two three four five six seven eight nine ten""",
    "COMPARED": "more less fewer better worse rather other",
    "SINGULAR": "is was has does isn't wasn't hasn't doesn't",
    "PLURAL": "are were have do aren't weren't haven't don't",
    "LINK": "because although though if unless whereas while when whenever but",
    "UNCOUNTED": """information knowledge advice equipment homework furniture luggage baggage evidence
        research feedback software traffic pollution progress music money stuff vocabulary""",
    "GROUP": """family team government staff class group band committee public majority couple crew company
        audience council jury army youth rest number lot variety range half percent pair dozen total minority
        fish sheep deer aircraft species series means data media news
        headquarters offspring kind type sort""",
}
_CLASSES_OF = {
    word: frozenset(name for name, words in _CLASSES.items() if word in words.split())
    for word in " ".join(_CLASSES.values()).split()
}
_REPORTS = frozenset("think say know believe feel hope guess mean show find realize suppose bet seem".split())
_FINITE = frozenset(("VB", "VBZ", "VBD", "MD"))

# How much likelier than usual a tag is after, or before, a word of some class or tag.
_NO_VERB: dict[str, float] = {"VB": 0.02, "VBZ": 0.02, "VBD": 0.02, "MD": 0.01}
_A_VERB: dict[str, float] = {"VB": 20, "VBZ": 20, "VBD": 20, "MD": 20}
_AN_OBJECT = {"VB": 0.15, "VBZ": 0.05, "VBD": 0.1}
_AFTER: dict[str, dict[str, float]] = {
    **dict.fromkeys(("ARTICLE", "PRP$", "POS"), _NO_VERB | {"VBN": 0.3, "VBG": 0.3, "IN": 0.1, "JJ": 1.5}),
    **dict.fromkeys(("SUBJECT", "WP", "ANYONE"), _A_VERB),
    **dict.fromkeys(("VB", "VBZ", "VBD", "VBN", "VBG"), _AN_OBJECT),
    "BE": {"VBN": 4, "VBG": 4, "JJ": 4, "VBD": 0.01, "VBZ": 0.05},
    "HAVE": {"VBN": 10, "VBD": 0.01, "VB": 0.1, "VBZ": 0.02},
    "DO": {"VB": 5},
    "MD": _A_VERB | {"VB": 60},
    "TO": {"VB": 5, "VBZ": 0.05, "VBD": 0.05},
    "IN": _NO_VERB | {"VBG": 2},
    "DT": {"VB": 0.15, "VBZ": 0.7, "VBD": 0.5},
    "CD": {"VB": 0.1, "VBZ": 0.1},
    **dict.fromkeys(("JJ", "JJR", "JJS"), _NO_VERB | {"VBD": 0.2, "MD": 0.2}),
    "NN": {"VB": 0.25, "VBD": 1.5, "JJ": 0.4},
    "NNP": {"VB": 0.25, "VBZ": 2, "VBD": 3},
    "NNS": {"VB": 4, "VBD": 2, "VBZ": 0.4, "JJ": 0.4},
    "START": {"VBZ": 0.02, "VBD": 0.02},
    "SC": {"VB": 0.2, "VBZ": 0.3},
}
_TAKES_AN_OBJECT = dict.fromkeys(("VB", "VBZ", "VBD", "VBN", "VBG", "IN"), 4.0) | {"JJ": 0.3}
_A_SUBJECT = {"NN": 5.0, "NNS": 5, "WP": 4}
_A_MODIFIER = {"JJ": 2.5, "DT": 3, "JJR": 2, "IN": 2}
_BEFORE: dict[str, dict[str, float]] = {
    **dict.fromkeys(("ARTICLE", "PRP$", "OBJECT"), _TAKES_AN_OBJECT | {"SC": 3}),
    **dict.fromkeys(("SINGULAR", "PLURAL", "MD"), _A_SUBJECT),
    **dict.fromkeys(("NN", "NNS"), _A_MODIFIER),
    "SUBJECT": {"SC": 5},
    "JJ": {"RB": 2},
    "of": {"NN": 4, "NNS": 4},
}


def tag(tokens: list[Token], inner_words: Set[str]) -> None:
    """A first word is a name if it also has its capital inside a sentence, and is not a small word."""
    tokens[0].tag, tokens[-1].tag = "START", "END"
    tokens[0].features, tokens[-1].features = frozenset(("START", "OPEN")), frozenset(("END", "STOP"))
    before = "START"
    for place in range(1, len(tokens) - 1):
        token = tokens[place]
        is_a_name = token.text[0].isupper() and (
            token.word.partition("'")[0] != "i"
            if place > 1
            else token.text in inner_words and lexicon.zipf(token.word) < 5
        )
        chosen = _choose(token.word, is_a_name, before, _as_next(tokens[place + 1].word))
        token.tag, token.features, as_previous = chosen
        before = as_previous or before
    _mark_openings(tokens)


def stand_ins(before: Token, replacement: str, after: Token) -> list[Token]:
    """The tagged tokens of a replacement, which take up no room in the text."""
    texts = ["", before.word or ".", *replacement.replace(",", " ,").split(), after.word or ".", ""]
    tag(tokens := [Token(text, 0, 0) for text in texts], set())
    if tokens[-3].word == ",":
        tokens[-3].features |= {"OPEN"}
    return tokens[2:-2]


def _mark_openings(tokens: list[Token]) -> None:
    """A clause opens after the comma that ends an introduction, and after ", and"."""
    is_introduced = tokens[1].tag in ("IN", "SC", "RB", "WRB", "TO")
    commas = [place for place, token in enumerate(tokens) if token.word == ","]
    for place in commas:
        if tokens[place + 1].word == "so" or (tokens[place + 1].word == "and" and place == commas[0]):
            tokens[place + 1].features |= {"OPEN"}
        elif is_introduced and place == commas[0]:
            tokens[place].features |= {"OPEN"}
    if tokens[1].word in ("and", "so", "also", "then"):
        tokens[1].features |= {"OPEN"}


@word_cache
def _odds(word: str) -> dict[str, float]:
    if is_blank(word) and len(word) == 1 and word != "\ufffc":
        return {word: 1}
    if word[:1].isdigit():
        return {"CD": 1}
    entry = lexicon.lookup(word)
    if word.endswith("s'") or (word.endswith("'s") and not (entry and entry.readings[0].lemma == word)):
        return {"POS": 1}
    odds: dict[str, float] = {}
    for reading in entry.readings if entry else ():
        odds[reading.tag] = odds.get(reading.tag, 0) + reading.share
    return odds or {"JJ" if "-" in word else "UNKNOWN": 1}


@word_cache
def _as_next(word: str) -> str:
    known = sorted(_CLASSES_OF.get(word, frozenset()) & _BEFORE.keys())
    return word if word in _BEFORE else known[0] if known else next(iter(_odds(word)))


def _choose(word: str, is_a_name: bool, before: str, after: str) -> tuple[str, frozenset[str], str]:
    odds = _odds(word)
    if is_a_name and "POS" not in odds:
        return _described("", "NNP")
    if len(odds) == 1:
        return _described(word, next(iter(odds)))
    return _likeliest(word, before, after)


@word_cache
def _likeliest(word: str, before: str, after: str) -> tuple[str, frozenset[str], str]:
    odds, left, right = _odds(word), _AFTER.get(before, {}), _BEFORE.get(after, {})
    tag = max(odds, key=lambda tag: odds[tag] * left.get(tag, 1) * right.get(tag, 1))
    return _described(word, tag, tag[:2] == "NN" and before in ("ARTICLE", "PRP$"))


@word_cache
def _described(word: str, tag: str, cannot_be_a_verb: bool = False) -> tuple[str, frozenset[str], str]:
    """The tag, the features, and what the next word sees before it: nothing, if this is an adverb."""
    classes, odds = _CLASSES_OF.get(word, frozenset()), _odds(word)
    part = lexicon.PART_OF_SPEECH.get(tag, "")
    no_rivals = (part, "verb") if cannot_be_a_verb else (part,)
    share = sum(odds[other] for other in odds if lexicon.PART_OF_SPEECH.get(other) in no_rivals)
    entry = lexicon.lookup(lemma := lexicon.lemma(word, part))
    holds = {
        part.upper(): bool(part),
        "IRREGULAR": not word.endswith("ed"),
        "CLEAR": share >= 0.85,
        "REPORTS": part == "verb" and lemma in _REPORTS,
        "FINITE": tag in _FINITE,
        "OPEN": "LINK" in classes or word == ";",
        "STOP": tag in (".", ",", ";", "!", "?"),
        "COUNTED": bool(entry and _is_counted(entry)) and not classes,
        "PERSON": bool(entry and entry.category == "person") or word == "people",
        "THING": bool(entry and entry.category in ("person", "artifact", "animal")) or lemma == "thing",
        "RARE": lexicon.zipf(word) < 4.2,
        "MEASURE": bool(entry and entry.category in ("time", "quantity")),
        "INTRANSITIVE": bool(entry and entry.is_intransitive),
    }
    could_be = (f"~{other}" for other in odds if odds[other] > 0.05 or other[:2] == "VB")
    features = {word, tag, f"@{lemma}", *classes, *could_be, *filter(holds.__getitem__, holds)}
    as_previous = "" if tag == "RB" else min(classes & _AFTER.keys(), default=tag)
    return tag, frozenset(features), as_previous


def _is_counted(noun: lexicon.Entry) -> bool:
    """Like "car" and unlike "water", whose plural is rare."""
    plural = lexicon.lookup(noun.forms.get("NNS", ""))
    usual_gap = 1 if noun.is_countable else 0.35
    return plural is not None and plural != noun and plural.zipf > noun.zipf - usual_gap
