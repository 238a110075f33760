"""Build utils/text/word_topics.zip from the word vectors of spaCy's large English model, which are CC0:

micromamba create -n topics -c conda-forge spacy-model-en_core_web_lg=3.8.0
python -m scripts.build_word_topics FOLDER   # the model's vocab/ folder
"""

from __future__ import annotations

import sys
from typing import Any
from zipfile import ZipFile

import numpy as np
from spacy.strings import hash_string
from spacy.vectors import Vectors

from scripts.build_lexicon import write
from utils.text import lexicon
from utils.text.vocabulary import is_a_detail
from utils.text.word_topics import DATA_FILE, SIGNS_PER_TERM
from utils.text.words import FUNCTION_WORDS, stem

LEAST_ZIPF = 3.3


def commonest_spellings() -> dict[str, str]:
    """By term, for the details that are common enough to be worth their room."""
    with ZipFile(lexicon.DATA_FILE) as archive:
        blocks = [archive.read(path).decode() for path in archive.namelist() if path.startswith("words/")]
    words = [row.partition("\t")[0] for block in blocks for row in block.splitlines()]
    spellings = {}
    for word in sorted(words, key=lexicon.zipf):
        entry, is_plain = (
            lexicon.lookup(word),
            word.isalpha() and len(word) > 2 and word not in FUNCTION_WORDS,
        )
        if entry and entry.zipf >= LEAST_ZIPF and is_plain and is_a_detail(stem(word)):
            spellings[stem(word)] = entry.name if entry.is_only_a_name else word
    return spellings


def as_signs(vectors: Any, weights: Any) -> Any:
    """Keep the main axes, even them out, and turn them so that their signs alone lose least."""
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    vectors = vectors - (weights * vectors).sum(axis=0) / weights.sum()
    _, spreads, axes = np.linalg.svd(vectors * weights**0.5, full_matrices=False)
    reduced = vectors @ axes[:SIGNS_PER_TERM].T / spreads[:SIGNS_PER_TERM] ** 0.5
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(SIGNS_PER_TERM, SIGNS_PER_TERM)))[0]
    for _ in range(30):
        left, _, right = np.linalg.svd((reduced * weights).T @ np.sign(reduced @ rotation))
        rotation = left @ right
    return reduced @ rotation > 0


def main(folder: str) -> None:
    table = Vectors().from_disk(folder)
    known = {term: word for term, word in sorted(commonest_spellings().items()) if hash_string(word) in table}
    vectors = np.array([table[hash_string(word)] for word in known.values()])
    weights = np.array([[10 ** (0.6 * lexicon.zipf(word.lower()))] for word in known.values()])
    with ZipFile(DATA_FILE, "w") as archive:
        write(archive, "terms", "\n".join(known))
        write(archive, "signs", np.packbits(as_signs(vectors, weights)).tobytes())
    print(f"{len(known):,} terms, {DATA_FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(*sys.argv[1:])
