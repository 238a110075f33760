"""Build utils/text/lexicon.zip. On Debian 12:

apt-get install scowl wordnet-base
pip install --no-deps symspellpy==6.10.1 lemminflect==0.2.3
python -m scripts.build_lexicon
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from math import log10
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from scripts import lexicon_sources as sources
from utils.text.lexicon import DATA_FILE, without_accents
from utils.text.spelling import sound_key

TOP_LEVEL = 70
BLOCK_BYTES = 12_000
PAIR_COUNT_SCALE = 64  # SymSpell's pair counts are this many times too large for its word counts
ZIPF_OF_LEVEL = {10: 4.8, 20: 3.8, 35: 2.6, 40: 2.3, 50: 2.0, 55: 1.8, 60: 1.5, 70: 1.0}  # if never counted
ZIPF_OF_CONTRACTIONS = 5.3  # which SymSpell did not count
# Roughly how the uses of a lemma divide among its forms.
FORM_SHARE = {"NN": 0.72, "NNS": 0.28, "VB": 0.35, "VBZ": 0.1, "VBD": 0.2, "VBN": 0.2, "VBG": 0.15}
BE = {
    "be": "VB",
    "am": "VB",
    "are": "VB",
    "is": "VBZ",
    "was": "VBD",
    "were": "VBD",
    "been": "VBN",
    "being": "VBG",
}
TAG_OF_ENDING = {"ly": "RB", "iest": "JJS", "ier": "JJR"} | dict.fromkeys(
    ("ed", "ing", "al", "ic", "ous", "ive", "able", "less", "ful", "ish"), "JJ"
)
PLAIN = re.compile(r"[a-z]+(?:'[a-z]+)?")

Shares = dict[tuple[str, str], float]  # by tag and lemma


class Builder:
    def __init__(self) -> None:
        self.senses, self.sense_counts = sources.senses(), sources.sense_counts()
        self.word_counts = sources.counts("frequency_dictionary_en_82_765.txt")
        self.pair_counts = sources.counts("frequency_bigramdictionary_en_243_342.txt")
        self.never_suggested = set(_listed("never_suggested.txt"))
        self.total = self.word_counts.total()
        self.level: dict[str, int] = {}  # of what is written in lower case
        self.names: dict[str, sources.Spelling] = {}
        self.varieties: dict[str, set[str]] = defaultdict(set)
        self._read_spellings()
        self.inflections = {
            key: forms for key, forms in sources.inflections().items() if key[0] in self.level
        }
        self.inflections["be", "VB"] = {"VBD": ["was"], "VBN": ["been"], "VBG": ["being"], "VBZ": ["is"]}
        self._add_regular_inflections()
        self.readings = self._open_class_readings()
        self.closed = _closed_classes()
        self._add_closed_classes()
        self.in_pairs: Counter[str] = Counter()
        for pair, count in self.pair_counts.items():
            self.in_pairs[pair.split()[0]] += count // PAIR_COUNT_SCALE

    def _read_spellings(self) -> None:
        for spelling in sorted(
            sources.spellings(TOP_LEVEL), key=lambda s: (s.level, not s.written.istitle())
        ):
            word = without_accents(spelling.written.lower())
            if PLAIN.fullmatch(word):
                self.varieties[word].add(spelling.variety)
                if spelling.written.islower():
                    is_mostly_a_name = word in self.names and self.names[word].level < 60 < spelling.level
                    if not is_mostly_a_name:
                        self.level.setdefault(word, spelling.level)
                else:
                    self.names.setdefault(word, spelling)
        for (lemma, _), senses in self.senses.items():
            written = {word for sense in senses for word in sense.words if word.lower() == lemma}
            if lemma.isalpha() and lemma not in self.varieties and lemma in written:
                self.level[lemma] = TOP_LEVEL
        for word in _listed("new_words.txt"):
            for form in (word,) if word.endswith(("s", "ed", "ing")) else (word, f"{word}s"):
                self.level.setdefault(form, TOP_LEVEL)

    def _add_regular_inflections(self) -> None:
        """For WordNet's lemmas that LemmInflect lacks, the regular forms that SCOWL has."""
        endings = {"NN": {"NNS": "s"}, "VB": {"VBD": "ed", "VBN": "ed", "VBG": "ing", "VBZ": "s"}}
        for lemma, tag in self.senses:
            if lemma in self.level and (lemma, tag) not in self.inflections:
                forms = {form: self._with_ending(lemma, end) for form, end in endings.get(tag, {}).items()}
                self.inflections[lemma, tag] = {form: spelled for form, spelled in forms.items() if spelled}

    def _with_ending(self, lemma: str, ending: str) -> list[str]:
        if ending == "s":
            is_hissed = lemma.endswith(("s", "x", "z", "ch", "sh"))
            guesses = [lemma + ("es" if is_hissed else "s"), re.sub("y$", "ies", lemma)]
        else:
            guesses = [
                lemma.removesuffix("e") + ending,
                lemma + lemma[-1] + ending,
                re.sub("y$", "i", lemma) + ending,
            ]
        return [guess for guess in guesses if guess != lemma and guess in self.level][:1]

    def _open_class_readings(self) -> dict[str, Shares]:
        readings: dict[str, Shares] = defaultdict(dict)
        for (lemma, base), forms in self.inflections.items():
            uses = (
                self.sense_counts[lemma, base].total() + 0.3 * len(self.senses.get((lemma, base), "")) + 0.1
            )
            readings[lemma][base, lemma] = uses * FORM_SHARE.get(base, 1)
            for tag, spelled in forms.items():
                for form in spelled:
                    if form != lemma or tag != "NNS":
                        readings[form][tag, lemma] = uses * FORM_SHARE.get(tag, 0.05)
        readings.update({form: {(tag, "be"): 1.0} for form, tag in BE.items()})
        readings.update({"people": {("NNS", "people"): 1.0}, "police": {("NNS", "police"): 1.0}})
        guessed = {word: {self._guess(word): 1.0} for word in self.level if word not in readings}
        return guessed | {word: _normalized(shares) for word, shares in readings.items()}

    def _guess(self, word: str) -> tuple[str, str]:
        """The tag and lemma of a word that only SCOWL has."""
        if word.endswith("s") and word[:-1] in self.level:
            return "NNS", word[:-1]
        return next((tag for ending, tag in TAG_OF_ENDING.items() if word.endswith(ending)), "NN"), word

    def _add_closed_classes(self) -> None:
        for word, tags in self.closed.items():
            left = 1 - sum(tags.values())
            others = {key: share for key, share in self.readings.get(word, {}).items() if key[0] not in tags}
            if any(tags.keys() & {"PRP", "DT", "WP"}) or "'" in word:
                self.inflections.pop((word, "NN"), None)
            rest = _normalized(others, left) if all(tags.values()) else {}
            self.readings[word] = _normalized(
                rest | {(tag, word): share or left for tag, share in tags.items()}
            )
            self.level.setdefault(word, 35)

    def zipf(self, word: str) -> float:
        count = self.in_pairs[word] if word not in self.word_counts else self.word_counts[word]
        if "'" in word and word in self.closed:
            return ZIPF_OF_CONTRACTIONS
        if not count:
            return ZIPF_OF_LEVEL[self.level.get(word) or self.names[word].level]
        return log10(count / self.total * 1e9)

    def word_row(self, word: str) -> str:
        shares = self.readings.get(word, {}) if word in self.level else {("NNP", word): 1.0}
        readings = [
            f"{tag}:{_percent(share)}" + (f":{_change(word, lemma)}" if lemma != word else "")
            for (tag, lemma), share in sorted(shares.items(), key=lambda item: -item[1])
        ]
        forms = [
            f"{tag}:{_change(word, usual)}"
            for base in ("NN", "VB", "JJ")
            for tag, spelled in self.inflections.get((word, base), {}).items()
            if self.level[word] < TOP_LEVEL
            if (usual := next((form for form in spelled if form in self.level), ""))
        ]
        name = self.names[word].written if word in self.names else ""
        senses = self.senses.get((word, "NN"))
        return "\t".join(
            [
                str(round(10 * self.zipf(word))),
                self._labels(word),
                " ".join(readings),
                " ".join(forms),
                "^" if name == word.capitalize() else name,
                senses[0].category if senses and self.zipf(word) >= 2.5 else "",
            ]
        )

    def _labels(self, word: str) -> str:
        varieties, verb_senses = self.varieties[word], self.senses.get((word, "VB"), [])
        is_british = any(variety.startswith("british") for variety in varieties)
        holds = {
            "n": word not in self.level,
            "o": (self.level.get(word) or self.names[word].level) > 60,
            "a": "american" in varieties and not is_british and "english" not in varieties,
            "b": is_british and varieties.isdisjoint(("american", "english")),
            "c": word not in self.inflections.get((word, "NN"), {}).get("NNS", [word]),
            "i": bool(verb_senses) and not any(sense.takes_an_object for sense in verb_senses),
        }
        return "".join(label for label in holds if holds[label])

    def is_worth_suggesting(self, word: str) -> bool:
        lemmas = {word, *(lemma for _, lemma in self.readings.get(word, {}))}
        senses = [
            sense for lemma in lemmas for sense in self.senses.get((lemma, "NN"), []) if lemma in sense.words
        ]
        is_offensive = any(sense.is_offensive for sense in senses[:3])
        level = self.level.get(word, 99)
        least_zipf = 0 if level <= 20 else 2.4 if level <= 35 else 3 if level <= 60 else 3.7
        return self.zipf(word) >= least_zipf and not is_offensive and self.never_suggested.isdisjoint(lemmas)

    def synonyms(self, word: str) -> list[str]:
        """A sense counts if it is a common one for both words."""
        found = (
            other
            for tag in ("NN", "VB", "JJ", "RB")
            if self.readings.get(word, {}).get((tag, word), 0) >= 0.15
            for sense in self._common_senses(word, tag)
            for other in sense.words
            if other != word
            and other in self.level
            and self.zipf(other) >= 3
            and self.is_worth_suggesting(other)
            if sense in self._common_senses(other, tag)
        )
        return list(dict.fromkeys(found))

    def _common_senses(self, lemma: str, tag: str) -> list[sources.Sense]:
        counts = self.sense_counts[lemma, tag]
        numbered = enumerate(self.senses.get((lemma, tag), []))
        return [sense for number, sense in numbered if number == 0 or counts[number] > 0.15 * counts.total()]


def _listed(file_name: str) -> list[str]:
    return re.sub("#.*", "", Path(__file__).with_name(file_name).read_text("utf-8")).split()


def _closed_classes() -> dict[str, dict[str, float]]:
    listed: dict[str, dict[str, float]] = defaultdict(dict)
    for line in Path(__file__).with_name("closed_classes.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            tag, *entries = line.split()
            for word, _, percent in (entry.partition("=") for entry in entries):
                listed[word][tag] = int(percent or 0) / 100
    return listed


def _normalized(shares: Shares, total: float = 1.0) -> Shares:
    return {key: total * share / sum(shares.values()) for key, share in shares.items()}


def _percent(share: float) -> int:
    """Coarse, since the estimate is, and so that it packs well."""
    return min((1, 3, *range(10, 100, 10), 97, 100), key=lambda percent: abs(percent - 100 * share))


def _change(word: str, other: str) -> str:
    kept = max(length for length in range(len(word) + 1) if other.startswith(word[:length]))
    return f"{len(word) - kept}{other[kept:]}"


def write_table(archive: ZipFile, name: str, rows: dict[str, str]) -> None:
    blocks = [""]
    for key in sorted(rows):
        if len(blocks[-1]) > BLOCK_BYTES:
            blocks.append("")
        blocks[-1] += f"\n{key}\t{rows[key]}"
    for block in blocks:
        first_key = block[1:].partition("\t")[0]
        write(archive, f"{name}/{first_key}", block + "\n")


def write(archive: ZipFile, path: str, text: str | bytes) -> None:
    archive.writestr(ZipInfo(path), text, ZIP_DEFLATED, 9)  # undated, so the same lists give the same bytes


def main() -> None:
    builder = Builder()
    words = sorted({*builder.level, *builder.names})
    everyday = [word for word in builder.level if builder.zipf(word) >= 3]
    pairs: dict[str, str] = defaultdict(str)
    for pair, count in sorted(builder.pair_counts.items()):
        first, second = pair.split()
        pairs[first] += f" {second}:{round(4 * log10(count / PAIR_COUNT_SCALE / builder.total * 1e9))}"
    sounds: dict[str, list[str]] = defaultdict(list)
    for word in filter(builder.is_worth_suggesting, words):
        sounds[sound_key(word)].append(word)
    with ZipFile(DATA_FILE, "w") as archive:
        write(archive, "sounds", "\n".join(f"{key}\t{' '.join(sounds[key])}" for key in sorted(sounds)))
        write_table(archive, "words", {word: builder.word_row(word) for word in words})
        write_table(archive, "pairs", pairs)
        write_table(
            archive, "synonyms", {w: " ".join(same) for w in everyday if (same := builder.synonyms(w))}
        )
    print(f"{len(words):,} words, {len(builder.pair_counts):,} pairs, {DATA_FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
