"""Look a fact up in the tables of agents/tables/, such as a capital or a chemical symbol.

A table is a title, the sentences that its rows fill in, and the rows:

    # Countries

    capital; city -> The capital of {*country} is {*capital}.

    country | capital
    the Netherlands; Holland | Amsterdam

A question gets a sentence if it names the cell of a starred field, has a word from before the semicolon,
and has no other word of meaning but those after it. The first name in a cell is the one that is shown.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from agents.draft import Draft, Source
from agents.generator.retrieval.spelling import in_full
from utils.text.lexicon import without_accents
from utils.text.words import FUNCTION_WORDS, capitalized, words

FOLDER = Path(__file__).parent.parent / "tables"
LONGEST_QUESTION = 16  # words

_FIELD = re.compile(r"\{(\*?)(\w+)\}")
_YES_OR_NO = re.compile(r"(?i)(?:is|are) ")
_IS_IT_ONE = re.compile(r"(?i)is .+ an? \w+\W*$")
_IS_IT_THE = re.compile(r"(?i)^is (?:\w+ ){1,3}(?=the \w+ (?:of|for) )")  # the fact settles it
_ARTICLE = re.compile(r"^(?:[Tt]he|[Aa]n?) (?=\S{3})")  # "the US" keeps its own
_ONLY_ASKING = FUNCTION_WORDS.union(
    """tell give name called please pls know find explain list main hey u
    physics chemistry maths math science geography gcse""".split()
)
# Each of these changes what is asked, so a sentence must allow it by name.
_TELLING = frozenset("not no was were did before after why how when where who than other most many".split())

Row = dict[str, str]


class Statement(NamedTuple):
    cues: frozenset[str]  # words, of which a question needs one
    allowed: frozenset[str]
    sentence: str


class Table(NamedTuple):
    source: Source
    statements: list[Statement]
    rows: list[Row]


@cache
def read_table(name: str) -> Table:
    path = FOLDER / f"{name}.txt"
    title, *statements, grid = path.read_text(encoding="utf-8").split("\n\n")
    header, *rows = ([cell.strip() for cell in line.split("|")] for line in grid.splitlines())
    return Table(
        Source(title.partition("\n")[0].removeprefix("# "), str(path)),
        [_statement(line) for line in "".join(statements).splitlines()],
        [dict(zip(header, row, strict=True)) for row in rows],
    )


def _statement(line: str) -> Statement:
    asking, sentence = line.split(" -> ")
    cues = asking.partition(";")[0]
    return Statement(frozenset(words(cues)), frozenset(words(asking)), sentence)


def looked_up(prompt: str) -> Draft | None:
    """Where a name is in two tables, as Georgia is, both answer."""
    if len(words(prompt)) > LONGEST_QUESTION:
        return None
    question = _IS_IT_THE.sub("", in_full(prompt))
    tables = (read_table(path.stem) for path in sorted(FOLDER.glob("*.txt")))
    found = [(table.source, said) for table in tables if (said := list(_sentences(table, question)))]
    text = "\n\n".join(f"{' '.join(dict.fromkeys(said))} [{n}]" for n, (_, said) in enumerate(found, 1))
    return Draft(text, "sources", tuple(source for source, _ in found)) if found else None


def _sentences(table: Table, question: str) -> Iterator[str]:
    asked = set(_plain_words(question))
    statements = [statement for statement in table.statements if statement.cues & asked]
    if _YES_OR_NO.match(question):  # a formula does not say whether water is a compound
        statements = [s for s in statements if not _IS_IT_ONE.match(question) or s.sentence.count("*") == 1]
        yield from _deciding(table, question)
    for row in table.rows if statements else ():
        yield from (
            _filled(s.sentence, row) for s in statements if _is_asked_for(s, row, question, statements)
        )


def _deciding(table: Table, question: str) -> Iterator[str]:
    """ "Is Peru in Asia" names a row, and else only what other rows have in the column that decides it."""
    said = [word for word in _plain_words(question) if word in _TELLING or word not in _ONLY_ASKING]
    for statement in table.statements:
        columns = dict(_FIELD.findall(statement.sentence))  # by whether it is starred
        if len(_FIELD.findall(statement.sentence)) != len(columns) or len(columns) < 2:
            continue
        for row in table.rows:
            rest = _without_name(said, row[columns["*"]], question)
            if rest and rest != said and row[columns[""]]:
                for other in table.rows:
                    rest = _without_name(rest, other[columns[""]], question)
                if not rest:
                    yield _filled(statement.sentence, row)


def _filled(sentence: str, row: Row) -> str:
    text = _FIELD.sub(lambda field: row[field[2]].partition("; ")[0], sentence).replace("..", ".")
    return capitalized(text)


def _is_asked_for(statement: Statement, row: Row, question: str, cued: list[Statement]) -> bool:
    fields = _FIELD.findall(statement.sentence)
    rest = said = list(_plain_words(question))
    for star, column in fields:
        rest = _without_name(rest, row[column], question) if star else rest
    if rest == said or not all(row[column] for _, column in fields):
        return False
    together = cued if "and" in rest else [statement]  # "the capital and currency of Peru"
    allowed = {word for other in together for word in other.allowed}
    meant = (word for word in rest if word in _TELLING or word not in _ONLY_ASKING)
    return not statement.cues.isdisjoint(rest) and allowed.issuperset(meant)


def _without_name(said: list[str], cell: str, question: str) -> list[str]:
    """A name that is also a small word, as the symbols "In" and "He" are, counts only as it is written."""
    for name in sorted(cell.split("; "), key=len, reverse=True):
        if name.lower() in FUNCTION_WORDS and f" {name}" not in question:
            continue
        wanted = list(_plain_words(_ARTICLE.sub("", name)))
        for start in range(len(said) if wanted and wanted[0] in said else 0):
            if said[start : start + len(wanted)] == wanted:
                return said[:start] + said[start + len(wanted) :]
    return said


@lru_cache(maxsize=4096)
def _plain_words(text: str) -> tuple[str, ...]:
    return tuple(without_accents(word).removesuffix("'s") for word in words(text))
