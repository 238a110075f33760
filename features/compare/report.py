"""From the judged rows to the report, as plain JSON values. docs/compare.md describes each field."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from features.batch.rows import Row
from features.compare.arms import FINAL_SCORE, FIRST_SCORE, Experiment
from features.compare.judges import OWN_CRITIC
from features.compare.statistics import compare_pairs, mean
from utils.text.words import count_words

FORMAT_VERSION = 1
NO_CATEGORY = "(none)"

Json = dict[str, Any]


def build_report(experiment: Experiment, rows: Sequence[Json]) -> Json:
    """Each row is an outcome of `Contest.run`, with its line, id, category and prompt."""
    judges = Counter(row["judge"] for row in rows)
    categories: dict[str, list[Json]] = {}
    spellings: dict[str, str] = {}
    for row in rows:
        name = row["category"] or NO_CATEGORY
        categories.setdefault(spellings.setdefault(name.casefold(), name), []).append(row)
    if set(categories) == {NO_CATEGORY}:
        categories = {}
    return {
        "format_version": FORMAT_VERSION,
        "question": experiment.question,
        "tested": experiment.tested,
        "judges": dict(judges),
        "circular": OWN_CRITIC in judges,
        "overall": _section(experiment, rows),
        "categories": {name: _section(experiment, group) for name, group in categories.items()},
        "judging": totals([row["judging"] for row in rows]),
        "rows": [{name: value for name, value in row.items() if name != "first_draft"} for row in rows],
    }


def known_by(row: Row) -> Json:
    return {"line": row.line, "id": row.text("id"), "category": row.text("category"), "prompt": row.prompt}


def _section(experiment: Experiment, rows: Sequence[Json]) -> Json:
    entries = {arm.name: [row["arms"][arm.name] for row in rows] for arm in experiment.arms}
    arms = {name: _arm(entries[name]) for name in entries}
    tested = next(arm for arm in experiment.arms if arm.name == experiment.tested)
    comparisons = {}
    for name in entries:
        if name != tested.name:
            comparison = comparisons[name] = _comparison(entries[tested.name], entries[name])
            words = arms[name]["words"]
            comparison["length_change"] = arms[tested.name]["words"] / words - 1 if words else None
            own_gain = _own_gain(entries[tested.name]) if name == tested.starts_from else None
            comparison["own_gain"] = own_gain
            comparison["gap"] = None if own_gain is None else own_gain - comparison["difference"]
    return {"rows": len(rows), "arms": arms, "against": comparisons}


def _arm(entries: Sequence[Json]) -> Json:
    names = dict.fromkeys(name for entry in entries for name in entry["figures"])
    return {
        "score": mean([entry["score"] for entry in entries]),
        "words": mean([count_words(entry["text"]) for entry in entries if entry["text"]]),
        "errors": sum(bool(entry["error"]) for entry in entries),
        "figures": {
            name: mean([entry["figures"][name] for entry in entries if name in entry["figures"]])
            for name in names
        },
        **totals(entries),
    }


def totals(efforts: Sequence[Json]) -> Json:
    costs = [effort["cost"] for effort in efforts]
    sums = {name: sum(effort[name] for effort in efforts) for name in ("calls", "tokens", "seconds")}
    return sums | {"cost": None if None in costs else sum(costs)}


def _comparison(tested: Sequence[Json], baseline: Sequence[Json]) -> Json:
    figures: dict[str, list[tuple[float, float]]] = {}
    for ours, theirs in zip(tested, baseline, strict=True):
        for name, value in ours["figures"].items():
            if name in theirs["figures"]:
                figures.setdefault(name, []).append((value, theirs["figures"][name]))
    paired = compare_pairs([entry["score"] for entry in tested], [entry["score"] for entry in baseline])
    return paired._asdict() | {"figures": {name: _change(pairs) for name, pairs in figures.items()}}


def _change(pairs: Sequence[tuple[float, float]]) -> Json:
    """More is not better in every figure, so the verdict only says which way it went."""
    paired = compare_pairs([ours for ours, _ in pairs], [theirs for _, theirs in pairs])
    verdict = {"better": "higher", "worse": "lower"}.get(paired.verdict, paired.verdict)
    return paired._asdict() | {"verdict": verdict}


def _own_gain(entries: Sequence[Json]) -> float | None:
    """What the loop's critic thinks was gained, on the judge's scale of 0 to 1."""
    figures = [entry["figures"] for entry in entries]
    if not any(FINAL_SCORE in each for each in figures):
        return None
    return mean([(each.get(FINAL_SCORE, 0) - each.get(FIRST_SCORE, 0)) / 10 for each in figures])
