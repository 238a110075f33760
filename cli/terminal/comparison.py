"""A comparison in words and tables. The terminal and the web page show the same ones."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from features.compare.report import Json
from utils.logger import Console, Style
from utils.text.words import capitalized
from utils.wording import counted

STYLES: dict[str, Style] = {"better": "green", "worse": "red"}


class Table(NamedTuple):
    title: str
    rows: list[list[str]]  # the first holds the headings


class Conclusion(NamedTuple):
    verdict: str
    headline: str
    details: list[str]


def show_comparison(console: Console, report: Json) -> None:
    console.banner(report["question"], basis(report))
    for finding in findings(report):
        console.blank()
        console.line((finding.headline, STYLES.get(finding.verdict, "bold")))
        for detail in finding.details:
            console.line(detail, indent=4, hang=2)
    for table in tables(report):
        console.blank()
        console.line((table.title, "bold"))
        _show_table(console, table.rows)
    console.blank()
    for note in report["notes"]:
        console.warning(note)


def basis(report: Json) -> str:
    judges = report["judges"]
    named = ", ".join(f"{name} ({rows:,})" if len(judges) > 1 else name for name, rows in judges.items())
    rows = report["overall"]["rows"]
    return f"{counted(rows, 'row')}, judged by {named or 'nobody'}. Scores are out of 100."


def findings(report: Json) -> Iterator[Conclusion]:
    for baseline, paired in report["overall"]["against"].items():
        details = [
            f"Wins {paired['wins']}, draws {paired['draws']}, losses {paired['losses']} "
            f"(sign test: {_chance(paired['p_value'])}).",
            f"Score {points(paired['difference'])}, 95% interval {interval(paired)}.",
        ]
        if paired["verdict"] not in STYLES and (paired["low"] > 0 or paired["high"] < 0):
            details.append("The interval leaves out zero, but chance could give these wins and losses.")
        if paired["length_change"] is not None:
            details.append(f"Length {paired['length_change']:+.0%}.")
        if paired["gap"] is not None and not report["circular"]:
            details.append(
                f"Its own critic saw {points(paired['own_gain'])} and the judge "
                f"{points(paired['difference'])}: a gap of {points(paired['gap'])}."
            )
        details += [
            f"{name.capitalize()} {change['difference']:+.2f}, 95% interval {change['low']:+.2f} to "
            f"{change['high']:+.2f}: {change['verdict']}."
            for name, change in paired["figures"].items()
        ]
        circular = " (circular)" if report["circular"] else ""
        headline = f"{report['tested']} against {baseline}: {paired['verdict']}{circular}"
        yield Conclusion("" if circular else paired["verdict"], capitalized(headline), details)


def tables(report: Json) -> Iterator[Table]:
    yield arms_table("Means for a row, and totals spent", report["overall"], report["judging"])
    if not report["categories"]:
        return
    grids = {baseline: _by_category(report, baseline) for baseline in report["overall"]["against"]}
    for grid, alike in groupby(grids, key=grids.__getitem__):
        yield Table(f"By category, against {' and against '.join(alike)}", grid)


def _by_category(report: Json, baseline: str) -> list[list[str]]:
    rows = [["Category", "W-D-L", "Change", "95% interval", "Verdict"]]
    for name, section in report["categories"].items():
        paired = section["against"][baseline]
        record = f"{paired['wins']}-{paired['draws']}-{paired['losses']}"
        rows.append([name, record, points(paired["difference"]), interval(paired), paired["verdict"]])
    return rows


def arms_table(title: str, section: Json, judging: Json | None = None) -> Table:
    rows = [["Arm", "Score", "Words", "Calls", "Tokens", "Cost", "Time"]]
    for name, arm in section["arms"].items():
        rows.append([name, f"{arm['score'] * 100:.1f}", f"{arm['words']:.0f}", *_effort(arm)])
    if judging and judging["calls"]:
        rows.append(["(the judge)", "", "", *_effort(judging)])
    return Table(title, rows)


def points(difference: float) -> str:
    return f"{round(difference * 100, 1) + 0.0:+.1f}"


def interval(paired: Json) -> str:
    return f"{points(paired['low'])} to {points(paired['high'])}"


def _chance(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.3f}"


def _effort(spent: Json) -> list[str]:
    cost = "unknown" if spent["cost"] is None else f"${spent['cost']:.4f}" if spent["cost"] else "$0"
    return [f"{spent['calls']:,}", f"{spent['tokens']:,}", cost, f"{spent['seconds']:,.1f} s"]


def _show_table(console: Console, rows: list[list[str]]) -> None:
    """On a narrow screen, each row becomes a sentence."""
    rows = [[" ".join(cell.split()) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    if sum(widths) + 2 * len(widths) + 2 > console.width:
        for name, *cells in rows[1:]:
            said = (f"{heading} {cell}" for heading, cell in zip(rows[0][1:], cells, strict=True) if cell)
            console.line(f"{name}: {', '.join(said)}", indent=4, hang=2)
        return
    for number, (name, *cells) in enumerate(rows):
        aligned = [name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]
        console.line(("  ".join(aligned), "" if number else "dim"), indent=4)
