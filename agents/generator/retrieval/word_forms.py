"""Which words count as the same: "sank" and "sink", "colour" and "color", "start" and "begin"."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from agents.generator.retrieval.excerpts import Excerpt
from utils.search.keys import key_of, keys
from utils.text import lexicon
from utils.text.numbers import NUMBER_NAMES
from utils.text.words import FUNCTION_WORDS

# Those that a question and its answer often differ by, and that the lexicon does not give as synonyms.
_SAME_MEANING = """
invent invention inventor create creation creator develop design devise founder;
make create produce build;
discover discovery identify propose publish describe; begin start; end finish;
win winner victory defeat; die dying death dead kill murder; write author; lead leader;
fall collapse decline end;
use using; big biggest large largest; high highest tall tallest; near nearest close closest;
type kind sort form; speed fast; call name; formula equation; man person people human;
britain british; france french; stop control curb; reproduce multiply; breathe breath; live life;
symbolize represent symbol; job function role purpose; sea ocean; holy sacred; book text scripture;
die extinct; product produce; stop reduce prevent; movie film; kid child; germ pathogen;
disease illness infection sickness; hot heat; living alive; rise increase raise; fall decrease drop;
choose elect select; change turn convert; get gain obtain; dry arid; safe secure protect;
migrate move; cite reference; shoot kill assassinate; spin rotate
"""
# A question may use these, and its answer others in their place: "how do birds *manage* to fly".
LIGHT_KEYS = frozenset(
    keys(
        """get got go went gone come came become became make made take took place put keep kept stay
    manage able help work happen occur appear exist form create created produce start begin began cause
    use used need affect adapted organize organized organise arranged structured thing stuff
    way good well different various real actually really exactly properly round mainly partly usually"""
    )
)
_SUFFIX = re.compile(
    r".?.?(?:[ai]?t?ion|ment|i?al|[eo]r|ic|it?y|ly|iv|is[tmh]|i?an?|ous|[ae]n[ct]|e?st|at|ur)|..?"
)
_AMERICAN_SPELLINGS = (
    ("our", "or"), ("is", "iz"), ("ys", "yz"), ("tre", "ter"), ("bre", "ber"), ("ae", "e"), ("oe", "e"),
    ("ph", "f"), ("ll", "l"), ("ence", "ense"), ("mme", "m"), ("ium", "um"), ("ou", "o"), ("ey", "ay"),
)  # fmt: skip


def american(word: str) -> str:
    if not (entry := lexicon.lookup(word)) or entry.dialect != "British":
        return word
    spellings = (new.join(word.rsplit(old, 1)) for old, new in _AMERICAN_SPELLINGS if old in word)
    return next((s for s in spellings if (other := lexicon.lookup(s)) and other.dialect != "British"), word)


@lru_cache(maxsize=4096)
def related_keys(key: str) -> tuple[str, ...]:
    """The key itself, then those of its irregular forms, its American spelling and its near synonyms."""
    word = max((key, f"{key}e"), key=lambda word: lexicon.zipf(word) * (key_of(word) == key))
    base = lexicon.lemma(american(word))
    alike = [NUMBER_NAMES.get(base, base), *_groups().get(key_of(base), ()), *_synonyms(base)]
    forms = [form for each in alike for form in (each, *_irregular_forms(each)) if form not in FUNCTION_WORDS]
    return tuple(dict.fromkeys([key, *map(key_of, forms)]))


def are_related(key: str, other: str) -> bool:
    """As "win" is to "won", or "assimilate" to "assimilation"."""
    if key == other or key[:5] != other[:5]:
        return other in related_keys(key)
    shorter, longer = sorted((key, other), key=len)
    is_derived = longer.startswith(shorter[:-1]) and key.isalpha() and len(longer) - len(shorter) <= 4
    is_derived = is_derived and _SUFFIX.fullmatch(longer[len(shorter) - 1 :]) is not None
    return is_derived or other in related_keys(key)


def holds(excerpts: Iterable[Excerpt], wanted: Iterable[str], given: Iterable[str] = ()) -> bool:
    """Whether each wanted key, or one like it, is in the excerpts or among those given."""
    held = {*given, *(key for excerpt in excerpts for key in excerpt.keys)}
    return all(key in held or any(are_related(key, other) for other in held) for key in wanted)


def _synonyms(word: str) -> list[str]:
    """Only a verb's, and only if each puts the other early: the rest are mostly of another sense."""
    is_a_verb = lexicon.is_mostly(word, "verb")
    return [
        other
        for other in lexicon.synonyms(word)[:2]
        if is_a_verb and other not in FUNCTION_WORDS and word in lexicon.synonyms(other)[:1]
    ]


def _irregular_forms(word: str) -> list[str]:
    forms = entry.forms if (entry := lexicon.lookup(word)) else {}
    return [form for tag, form in forms.items() if tag in ("VBD", "VBN", "NNS")]


@cache
def _groups() -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for group in _SAME_MEANING.split(";"):
        groups |= {key: groups.get(key, []) + group.split() for key in keys(group)}
    return groups
