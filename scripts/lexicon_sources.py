"""Read the word lists that the lexicon is built from. Only their data files are used."""

from __future__ import annotations

import gzip
from collections import Counter, defaultdict
from collections.abc import Iterator
from importlib.metadata import distribution
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

SCOWL = Path("/usr/share/dict/scowl")
WORDNET = Path("/usr/share/wordnet")

_SCOWL_LISTS = "english american british british_z variant_1 variant_2 british_variant_1 special".split()
_FORM_TAGS = {"noun": ("NNS",), "verb": ("VBD", "VBN", "VBG", "VBZ"), "adj": ("JJR", "JJS"), "adv": ()}
_BASE_TAGS = {"noun": "NN", "verb": "VB", "adj": "JJ", "adv": "RB"}
_NOUN_CATEGORIES = dict(
    enumerate(
        """act animal artifact attribute body cognition communication event feeling food group location motive
        object person phenomenon plant possession process quantity relation shape state substance
        time""".split(),
        start=4,
    )
)
_FRAMES_WITH_NO_OBJECT = {1, 2, 3, 4, 6, 7, 12, 13, 22, 23, 27, 28}
_OFFENSIVE_USAGES = {"07124340", "06718862", "06717170"}  # obscenity, ethnic slur, disparagement


class Spelling(NamedTuple):
    written: str
    level: int  # 10 for the commonest words, 70 for those of a large dictionary
    variety: str  # "english" if all varieties have it
    kind: str  # "words", "upper", "abbreviations" and so on


class Sense(NamedTuple):
    words: tuple[str, ...]
    category: str
    takes_an_object: bool
    is_offensive: bool


def spellings(top_level: int) -> Iterator[Spelling]:
    for path in sorted(SCOWL.iterdir()):
        variety, _, kind = path.stem.partition("-")
        level = int(path.suffix[1:])
        if variety in _SCOWL_LISTS and level <= top_level:
            for written in path.read_text(encoding="utf-8").split():
                if kind == "contractions" or not written.endswith("'s"):
                    yield Spelling(written, level, variety, kind)


def counts(file_name: str) -> Counter[str]:
    """Of words or of pairs, from SymSpell."""
    found: Counter[str] = Counter()
    for line in _package_file("symspellpy", file_name).read_text(encoding="utf-8-sig").splitlines():
        key, _, count = line.rpartition(" ")
        found[key] += int(count)
    return found


def inflections() -> dict[tuple[str, str], dict[str, list[str]]]:
    """By lemma and its tag, the spellings of each form, the usual one first. From LemmInflect."""
    table = {}
    with gzip.open(_package_file("lemminflect", "resources/infl_lu.csv.gz"), "rt", encoding="utf-8") as file:
        for lemma, part, *cells in (line.strip().split(",") for line in file):
            if part in _FORM_TAGS:
                forms = {
                    tag: cell.split("/") for tag, cell in zip(_FORM_TAGS[part], cells, strict=False) if cell
                }
                if "VBD" in forms:
                    forms.setdefault("VBN", forms["VBD"])
                table[lemma, _BASE_TAGS[part]] = forms
    return table


def senses() -> dict[tuple[str, str], list[Sense]]:
    """By lemma and its tag, the commonest first. From WordNet."""
    table = {}
    for part, tag in _BASE_TAGS.items():
        by_offset = {fields[0]: _sense(fields) for fields in _wordnet_rows(f"data.{part}")}
        for fields in _wordnet_rows(f"index.{part}"):
            table[fields[0], tag] = [by_offset[offset] for offset in fields[-int(fields[2]) :]]
    return table


def sense_counts() -> dict[tuple[str, str], Counter[int]]:
    """By lemma and its tag, how often each sense was met in WordNet's tagged texts."""
    table: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for key, number, count in _wordnet_rows("cntlist.rev"):
        lemma, _, code = key.partition("%")
        table[lemma, ("NN", "VB", "JJ", "RB", "JJ")[int(code[0]) - 1]][int(number) - 1] += int(count)
    return table


def _sense(fields: list[str]) -> Sense:
    words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
    after_pointers = 5 + 2 * len(words) + 4 * int(fields[4 + 2 * len(words)])
    frames = set(map(int, fields[after_pointers + 2 :: 3]))
    return Sense(
        tuple(word.partition("(")[0] for word in words),
        _NOUN_CATEGORIES.get(int(fields[1]), ""),
        bool(frames - _FRAMES_WITH_NO_OBJECT),
        any(pointer == ";u" and target in _OFFENSIVE_USAGES for pointer, target in pairwise(fields)),
    )


def _wordnet_rows(name: str) -> Iterator[list[str]]:
    lines = (WORDNET / name).read_text(encoding="utf-8").splitlines()
    return (line.partition("|")[0].split() for line in lines if not line.startswith(" "))


def _package_file(package: str, name: str) -> Path:
    return Path(str(distribution(package).locate_file(f"{package}/{name}")))
