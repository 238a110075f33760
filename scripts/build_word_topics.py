"""Build utils/text/word_topics.zip from the word vectors of spaCy's large English model, which are CC0:

micromamba create -n topics -c conda-forge spacy-model-en_core_web_lg=3.8.0
python -m scripts.build_word_topics FOLDER   # the model's vocab/ folder
"""

from __future__ import annotations

import sys
from collections import defaultdict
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


def rows_by_term(table: Vectors) -> dict[str, list[int]]:
    """The table's rows for all spellings of each detail, such as "bill", "Bill" and "bills"."""
    with ZipFile(lexicon.DATA_FILE) as archive:
        blocks = [archive.read(path).decode() for path in archive.namelist() if path.startswith("words/")]
    found = defaultdict(list)
    for word in (row.partition("\t")[0] for block in blocks for row in block.splitlines()):
        entry = lexicon.lookup(word)
        is_plain = word.isalpha() and len(word) > 2 and word not in FUNCTION_WORDS
        if entry and entry.zipf >= LEAST_ZIPF and is_plain and is_a_detail(stem(word)):
            for key in map(hash_string, {word, entry.name or word.title()}):
                if key in table:
                    found[stem(word)].append(table.key2row[key])
    return {term: sorted(found[term]) for term in sorted(found)}


def as_signs(vectors: Any, weights: Any) -> Any:
    """Keep the main axes, even them out, and turn them so that their signs alone lose least."""
    vectors = _unit(vectors)
    vectors = vectors - (weights * vectors).sum(axis=0) / weights.sum()
    _, spreads, axes = np.linalg.svd(vectors * weights**0.5, full_matrices=False)
    reduced = vectors @ axes[:SIGNS_PER_TERM].T / spreads[:SIGNS_PER_TERM]
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(SIGNS_PER_TERM, SIGNS_PER_TERM)))[0]
    for _ in range(30):
        left, _, right = np.linalg.svd((reduced * weights).T @ np.sign(reduced @ rotation))
        rotation = left @ right
    return reduced @ rotation > 0


def _unit(vectors: Any) -> Any:
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def main(folder: str) -> None:
    table = Vectors().from_disk(folder)
    known = rows_by_term(table)
    # Common words have the first rows, and by Zipf's law a word's frequency goes as one over its rank.
    vectors = np.array([1 / np.array(rows) @ _unit(table.data[rows]) for rows in known.values()])
    weights = np.array([[rows[0] ** -0.6] for rows in known.values()])
    with ZipFile(DATA_FILE, "w") as archive:
        write(archive, "terms", "\n".join(known))
        write(archive, "signs", np.packbits(as_signs(vectors, weights)).tobytes())
    print(f"{len(known):,} terms, {DATA_FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(*sys.argv[1:])
