"""Read a rubric file, which changes weights, switches rules off and adds word lists and dimensions."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from agents.critic.analysis.reading import Reading
from agents.critic.rubric import (
    Rubric,
    built_in_rubric,
    require_amount,
    require_known,
    reweighted,
    with_weights,
)
from agents.critic.rule import Dimension, Flaw, Rule
from utils.errors import InputError
from utils.files import read_json, read_toml
from utils.text.phrases import Phrases
from utils.text.words import words

FORMAT_VERSION = 1


def load_rubric(
    default_weights: Mapping[str, float],
    path: str | Path | None = None,
    weights: Mapping[str, float] | None = None,
    dimensions: Iterable[Dimension] = (),
) -> Rubric:
    """The built-in dimensions and the given ones, changed by the rubric file and then by `weights`."""
    rubric = built_in_rubric(default_weights, dimensions)
    return with_weights(rubric if path is None else _with_file(rubric, path), weights or {})


def _with_file(rubric: Rubric, path: str | Path) -> Rubric:
    read = read_json if Path(path).suffix.lower() == ".json" else read_toml
    content = read(path, "rubric")
    try:
        return _applied(rubric, content)
    except InputError as error:
        raise InputError(f"In the rubric {path}: {error.cause}", error.remedy) from None


def _applied(rubric: Rubric, content: object) -> Rubric:
    file = _table(content, "The file", "format_version weights off allow dimensions rules")
    if file.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
        remedy = f"Write {FORMAT_VERSION} with no quotation marks, or upgrade this program."
        raise InputError(f"This program reads format_version {FORMAT_VERSION} only.", remedy)
    dimensions = {dimension.name: dimension for dimension in rubric.dimensions}
    weights = dict(rubric.weights)
    for name, entry in _table(file.get("dimensions", {}), "dimensions").items():
        if name in dimensions:
            raise InputError(f"The dimension {name!r} exists already.", "Change its weight under [weights].")
        dimensions[name] = _dimension(name, entry)
        weights[name] = dimensions[name].weight

    names = [rule.name for rule in rubric.rules]
    for name, entry in _table(file.get("rules", {}), "rules").items():
        if name in names:
            raise InputError(f"The rule {name!r} exists already.", "Choose another name.")
        home, rule = _word_rule(name, entry)
        require_known(home, dimensions, "dimension")
        dimensions[home] = dimensions[home]._replace(rules=(*dimensions[home].rules, rule))
        names.append(name)

    off = _strings(file.get("off", []), "off")
    for name in off:
        require_known(name, names, "rule")
    return Rubric(
        tuple(d._replace(rules=tuple(r for r in d.rules if r.name not in off)) for d in dimensions.values()),
        reweighted(weights, _table(file.get("weights", {}), "weights")),
        tuple(rule for rule in rubric.shared_rules if rule.name not in off),
        frozenset(" ".join(words(phrase)) for phrase in _strings(file.get("allow", []), "allow")),
    )


def _dimension(name: str, entry: object) -> Dimension:
    table = _table(entry, f"dimensions.{name}", "description weight")
    weight = require_amount(table.get("weight", 0.1), f"The weight of {name}")
    return Dimension(name, str(table.get("description", name)), (), weight)


def _word_rule(name: str, entry: object) -> tuple[str, Rule]:
    """The rule, after the name of its dimension."""
    table = _table(entry, f"rules.{name}", "dimension avoid expect advice points")
    avoid, expect = (_strings(table.get(key, []), f"rules.{name}.{key}") for key in ("avoid", "expect"))
    if "dimension" not in table or not (avoid or expect):
        raise InputError(
            f"The rule {name!r} is incomplete.", "Give it a dimension, and words to avoid or expect."
        )
    points = require_amount(table.get("points", 1), f"rules.{name}.points")
    advice = str(table.get("advice", ""))
    avoided, expected = (Phrases(",".join(" ".join(words(p)) for p in listed)) for listed in (avoid, expect))

    def find(reading: Reading) -> Iterator[Flaw]:
        for phrase, start, end in reading.find(avoided):
            yield Flaw(f'The rubric avoids "{phrase}". {advice}'.strip(), points, start, end)
        if expect and not any(expected.occur_in(statement.words) for statement in reading.counted):
            yield Flaw(f"The rubric expects one of: {', '.join(expect)}. {advice}".strip(), points)

    return str(table["dimension"]), Rule(name, advice or "A word list from the rubric.", find)


def _table(value: object, what: str, keys: str = "") -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{what} is not a table.", "See docs/scoring.md for an example.")
    for key in value if keys else ():
        require_known(key, keys.split(), "key")
    return value


def _strings(value: object, what: str) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(f"{what} is not a list of strings.", 'Write it like ["one", "two"].')
    return value
